"""What one client has yet to be told, whatever carries it there.

The hub calls `update` in a worker thread, and the transport calls `take` when the client is ready.
However many updates come in between, a feed holds one screen at most.
"""

from collections.abc import Callable
from threading import Lock
from typing import Protocol

from pydantic_core import to_json

from paravent.service.screens import ScreenData
from paravent.web.live.regions import Drawings, Regions

Page = Callable[[ScreenData], object]
"""Places the regions of a screen. The outermost has the id "page"."""


class Feed(Protocol):
    def share(self, drawings: Drawings) -> None:
        """Offer what it has drawn so far to a newcomer, who need not draw it or hold it again."""

    def update(self, data: ScreenData, drawings: Drawings) -> bool:
        """Whether there is now something to take: a secret must wake nobody else."""

    def take(self) -> bytes:
        """One line of JSON that brings the client up to date, or nothing if it already is."""


class StateFeed:
    """For bots: each event is a whole state."""

    def __init__(self, render: Callable[[ScreenData], bytes]) -> None:
        self._render = render
        self._latest: int | None = None
        self._unsent = b""
        self._lock = Lock()

    def share(self, drawings: Drawings) -> None:
        pass

    def update(self, data: ScreenData, drawings: Drawings) -> bool:
        state = self._render(data)
        with self._lock:
            if hash(state) != self._latest:
                self._latest, self._unsent = hash(state), state
            return bool(self._unsent)

    def take(self) -> bytes:
        with self._lock:
            state, self._unsent = self._unsent, b""
        return state


class RegionFeed:
    """For pages: each event maps the ids of the regions that changed to their HTML.

    An event builds on all those before it, so a client that may have missed one needs a new feed.
    """

    def __init__(self, page: Page) -> None:
        self._page = page
        self._regions = Regions()
        self._unsent: dict[str, bytes] = {}
        self._lock = Lock()

    def share(self, drawings: Drawings) -> None:
        self._regions.share(drawings)

    def update(self, data: ScreenData, drawings: Drawings) -> bool:
        changed = self._regions.update(lambda: self._page(data), drawings)
        with self._lock:
            if self._unsent:  # a slow client
                due = self._unsent | changed
                changed = {id: html for id, html in self._regions.screen().items() if id in due}
            self._unsent = changed
            return bool(self._unsent)

    def take(self) -> bytes:
        with self._lock:
            changed, self._unsent = self._unsent, {}
        return to_json(changed) if changed else b""
