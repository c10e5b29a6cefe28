"""One SQLite file or one PostgreSQL database, and its transactions."""

import os
import re
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cached_property
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event, exc, make_url, text
from sqlalchemy.engine.interfaces import DBAPIConnection

from paravent.core.refusal import Refusal
from paravent.storage import faults
from paravent.storage.statement import Statement

PATIENCE = 5  # seconds to wait for a lock or a connection before saying so
CONNECTIONS = 8

_BEGIN, _BEGIN_WRITING = Statement(text("BEGIN")), Statement(text("BEGIN IMMEDIATE"))


class Unreadable(Exception):
    """Stored text that does not parse. The transaction around it says which database it is in."""

    def __init__(self, *, newer: bool = False) -> None:
        self.newer = newer


def default_location() -> str:
    from platformdirs import user_data_path

    return str(user_data_path("paravent", appauthor=False) / "paravent.db")


class Database:
    """`location` is a file's path or a `postgresql://` URL. Nothing is opened before it is used."""

    def __init__(self, location: str) -> None:
        self.file: Path | None = None
        if re.match(r"\w[\w+]+:/|postgres\w*:", location):
            url = _postgres_url(location)
            host = url.host or url.query.get("host", "")
            self._address = (
                f"postgresql://{host}{f':{url.port}' if url.port else ''}/{url.database}"
            )
            self.engine = _postgres_engine(url)
        else:
            # Path.expanduser would raise on a name such as "~draft.db".
            self.file = Path(os.path.expanduser(location)).absolute()  # noqa: PTH111
            self.engine = _sqlite_engine(self.file)
        # SQLite has one writer at a time, and would make our other threads sleep and poll for it.
        self._turn = threading.Lock()
        self.write_failed_at = -float("inf")

    @cached_property
    def place(self) -> str:
        """Where to find it, with no password. The Windows Store's Python redirects its folders."""
        return os.path.realpath(self.file) if self.file else self._address

    def close(self) -> None:
        self.engine.dispose()

    def checkpoint(self) -> None:
        """Move SQLite's latest commits from its log into the file, which then holds everything."""
        if self.file:
            with self.explaining(), self.engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)")

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """The database as it stands at one instant, whatever is written meanwhile."""
        with self.explaining(), self.engine.connect() as connection:
            if self.file:
                _BEGIN.run(connection)
            else:
                connection.execution_options(isolation_level="REPEATABLE READ")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction: all of it is on disk when the block ends, or none of it."""
        try:
            turn = self._taking_turn() if self.file else nullcontext()
            with self.explaining(), turn, self.engine.begin() as connection:
                if self.file:
                    _BEGIN_WRITING.run(connection)
                yield connection
        except Refusal as refusal:
            if refusal.code.startswith("database"):
                self.write_failed_at = time.monotonic()
            raise

    @contextmanager
    def explaining(self) -> Iterator[None]:
        try:
            yield
        except Unreadable as error:
            raise (faults.too_new if error.newer else faults.corrupt)(self.place) from None
        except (exc.SQLAlchemyError, sqlite3.Error, OSError) as error:
            if refusal := faults.refusal_for(error, self.place):
                raise refusal from None
            raise

    @contextmanager
    def _taking_turn(self) -> Iterator[None]:
        if not self._turn.acquire(timeout=PATIENCE):
            raise faults.locked(self.place)
        try:
            yield
        finally:
            self._turn.release()


def create_private(file: Path) -> None:
    """An empty file that its owner alone can read: it will hold the game master's secrets."""
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    os.close(os.open(file, os.O_CREAT | os.O_WRONLY, 0o600))


def _sqlite_engine(file: Path) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(file)),
        # We say BEGIN ourselves: the driver would wait for the first write.
        connect_args={"isolation_level": None, "timeout": PATIENCE},
        pool_size=CONNECTIONS,
        pool_timeout=PATIENCE,
        pool_use_lifo=True,
        hide_parameters=True,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA fullfsync = ON")  # macOS's fsync stops at the drive's cache
        connection.execute("PRAGMA foreign_keys = ON")

    return engine


def _bad_address() -> Refusal:
    return Refusal(
        "bad_value",
        "A database is a file's path or an address like postgresql://user:password@host/name, "
        "with any special character percent-encoded.",
    )


def _postgres_url(location: str) -> URL:
    try:
        url = make_url(location)
    except (exc.ArgumentError, ValueError):
        raise _bad_address() from None
    # After a stray @, part of the password would be read as the host or the name, and shown.
    stray = location.count("@") > 1 or "@" in (url.database or "")
    if stray or not url.drivername.startswith("postgres"):
        raise _bad_address()
    return url.set(drivername="postgresql+psycopg", database=url.database or "")


def _postgres_engine(url: URL) -> Engine:
    defaults = {
        "connect_timeout": PATIENCE,
        "client_encoding": "utf8",
        # A server that vanishes without a word must not hold a request for ever.
        "keepalives_idle": 10,
        "keepalives_interval": 5,
        "tcp_user_timeout": 20_000,
    }
    try:
        engine = create_engine(
            url,
            connect_args={key: value for key, value in defaults.items() if key not in url.query},
            pool_size=CONNECTIONS,
            max_overflow=0,
            pool_timeout=PATIENCE,
            pool_pre_ping=True,
            hide_parameters=True,
        )
    except ImportError:
        raise Refusal(
            "database_unreachable",
            "PostgreSQL needs a driver: install Paravent again with its “postgres” extra.",
        ) from None
    except exc.ArgumentError:
        raise _bad_address() from None

    @event.listens_for(engine, "connect")
    def configure(connection: DBAPIConnection, _record: object) -> None:
        cursor = connection.cursor()
        cursor.execute(f"SET lock_timeout = '{PATIENCE}s'")
        # Until it has statistics of a new table, it expects few entries, and would sort them all
        # to find the last twenty. The cost that this puts on a sort must not set off its compiler.
        cursor.execute("SET enable_sort = off; SET jit = off")
        connection.commit()

    return engine
