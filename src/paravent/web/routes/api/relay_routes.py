"""The game master's say over the table's Discord channel."""

from asyncio import to_thread

from starlette.requests import Request

from paravent.core.frozen import frozen
from paravent.core.i18n import current_language
from paravent.discord import setup
from paravent.discord.webhook import webhook_in
from paravent.table.commands import Strict
from paravent.table.seat import Seat
from paravent.web.access import gm_of
from paravent.web.bodies import JsonBody, read_body
from paravent.web.context import server_of
from paravent.web.routes.api.routing import TABLE, api_router, change

router = api_router("Discord")


@frozen
class RelayAddress(Strict):
    """`url` is a Discord webhook's address, with `?thread_id=` to post in a thread."""

    url: str


@frozen
class BotSettings(Strict):
    """`channel` is the id of the one channel in which the bot posts and answers."""

    token: str
    channel: str


_ADDRESS, _BOT = JsonBody(RelayAddress), JsonBody(BotSettings)


@router.put(f"{TABLE}/relay", status_code=204, openapi_extra=_ADDRESS.openapi)
async def set_relay(request: Request, table: str) -> None:
    """Game master. From now on, the public story is posted to this Discord webhook."""
    body, relays = await read_body(request), server_of(request).service.relays

    def start(gm: Seat) -> None:
        gm.must_be_gm()
        relays.start(gm, webhook_in(_ADDRESS.parse(body).url), current_language())

    await change(request, table, start)


@router.delete(f"{TABLE}/relay", status_code=204)
async def remove_relay(request: Request, table: str) -> None:
    """Game master. Nothing more is posted, and the webhook's address is forgotten."""
    await change(request, table, server_of(request).service.relays.remove)


@router.put(f"{TABLE}/bot", status_code=204, openapi_extra=_BOT.openapi)
async def set_bot(request: Request, table: str) -> None:
    """Game master. The bot of this `token` posts its card, and players can play from there."""
    gm, server = await to_thread(gm_of, request, table), server_of(request)
    given = _BOT.parse(await read_body(request))
    await setup.install(server.service, server.discord, gm, given.token, given.channel)
    server.hub.changed(table)


@router.delete(f"{TABLE}/bot", status_code=204)
async def remove_bot(request: Request, table: str) -> None:
    """Game master. The bot stops, and its token is forgotten. Its players keep their seats."""
    await change(request, table, lambda gm: server_of(request).service.relays.remove(gm, "bot"))
