"""Entries of a table's log."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from paravent.cli.framework.terminal import Ink, Text
from paravent.cli.printers.layout import INDENT, apart, columns, fits, hanging, wrapped
from paravent.cli.printers.roll_text import COLOURS
from paravent.core.i18n import _, signed
from paravent.systems.ardeur import action_words
from paravent.systems.ardeur.entries import ActionEntry
from paravent.systems.ardeur.views import ArdeurView
from paravent.systems.referee import View
from paravent.systems.roll_under.entries import RollEntry
from paravent.systems.roll_under.words import dice_words
from paravent.table import entry_words
from paravent.table.entries import LogEntry, NoteEntry, SceneEntry, SheetEntry
from paravent.table.story.recap import SceneRecap


def log_lines(entries: Sequence[LogEntry], *, older: bool) -> Iterator[Text]:
    if not entries:
        yield _("Nothing has happened yet.")
    if older:
        yield Ink(_("Earlier entries are left out: add --all to see them."), dim=True)
    days = groupby(entries, lambda entry: entry.at.astimezone().date())
    yield from apart(
        [Ink(str(day), bold=True), *(line for entry in told for line in _logged(entry))]
        for day, told in days
    )


def recap_lines(scenes: Sequence[SceneRecap]) -> Iterator[Text]:
    if not scenes:
        yield _("Nothing has happened yet.")
    yield from apart(
        [
            *([Ink(scene.title, bold=True)] if scene.title else []),
            *(line for words in scene.lines for line in hanging(INDENT, words)),
        ]
        for scene in scenes
    )


def entry_lines(entry: LogEntry) -> Iterator[Text]:
    """What the game master has just done."""
    secret = " · " + _("secret") if entry.visibility == "secret" else ""
    *first, last = _headline(entry)
    yield from first
    yield [last, Ink(secret, dim=True)]
    # The log keeps a load of sheets to one line; whoever makes it reads every change.
    for line in (
        entry_words.sheet_changes(entry) if isinstance(entry, SheetEntry) else _particulars(entry)
    ):
        yield from hanging(INDENT, line)


def balance_lines(entry: LogEntry, after: View) -> Iterator[Text]:
    """Each movement of an entry, beside the balance that it leaves."""
    cast = after.characters if isinstance(after, ArdeurView) else ()
    rows: list[list[Text]] = []
    for character in cast:
        own = [moved for moved in entry.movements if moved.character_id == character.id]
        now = character.ardeur or 0
        before = now - sum(moved.amount for moved in own)
        head: list[Text] = [character.name, [f"{before} → ", Ink(str(now), bold=True)]]
        for moved in own:
            why = entry_words.cause_word(moved.cause)
            if moved.item:
                why = _("{subject}: {what}", subject=why, what=moved.item)
            if moved.capped:
                why = _("{cause} (stopped at the limit)", cause=why)
            amount = Ink(signed(moved.amount), "red" if moved.amount < 0 else "green")
            rows.append([*head, amount, why])
            head = ["", ""]
    if rows:
        yield Ink(_("Ardeur"), bold=True)
        yield from columns(rows, "<>>~")


def aside_lines(entry: LogEntry) -> Iterator[Text]:
    """What a table adds to a result that has just been drawn in full."""
    if entry.note:
        yield from wrapped(_("Note: {note}", note=entry.note))
    yield from entry_words.details(entry)
    if entry.visibility == "secret":
        yield Ink(_("The players see nothing of this until “paravent reveal”."), dim=True)
    elif entry.visibility == "private":
        yield Ink(_("Only its player sees this, until “paravent reveal”."), dim=True)


def _logged(entry: LogEntry) -> Iterator[Text]:
    if isinstance(entry, SceneEntry):
        yield ""
    time = f"{entry.at.astimezone():%H:%M}  "
    margin = " " * len(time)
    # Only a result's id is ever typed back: to note it, reveal it or spend its margin.
    ids = [entry.id] if isinstance(entry, RollEntry | ActionEntry) else []
    remarks = " · ".join([*entry_words.remarks(entry), *ids])
    lines: list[Text] = [
        [margin if number else Ink(time, dim=True), words]
        for number, words in enumerate(_headline(entry, len(time)))
    ]
    if remarks and fits([lines[-1], " · ", remarks]):
        lines[-1] = [lines[-1], Ink(f" · {remarks}", dim=True)]
    elif remarks:
        lines.append([margin, INDENT, Ink(remarks, dim=True)])
    yield from lines
    for line in (*_particulars(entry), *_movements(entry)):
        yield from hanging(margin + INDENT, line)


def _headline(entry: LogEntry, margin: int = 0) -> list[Ink]:
    words = entry_words.headline(entry)
    if entry.undone:
        return [Ink(line, dim=True) for line in wrapped(_("[undone] {act}", act=words), margin)]
    colour = COLOURS[entry.outcome] if isinstance(entry, RollEntry) else None
    return [Ink(line, colour, bold=True) for line in wrapped(words, margin) or [""]]


def _particulars(entry: LogEntry) -> Iterator[str]:
    if isinstance(entry, RollEntry):
        yield from filter(None, (dice_words(entry), entry.reason))
    if isinstance(entry, ActionEntry):
        yield from _bids(entry)
    yield from entry_words.details(entry)
    if entry.note and not isinstance(entry, NoteEntry):
        yield _("Note: {note}", note=entry.note)


def _movements(entry: LogEntry) -> Iterator[str]:
    if movements := ", ".join(map(entry_words.movement_words, entry.movements)):
        yield _("Ardeur: {movements}", movements=movements)


def _bids(action: ActionEntry) -> Iterator[str]:
    for side, figure in zip(action.sides, action_words.figures(action), strict=True):
        yield figure
        if side.description:
            yield _("“{name}”", name=side.description)
