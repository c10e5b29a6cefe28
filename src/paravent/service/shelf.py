"""Opening a table within a transaction, with the latest states kept at hand."""

import threading
from collections import OrderedDict
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property

from sqlalchemy import Connection

from paravent.core.refusal import Refusal
from paravent.play.journal import Entry
from paravent.play.table import Table
from paravent.storage import catalogue
from paravent.storage.database import Database
from paravent.storage.journal import Journal, Line

_TABLES_AT_HAND = 1000


def no_such_table() -> Refusal:
    return Refusal("not_found", "This table no longer exists.")


class Shelf:
    """States are filed under their stamp, so that none can ever be out of date."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self._states: OrderedDict[str, tuple[str, Table]] = OrderedDict()
        self._lines: dict[str, Collection[Line]] = {}
        self._lock = threading.Lock()

    @contextmanager
    def reading(self, id: str) -> Iterator["OpenTable"]:
        with self.database.reading() as connection:
            yield OpenTable(self, connection, id, lock=False)

    @contextmanager
    def writing(self, id: str) -> Iterator["OpenTable"]:
        """Writers to one table take turns, so each decides on the latest state."""
        with self.database.writing() as connection:
            yield OpenTable(self, connection, id, lock=True)

    def recall(self, id: str, stamp: str) -> Table | None:
        with self._lock:
            known, table = self._states.get(id, ("", None))
        return table if known == stamp else None

    def keep(self, id: str, stamp: str, table: Table) -> None:
        with self._lock:
            self._states[id] = stamp, table
            self._states.move_to_end(id)
            if len(self._states) > _TABLES_AT_HAND:
                oldest, _state = self._states.popitem(last=False)
                self._lines.pop(oldest, None)

    def recall_lines(self, id: str) -> Collection[Line]:
        return self._lines.get(id, ())

    def keep_lines(self, id: str, lines: Collection[Line]) -> None:
        """The end of a table's log, for as long as its state is at hand."""
        with self._lock:
            if id in self._states:
                self._lines[id] = lines


class OpenTable:
    def __init__(self, shelf: Shelf, connection: Connection, id: str, *, lock: bool) -> None:
        stored = catalogue.get(connection, id, lock=lock) if id.isalnum() else None
        if stored is None:
            raise no_such_table()
        self._shelf = shelf
        self.connection = connection
        self.stored = stored
        self.journal = Journal(connection, stored)

    @cached_property
    def state(self) -> Table:
        table = self._shelf.recall(self.stored.id, self.stored.stamp)
        if table is None:
            table = self.journal.state()
            self._shelf.keep(self.stored.id, self.stored.stamp, table)
        return table

    def append(self, entries: Iterable[Entry]) -> None:
        self.stored, self.state = self.journal.append(entries, self.state)
        self.journal = Journal(self.connection, self.stored)
        self._shelf.keep(self.stored.id, self.stored.stamp, self.state)

    def touch(self, **values: str) -> None:
        catalogue.touch(self.connection, self.stored.id, **values)
