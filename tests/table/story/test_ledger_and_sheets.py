from dataclasses import replace

from paravent.systems.ardeur.commands import ActNow, BidLines
from paravent.systems.sheet_export import sheets_of
from paravent.table.commands import Adjust, EditCharacter, Redo, StartScene, Undo
from paravent.table.story.ledger import ledger_rows


def test_each_movement_has_its_row_its_cause_and_the_balance_of_its_moment(col):
    bid = BidLines(traits=("panache",), suffer="criblé de dettes", spoken=True)
    col.do(
        StartScene(title="Le péage"),
        ActNow(character="Bastien", bid=bid, difficulty=1),
        StartScene(title="Faux départ"),
        Undo(),
        EditCharacter(character="Bastien", name="Sire Bastien"),
        Adjust(character="Sire Bastien", by=2, reason="Un feu\nde joie"),
        Undo(),
        Redo(),
    )

    header, *rows = ledger_rows(col.log())

    assert header[1:7] == ["Scene", "Character", "Movement", "Balance", "Cause", "Detail"]
    assert [row[1:7] for row in rows if row[2].endswith("Bastien")] == [
        ["", "Bastien", 6, 6, "starting ardeur", ""],
        ["Le péage", "Bastien", -1, 5, "bonus", "panache"],
        ["Le péage", "Bastien", 1, 6, "suffered weakness", "criblé de dettes"],
        ["Le péage", "Sire Bastien", 2, 8, "adjustment", "Un feu de joie"],
        ["Le péage", "Sire Bastien", -2, 6, "undone", ""],
        ["Le péage", "Sire Bastien", 2, 8, "redone", ""],
    ]


def test_a_table_gives_back_the_sheets_that_it_started_from(col, phare):
    with_balances = tuple(replace(c, ardeur=c.ardeur or 6) for c in col.sheets.characters)

    assert sheets_of(phare.view()) == phare.sheets
    assert sheets_of(col.view()) == replace(col.sheets, characters=with_balances)
