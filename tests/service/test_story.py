"""Sessions, and the search."""

from datetime import UTC, datetime, timedelta

import pytest

from paravent.systems.roll_under.commands import Roll
from paravent.table import transaction
from paravent.table.commands import (
    AddCharacter,
    EditCharacter,
    EndSession,
    Narrate,
    Note,
    Reveal,
    StartScene,
    Undo,
    Unmask,
)
from paravent.table.scenario_commands import HandOut
from tests.table.party import RAVINE, Party, refusal_of


@pytest.fixture
def ravine(service):
    return Party(service, RAVINE)


def found(someone, words, **page):
    return someone.party.service.story.search(someone.seat, words, **page)


def kinds(someone, words):
    return [entry.kind for entry in found(someone, words).entries]


def contents(party):
    sessions = party.service.story.contents(party.spectator.seat)
    return [list(each.scenes.values()) for each in reversed(sessions)]


def test_a_session_begins_after_the_last_one_was_ended_or_after_a_break(ravine, monkeypatch):
    class NextWeek(datetime):
        @classmethod
        def now(cls, _zone=None):
            return datetime.now(UTC) + timedelta(days=7)

    for command in (
        StartScene(title="A"),
        StartScene(title="B"),
        EndSession(),
        StartScene(title="C"),
    ):
        ravine.gm.do(command)
    monkeypatch.setattr(transaction, "datetime", NextWeek)
    ravine.gm.do(StartScene(title="D"))

    assert contents(ravine) == [["A", "B"], ["C"], ["D"]]
    part = ravine.service.story.session(ravine.spectator.seat, 2)
    assert [entry.title for entry in part.entries] == ["C"]


def test_an_ending_or_a_scene_that_was_undone_leaves_the_contents(ravine):
    for command in (StartScene(title="A"), EndSession(), StartScene(title="B")):
        ravine.gm.do(command)
    assert contents(ravine) == [["A"], ["B"]]

    for command in (Undo(), Undo(), StartScene(title="C")):
        ravine.gm.do(command)
    assert contents(ravine) == [["A", "C"]]


def test_a_search_finds_all_its_words_whatever_their_case_accents_and_ligatures(ravine):
    ravine.gm.do(Narrate(text="Le cœur de l'Évêque bat encore."))
    ravine.gm.do(Narrate(text="L'évêque dort."))

    assert len(kinds(ravine.spectator, "EVEQUE")) == 2
    assert len(kinds(ravine.spectator, "évêq coeur")) == 1
    assert kinds(ravine.spectator, "pape") == []
    assert refusal_of(found, ravine.spectator, " % _ ").code == "bad_value"


def test_a_search_never_finds_or_counts_what_its_seat_may_not_read(ravine):
    gm, sarana = ravine.gm, ravine["Sarana"]
    gm.do(Narrate(text="Un gant."))
    for _time in range(3):
        gm.do(HandOut(text="Un gant de daim.", to=("Sarana",)))
        secret = gm.do(Roll(score=3, visibility="secret", intent="Voir le gant"))
    gm.do(Narrate(text="Le gant du prévôt !"))
    gm.do(Undo())

    page = found(ravine.spectator, "gant", limit=1)
    assert ([entry.story for entry in page.entries], page.older) == (["Un gant."], None)
    assert kinds(sarana, "daim") == ["handout"] * 3
    assert kinds(sarana, "prévôt") == []

    gm.do(Note(entry=secret.id, text="une couture"))
    gm.do(Reveal(entry=secret.id))
    assert "roll" in kinds(ravine.spectator, "couture")


def test_a_masked_npc_is_found_by_its_alias_alone_until_it_is_unmasked(ravine):
    gm, guest = ravine.gm, ravine.spectator
    gm.do(AddCharacter(name="Orlo", npc=True, attributes={"Force": 4}))
    gm.do(Roll(character="Orlo", attribute="Force"))
    assert kinds(guest, "Orlo") == ["roll"]

    gm.do(EditCharacter(character="Orlo", alias="Un mineur"))
    assert (kinds(guest, "Orlo"), kinds(guest, "mineur")[:1]) == ([], ["roll"])

    gm.do(Unmask(character="Orlo"))
    assert kinds(guest, "Orlo")[0] == "roll"
