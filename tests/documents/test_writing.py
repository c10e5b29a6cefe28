import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paravent.core.effects import Effect
from paravent.core.i18n import LANGUAGES, speaking
from paravent.core.limits import check_text
from paravent.core.names import check_name, fold
from paravent.core.refusal import Refusal
from paravent.core.sheets import ArdeurSheet, ArdeurSheets, RollUnderSheet, RollUnderSheets
from paravent.documents import csv_bytes, read_sheet_file, write_csv, write_yaml
from tests.documents.helpers import CASES, read

HOSTILE = [
    *[
        "Secret",
        "MJ",
        "Patron",
        "Valeur",
        "Scores",
        "Horodateur",
        "PNJ",
        "Les PJ",
        "A (b)",
        "A (c)",
    ],
    *['Zoé; la "Rousse"', "=1+1", "<b>Gui</b>", "no", "null", "Agent 47", "a, b (c) 2", "'=1", "'"],
    *["-", "+2", "@a", "007", "Nom", "Âge", "Trait 2", "Ardeur", "Total", "aucun", "<<", "a: b #c"],
    *[
        "« a »",
        '"a"',
        "(a",
        "a.",
        "x -",
        "* a",
        "sep=,",
        "🎲",
        "a\\n",
        "a|b",
        "Force",
        "force",
        "²",
    ],
]
PIECES = st.one_of(
    st.sampled_from(
        [*HOSTILE, "\n", "\t", " ", "\xa0", ":", "\u2028", "\nNom;PNJ\n", "\n- name: A\n"]
    ),
    st.characters(exclude_categories=["Cc", "Cf"]),  # which a CSV is cleaned of
)


def accepted_by(check):
    def checked(text):
        try:
            return check(text)
        except Refusal:
            return None

    return st.lists(PIECES, max_size=3).map("".join).map(checked).filter(lambda t: t is not None)


NAMES = st.sampled_from(HOSTILE) | accepted_by(check_name)


def scores(lowest, highest):
    pairs = st.tuples(NAMES, st.integers(lowest, highest))
    return st.lists(pairs, max_size=3, unique_by=lambda pair: fold(pair[0])).map(dict)


def cast(kind, **fields):
    texts = dict.fromkeys(["notes", "secret_notes"], accepted_by(check_text))
    sheets = st.builds(kind, name=NAMES, npc=st.booleans(), **texts, **fields)
    return st.lists(sheets, max_size=3, unique_by=lambda sheet: fold(sheet.name)).map(tuple)


SHEETS = st.builds(
    RollUnderSheets, characters=cast(RollUnderSheet, attributes=scores(1, 6))
) | st.builds(
    ArdeurSheets,
    contexts=scores(1, 99),
    characters=cast(
        ArdeurSheet,
        ardeur=st.none() | st.integers(0, 999),
        themes=scores(0, 99),
        traits=scores(1, 99),
        tools=scores(1, 99),
        weaknesses=scores(-99, -1),
        patron=st.dictionaries(NAMES, st.integers(1, 99), max_size=1),
    ),
)


def cells(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""), delimiter=";"))


def assert_round_trips(sheets, language):
    with speaking(language):
        table, document = write_csv(sheets), write_yaml(sheets)

    for content, name in [(table, "a.csv"), (table, ""), (document, "a.yaml"), (document, "")]:
        reading = read(content, name)
        header_alone = content is table and len(cells(table)) == 1
        assert (reading.sheets, len(reading.warnings)) == (sheets, int(header_alone))
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for row in cells(table) for cell in row)


@settings(max_examples=60)
@given(SHEETS, st.sampled_from(LANGUAGES))
def test_any_sheets_read_back_the_same_and_hold_no_formula(sheets, language):
    assert_round_trips(sheets, language)


@pytest.mark.parametrize("name", HOSTILE)
def test_a_hostile_name_reads_back_wherever_it_stands(name):
    simple = RollUnderSheet(name=name, attributes={name: 2}, notes=name)
    ardent = ArdeurSheet(name=name, themes={name: 0}, weaknesses={"lent": -1, name: -2}, notes=name)

    assert_round_trips(RollUnderSheets(characters=(RollUnderSheet(name="A"), simple)), "fr")
    assert_round_trips(ArdeurSheets(characters=(ardent,), contexts={name: 1}), "fr")


def test_the_longest_note_reads_back_intact():
    notes = ("Il était une fois ;\n" * 500)[:-1] + "."

    assert_round_trips(RollUnderSheets(characters=(RollUnderSheet(name="A", notes=notes),)), "en")


def test_yaml_is_written_as_one_would_by_hand():
    path = CASES / "camp.yaml"

    assert write_yaml(read_sheet_file(path).sheets) == path.read_text("utf-8")


def test_the_csv_is_the_one_french_excel_expects():
    with speaking("fr"):
        camp = write_csv(read_sheet_file(CASES / "camp.yaml").sheets)
        ravine = write_csv(read_sheet_file(CASES / "ravine.yaml").sheets)

    assert ravine.decode().startswith(
        "\ufeffNom;PNJ;Force;Dextérité;Esprit;Notes\r\nSarana;non;4;3;2;\r\n"
    )
    assert camp.decode().startswith(
        "\ufeffNom;PNJ;Ardeur;Thèmes;Traits;Outils;Faiblesses;Notes;Contextes\r\n"
        'Chevalier;non;6;"Guerre 2, Château 1";"œil de lynx +2, tenace +1";épée +2;orgueilleux -2;;'
    )


def test_terminal_escapes_are_kept_in_yaml_and_cleaned_from_csv():
    sheets = RollUnderSheets(characters=(RollUnderSheet(name="A", notes="\x1b[2J\x9b\x85\nb"),))

    assert read(write_yaml(sheets)).sheets == sheets
    assert cells(write_csv(sheets))[1][-1] == "�[2J��\nb"


@pytest.mark.parametrize("language", ["fr", "en"])
def test_all_that_play_added_reads_back(language):
    counters = {
        "counters": {"Rations": 3, "la colère, sourde": 0},
        "counter_maximums": {"Rations": 5},
        "secret_counters": ("la colère, sourde",),
    }
    veteran = ArdeurSheet(name="Aude", traits={"vive": 2}, xp=3, saved_xp={"vive": 1}, away=True)
    foe = ArdeurSheet(
        name="Morvan",
        npc=True,
        alias="Un inconnu",
        ardeur=0,
        full_ardeur=8,
        weaknesses={"cupide": -2},
        known_weaknesses=("cupide",),
        **counters,
    )
    hurt = RollUnderSheet(
        name="Ida",
        consequences=("cheville (tordue)",),
        conditions={"Faim": Effect(modifier=-1), "Soif": Effect(attribute="For", advantage=True)},
        **counters,
    )

    assert_round_trips(ArdeurSheets(characters=(veteran, foe), **counters), language)
    assert_round_trips(RollUnderSheets(characters=(hurt,), **counters), language)


def test_text_is_kept_from_running_while_numbers_stay_numbers():
    written = csv_bytes([["=1+1", " @a", "\tb", "-2", -2, None, 'a;"b"\nc']])

    assert cells(written) == [["'=1+1", "' @a", "'\tb", "'-2", "-2", "", 'a;"b"\nc']]
