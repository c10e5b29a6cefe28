"""Whole tables: creating, finding, renaming, deleting, exporting and importing them."""

import math
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from io import BytesIO
from typing import BinaryIO

from sqlalchemy import Connection

from paravent.core.frozen import frozen
from paravent.core.i18n import Phrase
from paravent.core.names import ambiguous, check_name, check_unique, fitting, look_up
from paravent.core.refusal import Refusal
from paravent.core.sheets import Sheets, System
from paravent.service import archives
from paravent.service.archives import CheckedTable
from paravent.service.seats import new_invitation
from paravent.service.state_cache import OpenTable, StateCache
from paravent.storage import (
    attempts,
    backup_folder,
    deleted_rows,
    invitation_rows,
    retries,
    seat_rows,
    table_rows,
)
from paravent.storage.appending import Addition
from paravent.storage.archive import Progress, read_archive
from paravent.storage.copying import copy_database
from paravent.storage.removal import forget_old_answers, remove_partial_table
from paravent.storage.table_rows import StoredTable
from paravent.systems import referee
from paravent.table.seat import Seat
from paravent.table.state import Table
from paravent.table.transaction import new_id

TABLES_PER_VISITOR, VISITOR_WINDOW = 5, 3600  # from one address, within so many seconds
SMALL_TABLE = 1_000_000  # bytes of journal
_DAY = 86_400
_ABANDONED_AFTER = 600  # seconds since a partial table was last written to


@frozen
class TableSummary:
    id: str
    name: str
    system: System
    played_at: datetime
    by_visitor: bool


@frozen
class Visitor:
    """Someone without the host's link, at a server that lets them create `cap` tables in all."""

    address: str
    cap: int


def _quietly(_done: int, _total: int) -> None:
    pass


class Tables:
    """The doors decide who may list, create and import; the rest takes a game master's seat."""

    def __init__(self, cache: StateCache) -> None:
        self._cache = cache
        self._database = cache.database

    def every(self) -> list[TableSummary]:
        """The most recently played first."""
        with self._database.reading() as connection:
            return list(map(_summary, table_rows.every(connection)))

    def summary(self, seat: Seat) -> TableSummary:
        return _summary(self._stored(seat))

    def find(self, reference: str) -> TableSummary:
        """By id or by whole name."""
        tables = self.every()
        if by_id := next((table for table in tables if table.id == reference), None):
            return by_id
        named = [(table.name, table) for table in tables]
        if len(namesakes := fitting(reference, named)) > 1:  # visitors choose any name
            raise ambiguous(reference, [table.id for table in namesakes])
        return look_up(reference, named, Phrase("the tables"))

    def create(
        self, name: str, sheets: Sheets, visitor: Visitor | None = None, key: str | None = None
    ) -> Seat:
        """A new table, given as its game master's seat. A recent `key` gets its first table."""
        gm, stored = _new_table(name, sheets.system, visitor)
        opening = Addition(stored, Table(system=sheets.system), referee.opening_entries(gm, sheets))
        request = f"create {'visitor' if visitor else 'host'} {stored.system} {stored.name}"
        with self._database.writing() as connection:
            table_rows.hold_names(connection)
            if first := retries.seat_made(connection, request, key):
                return first
            if visitor:
                _admit(connection, visitor)  # no check of the name: it would tell of other tables
            else:
                _check_name_free(connection, stored.name)
            table_rows.add(connection, stored)
            seat_rows.add(connection, gm)
            retries.keep(connection, request, key, gm)
            OpenTable(self._cache, connection, gm.table, lock=True).write(opening)
        return gm

    def rename(self, gm: Seat, name: str) -> None:
        gm.must_be_gm()
        with self._cache.writing(gm.table) as table:
            name = check_name(name)
            if not table.stored.by_visitor:
                _check_name_free(table.connection, name, besides=gm.table)
            table.touch(name=name)

    def delete(self, gm: Seat) -> None:
        """With SQLite, it is backed up first."""
        gm.must_be_gm()
        self._delete(gm.table)

    def has_room(self, cap: int) -> bool:
        """Whether a visitor could create a table, at a server that allows `cap` of them."""
        with self._database.reading() as connection:
            return table_rows.count_visitors(connection) < cap

    def sweep(self) -> None:
        """Delete expired tables and request keys, and what a killed import or deletion left."""
        now, days = time.time(), self._cache.quotas.days
        with self._database.reading() as connection:
            whole, partial = (table_rows.every(connection, partial=p) for p in (False, True))
        for table in whole:
            idle_since = max(table.played_at, table.restored_at)
            if table.by_visitor and days and idle_since < now - days * _DAY:
                self._delete(table.id, unless_played_since=table.played_at)
        for table in partial:
            if table.played_at < now - _ABANDONED_AFTER:
                remove_partial_table(self._database, table.id)
        forget_old_answers(self._database)

    def is_small(self, seat: Seat) -> bool:
        """Whether reading its whole journal takes less time than starting a child process."""
        return self._stored(seat).weight < SMALL_TABLE

    def export(self, gm: Seat, progress: Progress = _quietly) -> Iterator[bytes]:
        """The archive, in pieces. It holds every secret of play, so it is the game master's."""
        gm.must_be_gm()
        return archives.pieces(self._cache, self._stored(gm), progress)

    def check_for_export(self, gm: Seat) -> CheckedTable:
        """Parse every entry first: a server cannot refuse once it has begun to send."""
        gm.must_be_gm()
        return archives.check(self._cache, self._stored(gm))

    def export_checked(self, table: CheckedTable) -> Iterator[bytes]:
        return archives.checked_pieces(self._cache, table)

    def import_(
        self, content: bytes | BinaryIO, name: str | None = None, progress: Progress = _quietly
    ) -> Seat:
        """Always a new table, with new seats. Nobody sees it until all of it is in."""
        file = BytesIO(content) if isinstance(content, bytes) else content
        archive = read_archive(file, progress)
        gm, stored = _new_table(archive.name if name is None else name, archive.system, None)
        with self._database.writing() as connection:
            _check_name_free(connection, stored.name)
            table_rows.add(connection, replace(stored, partial=True))
        try:
            stored = archives.fill(self._database, stored, archive)
            with self._database.writing() as connection:
                _check_name_free(connection, stored.name)
                archives.hold_partial(connection, stored)
                table_rows.touch(connection, stored.id, partial=False)
                seat_rows.add(connection, gm)
        except BaseException:
            self._remove(stored.id)
            raise
        return gm

    def copy_to(self, location: str) -> int:
        """Copy every table and seat into an empty database. Gives the number of tables."""
        return copy_database(self._database, location)

    def _stored(self, seat: Seat) -> StoredTable:
        with self._cache.reading(seat.table) as table:
            return table.stored

    def _delete(self, id: str, unless_played_since: float = math.inf) -> None:
        with backup_folder.writing_after_backup(
            self._database, "before-delete", [id]
        ) as connection:
            table = OpenTable(self._cache, connection, id, lock=True)
            if table.stored.played_at > unless_played_since:
                return
            invitation_rows.retire(table.connection, table.stored)
            deleted_rows.record(table.connection, table.stored)
            table.touch(partial=True)
        table.memory.forget()
        self._remove(id)

    def _remove(self, id: str) -> None:
        with suppress(Refusal):  # nobody sees it any more, and a later sweep will try again
            remove_partial_table(self._database, id)


def _new_table(name: str, system: System, visitor: Visitor | None) -> tuple[Seat, StoredTable]:
    gm = Seat(table=new_id(), id=new_id(), role="gm")
    return gm, StoredTable(
        id=gm.table,
        name=check_name(name),
        system=system,
        invitation=new_invitation(),
        by_visitor=visitor is not None,
        played_at=time.time(),
    )


def _summary(stored: StoredTable) -> TableSummary:
    return TableSummary(
        id=stored.id,
        name=stored.name,
        system=stored.system,
        played_at=datetime.fromtimestamp(int(stored.played_at), UTC),
        by_visitor=stored.by_visitor,
    )


def _check_name_free(connection: Connection, name: str, besides: str = "") -> None:
    table_rows.hold_names(connection)
    hosts = (each for each in table_rows.every(connection) if not each.by_visitor)
    check_unique(name, (each.name for each in hosts if each.id != besides))


def _admit(connection: Connection, visitor: Visitor) -> None:
    source = f"create {visitor.address}"
    if wait := attempts.wait(connection, source, TABLES_PER_VISITOR):
        raise Refusal(
            "too_many_requests",
            "Too many new tables from this address: try again in an hour.",
            retry_after=wait,
        )
    if table_rows.count_visitors(connection) >= visitor.cap:
        raise Refusal("not_allowed", "This server has no room for another table: ask its host.")
    attempts.record(connection, source, VISITOR_WINDOW)
