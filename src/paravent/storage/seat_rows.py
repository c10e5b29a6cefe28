"""Seats, and the tokens that open them."""

import hashlib
import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, bindparam, delete, func, insert, select, update

from paravent.core.i18n import Language
from paravent.storage.schema import host_tokens, seats, tokens
from paravent.storage.statement import Statement
from paravent.table.seat import Seat


@dataclass(frozen=True, slots=True)
class StoredSeat:
    """`made_by` and `part_of` are the ids of other seats: see the schema.

    If it was found by a token, `link` is the digest of that token.
    """

    seat: Seat
    language: Language | None
    connected: bool
    name: str | None
    seated_at: float
    made_by: str | None
    part_of: str | None
    discord_user: str | None
    link: str | None = None


@dataclass(frozen=True, slots=True)
class Grant:
    """Which character a token was made for, and by which of the game master's seats."""

    character: str | None = None
    made_by: str | None = None


_COLUMNS = seats.c.keys()
_OF_TABLE = seats.c.table_id == bindparam("table")
_AT_TABLE = Statement(
    select(seats).where(_OF_TABLE).order_by(seats.c.role != "gm", seats.c.seated_at)
)
_LINKS = Statement(select(tokens.c.hash, seats.c.id).join(seats).where(_OF_TABLE))
_BY_ID = Statement(select(seats).where(seats.c.id == bindparam("id")))
_BY_TOKEN = Statement(select(seats).join(tokens).where(tokens.c.hash == bindparam("hash")))


def digest(secret: str) -> str:
    """Tokens are long and random, so a fast hash is enough."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def add(
    connection: Connection,
    seat: Seat,
    language: Language | None = None,
    name: str | None = None,
    *,
    made_by: str | None = None,
    part_of: str | None = None,
) -> None:
    connection.execute(
        insert(seats).values(
            id=seat.id,
            table_id=seat.table,
            role=seat.role,
            characters=" ".join(sorted(seat.characters)),
            language=language,
            name=name,
            seated_at=time.time(),
            made_by=made_by,
            part_of=part_of,
        )
    )


def change(connection: Connection, seat: Seat) -> None:
    """A part of the seat goes if its character does."""
    held = " ".join(sorted(seat.characters))
    connection.execute(update(seats).filter_by(id=seat.id).values(role=seat.role, characters=held))
    parts = delete(seats).filter_by(table_id=seat.table, part_of=seat.id)
    connection.execute(parts.where(seats.c.characters.not_in(seat.characters)))


def set_language(connection: Connection, seat: Seat, language: Language) -> None:
    """The game master's seats share theirs."""
    whose = {"table_id": seat.table, "role": "gm"} if seat.is_gm else {"id": seat.id}
    connection.execute(update(seats).filter_by(**whose).values(language=language))


def set_discord_user(connection: Connection, seat: Seat, user: str | None) -> None:
    connection.execute(update(seats).filter_by(id=seat.id).values(discord_user=user))


def remove(connection: Connection, seat: Seat) -> None:
    with_its_parts = (seats.c.id == seat.id) | (seats.c.part_of == seat.id)
    connection.execute(delete(seats).where(seats.c.table_id == seat.table, with_its_parts))


def get(connection: Connection, id: str) -> StoredSeat | None:
    return next(map(_seated, _BY_ID.run(connection, id=id)), None)


def at_table(connection: Connection, table: str) -> list[StoredSeat]:
    """The game master's first, then the others, in the order in which they came."""
    return list(map(_seated, _AT_TABLE.run(connection, table=table)))


def add_token(connection: Connection, seat: Seat, token: str, grant: Grant) -> None:
    connection.execute(
        insert(tokens).values(
            hash=digest(token), seat_id=seat.id, character_id=grant.character, made_by=grant.made_by
        )
    )


def grant_of(connection: Connection, token: str) -> Grant:
    found = select(*tokens.c["character_id", "made_by"]).filter_by(hash=digest(token))
    return Grant(*connection.execute(found).first() or ())


def grants_at(connection: Connection, seat: Seat) -> list[Grant]:
    """One for each token that opens this seat."""
    found = select(*tokens.c["character_id", "made_by"]).filter_by(seat_id=seat.id)
    return [Grant(*row) for row in connection.execute(found)]


def move_links(connection: Connection, seat: Seat, character: str, *, to: Seat) -> None:
    links = update(tokens).filter_by(seat_id=seat.id, character_id=character)
    connection.execute(links.values(seat_id=to.id))


def end_links_for(connection: Connection, characters: Collection[str], *, besides: Seat) -> None:
    elsewhere = func.coalesce(seats.c.part_of, seats.c.id) != besides.id
    _end_links(connection, besides.table, tokens.c.character_id.in_(characters) & elsewhere)


def end_links_made_by(connection: Connection, gm: Seat) -> None:
    _end_links(connection, gm.table, tokens.c.made_by == gm.id)


def _end_links(connection: Connection, table: str, which: ColumnElement[bool]) -> None:
    """A seat that nothing opens any more goes too, which frees its characters."""
    at_the_table = select(tokens.c.hash, *seats.c["id", "part_of"]).join(seats)
    at_the_table = at_the_table.where(seats.c.table_id == table)
    if ended := connection.execute(at_the_table.where(which)).all():
        connection.execute(delete(tokens).where(tokens.c.hash.in_([row.hash for row in ended])))
        still_open = {id for _hash, *ids in connection.execute(at_the_table) for id in ids}
        on_discord = select(*seats.c["id", "part_of"]).filter_by(table_id=table)
        on_discord = on_discord.where(seats.c.discord_user.is_not(None))
        still_open |= {id for ids in connection.execute(on_discord) for id in ids}
        shut = {id for _hash, *ids in ended for id in ids if id} - still_open
        connection.execute(delete(seats).where(seats.c.id.in_(shut)))


def opened_by(connection: Connection, token: str) -> StoredSeat | None:
    link = digest(token)
    return next((_seated(row, link) for row in _BY_TOKEN.run(connection, hash=link)), None)


def links_at(connection: Connection, table: str) -> dict[str, str]:
    """By the digest of each token, the id of the seat that it opens."""
    return dict(_LINKS.run(connection, table=table))


def add_host_token(connection: Connection, token: str) -> None:
    connection.execute(insert(host_tokens).values(hash=digest(token)))


def remove_host_tokens(connection: Connection) -> None:
    connection.execute(delete(host_tokens))


def is_host_token(connection: Connection, token: str) -> bool:
    return connection.scalar(select(host_tokens).filter_by(hash=digest(token))) is not None


def mark_connected(connection: Connection, ids: Collection[str], until: float | None) -> None:
    # A seat that someone else is changing is left for the next time, rather than waited for.
    free = select(seats.c.id).where(seats.c.id.in_(ids)).with_for_update(skip_locked=True)
    connection.execute(update(seats).where(seats.c.id.in_(free)).values(connected_until=until))


def overdue(connection: Connection) -> list[Seat]:
    """Seats still marked as connected by a server that has not said so for too long."""
    rows = connection.execute(select(seats).where(seats.c.connected_until < time.time()))
    return [_seated(row).seat for row in rows]


def _seated(values: Sequence[Any], link: str | None = None) -> StoredSeat:
    row = dict(zip(_COLUMNS, values, strict=True))
    played = frozenset(row["characters"].split())
    return StoredSeat(
        seat=Seat(table=row["table_id"], id=row["id"], role=row["role"], characters=played),
        language=row["language"],
        connected=row["connected_until"] is not None,
        name=row["name"],
        seated_at=row["seated_at"],
        made_by=row["made_by"],
        part_of=row["part_of"],
        discord_user=row["discord_user"],
        link=link,
    )
