"""One command's changes and its log entry, gathered until they become a journal entry."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime

from paravent.core.dice import DiceSource
from paravent.table.characters import CharacterRecord, Glimpsed, Shown, is_met
from paravent.table.entries import Act, LogEntry, Movement
from paravent.table.journal import Amendment, Change, Entry, MarkedEntry, Marks
from paravent.table.masks import masks_of
from paravent.table.seat import EVERYONE, Seat
from paravent.table.state import History, Record, Table

FindEntry = Callable[[str], MarkedEntry | None]
"""Finds an earlier entry of the table by its id."""


def new_id() -> str:
    """Random, so that no id says how many others there are."""
    return secrets.token_hex(6)


class Transaction:
    """`table` follows each change. A refusal simply abandons the transaction."""

    def __init__(
        self, table: Table, seat: Seat, find_entry: FindEntry, dice: DiceSource | None
    ) -> None:
        self.before = table
        self.table = table
        self.seat = seat
        self.find_entry = find_entry
        self.dice = dice
        self.id = new_id()
        self.pending_id: str | None = None  # the id of the pending step that the command was about
        self._changes: dict[tuple[type[Record], str], Change] = {}
        self._amendments: list[Amendment] = []
        self._movements: list[tuple[Movement, bool]] = []
        self._entry = Entry(id=self.id, history=table.history)

    def put(self, *records: Record) -> None:
        self.table = self.table.holding(*records)
        for record in records:
            self._note_change(record, record)

    def drop(self, record: Record) -> None:
        self.table = self.table.without(record)
        self._note_change(record, None)

    def _note_change(self, record: Record, after: Record | None) -> None:
        before = self.before.get(type(record), record.id)
        self._changes[type(record), record.id] = Change(before=before, after=after)

    def touched(self, kind: type[Record]) -> set[str]:
        """The ids of the records of that kind that have been put or dropped so far."""
        return {id for changed, id in self._changes if changed is kind}

    def show(self, character: CharacterRecord) -> None:
        """The players know of this character from now on."""
        if not is_met(self.table, character):
            self.put(Shown(id=character.id))
            self.drop(Glimpsed(id=character.id))

    def hide(self, character: CharacterRecord) -> None:
        self.drop(Shown(id=character.id))
        self.drop(Glimpsed(id=character.id))

    def add_movement(self, movement: Movement, *, public: bool) -> None:
        self._movements.append((movement, public))

    def amend(self, logged: MarkedEntry, marks: Marks) -> None:
        self._amendments.append(Amendment(entry=logged.entry.id, before=logged.marks, after=marks))

    def log(
        self, told: LogEntry, *, public: LogEntry | None = None, audience: str = EVERYONE
    ) -> None:
        """Write the log's entry, with the movements so far. `public` is the players' version."""
        now = datetime.now(UTC).replace(microsecond=0)

        def stamped(entry: LogEntry, *, gm: bool) -> LogEntry:
            movements = tuple(movement for movement, seen in self._movements if seen or gm)
            return replace(
                entry,
                id=self.id,
                at=now,
                by="gm" if self.seat.is_gm else "player",
                movements=entry.movements + movements,
            )

        for_gm, for_others = stamped(told, gm=True), stamped(public or told, gm=False)
        # Stored masked, so that no later change to the NPC can bring its name out.
        if masks := masks_of(self.table):
            for_others = for_others.masked(masks)
        self._entry = replace(
            self._entry,
            told=for_gm,
            public=None if for_others == for_gm else for_others,
            audience=audience,
        )

    def log_act(self, told: Act, *, public: Act | None = None, audience: str = EVERYONE) -> None:
        """Log an act that undo can take back. Nothing undone before it can be redone."""
        self.log(told, public=public, audience=audience)
        self.set_history(History(undo=self.id), below=self.before.history.undo)

    def set_history(self, history: History, *, below: str | None) -> None:
        self._entry = replace(self._entry, history=history, below=below)

    def entry(self) -> Entry:
        return replace(
            self._entry,
            id=self.id,
            changes=tuple(c for c in self._changes.values() if c.before != c.after),
            amendments=tuple(self._amendments),
        )
