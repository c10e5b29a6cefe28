"""One server for one double-click: a later one finds the first, instead of starting another."""

import sqlite3
import time
from contextlib import suppress
from pathlib import Path

from paravent.core.refusal import Refusal

_STARTING_SECONDS = 20


class Instance:
    """Two small files beside the database: a lock, and the port of the server that holds it.

    The lock is SQLite's, which works on every system and dies with its process, even in a crash.
    """

    def __init__(self, database: Path, asked_port: int) -> None:
        name = f"{database.name}.{asked_port}"
        self._port_file = database.with_name(f"{name}.port")
        self._lock = sqlite3.connect(database.with_name(f"{name}.lock"), timeout=0)

    def running_port(self) -> int | None:
        """That of the server already running. With None, the lock is ours until `close`."""
        deadline = time.monotonic() + _STARTING_SECONDS
        while not self._take_lock():
            with suppress(OSError, ValueError):  # it has no port yet
                return int(self._port_file.read_bytes())
            if time.monotonic() > deadline:
                raise Refusal(
                    "cannot_serve", "Paravent is already starting: close its other window first."
                )
            time.sleep(0.1)
        self._port_file.unlink(missing_ok=True)
        return None

    def announce(self, port: int) -> None:
        self._port_file.write_bytes(b"%d" % port)

    def close(self) -> None:
        self._lock.close()

    def _take_lock(self) -> bool:
        try:
            self._lock.execute("PRAGMA journal_mode = OFF")
            self._lock.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            return False
        return True
