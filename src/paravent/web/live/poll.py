"""A page follows its table by one long request after another, which passes any proxy."""

import asyncio
import re
from collections.abc import Callable, Hashable
from contextlib import suppress

from pydantic_core import to_json
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from paravent.web.context import server_of
from paravent.web.live.feeds import RegionFeed
from paravent.web.live.hub import Hub
from paravent.web.live.listener import Listener

# In seconds.
LONGEST_WAIT = 20  # proxies commonly give up on an answer after 30 or more
BETWEEN_POLLS = 3  # how long a page may take to ask again

_FEW_PACKETS = 4000  # bytes: so small an update arrives no sooner for being compressed
_ADDRESS = re.compile(r"/t/(\w+)/live/")
_QUERY = re.compile(rb"(?:(?!(?:.*&)?wait=)(.*)&)?poll=(\w+)")  # as static/live.js writes it
_WHO_ASKS = (b"host", b"cookie", b"authorization", b"paravent-page", b"accept-language")


class PageListener(Listener):
    """It outlives its poll for a moment, so that the next one finds the regions already drawn.

    `screen` tells the pages of a table apart: two with the same show the same thing. `question`
    is all that was read of the request to know that.
    """

    feed: RegionFeed
    screen: Hashable = None
    question: Hashable = None
    expiry: asyncio.TimerHandle | None = None  # set between two polls


class Poll(Response):
    """Answers with the first change. Otherwise, after a wait that no secret alters, with `{}`."""

    def __init__(self, hub: Hub, page: PageListener, *, wait: bool) -> None:
        super().__init__()
        self._hub = hub
        self._page = page
        self._wait = wait

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        page, hub = self._page, self._hub
        listener = _resumed(
            hub, page.seat.table, page.feed.version, lambda each: each.screen == page.screen
        )
        if listener is None:
            hub.subscribe(listener := page)
        listener.still_host, listener.question = page.still_host, _question(scope)
        await _answer(hub, listener, scope, receive, send, wait=self._wait)


class NextPolls:
    """Takes a poll that only follows the last one straight to its listener, which the hub ends if
    its link does. Routing it and finding its seat again would add half to a command.
    """

    def __init__(self, app: ASGIApp, hub: Hub) -> None:
        self._app = app
        self._hub = hub

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        address = scope.get("method") == "GET" and _ADDRESS.search(scope["path"])
        if address and (query := _QUERY.fullmatch(scope["query_string"])):
            question = _question(scope)

            def is_same(each: PageListener) -> bool:
                return each.question == question and not (each.reseated or each.still_host)

            if listener := _resumed(self._hub, address[1], query[2].decode(), is_same):
                await _answer(self._hub, listener, scope, receive, send, wait=True)
                return
        await self._app(scope, receive, send)


def _question(scope: Scope) -> Hashable:
    public = server_of(Request(scope)).public_address
    query = _QUERY.fullmatch(scope["query_string"])
    who = tuple(header for header in scope["headers"] if header[0] in _WHO_ASKS)
    where = scope["path"], "guest_tab" in scope, query.groups()[:1] if query else None
    return where, who, public.origin, public.is_lost


def _resumed(
    hub: Hub, table: str, version: str, is_same: Callable[[PageListener], bool]
) -> PageListener | None:
    """That of the page's previous poll, if it came to this process."""
    for known in hub.listeners_at(table):
        if (
            isinstance(known, PageListener)
            and known.expiry
            and not known.over
            and known.feed.version == version
            and is_same(known)
        ):
            known.expiry.cancel()
            known.expiry = None
            return known
    return None


async def _answer(
    hub: Hub, listener: PageListener, scope: Scope, receive: Receive, send: Send, *, wait: bool
) -> None:
    try:
        with listener.ended_on_disconnect(receive):
            body = await _next_change(hub, listener, wait=wait)
    finally:
        delay = 0 if listener.over else BETWEEN_POLLS
        listener.expiry = asyncio.get_running_loop().call_later(delay, hub.unsubscribe, listener)
    answer: ASGIApp = Response(body, media_type="application/json")
    if len(body) > _FEW_PACKETS:
        answer = GZipMiddleware(answer, compresslevel=5)
    await answer(scope, receive, send)


async def _next_change(hub: Hub, listener: Listener, *, wait: bool) -> bytes:
    with suppress(TimeoutError):
        async with asyncio.timeout(LONGEST_WAIT):
            while not (listener.over or hub.stalled):
                if changes := listener.feed.take():
                    return changes
                if not (wait or listener.fresh):
                    return b"{}"
                await listener.wait()
            listener.end()
            return to_json({"end": listener.ending})
    return b"{}"
