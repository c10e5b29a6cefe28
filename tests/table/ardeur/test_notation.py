import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paravent import Refusal
from paravent.ardeur import LineKind
from paravent.systems.ardeur.notation import Term, parse_bid, parse_term

SUFFER = LineKind.SUFFER


@pytest.mark.parametrize(
    ("text", "character", "terms"),
    [
        ("Ysé", "Ysé", []),
        (" Ysé : ", "Ysé", []),
        ("Ysé\xa0: Forêt+arc", "Ysé", [Term("Forêt"), Term("arc")]),
        ("Ysé: Forêt - lasse + arc", "Ysé", [Term("Forêt"), Term("lasse", SUFFER), Term("arc")]),
        ("Ysé:- lasse", "Ysé", [Term("lasse", SUFFER)]),
        ("Ysé − faiblesse: lasse", "Ysé", [Term("lasse", SUFFER)]),
        ("Jean-Loup: longue-vue", "Jean-Loup", [Term("longue-vue")]),
        ("Ysé: Outil: arc", "Ysé", [Term("arc", LineKind.TOOL)]),
        ("Trait: trait", "Trait", [Term("trait")]),
        ('"A: B": "épée +1" - "a - b"', "A: B", [Term("épée +1"), Term("a - b", SUFFER)]),
        ('Zoé; la "Rousse": tir', 'Zoé; la "Rousse"', [Term("tir")]),
    ],
)
def test_a_bid_is_read_as_people_type_it(text, character, terms):
    assert parse_bid(text) == (character, tuple(terms))


@pytest.mark.parametrize(
    "text",
    [
        "",
        ": Forêt",
        "A: x +",
        "A: x + + y",
        "A: x -",
        "A:: x",
        "A: x: y",
        "A: trait:",
        'A: "x',
        "A: trait: x: y",
        "A - outil: x",
    ],
)
def test_a_malformed_bid_is_refused(text):
    with pytest.raises(Refusal) as refused:
        parse_bid(text)

    assert refused.value.code == "bad_bid"


def test_a_lone_name_needs_no_quotes():
    assert parse_term("épée +1") == parse_term('"épée +1"') == Term("épée +1")
    assert parse_term("outil : épée: la vraie") == Term("épée: la vraie", LineKind.TOOL)


pieces = st.sampled_from([*'+-−:" \n\xa0aé\0\ud800', " - ", "trait", "faiblesse"])


@settings(max_examples=1000)
@given(st.lists(pieces | st.characters()).map("".join))
def test_any_text_gives_a_bid_or_a_refusal(text):
    try:
        character, terms = parse_bid(text)
    except Refusal as refusal:
        assert refusal.code == "bad_bid"
    else:
        assert all(name and name in text for name in (character, *(term.name for term in terms)))


names = st.text("+-: aé", min_size=1).map(str.strip).filter(bool)


@given(names, st.lists(st.tuples(st.sampled_from("+-"), names)))
def test_any_name_can_be_written_in_quotes(character, terms):
    text = f'"{character}":' + "".join(f' {sign} "{name}"' for sign, name in terms)

    expected = tuple(Term(name, SUFFER if sign == "-" else None) for sign, name in terms)
    assert parse_bid(text) == (character, expected)


@pytest.mark.parametrize("piece", [" ", '" ', '"', "a+", '"a"+', " -a", '"' + " " * 999])
def test_a_megabyte_of_one_pattern_is_read_to_its_end(piece):
    """Never timed: a parser that was quadratic would simply not finish."""
    text = 'A: "x" + ' + piece * (1_000_000 // len(piece)) + '"z"'

    assert parse_bid(text).terms[-1].name.rstrip('"').endswith("z")
