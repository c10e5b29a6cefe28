"""Where each word was said and each session began, so that no reader goes through the journal.

It is brought up to date when it is read, and so costs a command nothing. It holds secrets too:
it only says where to look, and what is found is then read as the seat may read it.
"""

from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import islice
from typing import Any, NamedTuple

from sqlalchemy import Connection, delete, insert, intersect, or_, select

from paravent.storage import table_rows
from paravent.storage.database import Database
from paravent.storage.journal_rows import Journal
from paravent.storage.schema import entries, indexed, sessions, words
from paravent.table.journal import Entry
from paravent.table.story.search import words_in, words_of
from paravent.table.story.sessions import Sitting

_BATCH = 200


class SessionRow(NamedTuple):
    sequence: int
    began_at: datetime


def catch_up(database: Database, journal: Journal) -> None:
    id = journal.stored.id
    while True:
        with database.reading() as connection:
            done, sitting = _progress(connection, id)
        batch = [each.entry for each in islice(journal.following(done), _BATCH)]
        if not batch:
            return
        said, begun = set[tuple[str, int]](), []
        for sequence, entry in enumerate(batch, done + 1):
            said |= _words(journal, entry, sequence)
            began, sitting = sitting.after(entry)
            if began:
                begun.append({"table_id": id, "sequence": sequence, **began._asdict()})
        with database.writing() as connection:
            stored = table_rows.get(connection, id, lock=True)
            if stored is None or not _has(connection, id, batch[-1].id):
                return  # the table was deleted or restored meanwhile
            if _progress(connection, id)[0] == done:
                _write(connection, id, said, begun)
                connection.execute(delete(indexed).filter_by(table_id=id))
                row = {"table_id": id, "sequence": done + len(batch), **sitting._asdict()}
                connection.execute(insert(indexed), row)


def sessions_of(connection: Connection, table: str) -> list[SessionRow]:
    """Oldest first. One that began only because the last was ended goes if that is undone."""
    ending = (entries.c.table_id == sessions.c.table_id) & (entries.c.id == sessions.c.ended_by)
    undone = select(entries.c.undone).where(ending).scalar_subquery()  # a join may read them all
    found = (
        select(sessions.c.sequence, sessions.c.began_at)
        .where(sessions.c.table_id == table, undone.is_not(True))
        .order_by(sessions.c.sequence)
    )
    return [SessionRow(n, datetime.fromtimestamp(at, UTC)) for n, at in connection.execute(found)]


def holding(
    connection: Connection, table: str, starts: Sequence[Sequence[str]], before: int, count: int
) -> list[int]:
    """The latest entries that may have a word for one of each of `starts`, by sequence."""
    each = [
        select(words.c.sequence).where(
            words.c.table_id == table,
            or_(*((words.c.word >= each) & (words.c.word <= f"{each}\uffff") for each in any_of)),
            words.c.sequence < before,
        )
        for any_of in starts
    ]
    found = (intersect(*each) if each[1:] else each[0].distinct()).subquery()
    return list(connection.scalars(select(found).order_by(found.c.sequence.desc()).limit(count)))


def _has(connection: Connection, table: str, entry: str) -> bool:
    return bool(connection.scalar(select(entries.c.id).filter_by(table_id=table, id=entry)))


def _progress(connection: Connection, table: str) -> tuple[int, Sitting]:
    row = connection.execute(select(indexed).filter_by(table_id=table)).first()
    return (row.sequence, Sitting(row.played_at, row.ended_by)) if row else (0, Sitting())


def _words(journal: Journal, entry: Entry, sequence: int) -> set[tuple[str, int]]:
    """A note is read on its result, and so is found there."""
    said = {(word, sequence) for told in (entry.told, entry.public) for word in words_of(told)}
    for amendment in entry.amendments:
        if amendment.after.note and (noted := journal.sequence_of(amendment.entry)):
            said |= {(word, noted) for word in words_in(amendment.after.note)}
    return said


def _write(
    connection: Connection, table: str, said: set[tuple[str, int]], begun: list[dict[str, Any]]
) -> None:
    done = _progress(connection, table)[0]
    for word, sequence in (each for each in said if each[1] <= done):
        connection.execute(delete(words).filter_by(table_id=table, word=word, sequence=sequence))
    if said:
        rows = [{"table_id": table, "word": word, "sequence": n} for word, n in sorted(said)]
        connection.execute(insert(words), rows)
    if begun:
        connection.execute(insert(sessions), begun)
