"""The journal: one entry for each command, holding all that it changed and what the log says of it.

Replaying an entry only sets records. It never rolls or judges again, so no later change to the
rules can rewrite a past evening. These types are the stored format: see docs/architecture.md.
"""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import AfterValidator

from paravent.core.frozen import frozen
from paravent.core.names import check_name
from paravent.core.sheets import System
from paravent.table.any_of import AnyOf
from paravent.table.entries import (
    AnyEntry,
    LogEntry,
    ResultEntry,
    Visibility,
)
from paravent.table.masks import masks_of
from paravent.table.pages import as_read_today
from paravent.table.seat import EVERYONE, GM_ONLY, NOBODY
from paravent.table.state import History, Record, Table

AnyRecord = Annotated[Record, AnyOf("record"), AfterValidator(as_read_today)]


@frozen
class Change:
    """A record appears, changes or goes."""

    before: AnyRecord | None
    after: AnyRecord | None


@frozen
class Renamed(Record):
    """The names under which the result of this id was revealed, where they had changed since.

    The names that it was played under may never have been public.
    """

    record: Literal["renamed"] = "renamed"
    names: dict[str, str]

    def check(self, system: System) -> None:
        for name in self.names.values():
            check_name(name)


@frozen
class Marks:
    """What later entries can change about how an entry reads in the log."""

    audience: str
    undone: bool
    note: str


@frozen
class Amendment:
    entry: str
    before: Marks
    after: Marks


@frozen
class Entry:
    """`told` is the game master's version, and `public` the other seats' where it differs.

    `history` is the table's once this entry is in; `below` is the entry that this one covered on
    the undo stack or, for an undo, on the redo stack.
    """

    version: Literal[1, 2, 3] = 3
    id: str
    audience: str = NOBODY
    told: AnyEntry | None = None
    public: AnyEntry | None = None
    changes: tuple[Change, ...] = ()
    amendments: tuple[Amendment, ...] = ()
    history: History
    below: str | None = None

    @property
    def first_note(self) -> str:
        return self.told.note if self.told else ""

    @property
    def first_marks(self) -> Marks:
        return Marks(audience=self.audience, undone=False, note=self.first_note)


@frozen
class MarkedEntry:
    """An entry with its current marks."""

    entry: Entry
    marks: Marks

    def read(self, table: Table, *, gm: bool) -> LogEntry:
        """As the game master, or else any other seat that may read it, reads it today."""
        told = self.entry.told if gm else self.entry.public or self.entry.told
        if told is None:
            raise LookupError(f"entry {self.entry.id} tells nothing")
        if not gm and (renamed := table.get(Renamed, told.id)) and isinstance(told, ResultEntry):
            told = told.renamed(renamed.names)
        if not gm and (masks := masks_of(table)):  # perhaps put on since it was written
            told = told.masked(masks)
        visibility = _VISIBILITY.get(self.marks.audience, "private")
        undone = self.marks.undone
        # A note that was never amended is each version's own: the GM's may hold a secret.
        note = told.note if self.marks.note == self.entry.first_note else self.marks.note
        if (told.undone, told.note, told.visibility) == (undone, note, visibility):
            return told
        return replace(told, undone=undone, note=note, visibility=visibility)


_VISIBILITY: dict[str, Visibility] = {EVERYONE: "public", GM_ONLY: "secret", NOBODY: "secret"}


def replay(table: Table, entry: Entry) -> Table:
    for change in entry.changes:
        if change.before and not change.after:
            table = table.without(change.before)
    added = [change.after for change in entry.changes if change.after]
    if entry.version == 1:
        added += [implied for record in added for implied in record.implied_in_format_1(table)]
    return replace(table.holding(*added), history=entry.history)
