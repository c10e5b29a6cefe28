"""The sample of each layout, and each kind varied beyond its sample."""

import io
import json
import textwrap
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
    refusal,
    saved,
    warnings,
    xlsx,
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


ADVENTURE = """# Le gué

## La rive

### Le moulin

La roue ne tourne plus. Le corps est dessous.

#### Estève

45 ans, meunier, a noyé son frère.

* Pas bien grand, mais têtu +2
* Il vous vendrait votre propre farine sans rougir +3
* Craint l'eau -2
* Ardeur 10 points

### La chapelle

La clé est sous la dalle.

### Les lavandières

Elles savent tout.

* Langues bien pendues +4
* Ardeur 6 points pour une seule, 15 points toutes ensemble

#### Guillemette

La plus jeune ment.

* Menteuse +5
* Ardeur 3 points
"""
COPIES = {
    "markdown": ADVENTURE,
    "browser": "".join(
        line.lstrip("#* ") + "\n" * (2 if line[0] not in "#*" else 1)
        for line in ADVENTURE.splitlines()
        if line
    ),
    "no blank line": "\n".join(line.lstrip("#* ") for line in ADVENTURE.splitlines() if line),
    "pdf": ADVENTURE.replace("#", "").replace("*", "•").replace("propre ", "propre\n"),
}


@pytest.mark.parametrize("copy", COPIES)
def test_an_adventure_gives_its_cast_as_npcs_and_nothing_else(copy):
    sheets = characters(COPIES[copy])

    assert sheets["Estève"] == {
        "npc": True,
        "ardeur": 10,
        "traits": {
            "Pas bien grand, mais têtu": 2,
            "Il vous vendrait votre propre farine sans rougir": 3,
        },
        "weaknesses": {"Craint l'eau": -2},
        "notes": "45 ans, meunier, a noyé son frère.",
    }
    assert {name: (sheet["npc"], sheet["ardeur"]) for name, sheet in sheets.items()} == {
        "Estève": (True, 10),
        "Les lavandières": (True, 6),
        "Guillemette": (True, 3),
    }
    assert sheets["Les lavandières"]["notes"].endswith("15 points toutes ensemble")
    assert "“Les lavandières” was given 6 ardeur" in " ".join(warnings(COPIES[copy]))


def test_one_opposition_is_enough_to_tell_the_headings_of_a_copied_page():
    page = COPIES["no blank line"].partition("\nLa chapelle")[0]

    assert list(characters(page)) == ["Estève"]


@pytest.mark.parametrize(
    "line",
    ["Ardeur 3 (15 en louve)", "Ardeur : humaine 3, louve 15", "Ardeur 3/15", "Ardeur : 3 ou 15"],
)
def test_an_ardeur_of_two_values_is_never_taken_in_silence(line):
    assert "was given 3 ardeur" in warnings(f"Louve\n* crocs +4\n* {line}")[0]


@pytest.mark.parametrize("line", ["Ardeur : variable", "Ardeur 1d6", "Ardeur inconnue"])
def test_an_ardeur_with_no_number_is_refused(line):
    assert "rdeur must be a whole number" in str(refusal(f"Louve\n* crocs +4\n* {line}"))


def test_a_trait_too_long_for_a_name_is_cut_and_kept_whole_in_the_notes():
    sheet = characters(f"Louve\n* {'très ' * 30}rapide +4\n* Ardeur 6")["Louve"]

    assert [len(name) for name in sheet["traits"]] == [120] and "rapide +4" in sheet["notes"]


@pytest.mark.parametrize(
    "text", ["Aude (PJ)\nvive +2\nArdeur 6", "Aude\nDuel 3\nvive +2\nArdeur 6"]
)
def test_a_theme_or_a_mark_keeps_a_pc_from_being_an_opposition(text):
    assert "npc" not in characters(text)["Aude"]


@pytest.mark.parametrize("label", ["Secret", "MJ", "Notes du MJ", "Secrets (MJ)", "GM only"])
def test_a_secret_goes_to_the_secret_notes_in_every_form(label):
    rows = [["Nom", "Force", label, "Notes"], ["Aude", "4", "Fille du Baron", "Boite."]]
    forms = [
        *(save(rows) for save in FORMATS.values()),
        xlsx(list(zip(*rows, strict=True))),
        f"Aude\n{label} : Fille du Baron\nForce 4\nNotes : Boite.",
        f"# Aude\nForce 4\n## {label}\n\nFille du Baron\n\n## Notes\nBoite.",
        f"Aude\nForce 4\nNotes : Boite.\n\n{label} :\n\nFille du Baron",
        json.dumps(
            [{"nom": "Aude", "stats": "Force 4", label: "Fille du Baron", "notes": "Boite."}]
        ),
    ]

    right = {"attributes": {"Force": 4}, "notes": "Boite.", "secret_notes": "Fille du Baron"}
    assert [characters(form) for form in forms] == [{"Aude": right}] * len(forms)


def test_a_secret_of_several_paragraphs_is_secret_to_its_end():
    text = (
        "# Aude\nForce 4\n## Secret\nUn.\n\nDeux 2\n\n### Suite\nTrois.\n# Odon\nForce 2\nQuatre."
    )

    assert characters(text)["Aude"]["secret_notes"] == "Un.\nDeux 2\nSuite\nTrois."
    assert characters(text)["Odon"]["notes"] == "Quatre."


@pytest.mark.parametrize("sheet", ["Nom;Secret;Patron\nA;2;3", "A\nSecret : 2\nPatron 3"])
def test_a_label_followed_by_a_number_is_a_score(sheet):
    assert characters(sheet) == {"A": {"attributes": {"Secret": 2, "Patron": 3}}}


@pytest.mark.parametrize(
    "sheet", ["A\npatron : Sainte Odile (aveugles) 1", "Nom;Patron\nA;Sainte Odile (aveugles) 1"]
)
def test_a_patron_keeps_what_she_protects_in_the_notes(sheet):
    assert characters(sheet) == {
        "A": {"patron": {"Sainte Odile": 1}, "notes": "Sainte Odile (aveugles)"}
    }


@pytest.mark.parametrize(
    ("sheet", "name", "score"),
    [
        ("Patron\nCran 2", "Patron", "Cran"),
        ("Nom;Cran\nPatron;2", "Patron", "Cran"),
        ("A\nOutils de voleur : 2, Cran 1", "A", "Outils de voleur"),
        ("A\nSecret : 2, Cran 1", "A", "Secret"),
        ("A\nCran 2\nUn soldat\nIl boite.\n\nOdon\nCran 1", "A", "Cran"),
    ],
)
def test_what_only_looks_like_a_layout_is_read_plainly(sheet, name, score):
    sheets = characters(sheet)

    assert sheets[name]["attributes"][score] == 2 and set(sheets) <= {name, "Odon"}


def test_a_second_patron_is_refused():
    assert "two patrons" in str(refusal("A\npatron : Odile 1, Julien 2"))


@pytest.mark.parametrize("label", ["Traits", "Outils", "Patron", "Traits physiques"])
def test_in_2d6_words_under_a_label_of_ardeur_are_notes(label):
    for sheet in (f"A\nForce 4\n{label}: grande, rieuse", f"Nom;Force;{label}\nA;4;grande, rieuse"):
        assert characters(sheet, system="2d6") == {
            "A": {"attributes": {"Force": 4}, "notes": f"{label}: grande, rieuse"}
        }


@both_systems
def test_a_speciality_is_named_alike_on_every_sheet(system):
    sheets = characters("Nom;Stats\nA;Tir (arc) 3, Tir (fronde) 2\nB;Tir (arc) 1", system=system)

    assert sheets == {
        "A": {MAIN[system]: {"Tir (arc)": 3, "Tir (fronde)": 2}},
        "B": {MAIN[system]: {"Tir (arc)": 1}},
    }


@pytest.mark.parametrize("width", range(14, 60, 3))
def test_a_list_reads_the_same_wherever_a_pdf_wraps_it(width):
    lists = [
        "Thèmes : Pistage 3, Lingua Latina 2, Beau langage 1",
        "Traits : patiente comme la pierre des vieux ponts +2, oreille fine +1",
    ]
    wrapped = [textwrap.fill(each, width) for each in lists]

    assert characters("\n".join(["A", *wrapped])) == characters("\n".join(["A", *lists]))
