"""Exact odds, found by judging every pair of dice that can be kept."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import combinations_with_replacement
from types import MappingProxyType

from paravent.core.dice import FACES
from paravent.core.limits import ATTRIBUTE
from paravent.roll_under.rolls import DICE_THROWN, Mode, Outcome, judge, mode_of

_OUTCOMES = tuple(Outcome)


def odds(
    score: int, *, advantage: bool = False, disadvantage: bool = False
) -> Mapping[Outcome, Fraction]:
    """The chance of each of the five outcomes, from the worst to the best.

    Raises a `Refusal`: `out_of_range` for the score, or `bad_value`.
    """
    return odds_in(mode_of(advantage, disadvantage), ATTRIBUTE.check(score))


def odds_in(mode: Mode, score: int) -> Mapping[Outcome, Fraction]:
    throws = dict.fromkeys(_OUTCOMES, 0)
    for kept in combinations_with_replacement(FACES, 2):
        throws[judge(score, kept)] += _throws_keeping(*kept, mode)
    total = 6 ** DICE_THROWN[mode]
    return MappingProxyType({outcome: Fraction(ways, total) for outcome, ways in throws.items()})


def _throws_keeping(low: int, high: int, mode: Mode) -> int:
    if mode is Mode.NORMAL:
        return 1 if low == high else 2
    # The dropped die repeats the kept one next to it, or shows one of the faces beyond it.
    beyond = 6 - high if mode is Mode.ADVANTAGE else low - 1
    return 1 + 3 * beyond if low == high else 3 + 6 * beyond
