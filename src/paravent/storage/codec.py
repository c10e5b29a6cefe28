"""Entries and snapshots as JSON text."""

from typing import cast

from pydantic import TypeAdapter, ValidationError

from paravent.core.sheets import System
from paravent.play.journal import AnyRecord, Entry
from paravent.play.table import History, Table
from paravent.storage.database import Unreadable

ENTRY = TypeAdapter(Entry)
_Snapshot = tuple[History, list[AnyRecord]]
_SNAPSHOT: TypeAdapter[_Snapshot] = TypeAdapter(_Snapshot)


def write_entry(entry: Entry) -> str:
    return ENTRY.dump_json(entry).decode()


def read_entry(body: str) -> Entry:
    try:
        return ENTRY.validate_json(body)
    except ValidationError as error:
        raise Unreadable(newer=is_newer(error)) from None


def is_newer(error: ValidationError) -> bool:
    return any(fault["loc"] == ("version",) for fault in error.errors())


def write_snapshot(table: Table) -> str:
    return _SNAPSHOT.dump_json((table.history, cast("list[AnyRecord]", list(table)))).decode()


def read_snapshot(system: System, body: str) -> Table | None:
    """None if it does not parse: a snapshot is only a cache."""
    try:
        history, records = _SNAPSHOT.validate_json(body)
    except ValidationError:
        return None
    return Table(system=system, history=history).holding(*records)
