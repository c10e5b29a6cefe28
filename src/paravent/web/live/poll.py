"""Long polling, for a page whose stream a proxy holds back."""

import asyncio
from contextlib import suppress
from hashlib import blake2b

from pydantic_core import to_json
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from paravent.service.screens import ScreenData
from paravent.web.live.feeds import Page
from paravent.web.live.listener import Listener
from paravent.web.live.regions import Drawings, Regions

LONGEST_WAIT = 20  # seconds: proxies commonly give up on an answer after 30 or more


class PollFeed:
    """A poll says which `version` of the screen it has, so any process can answer it.

    A version is a digest of the HTML that the seat sees: unlike a counter, no secret moves it.
    """

    def __init__(self, page: Page, version: str) -> None:
        self._page = page
        self._version = version
        self._regions = Regions()
        self._client_has: dict[str, bytes] = {}  # nothing is assumed until a version matches
        self._answer = b""

    def share(self, drawings: Drawings) -> None:
        self._regions.share(drawings)

    def update(self, data: ScreenData, drawings: Drawings) -> bool:
        self._regions.update(lambda: self._page(data), drawings)
        screen = self._regions.screen()
        version = blake2b(to_json(screen), digest_size=12).hexdigest()
        if version == self._version:
            self._client_has, self._answer = screen, b""
        else:
            changed = {id: html for id, html in screen.items() if html != self._client_has.get(id)}
            self._answer = to_json({"version": version, "regions": changed})
        return bool(self._answer)

    def take(self) -> bytes:
        return self._answer


class Poll(Listener):
    """Answers with the first change, or with nothing after a wait that never varies."""

    comes_back = True

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        body = b""
        with suppress(TimeoutError):
            async with asyncio.timeout(LONGEST_WAIT):
                while not (self._over or self._hub.stalled or (body := self.feed.take())):
                    await self._stirred.wait()
                    self._stirred.clear()
        if self._over or self._hub.stalled:
            body = to_json({"end": self._ending})
        await Response(body or b"{}", media_type="application/json")(scope, receive, send)
