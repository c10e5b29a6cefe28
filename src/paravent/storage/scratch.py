"""Private folders for files under way. If their process is killed, the next sweep removes them."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

_PREFIX = ".paravent-scratch-"
_LOCK = "in-use"  # SQLite's locks work on every system, and end with their process


@contextmanager
def scratch(parent: Path | None) -> Iterator[Path]:
    """With no `parent`, it is in the system's temporary folder."""
    with (
        tempfile.TemporaryDirectory(prefix=_PREFIX, dir=parent, ignore_cleanup_errors=True) as name,
        closing(sqlite3.connect(Path(name, _LOCK))) as lock,
    ):
        for pragma in ("locking_mode = EXCLUSIVE", "journal_mode = OFF", "synchronous = OFF"):
            lock.execute(f"PRAGMA {pragma}")
        lock.execute("PRAGMA user_version = 1")  # this first write takes the lock
        yield Path(name)


def remove_abandoned(parent: Path | None) -> None:
    for file in Path(parent or tempfile.gettempdir()).glob(f"{_PREFIX}*/{_LOCK}"):
        with suppress(OSError, sqlite3.Error):  # it is in use, or another user's
            if file.stat().st_size:  # an empty one is about to be locked
                with closing(sqlite3.connect(file, timeout=0)) as lock:
                    lock.execute("BEGIN EXCLUSIVE")
                shutil.rmtree(file.parent)
