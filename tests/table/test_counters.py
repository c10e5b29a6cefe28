"""Rules D10 and D12."""

import pytest

from paravent.documents import read_sheet_file, read_sheets, write_csv, write_yaml
from paravent.systems.roll_under.commands import AddCondition
from paravent.systems.sheet_export import sheets_of
from paravent.table.commands import Adjust, LoadSheets, Undo
from paravent.table.scenario_commands import AddCounter, EditCounter, RemoveCounter, Throw
from tests.table.party import SCENARIOS, MemoryParty

EXPEDITION = read_sheet_file(SCENARIOS / "expedition.txt")


@pytest.fixture
def mine():
    return MemoryParty(EXPEDITION.sheets)


def rations(party):
    return [each.counters["Rations"] for each in party.spectator.view.characters]


def test_supplies_are_read_as_counters_with_no_question(mine):
    ragna = mine.gm.sheet("Ragna")

    assert EXPEDITION.warnings == ()
    assert list(ragna.attributes) == ["FOR", "DEX", "CON", "INT"]
    assert ragna.counters == {"Rations": 3, "Gourdes": 2, "Torches": 5, "Flèches": 12}


def test_one_act_takes_from_all_who_are_here_and_names_those_who_have_none(mine):
    mine.gm.do(Adjust(character="Ilse", away=True))

    entry = mine.gm.do(EditCounter(counter="rations", everyone=True, by=-1))
    assert (rations(mine), entry.short) == ([2, 0, 8], ("Bruk",))

    mine.gm.do(Undo())
    assert rations(mine) == [3, 0, 8]


def test_a_player_changes_the_value_of_their_own_and_nothing_else(mine):
    ragna = mine["Ragna"]
    ragna.do(EditCounter(counter="Rations", by=-1))

    assert rations(mine) == [2, 0, 8]
    assert (
        ragna.is_refused(EditCounter(counter="Rations", character="Ilse", by=-1)) == "not_allowed"
    )
    assert ragna.is_refused(EditCounter(counter="Rations", secret=True)) == "not_allowed"
    assert ragna.is_refused(EditCounter(counter="Rations", by=-3)) == "out_of_range"


def test_a_secret_counter_is_never_told_and_one_that_has_a_maximum_stays_under_it(camp):
    camp.gm.do(AddCounter(name="Colère", value=4, maximum=5, secret=True))
    camp.gm.do(EditCounter(counter="Colère", by=1))

    assert camp.gm.is_refused(EditCounter(counter="Colère", by=1)) == "out_of_range"
    camp.gm.do(RemoveCounter(counter="Colère"))
    camp.gm.do(Undo())
    assert not camp.spectator.can_read("Colère")

    camp.gm.do(EditCounter(counter="Colère", secret=False))
    assert camp.spectator.view.counters == {"Colère": 5}


def test_fifty_is_the_limit(camp):
    for n in range(50):
        camp.gm.do(AddCounter(name=f"c{n}", value=0))

    assert camp.gm.is_refused(AddCounter(name="de trop", value=0)) == "out_of_range"


@pytest.mark.parametrize("write", [write_csv, lambda sheets: write_yaml(sheets).encode()])
def test_sheet_files_keep_counters_conditions_and_absence(mine, write):
    mine.gm.do(AddCounter(name="Eau", value=1, maximum=6, secret=True))
    mine.gm.do(AddCounter(name="Fièvre", value=2, character="Bruk", secret=True))
    mine.gm.do(AddCondition(character="Bruk", name="Faim", modifier=-2, disadvantage=True))
    mine.gm.do(Adjust(character="Ilse", away=True))
    saved = sheets_of(mine.gm.view)

    again = MemoryParty(read_sheets(write(saved)).sheets)

    assert sheets_of(again.gm.view) == saved
    assert not any(map(again.spectator.can_read, ("Fièvre", "Eau")))


def test_loading_never_changes_the_value_of_a_counter_that_exists(mine):
    mine["Ragna"].do(EditCounter(counter="Rations", by=-1))

    assert mine.gm.is_refused(LoadSheets(sheets=EXPEDITION.sheets)) == "nothing_to_do"


def test_a_throw_gives_faces_and_their_sum_and_a_secret_one_stays_so(camp):
    entry = camp.gm.do(Throw(count=3, dice=(1, 6, 4), secret=True))

    assert (entry.dice, entry.total) == ((1, 6, 4), 11)
    assert not camp.spectator.can_read("throw")
    assert len(camp.gm.do(Throw(count=20)).dice) == 20
    assert [camp.gm.is_refused(Throw(count=n)) for n in (0, 21)] == ["out_of_range"] * 2
    assert camp.gm.is_refused(Throw(count=2, dice=(1,))) == "wrong_dice"
