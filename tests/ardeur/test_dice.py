"""Rules A25 to A31 in the library, with icepool as the oracle of the odds."""

from fractions import Fraction
from itertools import product
from random import Random

import icepool
import pytest

from paravent import Refusal
from paravent.ardeur import Bid, Character, Difficulty, Opposition, Outcome, chances, resolve

SHEET = {"traits": {"savant": 2}, "patron": {"Sainte Odile": 1}}
ALDRIC = Character("Aldric", themes={"Savoirs": 3, "Lingua Latina": 5}, **SHEET)
RENAUD = Character("Renaud", themes={"Combat": 3, "Duel": 4}, **SHEET)
GHOST = Character("Le Noyé", npc=True, traits={"étreinte": 7, "voix": 5})
FLAGS = ("fate", "supernatural", "patron", "displeasure")
EVERY_DICE = [
    dict(zip(FLAGS, flags, strict=True), aura=aura)
    for flags in product((False, True), repeat=4)
    for aura in (-1, 0, 1)
]


def learned(who=ALDRIC, theme="Medicina", **dice):
    return Bid(who, theme, traits=["savant"], spoken=True, **dice)


def code_of(call):
    with pytest.raises(Refusal) as refusal:
        call()
    return refusal.value.code


def test_a_group_gives_its_value_to_the_themes_that_the_sheet_does_not_list():
    bid = Bid(ALDRIC, "lingua latina", secondary_theme="theologia")

    lines = resolve(bid, against=Difficulty(0)).actor.lines

    assert [(line.name, line.value) for line in lines] == [("Lingua Latina", 5), ("Theologia", 3)]
    assert list(ALDRIC.themes) == ["Savoirs", "Lingua Latina"]
    assert code_of(lambda: Bid(ALDRIC, "Duel")) == "unknown_name"


def test_faces_come_white_black_patron_aura_displeasure_and_the_actors_first():
    bid = learned(fate=True, patron=True, aura=-1, displeasure=True)

    result = resolve(bid, against=Bid(RENAUD, "Duel", patron=True), dice=(2, 5, 4, 1, 3, 6))

    assert [(line.kind, line.value, line.faces) for line in result.actor.lines[2:]] == [
        ("fate", -3, (2, 5)),
        ("patron", 4, (4,)),
        ("hostile_aura", -1, (1,)),
        ("displeasure", -3, (3,)),
    ]
    assert (result.actor.score, result.actor.cost, result.opponent.score) == (2, 1, 10)


def test_a_source_of_dice_replays_the_same_throw():
    bid = learned(fate=True, patron=True)

    first, again = (resolve(bid, against=Difficulty(7), source=Random(3)) for _ in range(2))

    assert first == again
    assert resolve(bid, against=Difficulty(7)).actor.score in range(1, 17)


def test_a_side_that_falls_short_loses_even_with_the_higher_score():
    result = resolve(Bid(GHOST, traits=["voix"], supernatural=True), against=Bid(RENAUD, "Duel"))

    assert (result.winner, result.margin, result.actor.mishap) == ("opponent", 0, 2)


@pytest.mark.parametrize(
    ("call", "code"),
    [
        (lambda: resolve(Bid(ALDRIC, fate=True), against=Difficulty(1)), "not_allowed"),
        (
            lambda: chances(Bid(GHOST, traits=["voix"], fate=True), against=Difficulty(1)),
            "not_allowed",
        ),
        (
            lambda: resolve(Bid(Character("Berthe"), displeasure=True), against=Difficulty(1)),
            "not_allowed",
        ),
        (lambda: resolve(learned(fate=True), against=Difficulty(1), dice=(1,)), "wrong_dice"),
        (lambda: resolve(learned(fate=True), against=Difficulty(1), dice=(1, 7)), "wrong_dice"),
        (lambda: resolve(learned(), against=Difficulty(1), dice=(1,)), "wrong_dice"),
        (
            lambda: resolve(Bid(RENAUD, "Combat", secondary_theme="Guerre"), against=Difficulty(1)),
            "not_allowed",
        ),
        (lambda: learned(aura=2), "out_of_range"),
        (lambda: learned(aura=True), "out_of_range"),
        (lambda: learned(fate=1), "bad_value"),
        (lambda: Character("Aude", patron={"un": 1, "deux": 1}), "out_of_range"),
    ],
)
def test_what_the_rules_do_not_give_is_refused(call, code):
    assert code_of(call) == code


def score_die(base, *, fate, supernatural, patron, displeasure, aura):
    d6, none = icepool.d6, icepool.Die([0])
    white_and_black = d6 - d6 if fate or supernatural else none
    return base + white_and_black + (patron @ d6) - (displeasure @ d6) + aura * d6


@pytest.mark.parametrize("target", [3, 9])
def test_the_chances_against_a_number_are_icepools(target):
    for dice in EVERY_DICE:
        needed = max(target, 7) if dice["supernatural"] else target
        success = (score_die(5, **{k: int(v) for k, v in dice.items()}) >= needed).probability(True)

        odds = chances(learned(**dice), against=Opposition(target))

        assert odds == {"success": success, "failure": 1 - success, "tie": 0}, dice


def test_the_chances_of_a_duel_are_icepools():
    for mine, theirs in zip(EVERY_DICE, Random(1).sample(EVERY_DICE, 48), strict=True):

        def outcome(one, other, mine=mine, theirs=theirs):
            short = mine["supernatural"] and one < 7, theirs["supernatural"] and other < 7
            if any(short):
                return "tie" if all(short) else "failure" if short[0] else "success"
            return "tie" if one == other else "success" if one > other else "failure"

        dice = [
            score_die(n, **{k: int(v) for k, v in d.items()}) for n, d in ((5, mine), (6, theirs))
        ]
        oracle = icepool.map(outcome, *dice)

        odds = chances(learned(**mine), against=learned(RENAUD, "Duel", **theirs))

        assert odds == {each: oracle.probability(each.value) for each in Outcome}


def test_the_chances_count_every_throw_that_resolve_would_judge():
    bid, reply = learned(supernatural=True), Bid(GHOST, traits=["étreinte"], aura=-1)
    throws = list(product(range(1, 7), repeat=3))

    won = sum(resolve(bid, against=reply, dice=dice).outcome == "success" for dice in throws)

    assert chances(bid, against=reply)[Outcome.SUCCESS] == Fraction(won, len(throws))
