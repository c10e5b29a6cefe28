"""Counting what is rate-limited, in the database so that every server process agrees."""

import math
import time

from sqlalchemy import Connection, delete, func, insert, select

from paravent.storage.schema import attempts


def wait(connection: Connection, source: str, limit: int) -> int:
    """The seconds until this source has fewer than `limit` attempts: 0 if it already has."""
    now = time.time()
    expiry = connection.scalar(
        select(attempts.c.expires_at)
        .where(attempts.c.source == source, attempts.c.expires_at > now)
        .order_by(attempts.c.expires_at.desc())
        .offset(limit - 1)
        .limit(1)
    )
    return math.ceil(expiry - now) if expiry else 0


def hold(connection: Connection, source: str) -> None:
    """Make attempts from one source take turns, so that a burst cannot outrun the count."""
    if connection.dialect.name == "postgresql":  # SQLite has a single writer anyway
        connection.execute(select(func.pg_advisory_xact_lock(func.hashtext(source))))


def record(connection: Connection, source: str, seconds: float) -> None:
    now = time.time()
    connection.execute(delete(attempts).where(attempts.c.expires_at <= now))
    connection.execute(insert(attempts).values(source=source, expires_at=now + seconds))
