"""Opening a table, within a transaction or not, with what this process remembers of it."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property

from sqlalchemy import Connection

from paravent.core.limits import MEGABYTE
from paravent.core.refusal import Refusal
from paravent.service.quotas import NO_QUOTAS, Quotas
from paravent.storage import table_rows
from paravent.storage.appending import Addition
from paravent.storage.database import Database
from paravent.storage.journal_rows import Journal, Memory, Position
from paravent.storage.table_rows import StoredTable
from paravent.table.journal import Entry
from paravent.table.state import Table

KEPT_BYTES = 50 * MEGABYTE
_LEAST_BYTES = 50_000  # counted for each table, for the latest rows of its log


def no_such_table() -> Refusal:
    return Refusal("not_found", "This table no longer exists.")


class StateCache:
    """Recent states. Each is used only while its stamp is still that of the table's row."""

    def __init__(self, database: Database, quotas: Quotas = NO_QUOTAS) -> None:
        self.database = database
        self.quotas = quotas
        self._memories: dict[str, tuple[Memory, int]] = {}  # the most recently used last
        self._weight = 0
        self._lock = threading.Lock()

    def memory_of(self, id: str) -> Memory:
        """Other tables are forgotten if they weigh too much. Each is weighed when it is used."""
        with self._lock:
            memory, former = self._memories.pop(id, (Memory(), 0))
            weight = memory.weight + _LEAST_BYTES
            self._weight += weight - former
            while self._weight > KEPT_BYTES and self._memories:
                self._weight -= self._memories.pop(next(iter(self._memories)))[1]
            self._memories[id] = memory, weight
            return memory

    @contextmanager
    def reading(self, id: str) -> Iterator["OpenTable"]:
        with self.database.reading() as connection:
            yield OpenTable(self, connection, id, lock=False)
        self.memory_of(id)

    @contextmanager
    def writing(self, id: str) -> Iterator["OpenTable"]:
        """Writers to one table take turns."""
        with self.database.writing() as connection:
            yield OpenTable(self, connection, id, lock=True)
        self.memory_of(id)

    @contextmanager
    def apart(self, stored: StoredTable) -> Iterator[Journal]:
        """The journal up to that head, for work that must hold no connection while it computes."""
        with self.database.explaining():
            yield Journal(self.database, stored, self.memory_of(stored.id))


class OpenTable:
    def __init__(self, cache: StateCache, connection: Connection, id: str, *, lock: bool) -> None:
        stored = table_rows.get(connection, id, lock=lock) if id.isalnum() else None
        if stored is None:
            raise no_such_table()
        self._quotas = cache.quotas
        self.memory = cache.memory_of(id)
        self.connection = connection
        self.stored = stored
        self.journal = Journal(connection, stored, self.memory)

    @cached_property
    def state(self) -> Table:
        return self.journal.state()

    def append(self, entries: Iterable[Entry]) -> None:
        self.write(Addition(self.stored, self.state, entries, self.journal.position().bulk))

    def write(self, addition: Addition) -> None:
        paced_until = self._quotas.paced_until(self.stored, addition.weight)
        self.stored = addition.write(self.connection, self.stored, paced_until)
        self.state = addition.state
        self.journal = Journal(self.connection, self.stored, self.memory)
        if addition.last:
            self.memory.keep(addition.last)
            self.memory.position = Position(
                self.stored, addition.last.id, self.state, addition.bulk
            )

    def touch(self, **values: str | bool) -> None:
        table_rows.touch(self.connection, self.stored.id, **values)
