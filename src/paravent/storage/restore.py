"""Putting a table of a backup into a database that is in use."""

import time
from dataclasses import asdict, replace

from sqlalchemy import Connection, Table, delete, insert, select, update

from paravent.storage import deleted_rows, schema, table_rows
from paravent.storage.copying import copy_rows
from paravent.storage.schema import (
    answers,
    deleted_tables,
    entries,
    former_invitations,
    game_tables,
    relays,
    rows_of,
)
from paravent.storage.table_rows import StoredTable


def restore_table(backup: Connection, live: Connection, table: StoredTable) -> None:
    """`table` is the backup's row. Play goes back in time, but who gets in does not."""
    table = replace(table, restored_at=time.time())
    if present := table_rows.get(live, table.id, lock=True):
        _take_back(backup, live, table, present)
    else:
        _bring_back(backup, live, table)
    # Discord hears what happens from now on, and a post that is under way loses its turn.
    caught_up = update(relays).values(sequence=table.head, part=0, poster=None)
    live.execute(caught_up.filter_by(table_id=table.id))
    table_rows.touch(live, table.id)


def learn_deletions(backup: Connection, live: Connection) -> None:
    """So that revocations outlive their table on a new computer too."""
    known = {*live.scalars(select(game_tables.c.id)), *live.scalars(select(deleted_tables.c.id))}
    for row in backup.execute(select(deleted_tables)).mappings():
        if row["id"] not in known:
            live.execute(insert(deleted_tables), dict(row))


def entries_lost(backup: Connection, live: Connection, id: str) -> int:
    """How many entries of the table as it stands the backup does not have."""
    ids = select(entries.c.id).filter_by(table_id=id)
    return len(set(live.scalars(ids)).difference(backup.scalars(ids)))


def _take_back(
    backup: Connection, live: Connection, table: StoredTable, present: StoredTable
) -> None:
    of_play = [each for each in _parts() if not each.info.get("access")]
    for each in reversed(of_play):
        live.execute(delete(each).where(rows_of(each, [table.id])))
    for each in of_play:
        copy_rows(backup, live, each, rows_of(each, [table.id]))
    row = replace(table, invitation=present.invitation, revision=present.revision)
    live.execute(update(game_tables).filter_by(id=table.id).values(asdict(row)))
    # The key of a command that is no longer in the journal must not answer that it was done.
    gone = answers.c.entry_id.not_in(select(entries.c.id).filter_by(table_id=table.id))
    live.execute(delete(answers).where(rows_of(answers, [table.id]), gone))


def _bring_back(backup: Connection, live: Connection, table: StoredTable) -> None:
    live.execute(delete(game_tables).filter_by(id=table.id))  # it may still be being deleted
    # Former invitations outlive their table, so both sides may have the same.
    former = select(former_invitations.c.code).filter_by(table_id=table.id)
    codes = backup.scalars(former).all()
    live.execute(delete(former_invitations).where(former_invitations.c.code.in_(codes)))
    table_rows.add(live, table)
    for each in _parts():
        copy_rows(backup, live, each, rows_of(each, [table.id]))
    deleted_rows.revoke_again(live, table)
    in_use = select(game_tables.c.invitation).filter_by(id=table.id)
    live.execute(delete(former_invitations).where(former_invitations.c.code.in_(in_use)))


def _parts() -> list[Table]:
    """The database's tables that hold something of a game table, each after those it refers to."""
    owned = filter(schema.is_of_a_table, schema.metadata.sorted_tables)
    return [each for each in owned if each is not game_tables]
