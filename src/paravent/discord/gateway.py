"""A bot's connection to Discord, which brings the taps. Only this module uses discord.py."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable

import aiohttp
import discord
import yarl

from paravent.discord import api

# In seconds. Past 1,000 logins in a day Discord resets the token, so each one waits longer:
# at worst, that makes 720.
FIRST_PAUSE, LONGEST_PAUSE, FORGOTTEN_AFTER = 1.0, 120, 3600
_FEW_LOGINS_LEFT = 20
_WRONG_TOKEN = 4004

OnTap = Callable[[discord.Interaction], Awaitable[None]]

discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # it has no voice
# It would print a whole traceback at each try to reconnect, for as long as the network is down.
logging.getLogger("discord").setLevel(logging.CRITICAL)


class Gateway:
    def __init__(self, token: str, rest: api.Api, on_tap: OnTap) -> None:
        self._token, self._rest, self._on_tap = token, rest, on_tap
        self._tries: list[float] = []

    async def listen(self) -> None:
        """Returns only once Discord has turned the token down."""
        while True:
            reply = await self._rest.send("GET", "/gateway/bot", token=self._token)
            if reply.verdict == "unauthorized":
                return
            limit = reply.body.get("session_start_limit") if reply.body else None
            if limit and limit["remaining"] < _FEW_LOGINS_LEFT:
                await asyncio.sleep(limit["reset_after"] / 1000)
            elif reply.body and not await self._connect(reply.body["url"]):
                return
            await asyncio.sleep(max(reply.wait, self._pause()))

    def _pause(self) -> float:
        now = time.monotonic()
        self._tries = [*(each for each in self._tries if now - each < FORGOTTEN_AFTER), now][-12:]
        return float(min(FIRST_PAUSE * 2 ** (len(self._tries) - 1), LONGEST_PAUSE))

    async def _connect(self, url: str) -> bool:
        """Whether to try again. The library resumes by itself after a short break."""
        # It has no setting for its two addresses.
        discord.http.Route.BASE = api.base_url()
        discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(url)
        connector = aiohttp.TCPConnector(ssl=api.system_certificates())
        try:
            # The client leaves its sockets open if it is cancelled while it closes.
            async with connector, _Client(self._on_tap, connector) as client:
                await client.start(self._token)
        except discord.LoginFailure:
            return False
        except discord.ConnectionClosed as closed:
            return closed.code != _WRONG_TOKEN
        except Exception as error:
            api.log.warning("Discord's gateway could not be reached: %r", error)
        return True


class _SessionLost(Exception):
    pass


class _Client(discord.Client):
    def __init__(self, on_tap: OnTap, connector: aiohttp.TCPConnector) -> None:
        super().__init__(intents=discord.Intents.none(), max_messages=None, connector=connector)
        self._on_tap = on_tap

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        if not initial:
            raise _SessionLost  # the library would log in again every 5 seconds

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await self._on_tap(interaction)

    async def on_error(self, event: str, /, *_arguments: object, **_keywords: object) -> None:
        api.log.exception("A tap from Discord could not be answered.")
