"""An Ardeur action: each sum line by line, who wins, and who pays and gains."""

from collections.abc import Iterator, Sequence

from paravent.ardeur import LineKind, Outcome
from paravent.ardeur.lines import DICE
from paravent.ardeur.terms import line_kind_word
from paravent.cli.framework.terminal import Ink, Text
from paravent.cli.printers.layout import INDENT, apart, character_heading, columns, hanging, wrapped
from paravent.core.i18n import N_, _, number, signed
from paravent.systems.ardeur import action_words
from paravent.systems.ardeur.entries import ActionEntry, LineView, SideResult
from paravent.table.entries import Movement

_COLOURS = {Outcome.SUCCESS: "green", Outcome.FAILURE: "red", Outcome.TIE: "yellow"}
_MARKS = {Outcome.SUCCESS: "●", Outcome.FAILURE: "○", Outcome.TIE: "◐"}
_CAUSES = {
    "bonus": N_("for “{item}”"),
    "exploited": N_("for “{item}”, which the opponent exploits"),
    "suffered": N_("for suffering “{item}”"),
}


def action_lines(action: ActionEntry, what_follows: str) -> Iterator[Text]:
    return apart(
        [
            [Ink(line, bold=True) for line in wrapped(action.intent)],
            *map(_sum, action.sides),
            [_verdict(action), *wrapped(what_follows)],
            _ledger(action),
        ]
    )


def _verdict(action: ActionEntry) -> Text:
    words = f"{_MARKS[action.outcome]} {action_words.verdict_words(action)}"
    return [
        Ink(words, _COLOURS[action.outcome], bold=True),
        f" · {action_words.scores_words(action)} · ",
        _("margin {margin}", margin=action.margin),
    ]


def _sum(side: SideResult) -> Iterator[Text]:
    yield character_heading(side.name, side.npc)
    if side.description:
        yield from hanging(INDENT, _("“{name}”", name=side.description))
    rows = [_term(line) for line in side.lines]
    if not any(line.kind is LineKind.THEME for line in side.lines):
        rows.insert(0, [" ", "0", Ink(_("no theme"), dim=True), ""])
    for line in side.dropped:
        why = _("already suffered, so neither counted nor paid")
        rows.append([" ", Ink("—", dim=True), Ink(line.name, dim=True), Ink(why, dim=True)])
    if len(rows) > 1:
        rows.append(["=", Ink(number(side.score), bold=True), "", ""])
    yield from columns([[[sign, " ", value], *rest] for sign, value, *rest in rows], "><<")


def _term(line: LineView) -> list[Text]:
    sign = " " if line.kind is LineKind.THEME else "−" if line.value < 0 else "+"
    aside = action_words.faces_words(line) if line.kind in DICE else line_kind_word(line.kind)
    return [sign, str(abs(line.value)), action_words.line_name(line), Ink(aside, dim=True)]


def _ledger(action: ActionEntry) -> Iterator[Text]:
    rows: list[list[Text]] = []
    for side in action.sides:
        own = [moved for moved in action.movements if moved.character_id == side.character_id]
        head: list[Text] = [side.name, _balance(side.ardeur or 0, own)]
        if not own:
            rows.append([*head, "", Ink(_("pays nothing"), dim=True)])
        for moved in own:
            colour = "red" if moved.amount < 0 else "green"
            rows.append([*head, Ink(signed(moved.amount), colour), _cause(moved)])
            head = ["", ""]
    yield Ink(_("Ardeur"), bold=True)
    yield from columns(rows, "<>>~")


def _balance(after: int, movements: Sequence[Movement]) -> Text:
    before = after - sum(moved.amount for moved in movements)
    return [f"{before} → " if movements else "", Ink(str(after), bold=True)]


def _cause(movement: Movement) -> str:
    cause = _(_CAUSES[movement.cause], item=movement.item)
    return _("{cause} (stopped at the limit)", cause=cause) if movement.capped else cause
