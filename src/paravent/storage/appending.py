"""Adding to a journal in two steps, so that the write lock is held for the second alone."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, update

from paravent.storage import codec, table_rows
from paravent.storage.schema import entries, snapshots
from paravent.storage.statement import Statement
from paravent.storage.table_rows import StoredTable
from paravent.table.entries import SceneEntry
from paravent.table.journal import Entry, replay
from paravent.table.state import Table

SNAPSHOT_EVERY = 20

_INSERT_ONE, _INSERT_MANY = Statement(insert(entries)), insert(entries)
_AMEND = update(entries).where(
    entries.c.table_id == bindparam("table"), entries.c.id == bindparam("entry")
)
_DROP_SNAPSHOT = delete(snapshots).where(snapshots.c.table_id == bindparam("table_id"))
_KEEP_SNAPSHOT = insert(snapshots)


class Bulk(NamedTuple):
    """The bytes of a table's last snapshot, and those of the entries that follow it."""

    snapshot: int = 0
    since: int = 0

    def plus(self, weight: int) -> "Bulk":
        return Bulk(self.snapshot, self.since + weight)


_EMPTY = Bulk()


class Addition:
    """Entries made ready to follow `stored`, whose state is `state`. Only `write` does any I/O."""

    def __init__(
        self, stored: StoredTable, state: Table, added: Iterable[Entry] = (), bulk: Bulk = _EMPTY
    ) -> None:
        self.bulk = bulk
        self.stored = stored
        self.state = state
        self.head = stored.head
        self.weight = 0
        self.last: Entry | None = None
        self._rows: list[dict[str, Any]] = []
        self._marks: list[dict[str, Any]] = []
        self._snapshot: dict[str, Any] | None = None
        for entry in added:
            self.add(entry)
        # A large state, such as one with a scenario, is written again only when it is worth it.
        worth_it = self.bulk.since * 4 >= self.bulk.snapshot
        if worth_it and self.head // SNAPSHOT_EVERY > stored.head // SNAPSHOT_EVERY:
            self.take_snapshot()

    def add(self, entry: Entry) -> None:
        body, weight = codec.write_entry(entry)
        marks, told = entry.first_marks, entry.told
        self.state, self.last = replay(self.state, entry), entry
        self.head += 1
        self.weight += weight
        self.bulk = self.bulk.plus(weight)
        self._rows.append(
            {
                "table_id": self.stored.id,
                "sequence": self.head,
                "id": entry.id,
                "audience": marks.audience,
                "undone": marks.undone,
                "note": marks.note,
                "body": body,
                "scene": told.title if isinstance(told, SceneEntry) else None,
            }
        )
        self._marks += (
            {"table": self.stored.id, "entry": amendment.entry, **asdict(amendment.after)}
            for amendment in entry.amendments
        )

    def take_snapshot(self) -> None:
        body = codec.write_snapshot(self.state)
        self.bulk = Bulk(codec.weight_of(body))
        self._snapshot = {"table_id": self.stored.id, "sequence": self.head, "body": body}

    def write(
        self, connection: Connection, stored: StoredTable, paced_until: float = 0
    ) -> StoredTable:
        """`stored` is the table's locked row, whose journal is still the one that this follows."""
        if len(self._rows) == 1:
            _INSERT_ONE.run(connection, **self._rows[0])
        elif self._rows:
            connection.execute(_INSERT_MANY, self._rows)
        if self._marks:
            connection.execute(_AMEND, self._marks)
        if self._snapshot:
            connection.execute(_DROP_SNAPSHOT, {"table_id": stored.id})
            connection.execute(_KEEP_SNAPSHOT, self._snapshot)
        return table_rows.advance(
            connection, stored, self.head, stored.weight + self.weight, paced_until
        )
