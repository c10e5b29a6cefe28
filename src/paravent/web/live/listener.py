"""An open request that waits for a table to change: a stream, or a long poll."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from typing import Literal, Protocol

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from paravent.table.seat import Seat
from paravent.web.live.feeds import Feed

Ending = Literal["revoked", "replaced"]


class Subscriptions(Protocol):
    stalled: bool

    def subscribed(self, listener: "Listener") -> AbstractContextManager[None]: ...


class Listener(Response):
    """`still_host` goes with a request from the host, whose links another process can revoke."""

    comes_back = False  # whether the client asks again as soon as it has its answer

    def __init__(
        self, hub: Subscriptions, seat: Seat, feed: Feed, still_host: Callable[[], bool] | None
    ) -> None:
        super().__init__()
        self.seat = seat
        self.feed = feed
        self.still_host = still_host
        self.fresh = True
        self._hub = hub
        self._over = False
        self._ending: Ending | None = None
        self._stirred = asyncio.Event()

    def wake(self) -> None:
        """The feed has something to send."""
        self._stirred.set()

    def beat(self) -> None:
        """The database has gone, or has come back."""
        self._stirred.set()

    def end(self, ending: Ending | None = None) -> None:
        """With an `ending`, the client is told not to come back."""
        self._over, self._ending = True, self._ending or ending
        self._stirred.set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        leaving = asyncio.create_task(self._end_on_disconnect(receive))
        try:
            with self._hub.subscribed(self), suppress(OSError):
                # In a task of its own, so that an event does not resume every middleware.
                await asyncio.create_task(self._answer(scope, receive, send))
        finally:
            leaving.cancel()

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        raise NotImplementedError

    async def _end_on_disconnect(self, receive: Receive) -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        self.end()
