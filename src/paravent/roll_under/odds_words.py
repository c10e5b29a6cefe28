"""The chances of a 2d6 roll in words, for the terminal and the pages alike."""

from collections.abc import Iterable
from fractions import Fraction

from paravent.core.i18n import _
from paravent.roll_under import Mode, Outcome
from paravent.roll_under.chances import odds_in
from paravent.roll_under.terms import outcome_word


def percent(chance: Fraction, digits: int = 1) -> str:
    """To a tenth, the whole part padded to `digits`. A dash stands for what cannot happen."""
    whole, tenth = divmod(round(chance * 1000), 10)
    return _("{whole}.{tenth}%", whole=str(whole).rjust(digits), tenth=tenth) if chance else "—"


def impossibilities(scores: Iterable[int]) -> list[str]:
    """A sentence for each of these scores that rules out an outcome, whatever the mode."""
    return [
        _("Impossible with an attribute of {score}: {outcomes}.", score=score, outcomes=never)
        for score in scores
        if (never := ", ".join(outcome_word(outcome).lower() for outcome in _never(score)))
    ]


def _never(score: int) -> list[Outcome]:
    by_mode = [odds_in(mode, score) for mode in Mode]
    return [outcome for outcome in Outcome if not any(chances[outcome] for chances in by_mode)]
