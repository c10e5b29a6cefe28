"""The ways in: private links and invitations."""

from asyncio import to_thread

from fastapi import APIRouter
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from paravent.core.frozen import frozen
from paravent.core.i18n import Language
from paravent.service.seats import no_such_seat
from paravent.table.commands import Strict
from paravent.web import access
from paravent.web.bodies import JsonBody, read_body
from paravent.web.context import server_of
from paravent.web.routes import join_page
from paravent.web.screens.rendering import LANGUAGE_COOKIE

router = APIRouter()
router.include_router(join_page.router)


@frozen
class LanguageChoice(Strict):
    language: Language
    table: str | None = None


_LANGUAGE = JsonBody(LanguageChoice)


@router.get("/host/{token}")
def enter_as_host(request: Request, token: str) -> Response:
    if not server_of(request).service.seats.is_host(token):
        raise no_such_seat()
    response = RedirectResponse("/", 303)
    access.set_cookie(request, response, access.HOST_COOKIE, token)
    return response


@router.get("/seat/{token}")
def take_seat(request: Request, token: str) -> Response:
    """The token moves into a cookie, and the redirection takes it out of the address bar."""
    seat, token = server_of(request).service.seats.enter(token)
    path = f"/t/{seat.table}" if seat.is_gm else access.guests_path(request, seat.table)
    response = RedirectResponse(path, 303)
    if seat.is_gm:
        if not access.is_host(request):  # or this cookie would outlive a revoked host link
            access.set_cookie(request, response, access.gm_cookie(seat.table), token)
    else:
        access.set_cookie(request, response, access.guest_cookie(seat.table), token)
    return response


@router.delete("/t/{table}/seat")
def leave_seat(request: Request, table: str) -> Response:
    """A guest frees the seat. A game master only steps out of it: it may be a player's too."""
    seat = access.seat_of(request, table)
    if access.seated_if_any(request, table, as_gm=True) is None:
        server_of(request).service.seats.leave(seat)
    response = Response(status_code=204)
    response.delete_cookie(access.guest_cookie(seat.table))
    return response


@router.post("/language")
async def choose_language(request: Request) -> Response:
    access.check_own_page(request)
    choice = _LANGUAGE.parse(await read_body(request))
    if choice.table is not None:
        seat = await to_thread(access.seat_of, request, choice.table)
        await to_thread(server_of(request).service.seats.set_language, seat, choice.language)
    response = Response(status_code=204)
    access.set_cookie(request, response, LANGUAGE_COOKIE, choice.language)
    return response
