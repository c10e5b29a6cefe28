"""Rules A35 to A37."""

import pytest

from paravent.systems.ardeur.commands import (
    EndAdventure,
    KeepWeaknesses,
    OpenAction,
    SpendXp,
    TakeWeakness,
)
from paravent.table.commands import AddItem, StartScene, Undo


def lines(party, character, kind):
    return {i.name: (i.value, i.xp) for i in party.gm.sheet(character).items if i.kind == kind}


@pytest.fixture
def wounded(abbaye):
    """Perrin began with vantard −2, and took three graver weaknesses."""
    for name, attack in (("noyé", "étreinte"), ("sourd", "voix"), ("transi", "patience")):
        abbaye.plays(f"Noyé: {attack}", "Perrin")
        abbaye.gm.do(TakeWeakness(name=name))
    abbaye.gm.do(EndAdventure())
    return abbaye


@pytest.mark.parametrize(
    ("spent", "kind", "after"),
    [
        ({"item": "savant", "by": 2}, "trait", (2, 2)),
        ({"item": "savant", "by": 8}, "trait", (4, 1)),
        ({"item": "Sainte Odile", "by": 2}, "patron", (2, 0)),
        ({"item": "Medicina", "by": 4}, "theme", (4, 0)),
        ({"item": "Duel"}, "theme", (1, 0)),
        ({"item": "bourdon", "new": "tool", "by": 2}, "tool", (1, 1)),
    ],
)
def test_reaching_n_costs_n_and_the_rest_is_saved_on_the_line(abbaye, spent, kind, after):
    abbaye.gm.do(EndAdventure(xp=9))
    before = abbaye.gm.sheet("Aldric")

    abbaye["Aldric"].do(SpendXp(character="Aldric", **spent))

    assert lines(abbaye, "Aldric", kind)[spent["item"]] == after
    assert abbaye.gm.sheet("Aldric").xp == 9 - spent.get("by", 1)
    abbaye.gm.do(Undo())
    assert abbaye.gm.sheet("Aldric") == before


@pytest.mark.parametrize(
    ("spent", "code"),
    [
        ({"item": "savant", "by": 2}, "not_enough_experience"),
        ({"item": "savant", "by": 0}, "out_of_range"),
        ({"item": "sentencieux"}, "unknown_name"),
        ({"item": "savant", "new": "trait"}, "duplicate_name"),
    ],
)
def test_experience_that_is_not_there_or_has_nowhere_to_go_is_refused(abbaye, spent, code):
    abbaye.gm.do(EndAdventure())

    assert abbaye["Aldric"].is_refused(SpendXp(character="Aldric", **spent)) == code


def test_the_lines_used_in_the_adventure_are_offered_until_the_next_one_ends(abbaye):
    used = abbaye.plays("Aldric: Medicina + herbier + brume", difficulty=1).actor.lines[:2]
    abbaye.plays("Aldric: Foi", difficulty=1, secret=True)

    abbaye.gm.do(EndAdventure())

    assert abbaye["Aldric"].sheet("Aldric").used_lines == tuple(line.id for line in used)
    assert abbaye.ardeur("Aldric") == 4
    abbaye.gm.do(EndAdventure(refill=True))
    sheet = abbaye.gm.sheet("Aldric")
    assert (sheet.used_lines, sheet.xp, sheet.ardeur) == ((), 2, 6)


def test_the_weaknesses_proposed_are_the_first_ones_then_the_gravest(wounded):
    wounded["Perrin"].do(KeepWeaknesses(character="Perrin"))

    kept = {"vantard": (-3, 0), "noyé": (-7, 0), "sourd": (-5, 0)}
    assert lines(wounded, "Perrin", "weakness") == kept
    assert wounded["Perrin"].is_refused(KeepWeaknesses(character="Perrin")) == "not_allowed"


def test_a_player_may_keep_others_and_the_gm_may_undo_that(wounded):
    perrin = wounded["Perrin"]
    all_four = KeepWeaknesses(character="Perrin", weaknesses=("sourd", "transi", "vantard", "noyé"))
    assert perrin.is_refused(all_four) == "out_of_range"

    perrin.do(KeepWeaknesses(character="Perrin", weaknesses=("sourd", "transi", "vantard")))

    assert lines(wounded, "Perrin", "weakness")["sourd"] == (-6, 1)
    wounded.gm.do(Undo())
    assert len(perrin.sheet("Perrin").proposed_weaknesses) == 3


def test_weaknesses_written_in_during_the_adventure_are_not_those_it_began_with(camp):
    camp.gm.do(StartScene(title="Le camp"))
    for name in ("borgne", "boiteux", "banni"):
        camp.gm.do(AddItem(character="Marcel", kind="weakness", name=name, value=3))
    camp.gm.do(OpenAction(character="Marcel", difficulty=3))  # and forgotten
    camp.gm.do(EndAdventure())

    assert camp["Marcel"].do(KeepWeaknesses(character="Marcel")).kept[0] == "ivrogne"
