"""A 2d6 roll: its dice, drawn, and what they ask of the GM."""

from collections.abc import Iterator, Mapping
from typing import Any

from paravent.cli.framework.terminal import Ink, Text
from paravent.core.i18n import _
from paravent.roll_under import Mode, Outcome
from paravent.roll_under.terms import mode_word, outcome_prompt, outcome_word

RollShape = Mapping[str, Any]  # a roll as JSON: the library's, or a table's entry

COLOURS = {
    Outcome.CRITICAL_FAILURE: "magenta",
    Outcome.FAILURE: "red",
    Outcome.PARTIAL_SUCCESS: "yellow",
    Outcome.FULL_SUCCESS: "green",
    Outcome.CRITICAL_SUCCESS: "cyan",
}
_MARKS = dict(zip(Outcome, "×○◐●★", strict=True))
_PIPS = {
    1: ("     ", "  ●  ", "     "),
    2: ("●    ", "     ", "    ●"),
    3: ("●    ", "  ●  ", "    ●"),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}


def roll_lines(roll: RollShape) -> Iterator[Text]:
    outcome = Outcome(roll["outcome"])
    if intent := roll.get("intent"):
        yield Ink(intent, bold=True)
    yield _roll_title(roll)
    yield ""
    for row in zip(*_dice(roll), strict=True):
        yield [["  ", part] for part in row]
    yield ""
    yield _outcome_label(outcome)
    yield outcome_prompt(outcome)


def _roll_title(roll: RollShape) -> Text:
    name = roll["attribute"] or _("Attribute")
    attribute = f"{name} {roll['score']}"
    details = [mode_word(Mode(roll["mode"]))] if roll["mode"] != Mode.NORMAL else []
    if roll["entered"]:
        details.append(_("real dice"))
    subject = f"{roll['character']} · {attribute}" if roll["character"] else attribute
    return [Ink(subject, bold=True), *(f" · {detail}" for detail in details)]


def _outcome_label(outcome: Outcome) -> Text:
    return Ink(f"{_MARKS[outcome]} {outcome_word(outcome)}", COLOURS[outcome], bold=True)


def _dice(roll: RollShape) -> Iterator[list[Ink]]:
    kept, score = list(roll["kept"]), roll["score"]
    for face in roll["dice"]:
        if face not in kept:
            yield [Ink(row, dim=True) for row in _die(face, _("dropped"), "╌", "╎", "○")]
            continue
        kept.remove(face)
        sign, colour = ("≤", "green") if face <= score else (">", "red")
        if roll["outcome"] in (Outcome.CRITICAL_FAILURE, Outcome.CRITICAL_SUCCESS):
            caption, colour = _("double"), COLOURS[Outcome(roll["outcome"])]
        else:
            caption = f"{face} {sign} {score}"
        yield [Ink(row, colour) for row in _die(face, caption, "─", "│", "●")]


def _die(face: int, caption: str, edge: str, side: str, pip: str) -> list[str]:
    rows = (f"{side} {row.replace('●', pip)} {side}" for row in _PIPS[face])
    return [f"╭{edge * 7}╮", *rows, f"╰{edge * 7}╯", caption.center(9)]
