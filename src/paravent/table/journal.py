"""The journal: one entry for each command, holding all that it changed and what the log says of it.

Replaying an entry only sets records. It never rolls or judges again, so no later change to the
rules can rewrite a past evening. These types are the stored format: see docs/architecture.md.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Discriminator

from paravent.core.frozen import frozen
from paravent.systems.ardeur import entries as ardeur_entries
from paravent.systems.ardeur import state as ardeur
from paravent.systems.roll_under.entries import RollEntry
from paravent.systems.roll_under.state import Ask, OwedConsequence
from paravent.table.characters import CharacterRecord, Notepad, Overwritten, Scene, Shown
from paravent.table.entries import (
    BaseEntry,
    CancelEntry,
    NarrationEntry,
    NoteEntry,
    SceneEntry,
    SessionEntry,
    SheetEntry,
    Visibility,
)
from paravent.table.seat import EVERYONE, GM_ONLY, NOBODY
from paravent.table.state import History, Table

AnyRecord = Annotated[
    CharacterRecord
    | Shown
    | Scene
    | Notepad
    | Overwritten
    | Ask
    | OwedConsequence
    | ardeur.Purse
    | ardeur.Context
    | ardeur.TableRules
    | ardeur.Action
    | ardeur.LastBid
    | ardeur.Margin
    | ardeur.Drain
    | ardeur.Trouble
    | ardeur.FullArdeur
    | ardeur.Mishap
    | ardeur.Stage
    | ardeur.Hand
    | ardeur.PatronCalls
    | ardeur.Experience,
    Discriminator("record"),
]

Act = (
    RollEntry
    | ardeur_entries.ActionEntry
    | ardeur_entries.MarginEntry
    | ardeur_entries.ContextEntry
    | ardeur_entries.TroubleEntry
    | ardeur_entries.ConcedeEntry
    | ardeur_entries.AdjustEntry
    | ardeur_entries.RuleEntry
    | ardeur_entries.AdventureEntry
    | ardeur_entries.ExperienceEntry
    | NarrationEntry
    | SessionEntry
    | SheetEntry
    | SceneEntry
    | NoteEntry
)
AnyAct = Annotated[Act, Discriminator("kind")]


@frozen
class RecallEntry(BaseEntry):
    """An earlier act was undone, redone or revealed."""

    kind: Literal["undo", "redo", "reveal"]
    target: AnyAct


LogEntry = Annotated[Act | RecallEntry | CancelEntry, Discriminator("kind")]


@frozen
class Change:
    """A record appears, changes or goes. Undo leaves a `lasting` change as it is."""

    before: AnyRecord | None
    after: AnyRecord | None
    lasting: bool = False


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

    version: Literal[1, 2] = 2
    id: str
    audience: str = NOBODY
    told: LogEntry | None = None
    public: LogEntry | None = None
    changes: tuple[Change, ...] = ()
    amendments: tuple[Amendment, ...] = ()
    history: History
    below: str | None = None

    @property
    def first_marks(self) -> Marks:
        return Marks(audience=self.audience, undone=False, note=self.told.note if self.told else "")


@frozen
class MarkedEntry:
    """An entry with its current marks."""

    entry: Entry
    marks: Marks

    def read(self, *, gm: bool) -> LogEntry:
        told = self.entry.told if gm else self.entry.public or self.entry.told
        if told is None:
            raise LookupError(f"entry {self.entry.id} tells nothing")
        visibility = _VISIBILITY.get(self.marks.audience, "private")
        undone = self.marks.undone
        # A note that was never amended is each version's own: the GM's may hold a secret.
        note = told.note if self.marks.note == self.entry.first_marks.note else self.marks.note
        if (told.undone, told.note, told.visibility) == (undone, note, visibility):
            return told
        return replace(told, undone=undone, note=note, visibility=visibility)


_VISIBILITY: dict[str, Visibility] = {EVERYONE: "public", GM_ONLY: "secret", NOBODY: "secret"}


def replay(table: Table, entry: Entry) -> Table:
    for change in entry.changes:
        if change.before and not change.after:
            table = table.without(change.before)
    held = table.holding(*(change.after for change in entry.changes if change.after))
    if entry.version == 1:
        held = held.holding(*_full_ardeur_in_format_1(table, entry))
    return replace(held, history=entry.history)


def _full_ardeur_in_format_1(table: Table, entry: Entry) -> Iterator[ardeur.FullArdeur]:
    """That format did not keep it: it is the balance with which a purse first appeared."""
    for change in entry.changes:
        purse = change.after
        if isinstance(purse, ardeur.Purse) and not table.get(ardeur.FullArdeur, purse.id):
            yield ardeur.FullArdeur(id=purse.id, value=purse.ardeur)
