import csv
import datetime
import io

import openpyxl
import pytest

from tests.documents.helpers import (
    CASES,
    FORMATS,
    characters,
    read,
    reference,
    refusal,
    saved,
    scores,
    warnings,
    xlsx,
)

CAMP = list(
    csv.reader((CASES / "camp-excel-fr.csv").read_text("cp1252").splitlines(), delimiter=";")
)


def each_cell(change):
    return lambda rows: [[change(cell) for cell in row] for row in rows]


LAYOUTS = {
    "plain": list,
    "titles": lambda rows: [["Personnages"], ["Le camp, hiver; an 3", "v2"], [], *rows],
    "gaps": lambda rows: [part for row in rows for part in (["", row[0], "", *row[1:], ""], [""])],
    "reversed": lambda rows: [row[::-1] for row in rows],
    "header again": lambda rows: [*rows[:3], rows[0], *rows[3:]],
    "total": lambda rows: [*rows, ["Total", "", "19"]],
    "ragged": lambda rows: [row if row[-1] else row[:-1] for row in rows],
    "english": lambda rows: [
        ["NAME", "npc?", "Ardeur", "Theme(s)", "Trait", "Tools:", "Weakness"],
        *rows[1:],
    ],
    "padded": each_cell(lambda cell: f" {cell}\xa0".replace(" +", "\u202f+")),
    "decimals": each_cell(lambda cell: cell.replace("6", "6,0").replace("2", "2.0")),
    "dashes for none": each_cell(lambda cell: cell or "—"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("form", FORMATS)
def test_a_table_reads_the_same_however_it_is_laid_out_and_saved(form, layout):
    assert scores(read(FORMATS[form](LAYOUTS[layout](CAMP)))) == reference("camp")


@pytest.mark.parametrize("written", ["4", "4.0", "4,00", "+4", "'4", "４", "4.00E+00", " 4\xa0"])
def test_a_whole_number_has_many_spellings(written):
    assert characters(f"Nom;Force\nA;{written}") == {"A": {"attributes": {"Force": 4}}}
    assert characters(f"Nom;Ardeur\nA;{written}") == {"A": {"ardeur": 4}}


@pytest.mark.parametrize("sign", [*"-‐‑‒–—−﹣－+", "", "- "])
def test_a_weakness_takes_any_minus_or_none(sign):
    assert characters(f"Nom;Faiblesses\nA;lent {sign}2") == {"A": {"weaknesses": {"lent": -2}}}


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("épée+2,arc: 1", {"épée": 2, "arc": 1}),
        ("épée (+2) ; arc [1].", {"épée": 2, "arc": 1}),
        ("- épée 2\n- arc 1", {"épée": 2, "arc": 1}),
        ("épée 2 / arc 1 et dague 3", {"épée": 2, "arc": 1, "dague": 3}),
        ("épée +2 arc +1", {"épée": 2, "arc": 1}),
        ("+2 épée", {"épée": 2}),
        ("épée 2,0, arc 1,0", {"épée": 2, "arc": 1}),
        ("Colt 45 2, passe-partout 1", {"Colt 45": 2, "passe-partout": 1}),
        ("bottes de 7 lieues +2", {"bottes de 7 lieues": 2}),
        ('"a, b (c) 2" 3, « pain, vin » 1', {"a, b (c) 2": 3, "pain, vin": 1}),
        ('épée "Durandal" 2', {'épée "Durandal"': 2}),
    ],
)
def test_a_cell_holds_a_list(cell, expected):
    assert characters(xlsx([["Nom", "Outils"], ["A", cell]]))["A"]["tools"] == expected


def test_entries_run_together_are_cut_with_a_warning():
    table = "Nom;Thèmes\nA;Guerre 2 Nage 1 Cran 1"

    assert characters(table) == {"A": {"themes": {"Guerre": 2, "Nage": 1, "Cran": 1}}}
    assert "use commas between entries" in warnings(table)[0]


def test_words_and_usual_non_scores_go_to_the_notes_with_a_warning():
    table = "Joueuse;Nom;Niveau;Force;Métier;Notes\nLéa;Sarana;3;4;forgeronne;Boite.\n;Odon;;;;"

    assert characters(table)["Sarana"] == {
        "attributes": {"Force": 4},
        "notes": "Joueuse: Léa\nNiveau: 3\nMétier: forgeronne\nBoite.",
    }
    assert characters(table)["Odon"] == {}
    assert warnings(table)[1] == (
        "Line 2, column A (Joueuse): “Joueuse: Léa” went to the notes of “Sarana”. "
        "Likewise: “Niveau”, “Métier”."
    )


def test_in_ardeur_another_column_of_numbers_is_a_theme():
    table = "Nom;Guerre;Trait 1;Trait 2\nAude;0;loyale 1;vive 2"

    assert characters(table) == {
        "Aude": {"themes": {"Guerre": 0}, "traits": {"loyale": 1, "vive": 2}}
    }
    assert warnings(table) == []


def test_pasted_cells_keep_their_quotes():
    assert list(characters('Nom\tForce\n"Le Rouge" Jean\t2\n "Zoé" \t3')) == [
        '"Le Rouge" Jean',
        "Zoé",
    ]


@pytest.mark.parametrize(
    ("table", "line", "column", "cause"),
    [
        ("Nom;Force\nA;4\nB;quatre", 3, "B", "not “quatre”"),
        ("Nom;Force\nA;2-mars", 2, "B", "not “2-mars”"),
        ("Nom;Force\nA;4,5", 2, "B", "not “4,5”"),
        ("Nom;Ardeur\nA;1,000", 2, "B", "not “1,000”"),
        ("Nom;Thèmes\nA;Guerre 2, Château", 2, "B", "“Château” has no value"),
        ("Nom;Thèmes\nA;Guerre 2,5", 2, "B", "not “2,5”"),
        ("Nom;Traits\nA;vif -1", 2, "B", "from 1 to 99"),
        ('Nom;Notes;Force\nA;"un\ndeux";1\n\nB;;9', 5, "C", "not “9”"),
        ("sep=;\nNom;Force\nA;9", 3, "B", "not “9”"),
        ("Nom,Thèmes\nA,Guerre 2, Château 1", 2, "C", "under no header"),
        ("Nom;;Force\nA;3;4", 2, "B", "under no header"),
        ("Nom;Force\n;4", 2, "A", "has no name"),
        ("Nom;Force;FORCE\nA;1;2", 1, "C", "there twice"),
        ('Nom;Force\n"A;4\nB;3\n"C";2', 2, "A", "never closes"),
        ("Sarana\t4\t3\nOdon\t6\t1", 1, None, "no header"),
        ("Gaillard;Force\nOdon;6", 1, None, "no header"),
    ],
)
def test_a_bad_table_is_refused_with_its_line_and_column(table, line, column, cause):
    refused = refusal(table)

    assert (refused.parameters["line"], refused.parameters["column"]) == (line, column)
    assert cause in str(refused)


@pytest.mark.parametrize(
    ("value", "shown"),
    [(datetime.date(2026, 3, 2), "2026-03-02"), ("#REF!", "#REF!"), ("=1+1", "=1+1")],
)
def test_a_date_an_error_or_an_uncomputed_formula_is_no_empty_cell(value, shown):
    refused = refusal(xlsx([[], ["", "Nom", "Force"], ["", "A", value]]))

    assert str(refused).startswith("Line 3, column C (Force)")
    assert shown in str(refused)


def test_every_visible_tab_of_names_is_read_and_the_others_are_mentioned():
    content = xlsx(
        [["Nom", "Force"], [47, 4]],
        Aide=[["Lancez deux dés."]],
        PNJ=[["Nom", "PNJ"], ["Troll", True]],
        Brouillon=[["Nom"], ["Ancien"]],
    )
    workbook = openpyxl.load_workbook(io.BytesIO(content))
    workbook["Brouillon"].sheet_state = "hidden"

    assert characters(saved(workbook)) == {
        "47": {"attributes": {"Force": 4}},
        "Troll": {"npc": True},
    }
    left_out, npcs = warnings(saved(workbook))
    assert "“Aide”" in left_out and "“Brouillon”" in left_out and "read as NPCs" in npcs
