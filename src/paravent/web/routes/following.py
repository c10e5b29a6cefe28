"""How a page follows its table: by a stream or, with `poll`, by one long request after another."""

from asyncio import to_thread

from fastapi import APIRouter
from starlette.requests import Request
from starlette.responses import Response

from paravent.web.context import server_of
from paravent.web.live.feeds import RegionFeed
from paravent.web.live.poll import Poll, PollFeed
from paravent.web.live.stream import PageStream
from paravent.web.routes.api.play_routes import host_check
from paravent.web.routes.table_pages import ScreenName, asked_screen
from paravent.web.screens.whole_pages import live_page

router = APIRouter()


@router.get("/t/{table}/live/{name}")
async def live(request: Request, table: str, name: ScreenName, poll: str | None = None) -> Response:
    """`poll` is the version of the screen that the page has. An empty one is answered at once."""
    server, screen = server_of(request), await to_thread(asked_screen, request, table, name)
    seat, page = screen.own_seat, live_page(server.service, screen)
    still_host = await to_thread(host_check, request, seat)
    if poll is None:
        return PageStream(server.hub, seat, RegionFeed(page), still_host)
    return Poll(server.hub, seat, PollFeed(page, poll), still_host)
