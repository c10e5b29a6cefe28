"""Setting up a bot from its token alone, and saying exactly what Discord objects to."""

import re
from asyncio import to_thread
from dataclasses import dataclass
from typing import Any

from paravent.core.i18n import current_language
from paravent.core.refusal import Refusal
from paravent.discord import api, channel
from paravent.discord.api import Api, Reply
from paravent.service import Service
from paravent.table.seat import Seat

_VIEW, _SEND, _ATTACH = 1 << 10, 1 << 11, 1 << 15
_TEXT_CHANNELS = (0, 2)  # a voice channel has its own chat
_MOST_SERVERS = 10


@dataclass(frozen=True)
class Application:
    """`servers` are those that have the bot: each one's name, and its channels' names by id."""

    name: str
    install_link: str
    servers: list[tuple[str, dict[str, str]]]


async def application(rest: Api, typed: str) -> Application:
    async def get(path: str) -> Any:
        return _checked(await rest.insist("GET", path, token=token)).body

    token, servers = _token_in(typed), []
    found = await get("/applications/@me")
    for server in (await get("/users/@me/guilds"))[:_MOST_SERVERS]:
        listed = sorted(await get(f"/guilds/{server['id']}/channels"), key=_place)
        servers.append(
            (server["name"], {c["id"]: c["name"] for c in listed if c["type"] in _TEXT_CHANNELS})
        )
    query = f"client_id={found['id']}&scope=bot&permissions={_VIEW | _SEND | _ATTACH}"
    return Application(found["name"], f"https://discord.com/oauth2/authorize?{query}", servers)


async def install(service: Service, rest: Api, gm: Seat, typed: str, channel_id: str) -> None:
    """Posting the card proves the token and the permissions. Nothing is kept unless it passes."""
    former, token = await to_thread(service.relays.bot_of, gm), _token_in(typed)
    if not re.fullmatch(r"[0-9]{1,20}", channel_id):
        raise Refusal("bad_value", "A channel goes by its id, which is a long number.")
    card = channel.card(await to_thread(service.seats.discord.vacancies, gm.table)).body
    path, reply = f"/channels/{channel_id}/messages", None
    if former and former.channel == channel_id:
        reply = await rest.insist("PATCH", f"{path}/{former.card}", card, token=token)
    if not (reply and reply.body):
        reply = _checked(await rest.insist("POST", path, card, token=token))
    language = current_language()
    await to_thread(service.relays.start, gm, token, language, channel_id, reply.body["id"])


def _place(listed: api.Json) -> tuple[int, int]:
    return listed["type"], listed.get("position", 0)


def _token_in(typed: str) -> str:
    token = typed.strip().strip("\"'").removeprefix("Bot ")
    if not re.fullmatch(r"[\w-]{1,100}(?:\.[\w-]{1,100}){2}", token, re.ASCII):
        raise Refusal(
            "bad_value",
            "This is not a bot's token, which is three parts with dots between them: in the "
            "application's Bot tab, press Reset Token, then Copy.",
        )
    return token


def _checked(reply: Reply) -> Reply:
    if reply.verdict == "done":
        return reply
    if reply.verdict == "unauthorized":
        raise Refusal(
            "bad_value",
            "Discord does not know this token. "
            "Each Reset Token ends the last one: copy the latest.",
        )
    if reply.code == api.CANNOT_SEE:
        raise Refusal(
            "bad_value",
            "The bot cannot see this channel: add it to the server, and give it the permission "
            "“View Channel” there.",
        )
    if reply.code == api.LACKS_PERMISSION:
        raise Refusal(
            "bad_value", "The bot lacks the permission “Send Messages” in this channel: give it."
        )
    if reply.verdict in ("denied", "bad_message"):
        raise Refusal("bad_value", "Discord has no such channel for text: choose another.")
    raise Refusal("cannot_serve", "Discord is not answering: check the connection, and try again.")
