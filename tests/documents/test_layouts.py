"""The sample of each layout, and each kind varied beyond its sample."""

import io
import json
import zipfile
from copy import deepcopy

import openpyxl
import pytest

from paravent.documents import sheet_shape
from tests.cli.test_cases import as_far_as
from tests.documents.helpers import (
    FORMATS,
    LAYOUTS,
    characters,
    ods,
    read,
    saved,
)

EXPECTED = {
    folder / name: case
    for folder in (LAYOUTS, LAYOUTS.with_name("documents"))
    for name, case in json.loads((folder / "expected.json").read_text("utf-8")).items()
}
MAIN = {"2d6": "attributes", "ardeur": "themes"}
both_systems = pytest.mark.parametrize("system", MAIN)
every_format = pytest.mark.parametrize("form", FORMATS)


def grid(text):
    return [row.split(";") for row in text.split(" / ")]


def pair(system):
    """What most layouts below hold."""
    return {
        "Aude": {MAIN[system]: {"Vigueur": 4, "Souffle": 3}},
        "Le passeur": {"npc": True, MAIN[system]: {"Vigueur": 2, "Souffle": 5}},
    }


def workbook(*tabs, merged=()):
    book = openpyxl.Workbook()
    for title, text in tabs:
        tab = book.create_sheet(title)
        for row in grid(text):
            tab.append([cell or None for cell in row])
        for cells in merged:
            tab.merge_cells(cells)
    return saved(book)


@pytest.mark.parametrize("named", [True, False])
@pytest.mark.parametrize("path", EXPECTED, ids=lambda path: path.name)
def test_each_sample_gives_its_right_reading(path, named):
    case, content, name = deepcopy(EXPECTED[path]), path.read_bytes(), path.name

    for system in {(case["options"] or [None])[-1], case["right"]["system"]}:
        shape = sheet_shape(read(content, name if named else "", system=system).sheets)

        rights = case["right"]["characters"]
        shape["characters"] = [
            as_far_as(*two) for two in zip(rights, shape["characters"], strict=True)
        ]
        for sheet in (*shape["characters"], *rights):
            sheet |= {"notes": sheet["notes"].replace(" :", ":")} if "notes" in sheet else {}
        assert as_far_as(case["right"], shape) == case["right"]


TABLES = [
    *(
        f"Nom;Vigueur;Souffle / Aude;4;3 / {name};2;5"
        for name in [
            "Le passeur [pnj]",
            "PNJ : Le passeur",
            "PNJ Le passeur",
            "Le passeur – NPC",
            "Le passeur PNJ",
            "(PNJ) Le passeur",
            "Le passeur (personnage non joueur)",
        ]
    ),
    *(
        f"Nom;Vigueur;Souffle / Aude (PJ);4;3 / {section} / Le passeur;2;5"
        for section in ["Les PNJ;;", "--- PNJ ---", ";Adversaires;", "Non-player characters :"]
    ),
    "PNJ du gué / Nom;Vigueur;Souffle / Le passeur;2;5 / Personnages joueurs / Aude;4;3",
    "PJ;Vigueur;Souffle / Aude;4;3 / PNJ;Vigueur;Souffle / Le passeur;2;5",
    "Nom;Vigueur;Souffle / Aude;4;3 / ; / Nom du PNJ;Souffle;Vigueur / Le passeur;5;2",
    "Nom;Vigueur;Souffle / Aude;4;3 / Les PNJ / Nom;Souffle;Vigueur / Le passeur;5;2",
    "Nom;Aude;Le passeur (PNJ) / Vigueur;4;2 / Souffle;3;5",
    "Le gué / ;Aude;Le passeur / PNJ;non;oui / Vigueur;4;2 / Souffle;3;5",
    "Caractéristique;Aude;Le passeur / Type;PJ;PNJ / Vigueur;4;2 / Souffle;3;5",
    "Nom;Aude / Vigueur;4 / Souffle;3 / ; / Nom;Le passeur / PNJ;x / Vigueur;2 / Souffle;5",
    ";;Caractéristiques; / Nom;PNJ;Vigueur;Souffle / Aude;;4;3 / Le passeur;x;2;5",
    "Nom;PNJ;Physique; / ;;Vigueur;Souffle / Aude;;4;3 / Le passeur;x;2;5",
    "Nom;Compétence 1;Niveau 1;Compétence 2;Niveau 2 / Aude;Vigueur;4;Souffle;3"
    " / Le passeur (PNJ);Souffle;5;Vigueur;2",
    "Nom;Compétence;Valeur / Aude;Vigueur;4 / Le passeur (PNJ);Vigueur;2 / ;Souffle;5"
    " / Aude;Souffle;3",
    "Personnage;PNJ;Nom;Score / Aude;;Vigueur;4 / Aude;;Souffle;3 / Le passeur;x;Vigueur;2"
    " / Le passeur;x;Souffle;5",
    "Timestamp;Adresse e-mail;Quel est le nom de ton personnage ?;Vigueur;Souffle"
    " / 2026/03/12 6:04:11 PM;lea@example.org;Aude;4;3 / 13/03/2026 9:15;;Le passeur (PNJ);2;5",
    "Valeur 2;Compétence 2;Valeur 1;Compétence 1;Nom / 4;Vigueur;3;Souffle;Aude"
    " / 5;Souffle;2;Vigueur;Le passeur (PNJ)",
    "Souffle;Vigueur; / 3;4;Aude / 5;2;Le passeur (PNJ)",
    "Valeur;Compétence;Nom / 4;Vigueur;Aude / 3;Souffle;Aude / ;;PNJ / 2;Vigueur;Le passeur"
    " / 5;Souffle;Le passeur",
    "Nom;Aude;Le passeur (PNJ);Notes / Vigueur;4;2;de 1 à 6 / Souffle;3;5; / Total;7;7",
    "Nom;Vigueur;Souffle;Notes / Aude;4;3 / PNJ;;;à cacher / Le passeur;2;5",
    ";PNJ;Vigueur;Souffle / Aude;non;4;3 / Le passeur;oui;2;5",
    "Prénom;Stats / Aude;Vigueur 4, Souffle 3 / Le passeur (PNJ);Vigueur (2), Souffle (5)",
    "Aude; / Nom;Valeur / Vigueur;4 / Souffle;3 / ; / Le passeur (PNJ); / Nom;Valeur"
    " / Vigueur;2 / Souffle;5",
    "Aude; / Vigueur;4 / Souffle;3 / ; / Le passeur (PNJ); / Vigueur;2 / Souffle;5",
]


@every_format
@pytest.mark.parametrize("table", TABLES, ids=range(len(TABLES)))
def test_a_table_reads_the_same_in_any_layout_and_form(table, form):
    content = FORMATS[form](grid(table))

    for system in MAIN:
        assert characters(content, system=system) == pair(system)


ARDEUR_TABLES = [
    "Patron;Faiblesses;;Traits;Thèmes;; / Odile;avare;vive;rude;Duel;Ardeur;Nom / 1;1;2;;3;4;Aude",
    "Nom;Ardeur;Type;Libellé;Valeur / Aude;4;Thème;Duel;3 / Aude;4;Trait;vive;2"
    " / Aude;4;Faiblesse;avare;1 / Aude;4;Patron;Odile;1",
    ";;Thèmes;Traits;;Faiblesses;Patron / Nom;Ardeur actuelle;Duel;vive;rude;avare;Odile"
    " / Aude;4;3;2;;1;1",
    "Nom;Ardeur (départ);Thèmes;Traits;;Faiblesses;Patron / ;;Duel;rude;vive;avare;Odile"
    " / Aude;4 pts;3;;+2;-1;1",
    "Nom;Ardeur;Thème 1;Valeur;Trait 1;Bonus;Faiblesse;Malus;Patron;Score"
    " / Aude;4;Duel;3;vive;2;avare;1;Odile;1",
    "Personnage;Nom;Catégorie;Valeur / Aude;;Ardeur;4 / ;Duel;Thème;3 / Aude;vive;Trait;2"
    " / Aude;avare;Faiblesse;-1 / Aude;Odile;Patron;1",
    "Nom;Aude / Points d'ardeur;4 / Thèmes;Duel 3 / Traits;vive +2 / Faiblesses;avare 1"
    " / Patron;Odile 1",
    "Nom;Ardeur max;Thème principal;Traits de caractère;Principale faiblesse;Saint patron"
    " / Aude;4 points;Duel 3;vive +2;avare -1;Odile 1",
]
AUDE = {
    "ardeur": 4,
    "themes": {"Duel": 3},
    "traits": {"vive": 2},
    "weaknesses": {"avare": -1},
    "patron": {"Odile": 1},
}


@every_format
@pytest.mark.parametrize("table", ARDEUR_TABLES, ids=range(len(ARDEUR_TABLES)))
def test_each_kind_of_line_is_found_in_any_layout_and_form(table, form):
    assert characters(FORMATS[form](grid(table))) == {"Aude": AUDE}


@pytest.mark.parametrize(
    "text",
    [
        "Aude\nArdeur actuelle : 4\nThème principal : Duel 3\nTraits de caractère : vive +2\n"
        "Principale faiblesse : avare -1\nSaint patron : Odile 1",
        "# Aude\n4 points d'ardeur\n## Thèmes\nDuel ... 3\n## Traits\n- vive +2\n"
        "## Faiblesses\n- avare -1\n## Patron\nOdile 1",
        "## Aude\n\n| Type | Nom | Valeur |\n|-|-|-|\n| Thème | Duel | 3 |\n| Trait | vive | +2 |\n"
        "| Faiblesse | avare | -1 |\n| Patron | Odile | 1 |\n\nArdeur 4 pts",
        "Aude\nDuel 3, Ardeur 4 points\n\nTrait\tBonus\nvive\t2\n\nFaiblesse\tMalus\navare\t1\n\n"
        "patron : Odile (1)",
        "- nom: Aude\n  ardeur actuelle: 4 points\n  thème principal: Duel 3\n  traits: vive 2\n"
        "  faiblesses: avare 1\n  patron: Odile 1",
    ],
    ids=range(5),
)
def test_each_kind_of_line_is_found_in_any_text(text):
    assert characters(text, "a.yaml" if text[0] == "-" else "") == {"Aude": AUDE}


TEXTS = [
    *(
        f"# Le gué\n## Aude\nVigueur 4, Souffle 3\n\n{heading}\n\n"
        "## Le passeur\nVigueur 2, Souffle 5"
        for heading in [
            "# Les PNJ",
            "**PNJ du gué**",
            "# Acte 2 : les PNJ",
            "# Antagonistes",
            "NPCs:",
        ]
    ),
    "Les PJ\nAude\nVigueur 4, Souffle 3\nPersonnages non-joueurs\nLe passeur\nVigueur 2, Souffle 5",
    "Aude : Vigueur 4, Souffle 3\nLes PNJ\nLe passeur : Vigueur 2, Souffle 5",
    "# Aude\n## Stats\nVigueur 4\n## Compétences\nSouffle 3\n"
    "# Le passeur (PNJ)\n## Statistiques\n- Vigueur : 2\n- Souffle : 5",
    "---\ntitle: Aude\ndate: 2026-03-02\ntags:\n  - gué\n---\n\nVigueur 4, Souffle 3\n\n"
    "# PNJ - Le passeur\nVigueur 2, Souffle 5",
    "---\nnom: Aude\n---\n# Aude\nVigueur 4, Souffle 3\n# Le passeur (PNJ)\nVigueur 2, Souffle 5",
    "## Aude\n| Vigueur | Souffle |\n|--|--|\n| 4 | 3 |\n\n"
    "## Le passeur (PNJ)\n| Nom | Score |\n|--|--|\n| Vigueur | 2 |\n| Souffle | 5 |",
    "Aude\nVigueur\tSouffle\n4\t3\n\nLe passeur (PNJ)\nVigueur\t2\nSouffle\t5",
    "Aude\nCompétence;Valeur\nVigueur;4\nSouffle;3\n\nLe passeur (PNJ)\nVigueur;2\nSouffle;5",
    "Aude\nVigueur . . . . 4\nSouffle……3\n\nLe passeur (PNJ)\nVigueur ----- 2\nSouffle → 5",
    "Aude\nVigueur 4, Souf-\nfle 3\n\nLe passeur (PNJ)\nVigueur 2, Souffle\n5",
    "pj:\n- {nom: Aude, stats: {Vigueur: 4, Souffle: 3}}\n"
    "pnj:\n- {nom: Le passeur, stats: {Vigueur: 2, Souffle: 5}}",
    '[{"name": "Aude", "scores": "Vigueur 4, Souffle 3"},'
    '{"name": "Le passeur (PNJ)", "scores": {"Vigueur": 2, "Souffle": 5}}]',
]


@both_systems
@pytest.mark.parametrize("text", TEXTS, ids=range(len(TEXTS)))
def test_a_text_reads_the_same_in_any_layout(text, system):
    assert characters(text, system=system) == pair(system)


@both_systems
@pytest.mark.parametrize(
    "tabs",
    [
        [
            ("A", "Nom;Vigueur;Souffle / Aude;4;3"),
            ("Gué (PNJ)", ";Vigueur;Souffle / Le passeur;2;5"),
        ],
        [("Aude", "Vigueur;4 / Souffle;3"), ("Le passeur (PNJ)", "Vigueur;2 / Souffle;5")],
        [
            ("Aude", "Nom;Aude / Souffle;3 / Vigueur;4"),
            ("PNJ 1", "Nom :;Le passeur / Vigueur :;2 / Souffle :;5"),
        ],
    ],
)
def test_tabs_say_who_is_who(tabs, system):
    assert characters(workbook(*tabs), system=system) == pair(system)


def test_a_csv_with_a_blank_corner_may_have_spaces_after_its_separators():
    assert characters("; Force; Ruse\nA; 4; 3", "a.csv")["A"]["attributes"]["Ruse"] == 3


def test_a_tab_of_rules_beside_the_characters_is_nobody():
    content = workbook(("PJ", "Nom;Force / Aude;4"), ("Prix", "Force;10 / Ruse;20"))

    assert list(characters(content)) == ["Aude"]


def test_a_merged_cell_speaks_for_each_of_its_rows():
    table = "PNJ;Nom / oui;A / ;B / ;C"
    spanned = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(ods(grid(table)))) as old, zipfile.ZipFile(spanned, "w") as new:
        for name in old.namelist():
            span = b' table:number-rows-spanned="2"><text:p>oui'
            new.writestr(name, old.read(name).replace(b"><text:p>oui", span))

    for content in (workbook(("A", table), merged=["A2:A3"]), spanned.getvalue()):
        assert characters(content) == {"A": {"npc": True}, "B": {"npc": True}, "C": {}}


def test_a_merged_role_survives_being_saved_as_csv():
    sheets = characters("Type;Nom\nPNJ;A\n;B\nPJ;C\n;D")

    assert [name for name in sheets if sheets[name]] == ["A", "B"]
