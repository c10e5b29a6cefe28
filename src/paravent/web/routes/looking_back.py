"""Looking back from the game: the story, and earlier versions of texts."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from paravent.core.i18n import speaking
from paravent.web.context import server_of
from paravent.web.routes.downloads import heavy_document
from paravent.web.routes.table_pages import asked_screen
from paravent.web.screens import story_pages
from paravent.web.screens.rendering import macros

router = APIRouter()


class Asked(BaseModel):
    """`at` is an entry, in whose session the page opens. `log` asks for the bookkeeping too."""

    q: str | None = None
    session: int | None = None
    at: str | None = None
    log: bool = False
    before: str | None = None
    before_session: int | None = None
    secrets: bool = False


@router.get("/t/{table}/story")
def story_page(request: Request, table: str, asked: Annotated[Asked, Query()]) -> Response:
    service, screen = server_of(request).service, asked_screen(request, table, "story")
    with speaking(screen.language):
        if asked.q:
            html = story_pages.found(service, screen, asked.q, asked.before)
        elif asked.session or asked.at:
            html = story_pages.session(
                service, screen, asked.secrets, asked.session, asked.at, asked.log
            )
        else:
            html = story_pages.opening(service, screen, asked.secrets, asked.before_session)
    return HTMLResponse(html)


@router.get("/t/{table}/story/cast")
async def cast(request: Request, table: str, secrets: bool = False) -> Response:
    return await heavy_document(request, table, "cast", story_pages.cast, secrets)


@router.get("/t/{table}/story/dice")
async def dice(request: Request, table: str, secrets: bool = False) -> Response:
    return await heavy_document(request, table, "dice", story_pages.dice, secrets)


@router.get("/t/{table}/versions/{text}")
def versions(request: Request, table: str, text: str, start: str | None = None) -> Response:
    """A piece of a page, for static/versions.js."""
    screen = asked_screen(request, table, "versions")
    found = server_of(request).service.play.versions(screen.seat, text, start)
    with speaking(screen.language):
        return HTMLResponse(macros("parts/versions.html").listed(found))
