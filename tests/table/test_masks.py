"""An NPC with an alias is known by it alone, everywhere and in the past."""

import pytest

from paravent.core.refusal import Refusal
from paravent.systems.ardeur.commands import Bid, SpendMargin
from paravent.systems.roll_under.commands import Roll
from paravent.table.commands import (
    AddCharacter,
    EditCharacter,
    EditItem,
    Redo,
    RemoveCharacter,
    Undo,
    Unmask,
)
from tests.table.party import names

TRUE_WORDS = ("Espion", "Discrétion", "pas vu pas pris")


@pytest.fixture
def masked(camp):
    camp.gm.do(EditCharacter(character="Espion", alias="Un moine"))
    return camp


def fight(party):
    party.duel("Espion: Discrétion + pas vu pas pris", "Chevalier: Guerre")
    party.gm.do(SpendMargin(choice="skip"))


def leaks(party):
    return [word for word in TRUE_WORDS for guest in party.guests if guest.can_read(word)]


def test_players_read_its_alias_and_the_values_of_its_lines_without_their_names(masked):
    fight(masked)

    [action] = [entry for entry in masked.spectator.log if entry.kind == "action"]
    assert (action.actor.name, names(action.actor.lines)) == ("Un moine", ["", ""])
    assert sum(line.value for line in action.actor.lines) == action.actor.score
    assert leaks(masked) == []


def test_a_mask_covers_the_past_and_outlives_its_npc(camp):
    fight(camp)
    camp.gm.do(EditCharacter(character="Espion", alias="Un moine"))
    assert leaks(camp) == []

    for command in (RemoveCharacter(character="Espion"), Undo(), Redo()):
        camp.gm.do(command)
        assert leaks(camp) == []


def test_unmasking_is_an_event_that_undo_takes_off_the_screens(masked):
    fight(masked)

    masked.gm.do(Unmask(character="Espion"))
    told = masked.spectator.log[-1]
    assert (told.kind, told.alias, told.character) == ("unmask", "Un moine", "Espion")
    assert masked.spectator.sheet("Espion").alias is None

    masked.gm.do(Undo())
    assert leaks(masked) == []


def test_only_the_alias_names_it_and_no_refusal_tells_more(masked):
    masked.gm.do(EditCharacter(character="Espion", shown=True))

    for bid in ({"against": "Espion"}, {"against": "Un moine", "exploit": "cupide"}):
        with pytest.raises(Refusal) as refusal:
            masked["Marcel"].do(Bid(character="Marcel", spoken=True, **bid))
        assert refusal.value.code == "unknown_name"
        assert str(refusal.value).count("Espion") == (bid["against"] == "Espion")

    masked.gm.do(EditItem(character="Espion", item="cupide", known=True))
    masked["Marcel"].do(Bid(character="Marcel", against="Un moine", exploit="cupide"))
    assert masked["Marcel"].action.opponent.name == "Un moine"
    assert leaks(masked) == []


def test_two_may_share_an_alias_and_a_portrait_waits_for_the_unmasking(masked):
    masked.gm.do(AddCharacter(name="Le duc", npc=True, alias="Un moine"))
    for name in ("Espion", "Le duc"):
        masked.gm.do(EditCharacter(character=name, shown=True, portrait="a" * 24))

    monks = [each for each in masked.spectator.view.characters if each.npc]
    assert [(each.name, each.portrait) for each in monks] == [("Un moine", None)] * 2


def test_nothing_but_unmasking_takes_the_mask_off_an_npc_that_players_have_met(masked):
    fight(masked)

    for change in ({"alias": ""}, {"npc": False}):
        assert masked.gm.is_refused(EditCharacter(character="Espion", **change)) == "not_allowed"


def test_a_masked_roll_has_a_score_and_no_attribute(ravine):
    ravine.gm.do(
        AddCharacter(name="Le sonneur", npc=True, alias="Un vieux", attributes={"Mort": 5})
    )
    ravine.gm.do(Roll(character="Le sonneur", attribute="Mort"))

    roll = ravine.spectator.log[-1]
    assert (roll.character, roll.attribute, roll.score) == ("Un vieux", None, 5)
    assert not ravine.spectator.can_read("sonneur")
