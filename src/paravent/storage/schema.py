"""The database's tables, as the latest migration leaves them. Times are seconds since 1970.

A row belongs to a game table through its `table_id` or its `seat_id`. Copies, backups and restores
follow those columns, so they need no change for a new table here.
"""

from collections.abc import Collection

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Double,
    ForeignKey,
    Index,
    LargeBinary,
    MetaData,
    Table,
    Text,
    select,
    text,
)

REVISION = "0003"
VERSION_TABLE = "paravent_version"

metadata = MetaData()

# Marks the rows that say who gets in. A restore takes play back in time, but leaves these alone.
_ACCESS = {"access": True}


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
    # The size of the journal, and how far its rate limit is used up: see service/quotas.py.
    Column("weight", BigInteger, nullable=False, server_default=text("0")),
    Column("paced_until", Double, nullable=False, server_default=text("0")),
    # Being imported or deleted, which takes many transactions. Nobody sees it meanwhile.
    Column("partial", Boolean, nullable=False, server_default=text("false")),
    # A visitor's table that comes out of a backup gets its full time again before it expires.
    Column("restored_at", Double, nullable=False, server_default=text("0")),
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
    Column("scene", Text),  # the title of the scene that this entry opens
    Index("entries_by_id", "table_id", "id", unique=True),
    # The migration limits it to scenes. Declaring that here would import PostgreSQL's dialect.
    Index("entries_by_scene", "table_id", "sequence"),
)

snapshots = Table(
    "snapshots",
    metadata,
    _belongs_to("table", primary_key=True),
    Column("sequence", BigInteger, nullable=False),
    Column("body", Text, nullable=False),
)

images = Table(
    "images",
    metadata,
    _belongs_to("table", primary_key=True),
    Column("id", Text, primary_key=True),
    Column("content", LargeBinary, nullable=False),
)

# The next three are derived from the journal, when someone reads the story: see story_index.py.
indexed = Table(
    "indexed",
    metadata,
    _belongs_to("table", primary_key=True),
    Column("sequence", BigInteger, nullable=False),  # the last entry that was read
    Column("played_at", Double, nullable=False),  # the time of the last that was public play
    Column("ended_by", Text),  # the entry that has ended the session since, if one has
)

words = Table(
    "words",
    metadata,
    _belongs_to("table", primary_key=True),
    # In the order of its bytes, so that the words that start alike are together.
    Column("word", Text().with_variant(Text(collation="C"), "postgresql"), primary_key=True),
    Column("sequence", BigInteger, primary_key=True, autoincrement=False),
)

sessions = Table(
    "sessions",
    metadata,
    _belongs_to("table", primary_key=True),
    Column("sequence", BigInteger, primary_key=True, autoincrement=False),  # of its first entry
    Column("began_at", Double, nullable=False),
    Column("ended_by", Text),  # the entry that ended the one before, unless a break did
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
    Column("name", Text),
    Column("made_by", Text),  # for a game master's link, the seat that made it
    Column("part_of", Text),  # the seat of which this one plays a single character
    Column("discord_user", Text),  # whoever plays it through the table's bot
    Index("seats_by_table", "table_id"),
    info=_ACCESS,
)

tokens = Table(
    "tokens",
    metadata,
    Column("hash", Text, primary_key=True),
    _belongs_to("seat"),
    Column("character_id", Text),
    Column("made_by", Text),  # for a character's link, the game master's seat that made it
    Index("tokens_by_seat", "seat_id"),
    info=_ACCESS,
)

host_tokens = Table("host_tokens", metadata, Column("hash", Text, primary_key=True))

answers = Table(
    "answers",
    metadata,
    _belongs_to("seat", primary_key=True),
    Column("request_key", Text, primary_key=True),
    Column("body", Text, nullable=False),
    # A digest of the command, and the entry that it added. Rows from format 2 have neither.
    Column("request", Text),
    Column("entry_id", Text),
    Column("kept_at", Double, nullable=False, server_default=text("0")),
    Index("answers_by_age", "kept_at"),
    info=_ACCESS,
)

seat_requests = Table(
    "seat_requests",
    metadata,
    Column("id", Text, primary_key=True),
    _belongs_to("table"),
    _belongs_to("seat"),
    Column("character_id", Text),
    Column("sheet", Text),
    Column("declined", Boolean, nullable=False),
    Column("asked_at", Double, nullable=False),
    Index("seat_requests_by_table", "table_id"),
    Index("seat_requests_by_seat", "seat_id", unique=True),
    info=_ACCESS,
)

former_invitations = Table(
    "former_invitations",
    metadata,
    Column("code", Text, primary_key=True),
    Column("table_id", Text, ForeignKey("game_tables.id", ondelete="SET NULL")),
    Column("retired_at", Double, nullable=False),
    info=_ACCESS,
)

# Who could get in when a table was deleted, so that an older backup lets in nobody else.
deleted_tables = Table(
    "deleted_tables",
    metadata,
    Column("id", Text, primary_key=True),
    Column("invitation", Text, nullable=False),
    Column("rights", Text, nullable=False),  # digests, with spaces between them
)

retries = Table(
    "retries",
    metadata,
    Column("hash", Text, primary_key=True),
    _belongs_to("seat"),
    Column("expires_at", Double, nullable=False),
    info=_ACCESS,
)

relays = Table(
    "relays",
    metadata,
    _belongs_to("table", primary_key=True),
    Column("kind", Text, primary_key=True),  # "webhook" or "bot"
    Column("secret", Text, nullable=False),  # the webhook's address or the token: in no archive
    Column("language", Text, nullable=False),
    Column("sequence", BigInteger, nullable=False),  # the last entry posted whole
    Column("part", BigInteger, nullable=False),  # how many messages of the next entry are posted
    Column("awaited", Text, nullable=False),  # who was last said to be awaited
    Column("fault", Text),  # what to tell the game master
    Column("poster", Text),  # a lease: who posts, and nobody else before `busy_until`
    Column("busy_until", Double, nullable=False),
    Column("made_by", Text),  # the game master's seat that gave the secret
    # A bot's channel and its card there, and a lease on its connection to Discord.
    Column("channel", Text),
    Column("card", Text),
    Column("listener", Text),
    Column("listening_until", Double, nullable=False, server_default=text("0")),
    info=_ACCESS,
)

# The messages that tell of each entry, to delete them if it is taken back.
posts = Table(
    "posts",
    metadata,
    _belongs_to("table", primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("entry_id", Text, primary_key=True),
    Column("message", Text, primary_key=True),
    info=_ACCESS,
)

discord_ids = Table(
    "discord_ids",
    metadata,
    _belongs_to("seat", primary_key=True),
    Column("discord_id", Text, nullable=False),
    info=_ACCESS,
)

# One row, which the health check rewrites to learn whether the disk still takes writes.
probes = Table("probes", metadata, Column("padding", Text, nullable=False))

attempts = Table(
    "attempts",
    metadata,
    Column("source", Text, nullable=False),
    Column("expires_at", Double, nullable=False),
    Index("attempts_by_source", "source"),
)


def is_of_a_table(table: Table) -> bool:
    return table is game_tables or "table_id" in table.c or "seat_id" in table.c


def rows_of(table: Table, ids: Collection[str]) -> ColumnElement[bool]:
    """Which of its rows belong to these game tables."""
    if table is game_tables:
        return table.c.id.in_(ids)
    if "table_id" in table.c:
        return table.c.table_id.in_(ids)
    return table.c.seat_id.in_(select(seats.c.id).where(seats.c.table_id.in_(ids)))
