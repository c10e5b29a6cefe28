"""What is read where a sheet does not use our words, and what is said about it."""

import csv
import io

import pytest

from paravent.documents import csv_bytes
from paravent.documents.spreadsheet_text import unguarded
from tests.documents.helpers import characters, refusal, warnings, xlsx


@pytest.mark.parametrize(
    "sheets",
    [
        "Nom;Type;Force\nAude;PJ;3\nBaron;PNJ;4",
        "Name,PC/NPC,Force\nAude,pc,3\nBaron,npc,4",
        "Nom;Genre;Force\nAude;;3\nBaron;Personnage non-joueur;4",
        "Nom;Type;PNJ;Force\nAude;PJ;;3\nBaron;PNJ;non;4",
        "Aude\nType : PJ\nForce 3\n\nBaron\nType : PNJ\nForce 4",
        xlsx([["Nom", "Force"], ["Aude", 3]], PNJ=[["Nom", "Force"], ["Baron", 4]]),
    ],
    ids=range(6),
)
def test_an_npc_is_one_wherever_the_sheet_says_so(sheets):
    assert characters(sheets) == {
        "Aude": {"attributes": {"Force": 3}},
        "Baron": {"npc": True, "attributes": {"Force": 4}},
    }


def test_other_words_among_pj_and_pnj_go_to_the_notes():
    assert characters("Nom;Joueur\nAude;Léa\nBaron;PNJ\nPage;PNJ allié") == {
        "Aude": {"notes": "Joueur: Léa"},
        "Baron": {"npc": True},
        "Page": {"npc": True, "notes": "Joueur: PNJ allié"},
    }


@pytest.mark.parametrize(
    ("sheets", "warning"),
    [
        ("Nom;Origine\nAude;fille du Baron", "went to the notes of “Aude”"),
        ("Aude\nForce 3\nOrigine : fille du Baron", "went to the notes of “Aude”"),
        ("Aude\nThèmes : Cour 2\nvive +2", "“vive +2” was read as a trait"),
        (
            "Aude\nThèmes : Cour 2\nDéfaut : jalouse -2",
            "“Défaut : jalouse -2” was read as a weakness",
        ),
        ("Aude\nThèmes : Cour 2\nÉquipement :\n- arc +2", "arc +2” was read as a tool"),
        ("Name,Themes,Gear\nAude,Court 2,bow +2", "bow +2” was read as a tool"),
        ("Nom;Force", "no character under this header"),
        ("Tom\nCran 3 Flair 4", "“Cran 3” has no comma after it"),
        ("## Aude\nForce 3\n\nle garde\nRuse 2", "“le garde” went to the notes"),
    ],
)
def test_a_guess_is_told_with_what_to_do_about_it(sheets, warning):
    assert warning in " ".join(warnings(sheets))
    assert len(characters(sheets)) <= 1


def test_equipment_does_not_turn_a_2d6_sheet_into_ardeur():
    sheet = "Aude\nForce 3\nÉquipement : épée +1"

    assert characters(sheet)["Aude"] == {"attributes": {"Force": 3}, "notes": sheet.split("\n")[2]}
    assert len(warnings(sheet)) == 1


def test_points_of_ardeur_are_ardeur_and_a_total_is_no_attribute():
    assert characters("Baron\nPoints d’ardeur : 10") == {"Baron": {"ardeur": 10}}
    assert characters("Nom;Force;Total\nAude;4;4")["Aude"]["attributes"] == {"Force": 4}


@pytest.mark.parametrize(
    ("sheet", "system", "words"),
    [
        ("Zoé\nForce : 12", "2d6", ["“Force” counts as an attribute", "move it to the notes."]),
        ("Aude\nvive +2, jalouse -2", None, ["“jalouse”", "read as 2d6", "--system ardeur"]),
    ],
)
def test_a_bad_score_with_no_label_is_refused_with_what_it_was_taken_for(sheet, system, words):
    message = str(refusal(sheet, system=system))

    assert [each for each in words if each not in message] == []


@pytest.mark.parametrize("text", ["a,=1+1", 'a,"@b', "a\t+1", "a\n-b", "a,'=1", "a,\n=1"])
@pytest.mark.parametrize("separator", ",;\t")
def test_no_cell_is_a_formula_wherever_a_spreadsheet_cuts(text, separator):
    written = csv_bytes([["x", text]]).decode("utf-8-sig")

    def cells(delimiter):
        return [c for row in csv.reader(io.StringIO(written), delimiter=delimiter) for c in row]

    assert not any(cell.lstrip(' "').startswith(tuple("=+-@")) for cell in cells(separator))
    assert unguarded(cells(";")[1]) == text
