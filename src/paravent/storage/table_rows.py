"""The tables of a database: their names, their invitations, and word of their changes."""

import secrets
import time
from collections.abc import Collection
from dataclasses import asdict, dataclass, replace
from typing import Any

from sqlalchemy import Connection, bindparam, func, insert, select, update

from paravent.core.sheets import System
from paravent.storage.schema import game_tables
from paravent.storage.statement import Statement

CHANNEL = "paravent"


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredTable:
    id: str
    name: str
    system: System
    invitation: str
    by_visitor: bool
    played_at: float
    head: int = 0
    stamp: str = ""
    revision: int = 0
    weight: int = 0
    paced_until: float = 0
    partial: bool = False
    restored_at: float = 0


_COLUMNS = game_tables.c.keys()
_ROW = select(game_tables).where(game_tables.c.id == bindparam("table"))
_GET, _LOCK = Statement(_ROW), Statement(_ROW.with_for_update(key_share=True))
_TOUCH = (
    update(game_tables)
    .where(game_tables.c.id == bindparam("table"))
    .values(revision=game_tables.c.revision + 1)
)
_ADVANCED = ("head", "weight", "paced_until", "stamp", "played_at")
_ADVANCE = Statement(_TOUCH.values({column: bindparam(column) for column in _ADVANCED}))
_REVISIONS = select(game_tables.c.id, game_tables.c.revision).where(
    ~game_tables.c.partial, game_tables.c.id.in_(bindparam("ids", expanding=True))
)
_NOTIFY = Statement(select(func.pg_notify(CHANNEL, bindparam("table"))))


def add(connection: Connection, table: StoredTable) -> None:
    connection.execute(insert(game_tables), asdict(table))


def get(
    connection: Connection, id: str, *, lock: bool = False, partial: bool = False
) -> StoredTable | None:
    """With `lock`, other writers to this table wait until the transaction ends."""
    for row in (_LOCK if lock else _GET).run(connection, table=id):
        found = dict(zip(_COLUMNS, row, strict=True))
        if found.pop("partial") == partial:
            return StoredTable(by_visitor=bool(found.pop("by_visitor")), partial=partial, **found)
    return None


def invited_to(connection: Connection, invitation: str) -> str | None:
    id: str | None = connection.scalar(
        select(game_tables.c.id).filter_by(invitation=invitation, partial=False)
    )
    return id


def every(connection: Connection, *, partial: bool = False) -> list[StoredTable]:
    tables = select(game_tables).filter_by(partial=partial).order_by(game_tables.c.played_at.desc())
    return [StoredTable(**row) for row in connection.execute(tables).mappings()]


def count_visitors(connection: Connection) -> int:
    visitors = select(func.count()).where(game_tables.c.by_visitor, ~game_tables.c.partial)
    return connection.scalar(visitors) or 0


def revisions(connection: Connection, ids: Collection[str]) -> dict[str, int]:
    return dict(connection.execute(_REVISIONS, {"ids": list(ids)}).all())


def touch(connection: Connection, id: str, **values: str | float) -> None:
    """Record a change to a table, so that every server tells its seats once it is committed."""
    connection.execute(_TOUCH, {"table": id, **values})
    _announce(connection, id)


def advance(
    connection: Connection, table: StoredTable, head: int, weight: int, paced_until: float
) -> StoredTable:
    values: dict[str, Any] = {
        "head": head,
        "weight": weight,
        "paced_until": paced_until,
        "stamp": secrets.token_hex(8),
        "played_at": time.time(),
    }
    _ADVANCE.run(connection, table=table.id, **values)
    _announce(connection, table.id)
    return replace(table, revision=table.revision + 1, **values)


def hold_names(connection: Connection) -> None:
    """Keep others from adding or renaming a table until the transaction ends."""
    if connection.dialect.name == "postgresql":  # SQLite has a single writer anyway
        connection.execute(select(func.pg_advisory_xact_lock(int.from_bytes(b"names"))))


def _announce(connection: Connection, id: str) -> None:
    if connection.dialect.name == "postgresql":  # on SQLite, servers poll the revisions
        _NOTIFY.run(connection, table=id)
