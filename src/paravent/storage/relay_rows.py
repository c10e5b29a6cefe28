"""Each table's Discord webhook, how far its story has been posted, and whom to mention."""

import secrets
import time
from dataclasses import dataclass, field
from typing import Literal

from sqlalchemy import Connection, bindparam, delete, insert, or_, select, update

from paravent.core.i18n import Language
from paravent.storage.schema import discord_ids, game_tables, relays, seats
from paravent.table.seat import Seat

Fault = Literal["unreachable", "skipped", "stopped"]
"""Discord is not answering; it turned one message down; it turned the webhook down, for good."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Cursor:
    """All is posted up to the entry `sequence`, and `part` messages of the next one.

    `awaited` holds the keys of the waits that the channel has been told of.
    """

    sequence: int
    part: int = 0
    awaited: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True, kw_only=True)
class Relay:
    """`poster` is the random mark of whoever holds the right to post."""

    table: str
    webhook: str = field(repr=False)
    language: Language
    cursor: Cursor
    fault: Fault | None = None
    poster: str | None = None


_FREE = (
    relays.c.busy_until <= bindparam("now"),
    or_(relays.c.fault.is_(None), relays.c.fault != "stopped"),
)
_BEHIND = (
    select(relays.c.table_id)
    .join(game_tables)
    .where(relays.c.sequence < game_tables.c.head, *_FREE)
)
_FAULT = select(relays.c.fault).where(relays.c.table_id == bindparam("table"))


def get(connection: Connection, table: str) -> Relay | None:
    row = connection.execute(select(relays).filter_by(table_id=table)).first()
    if row is None:
        return None
    cursor = Cursor(sequence=row.sequence, part=row.part, awaited=frozenset(row.awaited.split()))
    return Relay(
        table=table,
        webhook=row.webhook,
        language=row.language,
        cursor=cursor,
        fault=row.fault,
        poster=row.poster,
    )


def fault(connection: Connection, table: str) -> Fault | None:
    found: Fault | None = connection.scalar(_FAULT, {"table": table})
    return found


def add(connection: Connection, relay: Relay, made_by: Seat) -> None:
    fixed = {"table_id": relay.table, "webhook": relay.webhook, "language": relay.language}
    connection.execute(
        insert(relays).values(**fixed, **_progress(relay), busy_until=0, made_by=made_by.id)
    )


def remove(connection: Connection, table: str) -> None:
    connection.execute(delete(relays).filter_by(table_id=table))


def remove_if_made_by(connection: Connection, gm: Seat) -> None:
    connection.execute(delete(relays).filter_by(table_id=gm.table, made_by=gm.id))


def resume(connection: Connection, table: str, language: Language) -> None:
    connection.execute(
        update(relays).filter_by(table_id=table).values(language=language, fault=None)
    )


def behind(connection: Connection) -> list[str]:
    """The tables whose journal has gone past the cursor, and that nobody is posting for."""
    return list(connection.scalars(_BEHIND, {"now": time.time()}))


def claim(connection: Connection, table: str, seconds: float) -> Relay | None:
    """Take the right to post for `seconds`, unless someone else has it."""
    now = time.time()
    taken = update(relays).where(relays.c.table_id == table, *_FREE)
    taken = taken.values(poster=secrets.token_hex(8), busy_until=now + seconds)
    return get(connection, table) if connection.execute(taken, {"now": now}).rowcount else None


def save(connection: Connection, relay: Relay, seconds: float) -> bool:
    """Store the cursor and the fault, and keep others out for `seconds`, if still the poster."""
    held = update(relays).filter_by(table_id=relay.table, poster=relay.poster)
    saved = held.values(**_progress(relay), busy_until=time.time() + seconds)
    return bool(connection.execute(saved).rowcount)


def set_discord_id(connection: Connection, seat: str, discord_id: str | None) -> None:
    connection.execute(delete(discord_ids).filter_by(seat_id=seat))
    if discord_id:
        connection.execute(insert(discord_ids).values(seat_id=seat, discord_id=discord_id))


def discord_ids_at(connection: Connection, table: str) -> dict[str, str]:
    """By seat."""
    given = select(discord_ids.c.seat_id, discord_ids.c.discord_id).join(seats)
    return dict(connection.execute(given.where(seats.c.table_id == table)).all())


def _progress(relay: Relay) -> dict[str, object]:
    cursor = relay.cursor
    return {
        "sequence": cursor.sequence,
        "part": cursor.part,
        "awaited": " ".join(sorted(cursor.awaited)),
        "fault": relay.fault,
    }
