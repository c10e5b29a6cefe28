"""Playing from afar: the public address, the Discord channel, and being told of one's turn."""

from asyncio import to_thread

from fastapi import APIRouter
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from paravent.core.frozen import frozen
from paravent.core.i18n import speaking
from paravent.discord import setup
from paravent.table.commands import Strict
from paravent.web import access
from paravent.web.bodies import JsonBody, read_body
from paravent.web.context import server_of
from paravent.web.remote.cloudflared import download_name, find_cloudflared, program_folder
from paravent.web.routes.table_pages import asked_screen, table_page
from paravent.web.screens.rendering import macros

router = APIRouter()


@frozen
class DiscordId(Strict):
    discord_id: str


@frozen
class TypedAddress(Strict):
    url: str


@frozen
class BotToken(Strict):
    token: str


_TOKEN = JsonBody(BotToken)
_DISCORD_ID, _ADDRESS = JsonBody(DiscordId), JsonBody(TypedAddress)


@router.get("/t/{table}/remote")
def remote_page(request: Request, table: str) -> Response:
    server, screen = server_of(request), asked_screen(request, table, "remote")
    host = screen.own_seat.is_gm and access.is_host(request)
    return table_page(
        request,
        screen,
        "remote.html",
        address=server.public_address,
        public=server.settings.public_url or server.public_address.origin,
        host=host,
        cloudflared=host and find_cloudflared(),
        download=download_name(),
        folder=host and program_folder(),
        relay=server.service.relays.status(screen.own_seat),
    )


@router.post("/t/{table}/bot-channels")
async def bot_channels(request: Request, table: str) -> Response:
    """The next steps of the set-up, for static/bot.js. The token is not kept."""
    screen, server = await to_thread(asked_screen, request, table, "remote"), server_of(request)
    await to_thread(server.service.relays.bot_of, screen.own_seat)
    found = await setup.application(server.discord, _TOKEN.parse(await read_body(request)).token)
    with speaking(screen.language):
        return HTMLResponse(macros("remote/bot.html").channels(found))


@router.put("/t/{table}/discord-id", status_code=204)
async def give_discord_id(request: Request, table: str) -> None:
    seat = await to_thread(access.seat_of, request, table)
    given = _DISCORD_ID.parse(await read_body(request))
    await to_thread(server_of(request).service.relays.set_discord_id, seat, given.discord_id)


@router.post("/server/tunnel", status_code=204)
def open_tunnel(request: Request) -> None:
    access.must_be_host(request)
    server_of(request).public_address.open_tunnel()


@router.put("/server/address", status_code=204)
async def give_address(request: Request) -> None:
    await to_thread(access.must_be_host, request)
    given = _ADDRESS.parse(await read_body(request))
    await to_thread(server_of(request).public_address.use, given.url)


@router.delete("/server/address", status_code=204)
def close_address(request: Request) -> None:
    access.must_be_host(request)
    server_of(request).public_address.close()
