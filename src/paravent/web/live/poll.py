"""A page follows its table by one long request after another, which passes any proxy."""

import asyncio
from collections.abc import Callable, Hashable
from contextlib import suppress

from pydantic_core import to_json
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from paravent.table.seat import Seat
from paravent.web.live.feeds import Page, RegionFeed
from paravent.web.live.hub import Hub
from paravent.web.live.listener import Listener

# In seconds.
LONGEST_WAIT = 20  # proxies commonly give up on an answer after 30 or more
BETWEEN_POLLS = 3  # how long a page may take to ask again


class PageListener(Listener):
    """It outlives its poll for a moment, so that the next one finds the regions already drawn.

    `screen` tells the pages of a table apart: two with the same show the same thing.
    """

    feed: RegionFeed

    def __init__(self, seat: Seat, screen: Hashable, page: Page, version: str) -> None:
        super().__init__(seat, RegionFeed(page, version), None)
        self.screen = screen
        self.expiry: asyncio.TimerHandle | None = None  # set between two polls


class Poll(Response):
    """Answers with the first change. Otherwise, after a wait that no secret alters, with `{}`."""

    def __init__(
        self,
        hub: Hub,
        page: PageListener,
        still_host: Callable[[], bool] | None,
        *,
        wait: bool,
    ) -> None:
        super().__init__()
        self._hub = hub
        self._page = page
        self._still_host = still_host
        self._wait = wait

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        listener = self._listener()
        listener.still_host = self._still_host
        try:
            with listener.ended_on_disconnect(receive):
                body = await self._answer(listener)
        finally:
            delay = 0 if listener.over else BETWEEN_POLLS
            loop = asyncio.get_running_loop()
            listener.expiry = loop.call_later(delay, self._hub.unsubscribe, listener)
        await Response(body, media_type="application/json")(scope, receive, send)

    def _listener(self) -> PageListener:
        """That of the page's previous poll, if it came to this process. Otherwise a new one."""
        page = self._page
        for known in self._hub.listeners_at(page.seat.table):
            if (
                isinstance(known, PageListener)
                and known.expiry
                and not known.over
                and (known.feed.version, known.screen) == (page.feed.version, page.screen)
            ):
                known.expiry.cancel()
                known.expiry = None
                return known
        self._hub.subscribe(page)
        return page

    async def _answer(self, listener: Listener) -> bytes:
        with suppress(TimeoutError):
            async with asyncio.timeout(LONGEST_WAIT):
                while not (listener.over or self._hub.stalled):
                    if changes := listener.feed.take():
                        return changes
                    if not (self._wait or listener.fresh):
                        return b"{}"
                    await listener.wait()
                listener.end()
                return to_json({"end": listener.ending})
        return b"{}"
