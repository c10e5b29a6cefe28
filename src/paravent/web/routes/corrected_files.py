"""A file that is previewed and corrected before it is imported.

Nothing is kept between requests. Each one brings the corrections so far, as JSON, then the file.
"""

from typing import Annotated, NamedTuple

from fastapi import Query, Request
from pydantic import TypeAdapter

from paravent.core import limits
from paravent.documents.review import Corrections
from paravent.web.bodies import JsonBody, read_body

FileStart = Annotated[int, Query(ge=0, le=limits.REQUEST_BYTES)]

_CORRECTIONS: JsonBody[Corrections] = JsonBody(TypeAdapter(Corrections))


class CorrectedFile(NamedTuple):
    content: bytes
    name: str
    corrections: Corrections


async def corrected_file(request: Request, name: str, start: int, limit: int) -> CorrectedFile:
    body = await read_body(request, start + limit)
    return CorrectedFile(body[start:], name, _CORRECTIONS.parse(body[:start] or b"{}"))
