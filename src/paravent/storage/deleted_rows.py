"""What outlives a deleted table: its last invitation, and a digest of each right to get in.

When the table comes back from a backup, a right that is not among these had been revoked.
"""

from dataclasses import replace

from sqlalchemy import Connection, delete, insert, select, update

from paravent.storage import relay_rows, seat_rows
from paravent.storage.schema import (
    deleted_tables,
    former_invitations,
    game_tables,
    rows_of,
    tokens,
)
from paravent.storage.table_rows import StoredTable


def record(connection: Connection, table: StoredTable) -> None:
    seated = seat_rows.at_table(connection, table.id)
    seats = [each.seat for each in seated]
    rights = [
        *(_right(seat.id) for seat in seats),
        *(_right(seat.id, character) for seat in seats for character in seat.characters),
        *(_right(*token) for token in _tokens(connection, table.id)),
    ]
    rights += (_right(relay.secret) for relay in relay_rows.at_table(connection, table.id))
    rights += (_right(each.seat.id, each.discord_user) for each in seated if each.discord_user)
    row = {"id": table.id, "invitation": table.invitation, "rights": " ".join(rights)}
    connection.execute(delete(deleted_tables).filter_by(id=table.id))
    connection.execute(insert(deleted_tables), row)


def revoke_again(connection: Connection, table: StoredTable) -> None:
    """For a table that has just come back, with the seats and the invitation of its backup."""
    deleted = connection.execute(select(deleted_tables).filter_by(id=table.id)).first()
    if deleted is None:
        return
    rights = set(deleted.rights.split())
    for seated in seat_rows.at_table(connection, table.id):
        seat = seated.seat
        kept = frozenset(each for each in seat.characters if _right(seat.id, each) in rights)
        if seated.discord_user and _right(seat.id, seated.discord_user) not in rights:
            seat_rows.set_discord_user(connection, seat, None)
        if _right(seat.id) not in rights:
            seat_rows.remove(connection, seat)
        elif kept != seat.characters:
            role = seat.role if kept else "spectator"
            seat_rows.change(connection, replace(seat, role=role, characters=kept))
    ended = [hash for id, hash in _tokens(connection, table.id) if _right(id, hash) not in rights]
    connection.execute(delete(tokens).where(tokens.c.hash.in_(ended)))
    for relay in relay_rows.at_table(connection, table.id):
        if _right(relay.secret) not in rights:
            relay_rows.remove(connection, relay.key)
    renewed = update(former_invitations).filter_by(code=table.invitation)
    connection.execute(renewed.values(table_id=table.id))
    connection.execute(
        update(game_tables).filter_by(id=table.id).values(invitation=deleted.invitation)
    )
    connection.execute(delete(deleted_tables).filter_by(id=table.id))


def _tokens(connection: Connection, table: str) -> list[tuple[str, str]]:
    found = select(tokens.c.seat_id, tokens.c.hash).where(rows_of(tokens, [table]))
    return [(seat, hash) for seat, hash in connection.execute(found)]


def _right(*words: str) -> str:
    return seat_rows.digest(" ".join(words))[:24]
