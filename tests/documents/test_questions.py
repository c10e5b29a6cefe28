"""What is not known is asked, and each answer is one correction that outlives the file."""

from dataclasses import replace

import pytest

from paravent.documents.drafts import Corrections
from paravent.documents.sheet_reading import review_sheets
from paravent.documents.vocabulary import Key
from tests.documents.helpers import CASES, characters, refusal

PARTY = "Nom;Vigueur;Adresse;Renom\nAude;4;3;12\nOdon;2;5;30"


def reviewed(text, corrections=None, system="2d6", known=()):
    return review_sheets(text.encode(), "", system, corrections or Corrections(), known)


def answered(review, label, corrections=None):
    [answer] = (a for a in review.questions[0].answers if str(a.label) == label)
    return replace(corrections or Corrections(), **answer.correction)


def test_one_answer_settles_a_column_and_survives_a_change_of_the_file():
    first = reviewed(PARTY)
    assert [str(each.doubt) for each in first.questions] == [
        "Line 2, column D (Renom): “Renom 12” was read as a note."
    ]

    review = reviewed(f"Ma table\n{PARTY}\nIda;1;1;7", answered(first, "counters"))

    assert [sheet.counters["Renom"] for sheet in review.reading.sheets.characters] == [12, 30, 7]
    assert review.questions == []


def test_a_score_that_the_table_has_is_no_question():
    text = "Aude\nVigueur 4\nBaraka 2"

    assert [len(reviewed(text, known=known).questions) for known in ((), ["baraka"])] == [1, 0]


def test_a_doubtful_name_is_asked_with_its_rivals():
    text = "Aude\nVigueur 4\n\nSaint-Loup\nBertrand\nVigueur 2"
    first = reviewed(text)

    review = reviewed(text, answered(first, "Bertrand"))

    assert [draft.name for draft in first.drafts] == ["Aude", "Saint-Loup"]
    assert [(each.name, each.attributes) for each in review.reading.sheets.characters] == [
        ("Aude", {"Vigueur": 4}),
        ("Bertrand", {"Vigueur": 2}),
    ]


def test_a_line_can_be_made_the_start_of_a_character_which_stays_hidden_if_cut_from_an_npc():
    text = "## Morvan (PNJ)\nVigueur 4\nson second, borgne.\nAdresse 2"
    [_name, _score, prose, _other] = reviewed(text).source

    review = reviewed(text, Corrections(starts={prose.start: True}))

    assert [(each.npc, each.attributes) for each in review.reading.sheets.characters] == [
        (True, {"Vigueur": 4}),
        (True, {"Adresse": 2}),
    ]


def test_a_name_a_value_and_a_kind_are_corrected_by_the_ids_of_their_lines():
    text = "Aude\nVigueur 44, Adrese 3, Ruse 2"
    faulty, misspelt, moved = (line.id for line in reviewed(text).drafts[0].lines)
    corrections = Corrections(
        values={faulty: "4"}, names={misspelt: "Adresse"}, kinds={moved: Key.COUNTERS}
    )

    [aude] = reviewed(text, corrections).reading.sheets.characters

    assert (aude.attributes, aude.counters) == ({"Vigueur": 4, "Adresse": 3}, {"Ruse": 2})


def test_each_line_of_the_source_says_what_it_became():
    source = reviewed("Aude\nVigueur 4\nBoite un peu.\nLe gué – page 2").source

    assert [line.became for line in source] == [("name",), ("attributes",), ("notes",), ()]


def test_supplies_are_counters_with_whatever_shares_their_line():
    text = (CASES.parent / "scenarios" / "expedition.txt").read_text("utf-8")
    review = reviewed(text.replace("Torches 2", "Cordes 2"))

    ragna, bruk, _ilse = review.reading.sheets.characters
    assert ragna.counters == {"Rations": 3, "Gourdes": 2, "Torches": 5, "Flèches": 12}
    assert (list(bruk.attributes), bruk.counters["Cordes"]) == (["FOR", "DEX", "CON", "INT"], 2)
    assert review.reading.warnings == ()
    assert characters("Nom;Force;PV;Or\nAude;4;12;150")["Aude"]["counters"] == {"PV": 12, "Or": 150}


def test_siblings_are_told_apart_by_their_first_names():
    found = characters("Prénom;Nom;Force\nAude;Marchal;4\nOdon;Marchal;2")

    assert list(found) == ["Aude Marchal", "Odon Marchal"]


def test_a_yaml_key_of_ones_own_is_a_note_but_a_near_miss_is_refused():
    assert characters("- nom: Aude\n  joueur: Léa", "a.yaml") == {"Aude": {"notes": "joueur: Léa"}}
    assert "did you mean" in str(refusal("- nom: Aude\n  outls: {arc: 1}", "a.yaml"))


@pytest.mark.parametrize(
    ("content", "name"),
    [
        ("Nom;Force\nMorvan;4", "PNJ.csv"),
        ("Morvan\nForce 4", "Abbaye - pnj acte 2.txt"),
        ("Nom;Force;Caché\nMorvan;4;oui", ""),
        ("Nom;Force;PNJ;Secret\nMorvan;4;non;oui", ""),
        ("- nom: Morvan (PNJ)\n  pnj: non", "a.yaml"),
        ("- nom: Morvan\n  caché: oui", "a.yaml"),
    ],
)
def test_any_sign_of_secrecy_hides(content, name):
    [sheet] = characters(content, name).values()

    assert sheet["npc"]


@pytest.mark.parametrize("heading", ["### Secret", "Secret", "**Secret**", "Secret :"])
def test_every_paragraph_under_a_secret_heading_is_secret(heading):
    aude = characters(f"## Aude\nForce 4\n\n{heading}\nElle ment.\n\nElle vole aussi.")["Aude"]

    assert ("notes" in aude, aude["secret_notes"]) == (False, "Elle ment.\nElle vole aussi.")
