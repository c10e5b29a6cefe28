"""Rules D1 to D8: which dice are thrown, which are kept, and what they say."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from paravent.core.dice import DiceSource, check_faces, throw, throw_from
from paravent.core.limits import ATTRIBUTE, check_flag
from paravent.core.refusal import Refusal


class Outcome(StrEnum):
    """From the worst to the best."""

    CRITICAL_FAILURE = "critical_failure"
    FAILURE = "failure"
    PARTIAL_SUCCESS = "partial_success"
    FULL_SUCCESS = "full_success"
    CRITICAL_SUCCESS = "critical_success"


class Mode(StrEnum):
    NORMAL = "normal"
    ADVANTAGE = "advantage"
    DISADVANTAGE = "disadvantage"


@dataclass(frozen=True, slots=True, kw_only=True)
class Roll:
    """A finished roll: `dice` in the order thrown, `kept` in ascending order."""

    outcome: Outcome
    score: int
    mode: Mode
    dice: tuple[int, ...]
    kept: tuple[int, int]
    entered: bool

    @property
    def dropped(self) -> int | None:
        """The face that advantage or disadvantage set aside."""
        return sum(self.dice) - sum(self.kept) or None


def roll(
    score: int,
    *,
    advantage: bool = False,
    disadvantage: bool = False,
    dice: Sequence[int] | None = None,
    source: DiceSource | None = None,
) -> Roll:
    """Roll under an attribute worth `score`.

    `dice` are real dice, entered in place of a throw. Otherwise they come from `source`, or from
    the operating system's generator.

    Raises a `Refusal`: `out_of_range` for the score, `wrong_dice`, or `bad_value`.
    """
    score = ATTRIBUTE.check(score)
    mode = mode_of(advantage, disadvantage)
    count = DICE_THROWN[mode]
    if dice is not None:
        return _read(score, mode, _check_dice(dice, count), True)
    if source is None:
        return _read(score, mode, throw(count), False)
    return _read(score, mode, throw_from(source, count), False)


DICE_THROWN = {Mode.NORMAL: 2, Mode.ADVANTAGE: 3, Mode.DISADVANTAGE: 3}
_MODES = {0: Mode.NORMAL, 1: Mode.ADVANTAGE, -1: Mode.DISADVANTAGE}
_BY_HITS = (Outcome.FAILURE, Outcome.PARTIAL_SUCCESS, Outcome.FULL_SUCCESS)


def mode_of(advantage: bool, disadvantage: bool) -> Mode:
    """D6: together, they cancel."""
    if type(advantage) is not bool or type(disadvantage) is not bool:
        check_flag("advantage", advantage)
        check_flag("disadvantage", disadvantage)
    return _MODES[advantage - disadvantage]


def keep(dice: Sequence[int], mode: Mode) -> tuple[int, int]:
    """D4: low dice are good, so advantage keeps the lowest two."""
    ordered = sorted(dice)
    return (ordered[-2], ordered[-1]) if mode is Mode.DISADVANTAGE else (ordered[0], ordered[1])


def judge(score: int, kept: tuple[int, int]) -> Outcome:
    """D2, D3 and D5: a critical overrides the count of dice at or under the score."""
    if kept == (6, 6):
        return Outcome.CRITICAL_FAILURE
    if kept == (1, 1):
        return Outcome.CRITICAL_SUCCESS
    return _BY_HITS[(kept[0] <= score) + (kept[1] <= score)]


@cache  # there are under 6,000 different rolls, and building one more than doubles its time
def _read(score: int, mode: Mode, dice: tuple[int, ...], entered: bool) -> Roll:
    kept = keep(dice, mode)
    return Roll(
        outcome=judge(score, kept), score=score, mode=mode, dice=dice, kept=kept, entered=entered
    )


def _check_dice(dice: Sequence[int], count: int) -> tuple[int, ...]:
    faces = check_faces(dice)
    if len(faces) != count:
        raise Refusal(
            "wrong_dice",
            "This roll takes {expected} dice, not {given}: "
            "two as a rule, three with an advantage or a disadvantage.",
            expected=count,
            given=len(faces),
        )
    return faces
