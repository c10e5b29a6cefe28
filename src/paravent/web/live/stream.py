"""One seat's stream of Server-Sent Events."""

import asyncio

from starlette.types import Receive, Scope, Send

from paravent.web.live.listener import Listener

_HEADERS = [(b"content-type", b"text/event-stream; charset=utf-8"), (b"x-accel-buffering", b"no")]


class Stream(Listener):
    """Takes from its feed only when the client has read the last event.

    FastAPI's `EventSourceResponse` reads ahead into two queues, so it would not do.
    """

    BEAT_EVERY: float = 15  # seconds between signs of life, for proxies and for the client
    _beat_due = False

    def beat(self) -> None:
        self._beat_due = True
        super().beat()

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        await send({"type": "http.response.start", "status": 200, "headers": _HEADERS})
        self._beat_later()
        try:
            going = True
            while going:
                body = await self._next()
                going = not self._over
                await send({"type": "http.response.body", "body": body, "more_body": going})
                del body  # or a page would stay in memory for each idle stream
        finally:
            self._timer.cancel()

    def _beat_later(self) -> None:
        """Rounded, so that streams beat in batches: waking the process costs more than a beat."""
        loop, step = asyncio.get_running_loop(), self.BEAT_EVERY / 6
        self._timer = loop.call_at(round(loop.time() / step + 6) * step, self._beat_again)

    def _beat_again(self) -> None:
        self.beat()
        self._beat_later()

    async def _next(self) -> bytes:
        while not self._over:
            if event := self.feed.take():
                return b"data: %b\n\n" % event
            if self._beat_due:
                self._beat_due = False
                return self._heartbeat()
            await self._stirred.wait()
            self._stirred.clear()
        ending = self._ending
        return f'event: end\ndata: {{"reason":"{ending}"}}\n\n'.encode() if ending else b""

    def _heartbeat(self) -> bytes:
        return b": \n\n"


class PageStream(Stream):
    """Its heartbeats are events, since a script is not told of comments.

    They come often, however busy the table: a page that misses one stops counting on its stream.
    """

    BEAT_EVERY = 5

    def _heartbeat(self) -> bytes:
        return b"event: %b\ndata:\n\n" % (b"stalled" if self._hub.stalled else b"ping")
