"""Tables, their journal and their seats."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _required(**columns: type[sa.types.TypeEngine[Any]]) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name, kind in columns.items()]


def _owned_by(column: str, owner: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint([column], [f"{owner}.id"], ondelete="CASCADE")


def upgrade() -> None:
    text, number, flag, time = sa.Text, sa.BigInteger, sa.Boolean, sa.Double
    op.create_table(
        "game_tables",
        *_required(id=text, name=text, system=text, invitation=text, by_visitor=flag),
        *_required(played_at=time, head=number, stamp=text, revision=number),
        sa.PrimaryKeyConstraint("id"),
        sa.UniqueConstraint("invitation"),
    )
    op.create_table(
        "entries",
        *_required(table_id=text, sequence=number, id=text),
        *_required(audience=text, undone=flag, note=text, body=text),
        sa.PrimaryKeyConstraint("table_id", "sequence"),
        _owned_by("table_id", "game_tables"),
    )
    op.create_index("entries_by_id", "entries", ["table_id", "id"], unique=True)
    op.create_table(
        "snapshots",
        *_required(table_id=text, sequence=number, body=text),
        sa.PrimaryKeyConstraint("table_id"),
        _owned_by("table_id", "game_tables"),
    )
    op.create_table(
        "seats",
        *_required(id=text, table_id=text, role=text, characters=text, seated_at=time),
        sa.Column("language", text),
        sa.Column("connected_until", time),
        sa.PrimaryKeyConstraint("id"),
        _owned_by("table_id", "game_tables"),
    )
    op.create_index("seats_by_table", "seats", ["table_id"])
    op.create_table(
        "tokens",
        *_required(hash=text, seat_id=text),
        sa.PrimaryKeyConstraint("hash"),
        _owned_by("seat_id", "seats"),
    )
    op.create_index("tokens_by_seat", "tokens", ["seat_id"])
    op.create_table("host_tokens", *_required(hash=text), sa.PrimaryKeyConstraint("hash"))
    op.create_table(
        "answers",
        *_required(seat_id=text, request_key=text, body=text),
        sa.PrimaryKeyConstraint("seat_id", "request_key"),
        _owned_by("seat_id", "seats"),
    )
    op.create_table("attempts", *_required(source=text, expires_at=time))
    op.create_index("attempts_by_source", "attempts", ["source"])
