"""The chances of a 2d6 roll, laid out for templates/documents/odds.html to draw."""

from dataclasses import dataclass
from fractions import Fraction

from paravent.core.limits import ATTRIBUTE
from paravent.roll_under import Mode, Outcome
from paravent.roll_under.chances import odds_in
from paravent.roll_under.odds_words import percent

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
