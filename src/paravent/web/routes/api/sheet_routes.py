"""Loading a file of sheets."""

from asyncio import to_thread
from typing import Annotated

from fastapi import Query
from pydantic_core import to_json
from starlette.requests import Request
from starlette.responses import Response

from paravent.core import limits
from paravent.core.frozen import frozen
from paravent.documents import read_sheets
from paravent.documents.formats import is_light
from paravent.service import Service
from paravent.systems.referee import Answer
from paravent.table.commands import LoadSheets
from paravent.table.seat import Seat
from paravent.table.sheet_loading import known_scores, newly_visible
from paravent.web.access import gm_of, request_key
from paravent.web.bodies import FILE_BODY, read_body
from paravent.web.context import server_of
from paravent.web.routes.api.entry_text import worded
from paravent.web.routes.api.routing import KEYED, TABLE, api_router

router = api_router("Play")


@frozen
class Upload:
    """`warnings` tell, in the caller's language, what was set aside or guessed in the file.

    `visible` names the characters that the players can now see, and could not before.
    """

    entry: Answer
    warnings: tuple[str, ...]
    visible: tuple[str, ...]


@router.post(f"{TABLE}/sheets", response_model=Upload, openapi_extra=FILE_BODY | KEYED)
async def upload_sheets(
    request: Request,
    table: str,
    name: Annotated[str, Query(description="The file's name, as a hint to its form.")] = "",
) -> Response:
    """Game master. Reads a sheet file in any form, and loads it as `load_sheets` does."""
    gm, content = await sheet_file(request, table)
    server, key = server_of(request), request_key(request)
    small = is_light(content)
    upload = await server.service.heavy.run(table, _load, gm, content, name, key, small=small)
    server.hub.changed(table)
    return Response(upload, media_type="application/json")


def _load(service: Service, gm: Seat, content: bytes, name: str, key: str | None) -> bytes:
    table = service.play.view(gm)
    known = known_scores(table.characters)
    reading = read_sheets(content, name=name, system=table.system, known=known)
    entry = service.play.do(gm, LoadSheets(sheets=reading.sheets), key)
    visible = newly_visible(entry, reading.sheets)
    warnings = list(map(str, reading.warnings))
    return to_json({"entry": worded(entry), "warnings": warnings, "visible": visible})


async def sheet_file(request: Request, table: str) -> tuple[Seat, bytes]:
    """Who is asking is checked before megabytes are read."""
    gm = await to_thread(gm_of, request, table)
    return gm, await read_body(request, limits.SHEET_BYTES)
