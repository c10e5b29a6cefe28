"""Exact odds, found by judging every possible throw."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from itertools import combinations_with_replacement
from types import MappingProxyType

from paravent.core.dice import FACES
from paravent.core.limits import ATTRIBUTE
from paravent.roll_under.rolls import DICE_THROWN, Mode, Outcome, judge, keep, mode_of

# In how many orders a set of dice can fall, by the number of dice and of different faces.
_ORDERS = {(2, 1): 1, (2, 2): 2, (3, 1): 1, (3, 2): 3, (3, 3): 6}


def odds(
    score: int, *, advantage: bool = False, disadvantage: bool = False
) -> Mapping[Outcome, Fraction]:
    """The chance of each of the five outcomes, from the worst to the best.

    Raises a `Refusal`: `out_of_range` for the score, or `bad_value`.
    """
    return odds_in(mode_of(advantage, disadvantage), ATTRIBUTE.check(score))


def odds_in(mode: Mode, score: int) -> Mapping[Outcome, Fraction]:
    count = DICE_THROWN[mode]
    throws: Counter[Outcome] = Counter()
    for dice in combinations_with_replacement(FACES, count):
        throws[judge(score, keep(dice, mode))] += _ORDERS[count, len(set(dice))]
    return MappingProxyType({outcome: Fraction(throws[outcome], 6**count) for outcome in Outcome})
