"""Format 3: who made each link, what outlives a table, images, the story's index, and bots."""

import secrets
import time
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.execute("DELETE FROM snapshots")  # records have new fields: replay builds them again
    for table in ("seats", "tokens"):
        op.add_column(table, sa.Column("made_by", sa.Text))
    _narrow_private_links()
    _renew_short_invitations()
    _date_answers()
    _prepare_restoring()
    _add_images_and_story()
    _allow_bots()


def _execute(statement: str, **values: object) -> None:
    op.get_bind().execute(sa.text(statement), values)


def _narrow_private_links() -> None:
    """A link for one character of a seat that has several moves to a seat with only that one."""
    op.add_column("seats", sa.Column("part_of", sa.Text))
    links = sa.text(
        "SELECT DISTINCT seat_id, character_id, characters FROM tokens JOIN seats ON seat_id = id "
        "WHERE character_id IS NOT NULL AND characters LIKE '% %' "
        "AND (SELECT count(*) FROM tokens WHERE seat_id = seats.id) > 1"
    )
    for whole, character, held in op.get_bind().execute(links).all():
        if character not in held.split():
            continue
        names = {"whole": whole, "character": character, "part": secrets.token_hex(6)}
        _execute(
            "INSERT INTO seats (id, table_id, role, characters, language, seated_at, part_of) "
            "SELECT :part, table_id, role, :character, language, seated_at, id FROM seats "
            "WHERE id = :whole",
            **names,
        )
        _execute(
            "UPDATE tokens SET seat_id = :part "
            "WHERE seat_id = :whole AND character_id = :character",
            **names,
        )


def _renew_short_invitations() -> None:
    """Those of format 1 have two words, which is few enough to guess."""
    short = sa.text("SELECT id, invitation FROM game_tables WHERE invitation NOT LIKE '%-%-%'")
    for id, code in op.get_bind().execute(short).all():
        _execute("DELETE FROM former_invitations WHERE code = :code", code=code)
        _execute(
            "INSERT INTO former_invitations (code, table_id, retired_at) VALUES (:code, :id, :now)",
            code=code,
            id=id,
            now=time.time(),
        )
        renewed = "-".join(_word() for _ in range(3))
        _execute("UPDATE game_tables SET invitation = :code WHERE id = :id", code=renewed, id=id)


def _word() -> str:
    return "".join(secrets.choice("bdfgjklmnprstvz") + secrets.choice("aeiou") for _ in range(3))


def _date_answers() -> None:
    op.add_column("answers", sa.Column("request", sa.Text))
    op.add_column("answers", sa.Column("entry_id", sa.Text))
    op.add_column("answers", _time("kept_at"))
    _execute("UPDATE answers SET kept_at = :now", now=time.time())
    op.create_index("answers_by_age", "answers", ["kept_at"])


def _prepare_restoring() -> None:
    op.add_column("game_tables", _time("restored_at"))
    op.create_table(
        "deleted_tables",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("invitation", sa.Text, nullable=False),
        sa.Column("rights", sa.Text, nullable=False),
    )


def _time(name: str) -> sa.Column[float]:
    return sa.Column(name, sa.Double, nullable=False, server_default=sa.text("0"))


def _add_images_and_story() -> None:
    def sequence() -> sa.Column[int]:
        return sa.Column("sequence", sa.BigInteger, primary_key=True, autoincrement=False)

    word = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
    _of_a_table(
        "images",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("content", sa.LargeBinary, nullable=False),
    )
    _of_a_table(
        "indexed",
        sa.Column("sequence", sa.BigInteger, nullable=False),
        sa.Column("played_at", sa.Double, nullable=False),
        sa.Column("ended_by", sa.Text),
    )
    _of_a_table("words", sa.Column("word", word, primary_key=True), sequence())
    _of_a_table(
        "sessions",
        sequence(),
        sa.Column("began_at", sa.Double, nullable=False),
        sa.Column("ended_by", sa.Text),
    )


def _allow_bots() -> None:
    """A table may now have two relays. SQLite cannot change a key, so their table is made anew."""
    kept = "table_id, language, sequence, part, awaited, fault, busy_until"
    webhooks = op.get_bind().execute(sa.text(f"SELECT {kept}, webhook FROM relays")).all()
    op.drop_table("relays")
    _of_a_table(
        "relays",
        sa.Column("kind", sa.Text, primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("secret", "language", "awaited")),
        *(sa.Column(name, sa.BigInteger, nullable=False) for name in ("sequence", "part")),
        sa.Column("busy_until", sa.Double, nullable=False),
        *(sa.Column(name, sa.Text) for name in ("fault", "poster", "made_by")),
        *(sa.Column(name, sa.Text) for name in ("channel", "card", "listener")),
        _time("listening_until"),
    )
    values = ", ".join(f":{name}" for name in kept.split(", "))
    for row in webhooks:
        statement = f"INSERT INTO relays ({kept}, secret, kind) VALUES ({values}, :webhook, :kind)"
        _execute(statement, **row._mapping, kind="webhook")
    names = ("kind", "entry_id", "message")
    _of_a_table("posts", *(sa.Column(name, sa.Text, primary_key=True) for name in names))
    op.add_column("seats", sa.Column("discord_user", sa.Text))


def _of_a_table(name: str, *columns: sa.Column[Any]) -> None:
    owner = sa.ForeignKey("game_tables.id", ondelete="CASCADE")
    op.create_table(name, sa.Column("table_id", sa.Text, owner, primary_key=True), *columns)
