"""Getting a seat, and the game master's say over them."""

from asyncio import to_thread

from starlette.requests import Request
from starlette.responses import Response

from paravent.core.frozen import frozen
from paravent.service.seats import Invitation, Link, Roster
from paravent.table.commands import Names, Strict
from paravent.table.seat import Seat
from paravent.web.access import address_of, guest_of, request_key, seat_of
from paravent.web.bodies import JsonBody, json_response, read_body
from paravent.web.context import server_of
from paravent.web.routes.api.routing import TABLE, api_router, change

router = api_router("Seats")

_NO_TOKEN: dict[str, object] = {"security": []}


@frozen
class SeatChoice(Strict):
    """`name` stands in the list of seats while a new seat plays no character."""

    character: str | None = None
    name: str | None = None


@frozen
class SeatCharacters(Strict):
    characters: Names


_CHOICE = JsonBody(SeatChoice)
_CHARACTERS = JsonBody(SeatCharacters)


@router.get("/api/v1/invitations/{code}", response_model=Invitation, openapi_extra=_NO_TOKEN)
def read_invitation(request: Request, code: str) -> Response:
    """The table that an invitation is to, and which characters are free. It takes no seat."""
    return json_response(server_of(request).service.seats.invitation(code, address_of(request)))


@router.post(
    "/api/v1/invitations/{code}", response_model=Link, openapi_extra=_CHOICE.openapi | _NO_TOKEN
)
async def join_table(request: Request, code: str) -> Response:
    """Takes a free `character` or, without one, a spectator's seat.

    For 10 minutes, the same `Idempotency-Key` (16 characters or more, random, and kept secret)
    gets the same seat with a new token.
    """
    choice, server = await to_thread(_CHOICE.parse, await read_body(request)), server_of(request)
    address, guest = address_of(request), guest_of(request, choice.name)
    link = await to_thread(server.service.seats.join, code, address, choice.character, guest)
    server.hub.changed(link.table)
    return json_response(link)


@router.get(f"{TABLE}/seats", response_model=Roster)
def list_seats(request: Request, table: str) -> Response:
    """Game master. The invitation, who is seated or asks to be, and the GM's own links."""
    roster = server_of(request).service.seats.roster(seat_of(request, table))
    return json_response(roster)


@router.put(f"{TABLE}/seats/{{seat}}", status_code=204, openapi_extra=_CHARACTERS.openapi)
async def assign_seat(request: Request, table: str, seat: str) -> None:
    """Game master. The seat plays exactly these characters; with none, it only watches."""
    body, seats = await read_body(request), server_of(request).service.seats
    await change(
        request, table, lambda gm: seats.assign(gm, seat, _CHARACTERS.parse(body).characters)
    )


@router.delete(f"{TABLE}/seats/{{seat}}", status_code=204)
async def revoke_seat(request: Request, table: str, seat: str) -> None:
    """Game master. Revokes a seat or one of `gm_links`: its tokens and its streams end.

    So do all the links and the webhook that were made with it.
    """
    await change(request, table, lambda gm: server_of(request).service.seats.revoke(gm, seat))


@router.post(f"{TABLE}/invitation", response_model=Roster)
async def renew_invitation(request: Request, table: str) -> Response:
    """Game master. The old invitation stops working; those who are seated stay."""
    seats = server_of(request).service.seats
    await change(request, table, lambda gm: seats.renew_invitation(gm, request_key(request)))
    return await to_thread(list_seats, request, table)


@router.post(f"{TABLE}/links", response_model=Link, openapi_extra=_CHOICE.openapi)
async def make_link(request: Request, table: str) -> Response:
    """Game master. A new token for that `character`'s player or, without one, for the GM.

    A character's token gives no other character of that seat, and ends when its own leaves it.
    """
    body, seats = await read_body(request), server_of(request).service.seats

    def make(gm: Seat) -> Link:
        choice = _CHOICE.parse(body)
        return seats.link(gm, choice.character, choice.name, request_key(request))

    return json_response(await change(request, table, make))
