"""The entries of 2d6 in words."""

from paravent.core.i18n import _
from paravent.roll_under import Mode
from paravent.roll_under.rolls import mode_of
from paravent.roll_under.terms import mode_word, outcome_word
from paravent.systems.roll_under.conditions import Affected
from paravent.systems.roll_under.entries import RollEntry
from paravent.table.entry_words import Speech, Telling, tell


@tell.register
def _roll(roll: RollEntry) -> Telling:
    remarks = [*roll.conditions] + [_("asked for")] * roll.asked + [_("real dice")] * roll.entered
    if roll.by == "gm" and roll.character is not None:
        remarks.append(_("entered by the GM") if roll.entered else _("rolled by the GM"))
    outcome = outcome_word(roll.outcome).lower()
    return Telling(
        line=_("{subject}: {what}", subject=roll_subject(roll), what=outcome),
        remarks=remarks,
        speeches=[Speech(speaker=None, words=roll.reason)] if roll.reason.strip() else (),
        figures=[dice_words(roll)],
        in_story=True,
    )


def mode_words(mode: Mode) -> str:
    """Nothing for a plain roll."""
    return "" if mode is Mode.NORMAL else mode_word(mode)


def affected_words(state: Affected | None) -> str:
    """Such as "Hunger, Thirst: with a disadvantage"."""
    if state is None:
        return ""
    names, mode = (
        ", ".join(state.conditions),
        mode_words(mode_of(state.advantage, state.disadvantage)),
    )
    return _("{subject}: {what}", subject=names, what=mode) if mode else names


def roll_subject(entry: RollEntry) -> str:
    if entry.character is None:
        return _("Roll under {score}", score=entry.score)
    return " ".join(filter(None, (entry.character, "·", entry.attribute, str(entry.score))))


def dice_words(roll: RollEntry) -> str:
    dice = _("Dice: {faces}", faces=", ".join(map(str, roll.dice)))
    if roll.mode is Mode.NORMAL:
        return dice
    return _(
        "{dice} ({mode}, a {face} dropped)", dice=dice, mode=mode_word(roll.mode), face=roll.dropped
    )
