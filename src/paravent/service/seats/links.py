"""Private links: the tokens that open a seat."""

import re
import secrets

from sqlalchemy import Connection

from paravent.core.frozen import frozen
from paravent.core.refusal import Code, Refusal
from paravent.storage import seat_rows, table_rows
from paravent.storage.seat_rows import Grant, StoredSeat
from paravent.table.seat import Seat


@frozen
class Link:
    """Opening `path` on the server seats that browser; a program sends `token` itself."""

    table: str
    token: str
    path: str


def new_link(connection: Connection, seat: Seat, grant: Grant | None = None) -> Link:
    """A link ends when its character goes to another seat, or when its maker is revoked."""
    # It names its table, so that once both are gone we can still say what happened.
    token = f"{seat.table}--{secrets.token_urlsafe(24)}"
    seat_rows.add_token(connection, seat, token, grant or Grant())
    return Link(table=seat.table, token=token, path=f"/seat/{token}")


def opened_by(connection: Connection, token: str, if_gone: Code = "unauthorized") -> StoredSeat:
    if seated := seat_rows.opened_by(connection, token):
        return seated
    named = re.match("([0-9a-f]{12})--", token)
    raise why_no_seat(connection, named[1], if_gone) if named else no_such_seat()


def no_such_seat() -> Refusal:
    return Refusal(
        "unauthorized",
        "This link or token opens no seat. It may have been revoked, or its table deleted: "
        "ask for a new one.",
    )


def why_no_seat(connection: Connection, table: str, if_gone: Code) -> Refusal:
    if table.isalnum() and table_rows.get(connection, table):
        return Refusal(
            "unauthorized",
            "The seat was revoked or went to another device, or you never had one here: "
            "ask the GM for the invitation.",
        )
    return Refusal(if_gone, "This table has been deleted, or was never on this server.")
