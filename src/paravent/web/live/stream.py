"""A bot's stream of Server-Sent Events."""

import asyncio
from contextlib import suppress

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from paravent.web.live.hub import Hub
from paravent.web.live.listener import Listener

BEAT_EVERY = 15  # seconds between signs of life, for proxies and for the client

_HEADERS = [(b"content-type", b"text/event-stream; charset=utf-8"), (b"x-accel-buffering", b"no")]


class Stream(Response):
    """Takes from its feed only once the client has read the last event.

    FastAPI's `EventSourceResponse` reads ahead, so a slow client would get stale states.
    """

    def __init__(self, hub: Hub, listener: Listener) -> None:
        super().__init__()
        self._hub = hub
        self._listener = listener
        self._beat_at = 0.0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._hub.subscribe(self._listener)
        try:
            with self._listener.ended_on_disconnect(receive), suppress(OSError):
                await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
                while event := await self._next_event():
                    await send({"type": "http.response.body", "body": event, "more_body": True})
                ending = self._listener.ending
                last = f'event: end\ndata: {{"reason":"{ending}"}}\n\n' if ending else ""
                await send({"type": "http.response.body", "body": last.encode()})
        finally:
            self._hub.unsubscribe(self._listener)

    async def _next_event(self) -> bytes | None:
        """None once the stream is over."""
        self._beat_at = self._beat_at or asyncio.get_running_loop().time() + BEAT_EVERY
        try:
            async with asyncio.timeout_at(self._beat_at):
                while not self._listener.over:
                    if state := self._listener.feed.take():
                        return b"data: %b\n\n" % state
                    await self._listener.wait()
        except TimeoutError:
            self._beat_at = 0
            return b": \n\n"
        return None
