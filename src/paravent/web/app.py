"""Putting the server together."""

import asyncio
import mimetypes
import signal
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from types import FrameType

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Match
from starlette.staticfiles import StaticFiles

from paravent.core.refusal import Refusal, excerpt
from paravent.discord.api import Api
from paravent.discord.bots import Bots
from paravent.discord.poster import Poster
from paravent.service import Service
from paravent.web.context import ServerContext
from paravent.web.errors import error_response, headers_of
from paravent.web.guest_tabs import GuestTabs
from paravent.web.housekeeping import quotas_of, sweeping
from paravent.web.live.hub import Hub
from paravent.web.live.poll import NextPolls
from paravent.web.middleware import HeadMiddleware, RequestMiddleware, answers_head
from paravent.web.remote.public_address import PublicAddress
from paravent.web.routes import (
    chances_page,
    downloads,
    entrance,
    following,
    from_afar,
    home,
    looking_back,
    scenario_pages,
    sheet_preview,
    table_pages,
    turn,
)
from paravent.web.routes.api import (
    play_routes,
    reference,
    relay_routes,
    scenario_routes,
    seat_routes,
    sheet_routes,
    table_routes,
)
from paravent.web.screens.rendering import refusal_page
from paravent.web.screens.screen_context import TELEVISION
from paravent.web.settings import Settings

STATIC = Path(__file__).parent / "static"

# Windows' registry often calls a script plain text, and browsers then refuse to run it.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")
mimetypes.add_type("image/svg+xml", ".svg")


def create_app(settings: Settings) -> FastAPI:
    service = Service(settings.database, quotas=quotas_of(settings))
    hub, public_address, discord = Hub(service), PublicAddress(settings), Api()
    poster, bots = (
        Poster(service, discord),
        Bots(service, discord, hub.changed, public_address.best),
    )

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        _end_streams_on_signal(hub)
        async with sweeping(service), hub.running(), poster.running(), bots.running():
            yield
            public_address.close()
        await discord.close()
        service.close()

    app = FastAPI(lifespan=lifespan, docs_url=None, redoc_url=None, redirect_slashes=False)
    app.state.server = ServerContext(settings, service, hub, public_address, discord)
    app.mount("/static", StaticFiles(directory=STATIC))
    for api in (
        play_routes,
        sheet_routes,
        scenario_routes,
        seat_routes,
        table_routes,
        relay_routes,
    ):
        app.router.routes += api.router.routes  # `include_router` would build each schema again
    # table_pages has a catch-all, so it follows the other pages of a table.
    for pages in (
        following,
        downloads,
        chances_page,
        sheet_preview,
        scenario_pages,
        from_afar,
        turn,
        looking_back,
        table_pages,
        home,
        entrance,
        reference,
    ):
        app.include_router(pages.router, include_in_schema=False)
    for pages in (downloads, following, looking_back, table_pages):
        app.include_router(pages.router, prefix=TELEVISION, include_in_schema=False)
    reference.describe(app)
    for fault in (Refusal, HTTPException, RequestValidationError):
        app.add_exception_handler(fault, _refuse)
    app.add_middleware(GZipMiddleware, minimum_size=500, compresslevel=5)
    app.add_middleware(HeadMiddleware)
    app.add_middleware(NextPolls, hub)
    app.add_middleware(RequestMiddleware, settings.language, public_address)
    app.add_middleware(GuestTabs)
    return app


async def _refuse(request: Request, fault: Exception) -> Response:
    status, headers = None, {}
    match fault:
        case Refusal():
            refusal = fault
        case RequestValidationError():
            name = excerpt(str(fault.errors()[0]["loc"][-1]))
            refusal = Refusal(
                "bad_request",
                "The parameter “{name}” is wrong: see /docs for what it takes.",
                name=name,
            )
        case HTTPException(status_code=405):
            refusal = Refusal("bad_request", "This address does not take that method.")
            status, headers = 405, {"Allow": _allowed_methods(request)}
        case _:
            refusal = Refusal("not_found", "There is nothing at this address.")
    wants_page = "text/html" in request.headers.get("accept", "")
    if wants_page and not request.url.path.startswith("/api/"):
        response: Response = refusal_page(request, refusal)
    else:
        response = error_response(refusal)
    response.status_code = status or response.status_code
    response.headers.update(headers_of(refusal) | headers)
    return response


def _allowed_methods(request: Request) -> str:
    """Starlette would name only those of the first route at this address."""

    path = request.scope["path"]

    def takes(method: str) -> bool:
        method = "GET" if method == "HEAD" and answers_head(path) else method
        scope = {"type": "http", "path": path, "method": method, "headers": []}
        return any(route.matches(scope)[0] is Match.FULL for route in request.app.routes)

    return ", ".join(filter(takes, ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE")))


def _end_streams_on_signal(hub: Hub) -> None:
    """uvicorn waits for open responses before it stops, and a stream would never end by itself."""
    if threading.current_thread() is not threading.main_thread():
        return
    loop = asyncio.get_running_loop()
    uvicorns = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

    def stop(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(hub.close)
        if callable(handler := uvicorns[signal.Signals(number)]):
            handler(number, frame)

    for number in uvicorns:
        signal.signal(number, stop)
