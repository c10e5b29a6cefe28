"""A table's live screens. Each is sent whole, then region by region as it changes."""

from asyncio import to_thread
from io import BytesIO
from typing import Literal, get_args

import segno
from fastapi import APIRouter
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from paravent.core.i18n import Language, speaking
from paravent.core.refusal import Refusal
from paravent.web import access, addresses
from paravent.web.bodies import read_body
from paravent.web.context import server_of
from paravent.web.screens import documents
from paravent.web.screens.rendering import (
    HIDING_COOKIE,
    TELEVISION_LANGUAGE_COOKIE,
    is_television,
    language_for,
)
from paravent.web.screens.screen_context import GM_SCREENS, Screen
from paravent.web.screens.whole_pages import page_html

router = APIRouter()

_LONGEST_LINK = 1000
ScreenName = Literal["play", "sheets", "clues", "seats", "settings", "tv"]


def asked_screen(request: Request, table: str, name: str) -> Screen:
    seated = access.seated(request, table)
    own = seated.seat
    television = is_television(request)
    gm = own.is_gm and not television
    hiding = request.state.hiding = gm and HIDING_COOKIE in request.cookies
    seat = own.as_spectator() if television or hiding else own
    if name in GM_SCREENS and not gm:
        seat.must_be_gm()
    return Screen(
        name=name,
        seat=seat,
        own_seat=own,
        link=seated.link,
        television=television,
        hiding=hiding,
        language=language_for(request, seated.language),
        character=request.query_params.get("character"),
        action=request.query_params.get("action"),
        page=request.query_params.get("page"),
        panel=request.query_params.get("panel"),
        origins=_origins(request) if gm else (),
        hosted=server_of(request).settings.public_url is not None,
        tunnel_lost=gm and server_of(request).public_address.is_lost,
        can_be_gm=not own.is_gm and access.seated_if_any(request, table, as_gm=True) is not None,
    )


def table_page(
    request: Request, screen: Screen, template: str | None = None, **more: object
) -> Response:
    """A whole page of a table. With `template`, one that does not follow the table live."""
    return HTMLResponse(page_html(server_of(request).service, screen, template, **more))


@router.get("/t/{table}")
def play(request: Request, table: str) -> Response:
    return table_page(request, asked_screen(request, table, "play"))


@router.api_route("/hidden-secrets", methods=["PUT", "DELETE"])
def hide_or_show_secrets(request: Request) -> Response:
    """For this browser, at all the tables of which it is the game master."""
    access.check_own_page(request)
    response = Response(status_code=204)
    if request.method == "PUT":
        access.set_cookie(request, response, HIDING_COOKIE, "yes")
    else:
        response.delete_cookie(HIDING_COOKIE)
    return response


@router.put("/television-language/{language}")
def choose_television_language(request: Request, language: Language) -> Response:
    """The television shares the game master's browser and seat, but not their language."""
    access.check_own_page(request)
    response = Response(status_code=204)
    access.set_cookie(request, response, TELEVISION_LANGUAGE_COOKIE, language)
    return response


@router.get("/t/{table}/invitation.svg")
def invitation_code(request: Request, table: str) -> Response:
    roster = server_of(request).service.seats.roster(access.seat_of(request, table))
    return _qr_code(f"{_origins(request)[0]}/j/{roster.invitation}".encode())


@router.post("/t/{table}/code.svg")
async def link_code(request: Request, table: str) -> Response:
    await to_thread(access.gm_of, request, table)
    return await to_thread(_qr_code, await read_body(request, _LONGEST_LINK))


@router.get("/t/{table}/entries/{entry}.md")
def entry_as_markdown(request: Request, table: str, entry: str) -> Response:
    screen = asked_screen(request, table, "entry")
    with speaking(screen.language):
        text = documents.copied_entry(server_of(request).service, screen, entry)
    return Response(text, media_type="text/markdown")


@router.get("/t/{table}/{name}")
def other_screen(request: Request, table: str, name: str) -> Response:
    if name not in get_args(ScreenName):
        raise Refusal("not_found", "There is nothing at this address.")
    return table_page(request, asked_screen(request, table, name))


def _origins(request: Request) -> tuple[str, ...]:
    """Where phones can reach us: a tunnel, then the GM's own address unless it is loopback."""
    settings, used = server_of(request).settings, str(request.base_url).rstrip("/")
    known = addresses.recent_network_origins(settings)
    if not (settings.public_url or addresses.is_loopback(request.url.hostname or "")):
        known.insert(0, used)
    if public := server_of(request).public_address.origin:
        known.insert(0, public)
    preferred = [each for each in known if each == request.query_params.get("at")]
    return tuple(dict.fromkeys(preferred + known)) or (used,)


def _qr_code(link: bytes) -> Response:
    code, image = segno.make_qr(link), BytesIO()
    code.save(
        image, kind="svg", xmldecl=False, omitsize=True, border=3, dark="#241a12", light="#fff"
    )
    return Response(image.getvalue(), media_type="image/svg+xml")
