"""Whether commands can be stored, which only a write can tell."""

import secrets
import time

from sqlalchemy import delete, insert, select

from paravent.storage.database import Database
from paravent.storage.schema import probes

_PADDING = 48_000  # bytes: more than a command writes, so that a nearly full disk fails here first
_TRUSTED_SECONDS = 1


class Health:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._proven_at = -float("inf")

    def check(self) -> None:
        """Raises the refusal that a command would get. It seldom writes, as anyone may ask."""
        asked_at = time.monotonic()
        with self._database.reading() as connection:
            connection.execute(select(1))
        if self._proven_at > max(asked_at - _TRUSTED_SECONDS, self._database.write_failed_at):
            return
        with self._database.writing() as connection:
            connection.execute(delete(probes))
            connection.execute(insert(probes), {"padding": secrets.token_urlsafe(_PADDING)})
        self._proven_at = time.monotonic()
