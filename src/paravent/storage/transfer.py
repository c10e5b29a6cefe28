"""Copying a whole database, seats included: a backup, or the move from one kind to the other."""

from sqlalchemy import func, insert, select

from paravent.core.refusal import Refusal
from paravent.storage import schema
from paravent.storage.database import Database


def copy_database(source: Database, target: Database) -> int:
    """Copy `source` as it stands at one instant, even during play. Gives the number of tables."""
    count_tables = select(func.count()).select_from(schema.game_tables)
    # Each side explains its own faults, so that the message names the right database.
    with source.reading() as reader, target.writing() as writer:
        if writer.scalar(count_tables):
            raise Refusal(
                "not_allowed",
                "The database {place} already holds tables: copy into an empty one.",
                place=target.place,
            )
        for table in schema.metadata.sorted_tables:
            writer.execute(table.delete())
            with source.explaining():
                for batch in reader.execute(select(table)).yield_per(500).mappings().partitions():
                    with target.explaining():
                        writer.execute(insert(table), [dict(row) for row in batch])
        return writer.scalar(count_tables) or 0
