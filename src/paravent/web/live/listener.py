"""One client that follows a table, and the request through which it is told."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal

from starlette.types import Receive

from paravent.table.seat import Seat
from paravent.web.live.feeds import Feed

Ending = Literal["revoked", "replaced"]


class Listener:
    """It ends with the `link` by which it came, even if its seat has others.

    `still_host` is for the host, whose links another process can revoke at any time.
    """

    def __init__(
        self, seat: Seat, link: str | None, feed: Feed, still_host: Callable[[], bool] | None
    ) -> None:
        self.seat = seat
        self.link = link
        self.reseated = False  # its seat has changed since it came
        self.feed = feed
        self.still_host = still_host
        self.fresh = True  # its feed has had no update yet
        self.over = False
        self.ending: Ending | None = None
        self._woken = asyncio.Event()

    def wake(self) -> None:
        self._woken.set()

    async def wait(self) -> None:
        await self._woken.wait()
        self._woken.clear()

    def end(self, ending: Ending | None = None) -> None:
        """With an `ending`, the client is told not to reconnect."""
        self.over, self.ending = True, self.ending or ending
        self.wake()

    @contextmanager
    def ended_on_disconnect(self, receive: Receive) -> Iterator[None]:
        async def watch() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass
            self.end()

        watching = asyncio.create_task(watch())
        try:
            yield
        finally:
            watching.cancel()
