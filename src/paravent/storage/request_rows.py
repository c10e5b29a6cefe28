"""What guests have asked of the game master: one request a seat, at most."""

import time
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from paravent.storage.schema import seat_requests
from paravent.storage.statement import Statement
from paravent.table.seat import Seat


class RequestRow(NamedTuple):
    id: str
    seat_id: str
    character_id: str | None
    sheet: str | None
    declined: bool


_AT_TABLE = Statement(
    select(*(seat_requests.c[name] for name in RequestRow._fields))
    .where(seat_requests.c.table_id == bindparam("table"))
    .order_by(seat_requests.c.asked_at)
)


def at_table(connection: Connection, table: str) -> list[RequestRow]:
    rows = map(RequestRow._make, _AT_TABLE.run(connection, table=table))
    return [row._replace(declined=bool(row.declined)) for row in rows]


def add(
    connection: Connection,
    id: str,
    seat: Seat,
    *,
    character: str | None = None,
    sheet: str | None = None,
) -> None:
    connection.execute(
        insert(seat_requests).values(
            id=id,
            table_id=seat.table,
            seat_id=seat.id,
            character_id=character,
            sheet=sheet,
            declined=False,
            asked_at=time.time(),
        )
    )


def decline(connection: Connection, id: str) -> None:
    connection.execute(update(seat_requests).filter_by(id=id).values(declined=True))


def remove(connection: Connection, seat: Seat) -> None:
    connection.execute(delete(seat_requests).filter_by(seat_id=seat.id))
