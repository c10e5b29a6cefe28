"""Looking back from the game: the log page by page, the recap, and earlier versions of texts."""

from fastapi import APIRouter
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from paravent.core.i18n import speaking
from paravent.service.play import PAGE
from paravent.web.context import server_of
from paravent.web.routes.table_pages import asked_screen, table_page
from paravent.web.screens import documents
from paravent.web.screens.log import log_section
from paravent.web.screens.rendering import macros

router = APIRouter()


@router.get("/t/{table}/log")
def log_page(
    request: Request, table: str, before: str | None = None, after: str | None = None
) -> Response:
    screen = asked_screen(request, table, "log")
    play = server_of(request).service.play
    page = play.log(screen.seat, before=before, after=after)
    if after and len(page.entries) < PAGE:  # the newest page is a full one, like the others
        page, before, after = play.log(screen.seat), None, None
    newer = page.entries[-1].id if page.entries and (before or after) else None
    return table_page(request, screen, "log.html", shown=page, newer=newer, log_section=log_section)


@router.get("/t/{table}/recap")
def recap_page(request: Request, table: str) -> Response:
    screen = asked_screen(request, table, "recap")
    return HTMLResponse(documents.recap_page(server_of(request).service, screen))


@router.get("/t/{table}/versions/{text}")
def versions(request: Request, table: str, text: str, start: str | None = None) -> Response:
    """A piece of a page, for static/versions.js."""
    screen = asked_screen(request, table, "versions")
    found = server_of(request).service.play.versions(screen.seat, text, start)
    with speaking(screen.language):
        return HTMLResponse(macros("parts/versions.html").listed(found))
