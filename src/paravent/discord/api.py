"""Discord's HTTP API: sending it a request, and what its answer means."""

import asyncio
import json
import logging
import math
import os
import ssl
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from paravent import __version__
from paravent.documents.images import media_type

if TYPE_CHECKING:
    import httpx

Json = dict[str, Any]

PATIENCE = 15  # seconds for one request, from the connection to the end of the answer
UNKNOWN_CHANNEL, UNKNOWN_MESSAGE = 10003, 10008
CANNOT_SEE, LACKS_PERMISSION = 50001, 50013
# With these codes, a 400 is about the channel and no message would pass: it is unknown, holds no
# text, the token is wrong, the thread is archived or locked, or it is a forum with no thread named.
_CHANNEL_CODES = (UNKNOWN_CHANNEL, 50008, 50027, 50083, 160005, 220001)
_BLOCKED_BY_CLOUDFLARE = 40333
_SUPPRESS_EMBEDS = 1 << 2
log = logging.getLogger("uvicorn.error")


@dataclass(frozen=True, slots=True)
class Reply:
    """`wait` is how many seconds Discord wants before the next request, and `code` its error's.

    It has `denied` what the sender may not do, and finds a `bad_message` in the message alone.
    """

    verdict: Literal["done", "limited", "bad_message", "unauthorized", "denied", "failed"]
    wait: float = 0
    code: object = None
    body: Any = None

    @property
    def worth_retrying(self) -> bool:
        return self.verdict in ("limited", "failed")


def base_url() -> str:
    origin = os.environ.get("PARAVENT_DISCORD_URL") or "https://discord.com"
    return f"{origin.rstrip('/')}/api/v10"


def system_certificates() -> ssl.SSLContext:
    """An antivirus that scans HTTPS puts its certificate in the system's store alone."""
    import truststore

    return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def message(content: str, mentions: Sequence[str] = (), **more: object) -> Json:
    """It notifies nobody else, and no link in it is unfolded."""
    allowed = {"parse": [], "users": list(mentions)}
    return {"content": content, "allowed_mentions": allowed, "flags": _SUPPRESS_EMBEDS, **more}


class Api:
    """httpx is slow to import, as certificates are to load, and most servers never call Discord."""

    def __init__(self) -> None:
        self._http: httpx.AsyncClient | None = None
        self._opening = asyncio.Lock()
        self._last_fault = ""

    async def open(self) -> "httpx.AsyncClient":
        async with self._opening:
            self._http = self._http or await asyncio.to_thread(_new_http)
            return self._http

    async def send(
        self,
        method: str,
        path: str,
        body: Json | None = None,
        *,
        token: str | None = None,
        images: Sequence[bytes] = (),
    ) -> Reply:
        http = await self.open()
        from httpx import HTTPError, InvalidURL

        content = _with_images(body or {}, images) if images else {"json": body}
        headers = {"Authorization": f"Bot {token}"} if token else {}
        try:
            async with asyncio.timeout(PATIENCE):
                answer = await http.request(method, base_url() + path, headers=headers, **content)
        except (HTTPError, InvalidURL, TimeoutError) as error:
            return self._failed(repr(error))
        if (reply := _reply(answer)).verdict == "failed":
            return self._failed(f"HTTP {answer.status_code}", reply.wait)
        self._last_fault = ""
        return reply

    async def insist(self, method: str, path: str, body: Json | None = None, **more: Any) -> Reply:
        """For someone who is waiting: a short limit or a hiccup is waited out, twice at most."""
        for pause in (0.3, 1):
            reply = await self.send(method, path, body, **more)
            if not reply.worth_retrying or reply.wait > PATIENCE:
                return reply
            await asyncio.sleep(reply.wait or pause)
        return await self.send(method, path, body, **more)

    async def close(self) -> None:
        if self._http:
            await self._http.aclose()

    def _failed(self, cause: str, wait: float = 0) -> Reply:
        if cause != self._last_fault:
            log.warning("Discord could not be reached: %s", cause)
        self._last_fault = cause
        return Reply("failed", wait)


def _new_http() -> "httpx.AsyncClient":
    import httpx

    logging.getLogger("httpx").disabled = True  # it logs each address, and those hold secrets
    return httpx.AsyncClient(
        headers={"User-Agent": f"DiscordBot (paravent, {__version__})"},
        verify=system_certificates(),
        follow_redirects=False,
        timeout=None,
        trust_env=False,
    )


def _with_images(body: Json, images: Sequence[bytes]) -> Json:
    kinds = list(map(media_type, images))
    names = [f"image{n}.{kind.removeprefix('image/')}" for n, kind in enumerate(kinds)]
    listed = [{"id": n, "filename": name} for n, name in enumerate(names)]
    files = zip(names, images, kinds, strict=True)
    return {
        "data": {"payload_json": json.dumps(body | {"attachments": listed})},
        "files": {f"files[{n}]": file for n, file in enumerate(files)},
    }


def _reply(answer: "httpx.Response") -> Reply:
    headers, status, body = answer.headers, answer.status_code, None
    with suppress(ValueError):  # the proxies in front of Discord answer in HTML
        body = answer.json()
    spent = headers.get("x-ratelimit-remaining") == "0"
    wait = _seconds(headers.get("x-ratelimit-reset-after")) if spent else 0
    if answer.is_success:
        return Reply("done", wait, body=body)
    fields = body if isinstance(body, dict) else {}
    if status == 429:
        asked = _seconds(fields.get("retry_after")) or _seconds(headers.get("retry-after"))
        return Reply("limited", asked) if asked else Reply("failed", wait)
    code = fields.get("code")
    if status == 413 or (status == 400 and code not in _CHANNEL_CODES):
        return Reply("bad_message", wait, code)
    if code in (None, _BLOCKED_BY_CLOUDFLARE) or status not in (400, 401, 403, 404):
        return Reply("failed", wait)
    return Reply("unauthorized" if status == 401 else "denied", wait, code)


def _seconds(value: object) -> float:
    with suppress(ValueError):
        if 0 < (seconds := float(str(value))) < math.inf:
            return seconds
    return 0
