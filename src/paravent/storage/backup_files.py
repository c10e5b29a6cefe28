"""A backup as a file: copying it out of SQLite, sealing it, and telling whether it is whole.

SQLite notices a broken structure, but not a changed letter. So a backup is sealed with a checksum,
in the two fields of the header that SQLite leaves to applications. One holds the checksum. The
other holds SQLite's count of changes, so that the seal lapses once the file is used as a database.
The header is described at https://www.sqlite.org/fileformat.html#the_database_header.
"""

import os
import sqlite3
import zlib
from collections.abc import Collection
from contextlib import closing
from pathlib import Path
from typing import BinaryIO, Literal
from urllib.parse import quote

from paravent.storage import schema
from paravent.storage.database import PATIENCE, Unreadable, create_private

_HEADER_BYTES = 100
_PAGE_SIZE, _CHANGES = slice(16, 18), slice(24, 28)
_CHECKSUM, _SEALED_AT = slice(60, 64), slice(68, 72)  # `user_version` and `application_id`
# Tables before their indexes, and `seats` before the tables whose rows are found through it.
_IN_ORDER = "ORDER BY type DESC, name != 'seats'"


def copy_file(source: Path, draft: Path, only: Collection[str] | None = None) -> None:
    """Copy a database of any revision as it stands at one instant, or `only` these game tables.

    The work is all SQLite's, so other threads run meanwhile. The source is only read.
    """
    create_private(draft)
    with closing(sqlite3.connect(_uri(draft), PATIENCE, isolation_level=None, uri=True)) as copy:
        copy.execute("PRAGMA journal_mode = OFF")
        copy.execute("ATTACH ? AS source", [_uri_to_read(source)])
        copy.execute("BEGIN")
        parts = "SELECT type, name, sql FROM source.sqlite_master WHERE sql NOT NULL"
        for kind, name, sql in copy.execute(f"{parts} {_IN_ORDER}").fetchall():
            if name.startswith("sqlite_") or kind not in ("table", "index"):
                continue
            copy.execute(sql)
            if kind == "table":
                quoted = name.replace('"', '""')
                rows = f'SELECT * FROM source."{quoted}" WHERE {_rows_of(name, only)}'
                copy.execute(f'INSERT INTO main."{quoted}" {rows}')
        copy.execute("COMMIT")


def publish(draft: Path, file: Path) -> None:
    """A backup takes its name only once it is checked and on disk, or it could pass for whole."""
    check_structure(draft)
    with draft.open("r+b") as content:
        header = bytearray(content.read(_HEADER_BYTES))
        header[_SEALED_AT] = header[_CHANGES]
        header[_CHECKSUM] = _checksum(header, content)
        content.seek(0)
        content.write(header)
        content.flush()
        os.fsync(content.fileno())
    draft.replace(file)


def check_bytes(file: Path) -> Literal["sealed", "unsealed"]:
    """Not for a database in use: on POSIX, closing any handle on a file drops all its locks."""
    with file.open("rb") as content:
        header = content.read(_HEADER_BYTES)
        page_size = max(512, int.from_bytes(header[_PAGE_SIZE]))
        if file.stat().st_size % page_size:  # SQLite would pad the last page with zeros
            raise Unreadable
        if not any(header[_SEALED_AT]) or header[_SEALED_AT] != header[_CHANGES]:
            return "unsealed"
        if header[_CHECKSUM] != _checksum(header, content):
            raise Unreadable
        return "sealed"


def check_structure(file: Path) -> None:
    with closing(sqlite3.connect(_uri_to_read(file), uri=True)) as reader:
        broken_link = reader.execute("PRAGMA foreign_key_check").fetchone()
        if broken_link or reader.execute("PRAGMA integrity_check").fetchone() != ("ok",):
            raise Unreadable


def first_table(file: Path) -> tuple[str, str]:
    """Its id and its name, which every revision has."""
    with closing(sqlite3.connect(_uri_to_read(file), uri=True)) as reader:
        found: tuple[str, str] = reader.execute("SELECT id, name FROM game_tables").fetchone()
        return found


def has_log(file: Path) -> bool:
    """Whether the file has a write-ahead log beside it, as it does while in use."""
    return os.path.lexists(f"{file.resolve()}-wal")


def _checksum(header: bytes | bytearray, rest: BinaryIO) -> bytes:
    value = zlib.crc32(header[: _CHECKSUM.start] + header[_CHECKSUM.stop :])
    while chunk := rest.read(1 << 20):
        value = zlib.crc32(chunk, value)
    return value.to_bytes(4)


def _rows_of(name: str, only: Collection[str] | None) -> str:
    if only is None or name == schema.VERSION_TABLE:
        return "1"
    table = schema.metadata.tables.get(name)
    if table is None or not schema.is_of_a_table(table):
        return "0"
    return str(schema.rows_of(table, only).compile(compile_kwargs={"literal_binds": True}))


def _uri(file: Path) -> str:
    return f"file:{quote(os.fsencode(file))}"


def _uri_to_read(file: Path) -> str:
    """A log that is there is left as it is. Otherwise `ro` would make one, and leave it behind."""
    if has_log(file):
        return f"{_uri(file)}?mode=ro"
    return f"{_uri(file)}?{'mode=rw' if os.access(file.parent, os.W_OK) else 'immutable=1'}"
