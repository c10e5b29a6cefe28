"""Deleting many rows in short transactions: a single long one would stop every table."""

import time
from collections.abc import Callable
from functools import partial

from sqlalchemy import Connection, Delete, delete, select, tuple_, update

from paravent.storage import answer_rows, table_rows
from paravent.storage.database import Database
from paravent.storage.schema import answers, entries, game_tables, seats, words

_BATCH = 200


def remove_partial_table(database: Database, id: str) -> None:
    """Only if it is marked partial. Its stamp changes first, to stop an import still running."""
    claim = update(game_tables).filter_by(id=id, partial=True).values(stamp="removed")
    with database.writing() as connection:
        if not connection.execute(claim).rowcount:
            return
    some_entries = select(entries.c.sequence).filter_by(table_id=id).limit(_BATCH)
    some_answers = (
        select(*answers.primary_key).join(seats).where(seats.c.table_id == id).limit(_BATCH)
    )
    some_words = select(*words.primary_key).filter_by(table_id=id).limit(10 * _BATCH)
    batches: list[Delete] = [
        delete(words).where(tuple_(*words.primary_key).in_(some_words)),
        delete(entries).filter_by(table_id=id).where(entries.c.sequence.in_(some_entries)),
        delete(answers).where(tuple_(*answers.primary_key).in_(some_answers)),
        delete(game_tables).filter_by(id=id, partial=True),
    ]
    for batch in batches:
        _until_done(database, partial(_delete_while_partial, id, batch))


def forget_old_answers(database: Database) -> None:
    _until_done(database, lambda connection: answer_rows.forget_old(connection, _BATCH))


def _delete_while_partial(id: str, batch: Delete, connection: Connection) -> int:
    """A backup may have brought the table back since the last batch."""
    still_partial = table_rows.get(connection, id, lock=True, partial=True)
    return connection.execute(batch).rowcount if still_partial else 0


def _until_done(database: Database, delete_some: Callable[[Connection], int]) -> None:
    while True:
        with database.writing() as connection:
            start = time.monotonic()
            if delete_some(connection) < _BATCH:
                return
        time.sleep(time.monotonic() - start)  # whoever waits for the lock gets it
