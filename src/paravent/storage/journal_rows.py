"""Reading a table's journal. Only the reads of the whole of it cost more as it grows."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from typing import NamedTuple

from sqlalchemy import Connection, Executable, bindparam, func, select

from paravent.storage import codec
from paravent.storage.appending import SNAPSHOT_EVERY, Bulk
from paravent.storage.database import Database, Unreadable
from paravent.storage.schema import entries, snapshots
from paravent.storage.statement import Row, Statement
from paravent.storage.table_rows import StoredTable
from paravent.table.journal import Entry, MarkedEntry, Marks, replay
from paravent.table.seat import NOBODY
from paravent.table.state import Table

_BATCH_ROWS, _BATCH_BYTES = 500, 500_000
_WHOLE_ENTRIES_KEPT = 3  # an act, its undo and its redo

_OF_TABLE = entries.c.table_id == bindparam("table")
_AFTER, _BEFORE = entries.c.sequence > bindparam("after"), entries.c.sequence < bindparam("before")
_MARKS = select(*entries.c["id", "audience", "undone", "note"]).where(_OF_TABLE)
_BY_ID = Statement(_MARKS.add_columns(entries.c.sequence).where(entries.c.id == bindparam("entry")))
_BODIES = select(*entries.c["id", "body"]).where(
    _OF_TABLE, entries.c.id.in_(bindparam("ids", expanding=True))
)
_IN_ORDER = _MARKS.where(_AFTER, _BEFORE).order_by(entries.c.sequence)
_ROWS = _IN_ORDER.add_columns(entries.c.body)
_SIZES = _IN_ORDER.with_only_columns(entries.c.sequence, func.length(entries.c.body))
_PAGE = _MARKS.where(_AFTER, _BEFORE).limit(bindparam("count"))
_LISTED = _PAGE.where(entries.c.audience != NOBODY)
_LISTED_FOR = _PAGE.where(entries.c.audience.in_(bindparam("audiences", expanding=True)))
_NEWEST, _OLDEST = (
    (Statement(_LISTED.order_by(order)), _LISTED_FOR.order_by(order))
    for order in (entries.c.sequence.desc(), entries.c.sequence.asc())
)
_SCENES = (
    select(*entries.c["id", "scene"])
    .where(_OF_TABLE, entries.c.scene.is_not(None), ~entries.c.undone, _AFTER, _BEFORE)
    .order_by(entries.c.sequence)
    .limit(bindparam("count"))
)
_AT = (
    _MARKS.add_columns(entries.c.body)
    .where(entries.c.sequence.in_(bindparam("sequences", expanding=True)))
    .order_by(entries.c.sequence.desc())
)
_SNAPSHOT = select(*snapshots.c["sequence", "body"]).where(
    snapshots.c.table_id == bindparam("table"), snapshots.c.sequence < bindparam("before")
)


@dataclass(frozen=True, slots=True)
class LogRow:
    """An entry as the log shows it. `version` is its id and its marks: the rest never changes."""

    version: tuple[object, ...]
    audience: str

    outline: MarkedEntry  # without its changes


class SceneRow(NamedTuple):
    id: str
    title: str


class Position(NamedTuple):
    """A table as it stood after the entry `last`."""

    stored: StoredTable
    last: str | None
    state: Table
    bulk: Bulk


class Memory:
    """What a process remembers of one table, to spare itself reading back what it has written.

    Threads share it without a lock: each field is replaced whole, and checked before it is used.
    """

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self.position: Position | None = None
        self.entries: dict[str, Entry] = {}
        self.log_rows: Collection[LogRow] = ()  # reading them again adds a fifth to a command

    def keep(self, entry: Entry) -> None:
        others = [each for each in self.entries.values() if each.id != entry.id]
        self.entries = {each.id: each for each in [*others, entry][-_WHOLE_ENTRIES_KEPT:]}

    @property
    def weight(self) -> int:
        """In bytes of JSON. It is at least that of the state, which takes some five times more."""
        return sum(self.position.bulk) if self.position else 0


class Journal:
    """The journal of one table, up to the head that `stored` gives.

    From a `Database`, each query is a transaction of its own, so that no connection is held while
    rows are parsed. Entries never change, but their marks may then be more recent than the head.
    """

    def __init__(self, source: Connection | Database, stored: StoredTable, memory: Memory) -> None:
        self.stored = stored
        self._source = source
        self._memory = memory

    def state(self) -> Table:
        return self.position().state

    def position(self) -> Position:
        """The table at its head, from the nearest state that is remembered or stored."""
        known = self._memory.position
        if known and known.stored.stamp == self.stored.stamp:
            return known
        if known and self._leads_here(known):
            sequence, last, table, bulk = known.stored.head, known.last, known.state, known.bulk
        else:
            last, (sequence, table, bulk) = None, self._snapshot()
        for *_marks, body in self._after(sequence):
            entry = codec.read_entry(body)
            self._memory.keep(entry)
            last, table, bulk = entry.id, replay(table, entry), bulk.plus(codec.weight_of(body))
        self._memory.position = position = Position(self.stored, last, table, bulk)
        return position

    def find(self, id: str) -> MarkedEntry | None:
        if (row := self._row(id)) is None:
            return None
        entry = self._memory.entries.get(id) or codec.read_entry(self._body(id))
        self._memory.keep(entry)
        return _marked(entry, row)

    def outline(self, id: str) -> MarkedEntry | None:
        """As `find`, but perhaps without the entry's changes."""
        if (row := self._row(id)) is None:
            return None
        return _marked(self._memory.entries.get(id) or codec.read_outline(self._body(id)), row)

    def latest(
        self,
        count: int,
        audiences: Collection[str] | None = None,
        before: str | None = None,
        known: Iterable[LogRow] = (),
        after: str | None = None,
    ) -> list[LogRow]:
        """The newest listed entries, newest first: all of them, or those for `audiences`.

        A row among `known` is not read again, unless its marks have changed.
        """
        return self._page(_NEWEST, count, audiences, *self._bounds(after, before), known)

    def earliest(
        self, count: int, audiences: Collection[str] | None, after: str | None, before: str | None
    ) -> list[LogRow]:
        """The first listed entries between these two, oldest first."""
        return self._page(_OLDEST, count, audiences, *self._bounds(after, before), ())

    def between(
        self, count: int, audiences: Collection[str] | None, first: int, end: int
    ) -> list[LogRow]:
        """As `earliest`, from the sequence `first` to just before `end`."""
        return self._page(_OLDEST, count, audiences, first - 1, end, ())

    def at(self, sequences: Collection[int]) -> list[MarkedEntry]:
        """Newest first, without their changes."""
        rows = self._fetch(_AT, sequences=list(sequences))
        return [_marked(codec.read_outline(row[-1]), row) for row in rows]

    def scenes(self, first: int, end: int, count: int) -> list[SceneRow]:
        """The first that open in that stretch, less those undone. Every seat may read them."""
        found = self._fetch(_SCENES, after=first - 1, before=end, count=count)
        return [SceneRow(*row) for row in found]

    def following(self, sequence: int) -> Iterator[MarkedEntry]:
        return (_marked(codec.read_entry(row[-1]), row) for row in self._after(sequence))

    def outlines(self) -> Iterator[MarkedEntry]:
        """Every listed entry, without its changes."""
        for id, audience, undone, note, body in self._after(0):
            if audience != NOBODY:
                yield _marked(codec.read_outline(body), (id, audience, undone, note))

    def bodies(self) -> Iterator[str]:
        return (body for *_marks, body in self._after(0))

    def _fetch(self, query: Statement | Executable, **where: object) -> list[Row]:
        source, where["table"] = self._source, self.stored.id
        with (
            source.reading() if isinstance(source, Database) else nullcontext(source) as connection
        ):
            if isinstance(query, Statement):
                return query.run(connection, **where)
            return list(map(tuple, connection.execute(query, where)))

    def _row(self, id: str | None) -> Row | None:
        if not (id and id.isascii() and id.isalnum()):  # perhaps not even text to a database
            return None
        return next(iter(self._fetch(_BY_ID, entry=id)), None)

    def sequence_of(self, id: str | None) -> int | None:
        return row[-1] if (row := self._row(id)) else None

    def _body(self, id: str) -> str:
        return self._bodies([id])[id]

    def _bodies(self, ids: list[str]) -> dict[str, str]:
        bodies = {row[0]: row[1] for row in self._fetch(_BODIES, ids=ids)} if ids else {}
        if len(bodies) < len(ids):
            raise Unreadable
        return bodies

    def _bounds(self, after: str | None, before: str | None) -> tuple[int, int]:
        return self.sequence_of(after) or 0, self.sequence_of(before) or self.stored.head + 1

    def _page(
        self,
        queries: Sequence[Statement | Executable],
        count: int,
        audiences: Collection[str] | None,
        low: int,
        high: int,
        known: Iterable[LogRow],
    ) -> list[LogRow]:
        query, heard = queries[audiences is not None], list(audiences or ())
        rows = self._fetch(query, count=count, audiences=heard, after=low, before=high)
        lines, at_hand = {line.version: line for line in known}, self._memory.entries
        new = {row[0]: row for row in rows if row not in lines}
        bodies = self._bodies([id for id in new if id not in at_hand])
        for id, row in new.items():
            lines[row] = _log_row(at_hand.get(id) or codec.read_outline(bodies[id]), row)
        return [lines[row] for row in rows]

    def _after(self, sequence: int) -> Iterator[Row]:
        for last in self._batch_ends(sequence):
            rows = self._fetch(_ROWS, after=sequence, before=last + 1)
            if len(rows) != last - sequence:
                raise Unreadable  # an entry is missing
            yield from rows
            sequence = last

    def _batch_ends(self, sequence: int) -> Iterator[int]:
        """Where to cut the rest of the journal, so that each piece is small in memory."""
        head = self.stored.head
        for start in range(sequence, head, _BATCH_ROWS):
            end, weight = min(start + _BATCH_ROWS, head), 0
            if head - sequence > SNAPSHOT_EVERY:
                for each, size in self._fetch(_SIZES, after=start, before=end):
                    if (weight := weight + size) >= _BATCH_BYTES:
                        yield each
                        weight = 0
            yield end

    def _leads_here(self, known: Position) -> bool:
        """Whether replay can go on from this state. A restore or a failed commit rules that out."""
        near = 0 < self.stored.head - known.stored.head <= SNAPSHOT_EVERY
        return near and self._row(known.last) is not None

    def _snapshot(self) -> tuple[int, Table, Bulk]:
        for sequence, body in self._fetch(_SNAPSHOT, before=self.stored.head + 1):
            if table := codec.read_snapshot(self.stored.system, body):
                return sequence, table, Bulk(codec.weight_of(body))
        return 0, Table(system=self.stored.system), Bulk()


def _marked(entry: Entry, row: Row) -> MarkedEntry:
    _id, audience, undone, note, *_rest = row
    return MarkedEntry(entry=entry, marks=Marks(audience=audience, undone=bool(undone), note=note))


def _log_row(entry: Entry, row: Row) -> LogRow:
    outline = _marked(replace(entry, changes=()), row)
    return LogRow(row, outline.marks.audience, outline)
