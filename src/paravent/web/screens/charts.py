"""The chances of a 2d6 roll, laid out for templates/documents/odds.html to draw."""

from dataclasses import dataclass
from fractions import Fraction

from paravent.core.limits import ATTRIBUTE
from paravent.roll_under import Mode, Outcome
from paravent.roll_under.chances import odds_in
from paravent.roll_under.odds_words import percent
from paravent.roll_under.rolls import mode_of
from paravent.systems.roll_under.conditions import Affected

SCORES = range(ATTRIBUTE.lowest, ATTRIBUTE.highest + 1)
MODES = tuple(Mode)


@dataclass(frozen=True, slots=True)
class Segment:
    """One outcome's part of a bar that is 1 long."""

    outcome: Outcome
    start: float
    chance: float
    figure: str


def segments(mode: Mode, score: int) -> list[Segment]:
    """All five, from the worst to the best, even those of no length."""
    bar, start = [], Fraction()
    for outcome, chance in odds_in(mode, score).items():
        bar.append(Segment(outcome, float(start), float(chance), percent(chance)))
        start += chance
    return bar


def mode_under(mode: Mode, state: Affected | None) -> Mode:
    """What a roll asked in this mode becomes under a character's conditions."""
    if state is None:
        return mode
    advantage, disadvantage = mode is Mode.ADVANTAGE, mode is Mode.DISADVANTAGE
    return mode_of(advantage or state.advantage, disadvantage or state.disadvantage)
