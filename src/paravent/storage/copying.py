"""Copying a whole database, seats included: a backup, or the move from one kind to the other."""

import os
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager

from sqlalchemy import (
    ColumnElement,
    Connection,
    MetaData,
    Table,
    delete,
    insert,
    select,
    true,
    update,
)

from paravent.core.refusal import Refusal
from paravent.core.sheets import SYSTEMS
from paravent.storage import backup_files, codec, faults, schema, seat_rows, table_rows
from paravent.storage.database import Database, Unreadable
from paravent.storage.journal_rows import Journal, Memory
from paravent.storage.schema import game_tables
from paravent.storage.scratch import scratch
from paravent.storage.table_rows import StoredTable
from paravent.storage.upgrade import prepare, revision_of

_BATCH = 100


def copy_database(source: Database, location: str, *, if_empty: Refusal | None = None) -> int:
    """Copy `source` as it stands at one instant, even during play. Gives the number of tables.

    The source is only read, whatever its revision. It goes to a draft, which is migrated and
    checked before the target gets anything.
    """
    with closing(Database(location)) as target, target.explaining():
        folder = target.file.parent if target.file else None
        if folder:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with scratch(folder) as drafts:
            with closing(Database(str(file := drafts / "copy.db"))) as draft:
                draft.place = target.place
                with _blaming_damage_on(source), draft.explaining():
                    _fill(draft, source)
                    backup_files.check_structure(file)
                    count = _finish(draft)
                if if_empty and not count:
                    raise if_empty
                if target.file is None or os.path.lexists(target.file):
                    _pour(draft, target)
                    return count
            backup_files.publish(file, target.file)
            return count


def copy_rows(
    reader: Connection, writer: Connection, table: Table, which: ColumnElement[bool] | None = None
) -> None:
    rows = select(table).where(true() if which is None else which)
    for batch in reader.execute(rows.execution_options(yield_per=_BATCH)).mappings().partitions():
        writer.execute(insert(table), [dict(row) for row in batch])


def check_journals(database: Database, tables: Iterable[StoredTable]) -> None:
    """Each of these tables must have its game master, and every entry must read."""
    with database.reading() as connection:
        for table in tables:
            try:
                seats = seat_rows.at_table(connection, table.id)
                if table.system not in SYSTEMS or not any(each.seat.is_gm for each in seats):
                    raise Unreadable
                for body in Journal(connection, table, Memory()).bodies():
                    codec.read_entry(body)
            except Unreadable as error:
                if error.newer:
                    raise
                raise Refusal(
                    "bad_archive",
                    "The table “{name}” is damaged: restore it from an earlier backup.",
                    name=table.name,
                ) from None


def _fill(draft: Database, source: Database) -> None:
    assert draft.file
    if source.file:
        if not backup_files.has_log(source.file):
            with source.explaining():
                backup_files.check_bytes(source.file)
        backup_files.copy_file(source.file, draft.file)
    else:
        with source.reading() as reader:
            if revision := revision_of(source, reader):
                prepare(draft, revision=revision)
                with draft.writing() as writer:
                    at_that_revision = MetaData()
                    at_that_revision.reflect(
                        writer, only=lambda name, _: name != schema.VERSION_TABLE
                    )
                    for table in at_that_revision.sorted_tables:
                        copy_rows(reader, writer, table)
    prepare(draft, back_up=False)


def _finish(draft: Database) -> int:
    with draft.writing() as connection:
        connection.execute(delete(game_tables).where(game_tables.c.partial))
        connection.execute(update(game_tables).values(restored_at=time.time()))
        tables = table_rows.every(connection)
    check_journals(draft, tables)
    return len(tables)


def _pour(draft: Database, target: Database) -> None:
    prepare(target)
    with draft.reading() as reader, target.writing() as writer:
        if table_rows.every(writer):
            raise Refusal(
                "not_allowed",
                "The database {place} already holds tables: copy into an empty one.",
                place=target.place,
            )
        for table in schema.metadata.sorted_tables:
            writer.execute(table.delete())
            copy_rows(reader, writer, table)


@contextmanager
def _blaming_damage_on(source: Database) -> Iterator[None]:
    """A draft is new, so what is wrong with its content comes from the source."""
    try:
        yield
    except Refusal as refusal:
        fault = {"database_corrupt": faults.corrupt, "database_too_new": faults.too_new}
        if refusal.code in fault:
            raise fault[refusal.code](source.place) from None
        raise
