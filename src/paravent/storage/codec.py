"""Entries and snapshots as text.

An entry is one JSON object. A snapshot, or an entry with many changes, is packed instead: lines of
JSON, compressed. It then takes a tenth of the disk and of the time under the write lock, and other
threads run between its lines, which they could not do during one call to pydantic.
"""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property

from pydantic import TypeAdapter, ValidationError

import paravent.systems  # noqa: F401  (their records and entries must be known before we read any)
from paravent.core.sheets import System
from paravent.storage.database import Unreadable
from paravent.table.journal import AnyRecord, Change, Entry
from paravent.table.state import History, Table

MANY_CHANGES = 32
_PACKED = "z"  # which no JSON begins with


class _Adapters:
    """Building them takes a tenth of the server's start, and the home page needs none."""

    entry = cached_property(lambda _self: TypeAdapter(Entry))
    change = cached_property(lambda _self: TypeAdapter(Change))
    history = cached_property(lambda _self: TypeAdapter(History))
    record = cached_property(lambda _self: TypeAdapter[AnyRecord](AnyRecord))


JSON = _Adapters()


def write_entry(entry: Entry) -> tuple[str, int]:
    """The text to store, and the bytes that it takes once unpacked."""
    if len(entry.changes) <= MANY_CHANGES:
        body = JSON.entry.dump_json(entry)
        return body.decode(), len(body)
    lines = [
        JSON.entry.dump_json(replace(entry, changes=())),
        *map(JSON.change.dump_json, entry.changes),
    ]
    return _pack(lines), sum(map(len, lines))


def read_entry(body: str) -> Entry:
    with _reading():
        if not body.startswith(_PACKED):
            return JSON.entry.validate_json(body)
        outline, *changes = _unpack(body)
        return entry_from(outline, changes)


def entry_from(outline: bytes, changes: Iterable[bytes]) -> Entry:
    """From the JSON of the entry without its changes, and that of each change."""
    entry = JSON.entry.validate_json(outline)
    return replace(entry, changes=tuple(map(JSON.change.validate_json, changes)))


def read_outline(body: str) -> Entry:
    """The entry without its changes, which are most of its weight and which no view reads."""
    with _reading():
        text = _unpack(body)[0] if body.startswith(_PACKED) else body
        return replace(JSON.entry.validate_json(text), changes=())


def entry_json(body: str) -> bytes:
    """The entry as one JSON object, without parsing it."""
    if not body.startswith(_PACKED):
        return body.encode()
    with _reading():
        outline, *changes = _unpack(body)
    start, opening, end = outline.rpartition(b'"changes":[')
    return b"".join((start, opening, b",".join(changes), end))


def weight_of(body: str) -> int:
    """The bytes that an entry or a snapshot takes once unpacked."""
    return sum(map(len, _unpack(body))) if body.startswith(_PACKED) else len(body)


def is_newer(error: ValidationError) -> bool:
    return any(fault["loc"] == ("version",) for fault in error.errors())


def write_snapshot(table: Table) -> str:

    return _pack([JSON.history.dump_json(table.history), *map(JSON.record.dump_json, table)])


def read_snapshot(system: System, body: str) -> Table | None:
    """None if it does not parse: a snapshot is only a cache."""
    try:
        history, *records = _unpack(body)
        table = Table(system=system, history=JSON.history.validate_json(history))
        return table.holding(*map(JSON.record.validate_json, records))
    except (ValueError, zlib.error):
        return None


def _pack(lines: list[bytes]) -> str:
    return _PACKED + b64encode(zlib.compress(b"\n".join(lines), level=1)).decode()


def _unpack(body: str) -> list[bytes]:
    return zlib.decompress(b64decode(body[1:])).split(b"\n")


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise Unreadable(newer=is_newer(error)) from None
    except (ValueError, zlib.error):
        raise Unreadable from None
