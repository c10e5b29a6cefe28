"""Whole tables in and out of archives, a little at a time, so that other tables play on."""

from collections.abc import Iterator
from typing import NamedTuple

from pydantic_core import from_json
from sqlalchemy import Connection

from paravent.core.refusal import Refusal
from paravent.service.state_cache import StateCache
from paravent.storage import codec, image_rows, table_rows
from paravent.storage.appending import Addition
from paravent.storage.archive import Archive, Checksum, Progress, write_archive
from paravent.storage.database import Database
from paravent.storage.table_rows import StoredTable
from paravent.table.state import Table

_BATCH_BYTES = 150_000  # written in a few milliseconds


class CheckedTable(NamedTuple):
    """A table whose entries all parse, up to the head that `stored` gives."""

    stored: StoredTable
    checksum: str
    images: list[str]


def pieces(cache: StateCache, stored: StoredTable, progress: Progress) -> Iterator[bytes]:
    images = image_rows.each(cache.database, stored.id, image_rows.ids(cache.database, stored.id))
    entries = _sound_entries(cache, stored, progress)
    return write_archive(stored.name, stored.system, entries, images)


def check(cache: StateCache, stored: StoredTable) -> CheckedTable:
    checksum = Checksum(stored.name, stored.system)
    for entry in _sound_entries(cache, stored, lambda _done, _total: None):
        checksum.add(from_json(entry))
    for id in (images := image_rows.ids(cache.database, stored.id)):
        checksum.add(id)
    return CheckedTable(stored, checksum.value, images)


def checked_pieces(cache: StateCache, table: CheckedTable) -> Iterator[bytes]:
    """Light work, with no temporary file: a table can be saved from a server whose disk is full."""
    stored = table.stored
    with cache.apart(stored) as journal:
        entries = map(codec.entry_json, journal.bodies())
        images = image_rows.each(cache.database, stored.id, table.images)
        yield from write_archive(stored.name, stored.system, entries, images, table.checksum)


def _sound_entries(cache: StateCache, stored: StoredTable, progress: Progress) -> Iterator[bytes]:
    with cache.apart(stored) as journal:
        for done, body in enumerate(journal.bodies(), 1):
            codec.read_entry(body)  # or a damaged journal would make a worthless archive
            yield codec.entry_json(body)
            progress(done, stored.head)


def fill(database: Database, stored: StoredTable, archive: Archive) -> StoredTable:
    """Write an archive's entries into a partial table, in many short transactions."""

    def write(batch: Addition) -> StoredTable:
        with database.writing() as connection:
            hold_partial(connection, batch.stored)
            return batch.write(connection, batch.stored)

    batch = Addition(stored, Table(system=stored.system))
    for entry in archive.entries:
        batch.add(entry)
        if batch.weight >= _BATCH_BYTES:
            batch = Addition(write(batch), batch.state)
    batch.take_snapshot()
    stored = write(batch)
    for id, content in archive.images:
        with database.writing() as connection:
            hold_partial(connection, stored)
            image_rows.add(connection, stored.id, id, content)
    return stored


def hold_partial(connection: Connection, stored: StoredTable) -> None:
    """Lock a table that is being imported. If the laptop slept, a sweep may have removed it."""
    row = table_rows.get(connection, stored.id, lock=True, partial=True)
    if row is None or row.stamp != stored.stamp:
        raise Refusal("out_of_date", "This import stopped for too long: send the archive again.")
