"""Playing at a table: its view, its log, its commands and its events."""

from asyncio import to_thread
from collections.abc import Callable
from functools import partial
from typing import Annotated

from fastapi import Depends, Query
from pydantic_core import to_json
from starlette.requests import Request
from starlette.responses import Response

from paravent.core.frozen import frozen
from paravent.core.i18n import current_language, speaking
from paravent.core.refusal import Refusal
from paravent.service.log_pages import LogPage
from paravent.service.play import PAGE
from paravent.service.screens import ScreenData
from paravent.systems import AnyMove, referee
from paravent.systems.referee import Answer, Command, View
from paravent.table.seat import Seat
from paravent.web.access import is_host, request_key, seat_of, seated
from paravent.web.bodies import JsonBody, json_response, read_body
from paravent.web.context import server_of
from paravent.web.live.feeds import StateFeed
from paravent.web.live.listener import Listener
from paravent.web.live.stream import Stream
from paravent.web.routes.api.entry_text import worded, worded_page
from paravent.web.routes.api.routing import KEYED, TABLE, api_router, change

router = api_router("Play")


@frozen
class Event:
    """The `data` of an event: the seat's whole view, and the latest entries of its log."""

    table: View
    log: LogPage


@frozen
class Moves:
    moves: list[AnyMove]


_EVENTS = {"text/event-stream": {"schema": {"$ref": "#/components/schemas/Event"}}}
_COMMAND: JsonBody[Command] = JsonBody(Command)


@router.get(TABLE, response_model=View)
def show_table(request: Request, table: str) -> Response:
    """The table as this seat may see it."""
    return json_response(server_of(request).service.play.view(seat_of(request, table)))


@router.get(f"{TABLE}/moves", response_model=Moves)
def list_moves(request: Request, table: str) -> Response:
    """What this seat can do now, those that the table waits for first."""
    view = server_of(request).service.play.view(seat_of(request, table))
    return json_response({"moves": referee.moves(view)})


@router.get(f"{TABLE}/log", response_model=LogPage)
def read_log(
    request: Request,
    seat: Annotated[Seat, Depends(seat_of)],  # a stranger gets 401, whatever the parameters
    before: Annotated[str | None, Query(description="The `older` of the page after.")] = None,
    after: Annotated[str | None, Query(description="The id of the last entry known.")] = None,
    limit: Annotated[int, Query(ge=1, le=500)] = PAGE,
    q: Annotated[str | None, Query(description="Only the entries that hold these words.")] = None,
) -> Response:
    """A page of the log as this seat may read it: the latest, or what comes `after` an entry."""
    service = server_of(request).service
    if q is None:
        page = service.play.log(seat, before=before, after=after, limit=limit)
    elif after is None:
        page = service.story.search(seat, q, before, limit)
    else:
        raise Refusal("bad_request", "A search goes backwards: use “before”, not “after”.")
    return json_response(worded_page(page))


@router.post(f"{TABLE}/commands", response_model=Answer, openapi_extra=_COMMAND.openapi | KEYED)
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
    found, language = await to_thread(seated, request, table), current_language()

    def event(data: ScreenData) -> bytes:
        with speaking(language):
            return to_json({"table": data.view, "log": worded_page(data.log)})

    still_host = await to_thread(host_check, request, found.seat)
    listener = Listener(found.seat, found.link, StateFeed(event), still_host)
    return Stream(server_of(request).hub, listener)


def host_check(request: Request, seat: Seat) -> Callable[[], bool] | None:
    """For a lasting request of the host's: a way to ask again whether its link holds."""
    return partial(is_host, request) if seat.is_gm and is_host(request) else None
