"""Opening a database: it is created on first use, and migrated after an upgrade."""

import sqlite3
import time
from pathlib import Path

from sqlalchemy import Connection, exc, inspect

from paravent.storage import backup_folder, faults, schema
from paravent.storage.database import PATIENCE, Database, create_private

MIGRATIONS = Path(__file__).parent / "migrations"
_MIGRATION_LOCK = int.from_bytes(b"paravent")


def open_database(location: str) -> Database:
    database = Database(location)
    try:
        prepare(database)
        if database.file:
            with database.explaining():
                _use_write_ahead_log(database)
    except BaseException:
        database.close()
        raise
    return database


def prepare(database: Database, *, revision: str | None = None, back_up: bool = True) -> None:
    """Bring it to `revision`, by default the latest."""
    wanted = revision or schema.REVISION
    with database.explaining():
        if database.file and not database.file.exists():
            create_private(database.file)
    with database.reading() as connection:
        current = revision_of(database, connection) == wanted
    if not current:
        with database.writing() as connection:
            _migrate(database, connection, wanted, back_up=back_up)


def revision_of(database: Database, connection: Connection) -> str | None:
    names = inspect(connection).get_table_names()
    if schema.VERSION_TABLE not in names:
        # A PostgreSQL database may be shared, but a file with other tables is someone else's.
        if names if database.file else set(names) & set(schema.metadata.tables):
            raise faults.corrupt(database.place)
        return None
    found = connection.exec_driver_sql(f"SELECT version_num FROM {schema.VERSION_TABLE}").scalar()
    if found is None:
        raise faults.corrupt(database.place)
    return str(found)


def _migrate(database: Database, connection: Connection, wanted: str, *, back_up: bool) -> None:
    # Alembic is slow to import, and seldom needed.
    from alembic import command
    from alembic.config import Config
    from alembic.script import ScriptDirectory

    if not database.file:
        encoding = connection.exec_driver_sql("SHOW server_encoding").scalar_one()
        if encoding not in ("UTF8", "SQL_ASCII"):  # the latter stores whatever it is given
            raise faults.not_unicode(database.place, encoding)
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
    revision = revision_of(database, connection)
    if revision == wanted:
        return  # another process got there first
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    if not {revision or wanted, wanted} <= known:
        raise faults.too_new(database.place)
    if revision and database.file and back_up:
        backup_folder.keep(database, "before-migration")
    command.upgrade(config, wanted)


def _use_write_ahead_log(database: Database) -> None:
    """SQLite does not wait for its turn to change the journal mode, so we do."""
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            with database.engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            return
        except exc.OperationalError as error:
            busy = getattr(error.orig, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY
            if not busy or time.monotonic() > deadline:
                raise
            time.sleep(0.02)
