"""A file that is previewed and corrected before it is imported.

Nothing is kept between requests. Each one brings the corrections so far, as JSON, then the file.
"""

from collections.abc import Callable
from typing import Annotated, NamedTuple, TypeVar

from fastapi import Query, Request

from paravent.core import limits
from paravent.documents.drafts import Corrections
from paravent.documents.formats import is_light
from paravent.service import Service
from paravent.table.seat import Seat
from paravent.web.bodies import JsonBody, read_body
from paravent.web.context import server_of

T = TypeVar("T")
FileStart = Annotated[int, Query(ge=0, le=limits.REQUEST_BYTES)]

_CORRECTIONS: JsonBody[Corrections] = JsonBody(Corrections)


class CorrectedFile(NamedTuple):
    content: bytes
    name: str
    corrections: Corrections


async def with_file(
    request: Request,
    seat: Seat,
    name: str,
    start: int,
    limit: int,
    work: Callable[[Service, Seat, CorrectedFile], T],
) -> T:
    """Does `work` with the request's file, as heavy work."""
    body = await read_body(request, start + limit)
    file = CorrectedFile(body[start:], name, _CORRECTIONS.parse(body[:start] or b"{}"))
    heavy = server_of(request).service.heavy
    return await heavy.run(seat.table, work, seat, file, small=is_light(file.content))
