"""Playing at a table: its view, its log, its commands and its events."""

from asyncio import to_thread
from collections.abc import Callable
from functools import partial
from typing import Annotated

from fastapi import Depends, Query
from pydantic import TypeAdapter
from pydantic_core import to_json
from starlette.requests import Request
from starlette.responses import Response

from paravent.core import limits
from paravent.core.i18n import current_language, speaking
from paravent.play.commands import LoadSheets
from paravent.play.referee import Answer, Command, View
from paravent.play.seat import Seat
from paravent.play.table import frozen
from paravent.server.access import is_host, request_key, seat_of
from paravent.server.api.entry_text import worded, worded_page
from paravent.server.api.routing import TABLE, api_router, change
from paravent.server.bodies import FILE_BODY, JsonBody, json_response, read_body
from paravent.server.context import server_of
from paravent.server.live.feeds import StateFeed
from paravent.server.live.stream import Stream
from paravent.service import Service
from paravent.service.heavy_work import SMALL_FILE
from paravent.service.log_pages import LogPage
from paravent.service.play import PAGE
from paravent.service.screens import ScreenData
from paravent.sheet_files import read_sheets

router = api_router("Play")


@frozen
class Event:
    """The `data` of an event: the seat's whole view, and the latest entries of its log."""

    table: View
    log: LogPage


@frozen
class Upload:
    """`warnings` tell, in the caller's language, what was set aside or guessed in the file."""

    entry: Answer
    warnings: tuple[str, ...]


_EVENTS = {"text/event-stream": {"schema": {"$ref": "#/components/schemas/Event"}}}
_COMMAND: JsonBody[Command] = JsonBody(TypeAdapter(Command))
# Described by hand: FastAPI would inspect a `Header` parameter's type again at each request.
_KEY_HEADER = {
    "name": "idempotency-key",
    "in": "header",
    "required": False,
    "description": "The same key again acts only once.",
    "schema": {"anyOf": [{"type": "string"}, {"type": "null"}]},
}
_KEYED = {"parameters": [_KEY_HEADER]}


@router.get(TABLE, response_model=View)
def show_table(request: Request, table: str) -> Response:
    """The table as this seat may see it."""
    return json_response(server_of(request).service.play.view(seat_of(request, table)))


@router.get(f"{TABLE}/log", response_model=LogPage)
def read_log(
    request: Request,
    seat: Annotated[Seat, Depends(seat_of)],  # a stranger gets 401, whatever the parameters
    before: Annotated[str | None, Query(description="The `older` of the page after.")] = None,
    after: Annotated[str | None, Query(description="The id of the last entry known.")] = None,
    limit: Annotated[int, Query(ge=1, le=500)] = PAGE,
) -> Response:
    """A page of the log as this seat may read it: the latest, or what comes `after` an entry."""
    page = server_of(request).service.play.log(seat, before=before, after=after, limit=limit)
    return json_response(worded_page(page))


@router.post(f"{TABLE}/commands", response_model=Answer, openapi_extra=_COMMAND.openapi | _KEYED)
async def send_command(request: Request, table: str) -> Response:
    """Any act of play. The answer is the log's new entry, or the step that is now pending."""
    body, play = await read_body(request), server_of(request).service.play

    def act(seat: Seat) -> Answer:
        return play.do(seat, _COMMAND.parse(body), request_key(request))

    return json_response(worded(await change(request, table, act)))


@router.get(
    f"{TABLE}/events",
    response_class=Response,
    response_model=Event,
    responses={200: {"content": _EVENTS}},
)
async def follow_table(request: Request, table: str) -> Response:
    """Server-Sent Events: one on connecting, then one whenever this seat's view changes.

    An event named `end` says not to reconnect: its `reason` is `revoked` or `replaced`.
    """
    seat, language = await to_thread(seat_of, request, table), current_language()

    def event(data: ScreenData) -> bytes:
        with speaking(language):
            return to_json({"table": data.view, "log": worded_page(data.log)})

    still_host = await to_thread(host_check, request, seat)
    return Stream(server_of(request).hub, seat, StateFeed(event), still_host)


def host_check(request: Request, seat: Seat) -> Callable[[], bool] | None:
    """For a lasting request of the host's: a way to ask again whether its link holds."""
    return partial(is_host, request) if seat.is_gm and is_host(request) else None


@router.post(f"{TABLE}/sheets", response_model=Upload, openapi_extra=FILE_BODY | _KEYED)
async def upload_sheets(
    request: Request,
    table: str,
    name: Annotated[str, Query(description="The file's name, as a hint to its form.")] = "",
) -> Response:
    """Game master. Reads a sheet file in any form, and loads it as `load_sheets` does."""
    gm, content = await sheet_file(request, table)
    server, key = server_of(request), request_key(request)
    small = len(content) <= SMALL_FILE
    upload = await server.service.heavy.run(table, _load, gm, content, name, key, small=small)
    server.hub.changed(table)
    return Response(upload, media_type="application/json")


def _load(service: Service, gm: Seat, content: bytes, name: str, key: str | None) -> bytes:
    reading = read_sheets(content, name=name, system=service.tables.summary(gm).system)
    entry = service.play.do(gm, LoadSheets(sheets=reading.sheets), key)
    return to_json({"entry": worded(entry), "warnings": list(map(str, reading.warnings))})


async def sheet_file(request: Request, table: str) -> tuple[Seat, bytes]:
    """Who is asking is checked before megabytes are read."""
    gm = await to_thread(seat_of, request, table)
    gm.must_be_gm()
    return gm, await read_body(request, limits.SHEET_BYTES)
