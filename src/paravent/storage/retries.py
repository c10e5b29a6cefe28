"""The seats made by recent requests, for whoever lost the answer and sends the request again.

Whoever knows the request's key gets its seat, so only a long key counts, and not for long.
"""

import time

from sqlalchemy import Connection, delete, insert, select

from paravent.storage import seat_rows
from paravent.storage.schema import retries, seats
from paravent.table.seat import Seat

SHORTEST_KEY = 16
KEPT_SECONDS = 600


def seat_made(connection: Connection, request: str, key: str | None) -> Seat | None:
    """`request` says what was asked: a key that comes with another request opens nothing."""
    if not (hash := _hash(request, key)):
        return None
    made = connection.execute(
        select(seats.c.table_id, seats.c.id)
        .join(retries)
        .where(retries.c.hash == hash, retries.c.expires_at > time.time())
    ).first()
    if made is None:
        return None
    return next(
        s.seat for s in seat_rows.at_table(connection, made.table_id) if s.seat.id == made.id
    )


def keep(connection: Connection, request: str, key: str | None, seat: Seat) -> None:
    if hash := _hash(request, key):
        now = time.time()
        connection.execute(delete(retries).where(retries.c.expires_at <= now))
        connection.execute(
            insert(retries).values(hash=hash, seat_id=seat.id, expires_at=now + KEPT_SECONDS)
        )


def _hash(request: str, key: str | None) -> str | None:
    return seat_rows.digest(f"{request}\n{key}") if key and len(key) >= SHORTEST_KEY else None
