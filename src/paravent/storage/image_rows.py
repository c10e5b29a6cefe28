"""A table's images. They stay out of the journal, whose entries name them by id."""

from collections.abc import Iterator

from sqlalchemy import Connection, insert, select, update

from paravent.storage.database import Database
from paravent.storage.schema import game_tables, images


def add(connection: Connection, table: str, id: str, content: bytes) -> None:
    """An id is a digest of its image, so adding one again changes nothing."""
    if connection.scalar(select(images.c.id).filter_by(table_id=table, id=id)) is None:
        connection.execute(insert(images), {"table_id": table, "id": id, "content": content})
        heavier = update(game_tables).values(weight=game_tables.c.weight + len(content))
        connection.execute(heavier.filter_by(id=table))


def get(connection: Connection, table: str, id: str) -> bytes | None:
    content: bytes | None = connection.scalar(
        select(images.c.content).filter_by(table_id=table, id=id)
    )
    return content


def ids(database: Database, table: str) -> list[str]:
    with database.reading() as connection:
        return sorted(connection.scalars(select(images.c.id).filter_by(table_id=table)))


def each(database: Database, table: str, wanted: list[str]) -> Iterator[tuple[str, bytes]]:
    """One at a time, with no connection held in between."""
    for id in wanted:
        with database.reading() as connection:
            content = get(connection, table, id)
        yield id, content or b""
