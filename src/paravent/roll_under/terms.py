"""The words of 2d6, in the current language."""

from paravent.core.i18n import N_, _
from paravent.roll_under import Mode, Outcome

_OUTCOMES = {
    Outcome.CRITICAL_FAILURE: N_("Critical failure"),
    Outcome.FAILURE: N_("Failure"),
    Outcome.PARTIAL_SUCCESS: N_("Partial success"),
    Outcome.FULL_SUCCESS: N_("Full success"),
    Outcome.CRITICAL_SUCCESS: N_("Critical success"),
}
_PROMPTS = {
    Outcome.CRITICAL_FAILURE: N_("The action fails, and worse: the GM adds a complication."),
    Outcome.FAILURE: N_("The action fails: the GM tells what follows."),
    Outcome.PARTIAL_SUCCESS: N_("The action works, but the GM adds a complication or lessens it."),
    Outcome.FULL_SUCCESS: N_("The action works, just as intended."),
    Outcome.CRITICAL_SUCCESS: N_("The action works, and better: the GM adds a benefit."),
}
_MODES = {
    Mode.NORMAL: N_("plain roll"),
    Mode.ADVANTAGE: N_("with advantage"),
    Mode.DISADVANTAGE: N_("with disadvantage"),
}


def outcome_word(outcome: Outcome) -> str:
    """A title, so it takes a capital. The other words here go inside a line, and take none."""
    return _(_OUTCOMES[outcome])


def outcome_prompt(outcome: Outcome) -> str:
    """One sentence on what the outcome asks of the GM."""
    return _(_PROMPTS[outcome])


def mode_word(mode: Mode) -> str:
    return _(_MODES[mode])
