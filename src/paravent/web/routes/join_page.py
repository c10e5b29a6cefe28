"""The join page: taking a character, asking for one that is taken, or making a new one."""

from asyncio import to_thread
from urllib.parse import quote

from fastapi import APIRouter
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from paravent.ardeur.themes import THEME_GROUPS
from paravent.core.frozen import frozen
from paravent.table.commands import AddCharacter, Strict
from paravent.table.seat import Seat
from paravent.web import access
from paravent.web.bodies import JsonBody, json_response, read_body
from paravent.web.context import server_of
from paravent.web.routes.api.routing import change
from paravent.web.screens.rendering import page

router = APIRouter()


@frozen
class Wish(Strict):
    """A `character` that is taken, or else a new `sheet`."""

    character: str = ""
    sheet: AddCharacter | None = None


@frozen
class Grant(Strict):
    name: str | None = None


_WISH = JsonBody(Wish)
_GRANT = JsonBody(Grant)


@router.get("/j")
def type_invitation(code: str = "") -> Response:
    letters = "".join(each for each in code.rpartition("/")[2] if each.isascii() and each.isalpha())
    return RedirectResponse(f"/j/{letters}" if letters else "/", 303)


@router.get("/j/{code}")
def invitation(request: Request, code: str) -> Response:
    """Only looks: a chat application that previews the link takes no seat."""
    return _invited_page(request, code, "join.html")


@router.get("/j/{code}/new")
def new_character(request: Request, code: str) -> Response:
    return _invited_page(request, code, "new_character.html")


@router.post("/j/{code}/requests")
async def ask_the_gm(request: Request, code: str) -> Response:
    access.check_own_page(request)
    wish = await to_thread(_WISH.parse, await read_body(request))
    return await seated_to_wait(request, code, wish.sheet or wish.character)


async def seated_to_wait(request: Request, code: str, wish: str | AddCharacter) -> Response:
    server, address = server_of(request), access.address_of(request)
    ask = server.service.seats.requests.ask
    link = await to_thread(ask, code, address, wish, access.guest_of(request))
    server.hub.changed(link.table)
    response = json_response({"path": f"/j/{quote(code, safe='')}"})
    access.set_cookie(request, response, access.guest_cookie(link.table), link.token)
    return response


@router.delete("/t/{table}/request", status_code=204)
async def withdraw_request(request: Request, table: str) -> None:
    await change(request, table, server_of(request).service.seats.requests.withdraw)


@router.post("/t/{table}/requests/{id}", status_code=204)
async def grant_request(request: Request, table: str, id: str) -> None:
    body, requests = await read_body(request), server_of(request).service.seats.requests
    key = access.request_key(request)
    await change(request, table, lambda gm: requests.grant(gm, id, _GRANT.parse(body).name, key))


@router.delete("/t/{table}/requests/{id}", status_code=204)
async def decline_request(request: Request, table: str, id: str) -> None:
    requests = server_of(request).service.seats.requests
    await change(request, table, lambda gm: requests.decline(gm, id))


def _invited_page(request: Request, code: str, template: str) -> Response:
    service = server_of(request).service
    invited = service.seats.invitation(code, access.address_of(request))
    held = access.seated_if_any(request, invited.table)
    if held and held.seat.characters & {character.id for character in invited.characters}:
        return RedirectResponse(f"/t/{invited.table}", 303)
    return page(
        request,
        template,
        invitation=invited,
        table=service.play.view(Seat(table=invited.table, id="", role="spectator")),
        code=code,
        held=held,
        asked=service.seats.requests.made_by(held.seat) if held else None,
        THEME_GROUPS=THEME_GROUPS,
    )
