"""The database's tables, as the latest migration leaves them. Times are seconds since 1970."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    MetaData,
    Table,
    Text,
)

REVISION = "0001"
VERSION_TABLE = "paravent_version"

metadata = MetaData()


def _belongs_to(owner: str, *, primary_key: bool = False) -> Column[str]:
    return Column(
        f"{owner}_id",
        Text,
        ForeignKey("game_tables.id" if owner == "table" else "seats.id", ondelete="CASCADE"),
        primary_key=primary_key,
        nullable=False,
    )


game_tables = Table(
    "game_tables",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("system", Text, nullable=False),
    Column("invitation", Text, nullable=False, unique=True),
    Column("by_visitor", Boolean, nullable=False),
    Column("played_at", Double, nullable=False),
    # The latest entry, and a random mark of that state, which even a restored backup cannot reuse.
    Column("head", BigInteger, nullable=False),
    Column("stamp", Text, nullable=False),
    # Rises at any change that a seat could notice, in the journal or not.
    Column("revision", BigInteger, nullable=False),
)

entries = Table(
    "entries",
    metadata,
    _belongs_to("table", primary_key=True),
    Column("sequence", BigInteger, primary_key=True, autoincrement=False),
    Column("id", Text, nullable=False),
    # These three are derived from later entries, so that a page of the log is one short read.
    Column("audience", Text, nullable=False),
    Column("undone", Boolean, nullable=False),
    Column("note", Text, nullable=False),
    Column("body", Text, nullable=False),
    Index("entries_by_id", "table_id", "id", unique=True),
)

snapshots = Table(
    "snapshots",
    metadata,
    _belongs_to("table", primary_key=True),
    Column("sequence", BigInteger, nullable=False),
    Column("body", Text, nullable=False),
)

seats = Table(
    "seats",
    metadata,
    Column("id", Text, primary_key=True),
    _belongs_to("table"),
    Column("role", Text, nullable=False),
    Column("characters", Text, nullable=False),
    Column("language", Text),
    Column("seated_at", Double, nullable=False),
    Column("connected_until", Double),
    Index("seats_by_table", "table_id"),
)

tokens = Table(
    "tokens",
    metadata,
    Column("hash", Text, primary_key=True),
    _belongs_to("seat"),
    Index("tokens_by_seat", "seat_id"),
)

host_tokens = Table("host_tokens", metadata, Column("hash", Text, primary_key=True))

answers = Table(
    "answers",
    metadata,
    _belongs_to("seat", primary_key=True),
    Column("request_key", Text, primary_key=True),
    Column("body", Text, nullable=False),
)

attempts = Table(
    "attempts",
    metadata,
    Column("source", Text, nullable=False),
    Column("expires_at", Double, nullable=False),
    Index("attempts_by_source", "source"),
)
