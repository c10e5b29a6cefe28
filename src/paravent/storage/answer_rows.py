"""The request keys that each seat has used, so that a command sent twice acts once."""

import json
import time
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select, tuple_

from paravent.storage.schema import answers
from paravent.storage.seat_rows import digest
from paravent.storage.statement import Statement
from paravent.table.seat import Seat

KEPT_SECONDS = 30 * 24 * 3600

_BY_KEY = Statement(
    select(*answers.c["request", "body"]).where(
        answers.c.seat_id == bindparam("seat"), answers.c.request_key == bindparam("key")
    )
)
_KEEP = Statement(insert(answers))


class KeptAnswer(NamedTuple):
    """`kind` and `id` are the answer's. Its words are not kept: the journal has them."""

    request: str | None
    kind: str
    id: str | None


def get(connection: Connection, seat: Seat, key: str) -> KeptAnswer | None:
    for request, body in _BY_KEY.run(connection, seat=seat.id, key=digest(key)):
        answer = json.loads(body)
        return KeptAnswer(request, answer["kind"], answer["id"])
    return None


def keep(connection: Connection, seat: Seat, key: str, answer: KeptAnswer, entry: str) -> None:
    _KEEP.run(
        connection,
        seat_id=seat.id,
        request_key=digest(key),
        request=answer.request,
        body=json.dumps({"kind": answer.kind, "id": answer.id}),
        entry_id=entry,
        kept_at=time.time(),
    )


def forget_old(connection: Connection, at_most: int) -> int:
    """Gives how many were forgotten."""
    old = select(*answers.primary_key).where(answers.c.kept_at < time.time() - KEPT_SECONDS)
    some = delete(answers).where(tuple_(*answers.primary_key).in_(old.limit(at_most)))
    return connection.execute(some).rowcount
