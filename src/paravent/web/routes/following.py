"""How a page follows its table."""

from asyncio import to_thread
from collections.abc import Callable

from fastapi import APIRouter
from starlette.requests import Request
from starlette.responses import Response

from paravent.web.context import server_of
from paravent.web.live.feeds import RegionFeed
from paravent.web.live.poll import PageListener, Poll
from paravent.web.routes.api.play_routes import host_check
from paravent.web.routes.table_pages import ScreenName, asked_screen
from paravent.web.screens.screen_context import Screen
from paravent.web.screens.whole_pages import live_page

router = APIRouter()


@router.get("/t/{table}/live/{name}")
async def live(
    request: Request, table: str, name: ScreenName, poll: str = "", wait: bool = True
) -> Response:
    """`poll` is the version of the screen that the page has, if it has one."""

    def who_asks() -> tuple[Screen, Callable[[], bool] | None]:
        screen = asked_screen(request, table, name)
        return screen, host_check(request, screen.own_seat)

    server, (screen, still_host) = server_of(request), await to_thread(who_asks)
    feed = RegionFeed(live_page(server.service, screen), poll)
    page = PageListener(screen.own_seat, screen.link, feed, still_host)
    page.screen = screen
    return Poll(server.hub, page, wait=wait)
