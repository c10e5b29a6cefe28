"""Sheets among the prose of an adventure, and lines that only look like something else."""

import json
import textwrap

import pytest

from tests.documents.helpers import (
    FORMATS,
    characters,
    refusal,
    warnings,
    xlsx,
)
from tests.documents.test_layouts import MAIN, both_systems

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
