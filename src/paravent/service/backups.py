"""A backup is a SQLite file with tables and their seats, whatever the database it came from.

The functions that take the service first are heavy work, which a server runs in a child process.
"""

import os
import shutil
import sqlite3
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import exc

from paravent.core.frozen import frozen
from paravent.core.names import free_name
from paravent.core.refusal import Refusal, excerpt
from paravent.service import Service
from paravent.storage import backup_files, backup_folder, table_rows
from paravent.storage.backup_folder import DAILY_KEPT, OTHERS_KEPT, Reason
from paravent.storage.copying import check_journals, copy_database
from paravent.storage.database import Database, default_location
from paravent.storage.restore import entries_lost, learn_deletions, restore_table
from paravent.storage.table_rows import StoredTable
from paravent.storage.upgrade import prepare

KEPT = {"daily": DAILY_KEPT, "others": OTHERS_KEPT}


@frozen
class AutomaticBackup:
    """`table` holds the id and the name of the table that was about to be deleted, if one was."""

    name: str
    moment: datetime
    reason: Reason
    table: tuple[str, str] | None


@frozen
class TableInBackup:
    """`now` is None if the database lacks this table."""

    id: str
    name: str
    played_at: datetime
    now: "TableNow | None"


@frozen
class TableNow:
    """`lost` counts the changes that the backup does not have."""

    name: str
    played_at: datetime
    lost: int


def copy(source: str | None, target: str) -> tuple[int, str]:
    """Copy a database without opening it for play. Gives the number of tables, and its place."""
    with closing(Database(source or default_location())) as database:
        place = database.place
        if database.file and not os.path.exists(database.file):  # noqa: PTH110  (never raises)
            raise Refusal("unknown_name", "There is no file {place}: check --db.", place=place)
        # A backup of the wrong database must not pass for a good one.
        empty = Refusal(
            "unknown_name",
            "There is no table in {place}: start one with “paravent new”, or check --db.",
            place=place,
        )
        return copy_database(database, target, if_empty=empty), place


def back_up(service: Service, file: Path) -> None:
    service.tables.copy_to(str(file))


def automatic(service: Service) -> list[AutomaticBackup]:
    """The newest first."""
    listed = []
    for each in backup_folder.every(service.database):
        table = None
        if each.reason == "before-delete":
            with suppress(sqlite3.Error):  # it is listed all the same, and says so when opened
                table = backup_files.first_table(each.file)
        moment = each.moment.astimezone()
        listed.append(
            AutomaticBackup(name=each.file.name, moment=moment, reason=each.reason, table=table)
        )
    return listed


def automatic_file(service: Service, name: str) -> Path:
    for each in backup_folder.every(service.database):
        if each.file.name == name:
            return each.file
    raise Refusal("not_found", "This backup is no longer kept: choose another on the home page.")


def contents(service: Service, file: Path) -> list[TableInBackup]:
    """The tables of a backup, and what each would lose if it were restored."""
    with (
        _opened(service, file, ()) as (backup, tables),
        backup.reading() as then,
        service.database.reading() as live,
    ):
        present = {each.id: each for each in table_rows.every(live)}
        return [
            TableInBackup(
                id=each.id,
                name=each.name,
                played_at=_played_at(each),
                now=TableNow(
                    name=now.name,
                    played_at=_played_at(now),
                    lost=entries_lost(then, live, each.id),
                )
                if (now := present.get(each.id))
                else None,
            )
            for each in tables
        ]


def restore(service: Service, file: Path, chosen: Collection[str] = ()) -> int:
    """Put the `chosen` tables back as they were, or else those that the database lacks.

    Gives their number. Those that are replaced are backed up first.
    """
    database = service.database
    with _opened(service, file, chosen or None) as (backup, tables):
        if unknown := set(chosen).difference(each.id for each in tables):
            raise Refusal(
                "unknown_name", "This backup has no table “{id}”.", id=excerpt(min(unknown))
            )
        with (
            backup_folder.writing_after_backup(database, "before-restore", chosen) as live,
            backup.reading() as then,
        ):
            present = {each.id: each for each in table_rows.every(live)}
            wanted = [t for t in tables if (t.id in chosen if chosen else t.id not in present)]
            staying = [each for each in present.values() if each.id not in chosen]
            for table in _with_free_names(wanted, staying):
                restore_table(then, live, table)
            learn_deletions(then, live)
    return len(wanted)


@contextmanager
def _opened(
    service: Service, file: Path, needed: Collection[str] | None
) -> Iterator[tuple[Database, list[StoredTable]]]:
    """A copy of the backup, checked and migrated, and its tables.

    A seal vouches for every byte, so only the journals that are `needed` are then read through.
    """
    if service.database.file is None:
        raise Refusal("not_allowed", "On PostgreSQL, restore with “paravent copy-database”.")
    with service.scratch() as folder, closing(Database(str(folder / "backup.db"))) as backup:
        with service.database.explaining():
            own = shutil.copyfile(file, folder / "backup.db")
        with _blaming_the_backup(), backup.explaining():
            sealed = backup_files.check_bytes(own) == "sealed"
            backup_files.check_structure(own)
            prepare(backup, back_up=False)
            with backup.reading() as connection:
                tables = table_rows.every(connection)
            whole = needed is None or not sealed
            check_journals(backup, (t for t in tables if whole or t.id in (needed or ())))
        if not tables:
            raise Refusal("bad_archive", "This backup holds no table: choose another file.")
        yield backup, tables


def _played_at(table: StoredTable) -> datetime:
    return datetime.fromtimestamp(int(table.played_at), UTC)


def _with_free_names(
    restored: list[StoredTable], staying: list[StoredTable]
) -> Iterator[StoredTable]:
    """No two of the host's tables share a name. Visitors choose any."""
    taken = [table.name for table in staying if not table.by_visitor]
    for table in restored:
        if table.by_visitor:
            yield table
        else:
            taken.append(name := free_name(table.name, taken))
            yield replace(table, name=name)


@contextmanager
def _blaming_the_backup() -> Iterator[None]:
    """Name the backup in a database's refusal, or the host would blame the server's own."""
    try:
        yield
    except Refusal as refusal:
        if refusal.code == "database_too_new":
            raise Refusal(
                "bad_archive", "This backup comes from a newer Paravent: upgrade this one."
            ) from None
        if refusal.code in ("database_corrupt", "database_read_only", "database_unreachable"):
            raise _not_a_backup() from None
        raise
    except (sqlite3.Error, exc.SQLAlchemyError, UnicodeError):  # damage takes many forms
        raise _not_a_backup() from None


def _not_a_backup() -> Refusal:
    return Refusal(
        "bad_archive",
        "This file is damaged, or is not a backup. For one table's archive, use “Import a table”.",
    )
