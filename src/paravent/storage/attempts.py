"""Counting what is rate-limited, in the database so that every server process agrees."""

import time

from sqlalchemy import Connection, delete, func, insert, select

from paravent.storage.schema import attempts


def recent(connection: Connection, source: str) -> int:
    counted = select(func.count()).where(
        attempts.c.source == source, attempts.c.expires_at > time.time()
    )
    return connection.scalar(counted) or 0


def hold(connection: Connection, source: str) -> None:
    """Make attempts from one source take turns, so that a burst cannot outrun the count."""
    if connection.dialect.name == "postgresql":  # SQLite has a single writer anyway
        connection.execute(select(func.pg_advisory_xact_lock(func.hashtext(source))))


def record(connection: Connection, source: str, seconds: float) -> None:
    now = time.time()
    connection.execute(delete(attempts).where(attempts.c.expires_at <= now))
    connection.execute(insert(attempts).values(source=source, expires_at=now + seconds))
