"""Seats, the tokens that open them, and the answers that they were given."""

import hashlib
import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from paravent.core.i18n import Language
from paravent.storage.schema import answers, host_tokens, seats, tokens
from paravent.storage.statement import Statement
from paravent.table.seat import Seat


@dataclass(frozen=True, slots=True)
class StoredSeat:
    seat: Seat
    language: Language | None
    connected: bool
    name: str | None
    seated_at: float


_AT_TABLE = Statement(
    select(seats)
    .where(seats.c.table_id == bindparam("table"))
    .order_by(seats.c.role != "gm", seats.c.seated_at)
)
_BY_ID = Statement(select(seats).where(seats.c.id == bindparam("id")))
_BY_TOKEN = Statement(select(seats).join(tokens).where(tokens.c.hash == bindparam("hash")))
_ANSWER = Statement(
    select(answers.c.body).where(
        answers.c.seat_id == bindparam("seat"), answers.c.request_key == bindparam("key")
    )
)
_KEEP_ANSWER = insert(answers)


def digest(secret: str) -> str:
    """Tokens are long and random, so a fast hash is enough."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def add(
    connection: Connection, seat: Seat, language: Language | None = None, name: str | None = None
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
        )
    )


def change(connection: Connection, seat: Seat) -> None:
    held = " ".join(sorted(seat.characters))
    connection.execute(update(seats).filter_by(id=seat.id).values(role=seat.role, characters=held))


def set_language(connection: Connection, seat: Seat, language: Language) -> None:
    """The game master's seats share theirs."""
    whose = {"table_id": seat.table, "role": "gm"} if seat.is_gm else {"id": seat.id}
    connection.execute(update(seats).filter_by(**whose).values(language=language))


def remove(connection: Connection, seat: Seat) -> None:
    connection.execute(delete(seats).filter_by(id=seat.id))


def get(connection: Connection, id: str) -> StoredSeat | None:
    return next(map(_seated, _BY_ID.run(connection, id=id)), None)


def at_table(connection: Connection, table: str) -> list[StoredSeat]:
    """The game master's first, then the others, in the order in which they came."""
    return list(map(_seated, _AT_TABLE.run(connection, table=table)))


def add_token(connection: Connection, seat: Seat, token: str, character: str | None) -> None:
    connection.execute(
        insert(tokens).values(hash=digest(token), seat_id=seat.id, character_id=character)
    )


def made_for(connection: Connection, token: str) -> str | None:
    """The id of the character that this token was made for, if any."""
    id: str | None = connection.scalar(select(tokens.c.character_id).filter_by(hash=digest(token)))
    return id


def end_links(connection: Connection, characters: Collection[str], *, besides: Seat) -> None:
    """Remove the tokens made for these characters, and any seat that nothing opens any more."""
    # An imported table has the same ids of characters as its original.
    others = select(seats.c.id).where(seats.c.table_id == besides.table, seats.c.id != besides.id)
    stale = tokens.c.character_id.in_(characters) & tokens.c.seat_id.in_(others)
    if ids := set(connection.scalars(select(tokens.c.seat_id).where(stale))):
        connection.execute(delete(tokens).where(stale))
        still_open = select(tokens.c.seat_id).where(tokens.c.seat_id.in_(ids))
        connection.execute(delete(seats).where(seats.c.id.in_(ids), seats.c.id.not_in(still_open)))


def opened_by(connection: Connection, token: str) -> StoredSeat | None:
    return next(map(_seated, _BY_TOKEN.run(connection, hash=digest(token))), None)


def add_host_token(connection: Connection, token: str) -> None:
    connection.execute(insert(host_tokens).values(hash=digest(token)))


def remove_host_tokens(connection: Connection) -> None:
    connection.execute(delete(host_tokens))


def is_host_token(connection: Connection, token: str) -> bool:
    return connection.scalar(select(host_tokens).filter_by(hash=digest(token))) is not None


def first_answer(connection: Connection, seat: Seat, key: str) -> str | None:
    return next((body for (body,) in _ANSWER.run(connection, seat=seat.id, key=digest(key))), None)


def keep_answer(connection: Connection, seat: Seat, key: str, body: str) -> None:
    connection.execute(_KEEP_ANSWER, {"seat_id": seat.id, "request_key": digest(key), "body": body})


def mark_connected(connection: Connection, ids: Collection[str], until: float | None) -> None:
    # A seat that someone else is changing is left for the next time, rather than waited for.
    free = select(seats.c.id).where(seats.c.id.in_(ids)).with_for_update(skip_locked=True)
    connection.execute(update(seats).where(seats.c.id.in_(free)).values(connected_until=until))


def overdue(connection: Connection) -> list[Seat]:
    """Seats still marked as connected by a server that has not said so for too long."""
    rows = connection.execute(select(seats).where(seats.c.connected_until < time.time()))
    return [_seated(row).seat for row in rows]


def _seated(row: Sequence[Any]) -> StoredSeat:
    id, table, role, characters, language, seated_at, connected_until, name, *_ = row
    seat = Seat(table=table, id=id, role=role, characters=frozenset(characters.split()))
    return StoredSeat(seat, language, connected_until is not None, name, seated_at)
