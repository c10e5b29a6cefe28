"""Discord's "Execute Webhook": which addresses are one, what to send, and what the answer means."""

import asyncio
import logging
import math
import os
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal
from urllib.parse import parse_qs

from paravent import __version__
from paravent.core.refusal import Refusal
from paravent.table.story.messages import Message

if TYPE_CHECKING:
    import httpx

PATIENCE = 15  # seconds for one message, from the connection to the end of the answer

_ADDRESS = re.compile(
    r"https://(?:canary\.|ptb\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?"
    r"/webhooks/(?P<hook>\d{1,20}/[\w-]{1,200})/?(?:\?(?P<query>[\w=&]{0,200}))?",
    re.ASCII,
)
_SUPPRESS_EMBEDS = 1 << 2
# With these codes, a 400 is about the channel and no message would pass: it is unknown, the token
# is wrong, the thread is archived or locked, or it is a forum and no thread is named.
_CHANNEL_CODES = (10003, 50027, 50083, 160005, 220001)


@dataclass(frozen=True, slots=True)
class Reply:
    """`wait` is how many seconds Discord wants before the next message."""

    verdict: Literal["posted", "limited", "bad_message", "bad_webhook", "failed"]
    wait: float = 0


def webhook_in(address: str) -> str:
    """The id, the token and the thread of a pasted address. Its host is never kept."""
    if found := _ADDRESS.fullmatch(address.strip()):
        match parse_qs(found["query"] or "").get("thread_id"):
            case None:
                return f"{found['hook']}?wait=true"
            case [thread] if re.fullmatch(r"\d{1,20}", thread):
                return f"{found['hook']}?wait=true&thread_id={thread}"
    # The address is not quoted back: it may be a secret with one letter wrong.
    raise Refusal(
        "bad_value",
        "This is not a Discord webhook's address: copy it from the channel's settings, under "
        "Integrations. It starts with https://discord.com/api/webhooks/.",
    )


class Client:
    """httpx is slow to import, as its certificates are to load, and most servers never post."""

    def __init__(self) -> None:
        self._http: httpx.AsyncClient | None = None
        self._opening = asyncio.Lock()

    async def post(self, webhook: str, message: Message) -> Reply:
        async with self._opening:
            http = self._http = self._http or await asyncio.to_thread(_new_http)
        from httpx import HTTPError, InvalidURL

        body = {
            "content": message.content,
            "allowed_mentions": {"parse": [], "users": message.mentions},
            "flags": _SUPPRESS_EMBEDS,
        }
        origin = os.environ.get("PARAVENT_DISCORD_URL") or "https://discord.com"
        try:
            async with asyncio.timeout(PATIENCE):
                url = f"{origin.rstrip('/')}/api/v10/webhooks/{webhook}"
                return _reply(await http.post(url, json=body))
        except (HTTPError, InvalidURL, TimeoutError):
            return Reply("failed")

    async def close(self) -> None:
        if self._http:
            await self._http.aclose()


def _new_http() -> "httpx.AsyncClient":
    import httpx

    logging.getLogger("httpx").disabled = True  # it logs each address
    return httpx.AsyncClient(
        headers={"User-Agent": f"DiscordBot (paravent, {__version__})"},
        follow_redirects=False,
        timeout=None,
        trust_env=False,
    )


def _reply(answer: "httpx.Response") -> Reply:
    headers, status = answer.headers, answer.status_code
    spent = headers.get("x-ratelimit-remaining") == "0"
    wait = _seconds(headers.get("x-ratelimit-reset-after")) if spent else 0
    if answer.is_success:
        return Reply("posted", wait)
    if status == 429:
        asked = _seconds(_field(answer, "retry_after")) or _seconds(headers.get("retry-after"))
        return Reply("limited", asked) if asked else Reply("failed", wait)
    if status == 400 and _field(answer, "code") not in _CHANNEL_CODES:
        return Reply("bad_message", wait)
    return Reply("bad_webhook" if status in (400, 401, 403, 404) else "failed", wait)


def _field(answer: "httpx.Response", name: str) -> object:
    """Not every answer is Discord's JSON: the proxies in front of it answer in HTML."""
    with suppress(ValueError, AttributeError):
        return answer.json().get(name)
    return None


def _seconds(value: object) -> float:
    with suppress(ValueError):
        if 0 < (seconds := float(str(value))) < math.inf:
            return seconds
    return 0
