import re
from pathlib import Path

import pytest

from paravent.core.i18n import speaking
from paravent.core.refusal import Refusal
from paravent.documents import read_sheet_file, read_sheets, sheet_shape
from tests.documents.helpers import CASES, read, reference, refusal, scores, warnings

GOOD = sorted(path for path in CASES.iterdir() if path.name.startswith(("camp", "ravine")))
BAD = {
    "misspelt-key.yaml": (4, None, "“outls” is not a key: did you mean “outils”?"),
    "same-key-twice.yaml": (5, None, "“Bagarre” is the same name as “Bagarre” on line 4"),
    "same-name-twice.csv": (3, "A", "“MAELLE” is the same name as “Maëlle” on line 2"),
    "score-became-a-date.csv": (3, "B", "from 1 to 6, not “02/03/2026”"),
    "score-out-of-range.csv": (3, "B", "from 1 to 6, not “44”"),
}


def test_the_reference_file_is_read_in_full():
    shape = sheet_shape(read_sheet_file(CASES / "camp.yaml").sheets)

    assert shape["contexts"] == {"nuit noire": 2, "pluie battante": 1}
    assert shape["characters"][1] == {
        "name": "Espion",
        "npc": True,
        "ardeur": 6,
        "themes": {"Discrétion": 2},
        "traits": {"pas vu pas pris": 2},
        "tools": {"chausses feutrées": 1},
        "weaknesses": {"cupide": -1},
        "patron": {},
        "notes": "",
        "secret_notes": "",
    }


def test_a_table_of_real_size_is_read_with_its_patrons_and_secrets_and_no_warning():
    reading = read_sheet_file(CASES / "abbaye.yaml")

    aldric = reading.sheets.characters[0]
    assert (aldric.patron, reading.warnings) == ({"Sainte Odile": 1}, ())
    assert aldric.secret_notes == "Il a lui-même égaré le cartulaire."


@pytest.mark.parametrize("path", GOOD, ids=lambda path: path.name)
def test_each_form_of_a_campaign_reads_the_same_with_or_without_its_file_name(path):
    expected = reference(re.match("camp|ravine", path.name)[0])

    assert scores(read_sheet_file(path)) == expected
    assert scores(read_sheets(path.read_bytes())) == expected


@pytest.mark.parametrize("path", sorted((CASES / "bad").iterdir()), ids=lambda path: path.name)
@pytest.mark.parametrize("named", [True, False])
def test_each_bad_file_is_refused_with_its_line_and_cause(path, named):
    line, column, cause = BAD[path.name]

    refused = refusal(path.read_bytes(), path.name if named else "")

    assert refused.code == "bad_sheet"
    assert (refused.parameters["line"], refused.parameters["column"]) == (line, column)
    assert str(refused).startswith(f"Line {line}")
    assert cause in str(refused)


def test_a_fault_is_one_sentence_in_french_too():
    refused = refusal("nom;Force\nMaëlle;44", "pj.csv", system="2d6")

    assert " ".join(refused.message("fr").split()) == (
        "Ligne 2, colonne B (Force) de « pj.csv » : "
        "« Force » compte comme un attribut, qui demande un nombre entier de 1 à 6, pas « 44 » : "
        "corrigez cette valeur, ou déplacez-la dans les notes."
    )


def test_a_warning_is_worded_in_the_language_of_whoever_reads_it():
    [warning] = read("Nom;Force;Âge\nSarana;4;27").warnings

    assert str(warning).startswith("Line 2, column C (Âge): “Âge: 27” went")
    with speaking("fr"):
        assert str(warning).startswith("Ligne 2, colonne C (Âge)")


@pytest.mark.parametrize("sample", ["camp-pasted.txt", "camp.yaml", "camp-excel-fr.csv"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings_and_line_ends_change_nothing(sample, line_end, encoding):
    text = (CASES / sample).read_text("cp1252" if "excel" in sample else "utf-8")

    content = text.replace("−", "–").replace("\n", line_end).encode(encoding)

    assert scores(read(content)) == reference("camp")


@pytest.mark.parametrize("encoding", ["mac-roman", "cp850"])
def test_an_old_encoding_is_read_with_a_warning(encoding):
    content = "Nom;Dextérité\nMaëlle;4".encode(encoding)

    assert read(content).sheets.characters[0].attributes == {"Dextérité": 4}
    assert warnings(content) == [
        f"Line 1: the encoding was guessed to be {encoding}: check the accents."
    ]


@pytest.mark.parametrize("content", [b"%PDF-1.7\n", b"PK\x03\x04", b"ab\0c\1"])
def test_another_kind_of_file_is_refused_with_the_kinds_that_are_read(content):
    assert "save it as docx, odt, PDF" in str(refusal(content))


@pytest.mark.parametrize("name", ["", "a.yaml", "a.json", "a.csv", "a.txt"])
def test_an_empty_file_is_refused(name):
    assert refusal(" \n", name).code == "bad_sheet"


@pytest.mark.parametrize("name", ["missing.yaml", ".", "nul\0.csv"])
def test_what_cannot_be_opened_is_a_bad_file(tmp_path, name):
    with pytest.raises(Refusal) as raised:
        read_sheet_file(tmp_path / name)

    assert raised.value.code == "bad_file"


@pytest.mark.parametrize("content", ["Nom;Guerre\nAude;2", "Aude\nGuerre 2"])
def test_the_system_asked_for_settles_a_file_that_does_not_say(content):
    assert read(content).sheets.characters[0].attributes == {"Guerre": 2}
    assert read(content, system="ardeur").sheets.characters[0].themes == {"Guerre": 2}


@pytest.mark.parametrize(
    ("sample", "system"),
    [
        ("camp.yaml", "2d6"),
        ("camp.xlsx", "2d6"),
        ("camp-pasted.txt", "2d6"),
        ("ravine.yaml", "ardeur"),
    ],
)
def test_a_file_of_the_other_system_is_refused(sample, system):
    assert "the other system" in str(refusal((CASES / sample).read_bytes(), system=system))


def examples_of(manual):
    page = (Path(__file__).parents[2] / "docs" / manual).read_text("utf-8")
    return re.findall(r"```(?:yaml|json|csv|text)\n(.*?)```", page, re.S)


def test_every_example_in_the_manual_holds_the_same_characters():
    examples = examples_of("sheets.md")
    assert examples == examples_of("sheets.fr.md")

    *ardeur, roll_under = [read(example) for example in examples]

    assert len(ardeur) == 3
    assert all(scores(reading) == scores(ardeur[0]) for reading in ardeur)
    assert ardeur[0].sheets.characters[0].weaknesses == {"rancunière": -2}
    assert roll_under.sheets.characters[0].attributes == {"Vigueur": 4, "Adresse": 3}
