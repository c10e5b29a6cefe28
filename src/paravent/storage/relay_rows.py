"""Each table's Discord webhook and bot, how far its story has been posted, and whom to mention."""

import secrets
import time
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Row,
    bindparam,
    delete,
    insert,
    or_,
    select,
    update,
)

from paravent.core.i18n import Language
from paravent.storage.schema import discord_ids, game_tables, posts, relays, seats
from paravent.storage.statement import Statement
from paravent.table.seat import Seat

Kind = Literal["webhook", "bot"]
Fault = Literal["unreachable", "skipped", "stopped", "locked_out", "no_images"]
"""Discord is not answering; it turned one message down; it turned the webhook or the token down,
for good; the bot may not post in its channel; or it may not attach files there.
"""


class Key(NamedTuple):
    table_id: str
    kind: Kind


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
    """`secret` is a webhook's address or a bot's token. Only a bot has a `channel` and a `card`.

    `poster` is the random mark of whoever holds the right to post.
    """

    table: str
    kind: Kind
    secret: str = field(repr=False)
    language: Language
    cursor: Cursor
    channel: str | None = None
    card: str | None = None
    fault: Fault | None = None
    poster: str | None = None

    @property
    def key(self) -> Key:
        return Key(self.table, self.kind)


CALL = "call "  # a post about no entry is filed under this, then the keys of its waits

_WORKS = or_(relays.c.fault.is_(None), relays.c.fault != "stopped")
_FREE = (relays.c.busy_until <= bindparam("now"), _WORKS)
_BEHIND = (
    select(relays.c.table_id, relays.c.kind)
    .join(game_tables)
    .where(relays.c.sequence < game_tables.c.head, *_FREE)
)
_FAULTS = Statement(
    select(relays.c.kind, relays.c.fault).where(relays.c.table_id == bindparam("table"))
)
_BOTS = select(relays).where(relays.c.kind == "bot", _WORKS)


def get(connection: Connection, key: Key) -> Relay | None:
    row = connection.execute(select(relays).filter_by(**key._asdict())).first()
    return _relay(row) if row else None


def at_table(connection: Connection, table: str) -> list[Relay]:
    return list(map(_relay, connection.execute(select(relays).filter_by(table_id=table))))


def faults(connection: Connection, table: str) -> dict[Kind, Fault]:
    return {kind: fault for kind, fault in _FAULTS.run(connection, table=table) if fault}


def add(connection: Connection, relay: Relay, made_by: Seat) -> None:
    """In place of the table's other one of that kind."""
    remove(connection, relay.key)
    fixed = {name: getattr(relay, name) for name in ("secret", "language", "channel", "card")}
    row = relay.key._asdict() | fixed | _progress(relay)
    connection.execute(insert(relays).values(**row, busy_until=0, made_by=made_by.id))


def remove(connection: Connection, key: Key) -> None:
    for rows in (relays, posts):
        connection.execute(delete(rows).filter_by(**key._asdict()))


def remove_if_made_by(connection: Connection, gm: Seat) -> None:
    made = select(relays.c.kind).filter_by(table_id=gm.table, made_by=gm.id)
    for kind in connection.scalars(made).all():
        remove(connection, Key(gm.table, kind))


def change(connection: Connection, key: Key, **values: object) -> None:
    connection.execute(update(relays).filter_by(**key._asdict()).values(**values))


def behind(connection: Connection) -> list[Key]:
    """Those whose table's journal has gone past the cursor, and that nobody is posting for."""
    return list(map(Key._make, connection.execute(_BEHIND, {"now": time.time()})))


def claim(connection: Connection, key: Key, seconds: float) -> Relay | None:
    """Take the right to post for `seconds`, unless someone else has it."""
    now = time.time()
    taken = update(relays).filter_by(**key._asdict()).where(*_FREE)
    taken = taken.values(poster=secrets.token_hex(8), busy_until=now + seconds)
    return get(connection, key) if connection.execute(taken, {"now": now}).rowcount else None


def save(connection: Connection, relay: Relay, seconds: float) -> bool:
    """Store the cursor and the fault, and keep others out for `seconds`, if still the poster."""
    held = update(relays).filter_by(**relay.key._asdict(), poster=relay.poster)
    saved = held.values(**_progress(relay), busy_until=time.time() + seconds)
    return bool(connection.execute(saved).rowcount)


def bots(connection: Connection, listener: str) -> tuple[list[Relay], float | None]:
    """Those that `listener` holds, and the time at which the first lease of any bot ends."""
    rows = connection.execute(_BOTS).all()
    first_end = min((row.listening_until for row in rows), default=None)
    return [_relay(row) for row in rows if row.listener == listener], first_end


def hold_bots(connection: Connection, listener: str, seconds: float) -> None:
    """Take or renew the lease of every bot that no other process holds."""
    now = time.time()
    free = or_(relays.c.listener == listener, relays.c.listening_until <= now)
    held = update(relays).where(relays.c.kind == "bot", free)
    connection.execute(held.values(listener=listener, listening_until=now + seconds))


def note_post(connection: Connection, key: Key, entry: str, message: str) -> None:
    forget_post(connection, key, entry, message)  # Discord gives a retry the same message
    connection.execute(insert(posts).values(**key._asdict(), entry_id=entry, message=message))


def forget_post(connection: Connection, key: Key, entry: str, message: str) -> None:
    connection.execute(delete(posts).filter_by(**key._asdict(), entry_id=entry, message=message))


def posts_of(connection: Connection, key: Key, entries: Collection[str]) -> list[tuple[str, str]]:
    """Each entry's id, with that of a message."""
    return _posts(connection, key, posts.c.entry_id.in_(entries))


def calls_of(connection: Connection, key: Key) -> list[tuple[str, str]]:
    """As `posts_of`, for the messages that say who is awaited."""
    return _posts(connection, key, posts.c.entry_id.startswith(CALL))


def _posts(connection: Connection, key: Key, which: ColumnElement[bool]) -> list[tuple[str, str]]:
    found = select(posts.c.entry_id, posts.c.message).filter_by(**key._asdict())
    return [(entry, message) for entry, message in connection.execute(found.where(which))]


def set_discord_id(connection: Connection, seat: str, discord_id: str | None) -> None:
    connection.execute(delete(discord_ids).filter_by(seat_id=seat))
    if discord_id:
        connection.execute(insert(discord_ids).values(seat_id=seat, discord_id=discord_id))


def discord_ids_at(connection: Connection, table: str) -> dict[str, str]:
    """By seat: those that players typed, which serve only to mention them."""
    given = select(discord_ids.c.seat_id, discord_ids.c.discord_id).join(seats)
    return dict(connection.execute(given.where(seats.c.table_id == table)).all())


def _relay(row: Row[*tuple[Any, ...]]) -> Relay:
    cursor = Cursor(sequence=row.sequence, part=row.part, awaited=frozenset(row.awaited.split()))
    names = ("kind", "secret", "language", "channel", "card", "fault", "poster")
    return Relay(table=row.table_id, cursor=cursor, **{name: getattr(row, name) for name in names})


def _progress(relay: Relay) -> dict[str, object]:
    cursor = relay.cursor
    return {
        "sequence": cursor.sequence,
        "part": cursor.part,
        "awaited": " ".join(sorted(cursor.awaited)),
        "fault": relay.fault,
    }
