"""What one client has yet to be told, whatever carries it there.

The hub calls `update` in a worker thread, and the transport calls `take` when the client is ready.
However many updates come in between, a feed holds one screen at most.
"""

from collections.abc import Callable
from hashlib import sha256
from threading import Lock
from typing import Protocol

from pydantic_core import to_json

from paravent.service.screens import ScreenData
from paravent.web.live.regions import Drawing, Drawings, Regions

Page = Callable[[ScreenData], object]
"""Places the regions of a screen. The outermost has the id "page"."""


class Feed(Protocol):
    def share(self, drawings: Drawings) -> None:
        """Offer what it has drawn so far to a newcomer, who need not draw it or hold it again."""

    def update(self, data: ScreenData, drawings: Drawings) -> bool:
        """Whether there is now something to take. A secret changes nothing for the others."""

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
    """For pages: the HTML of each region that differs from the `version` that the page has.

    A version is a digest of the HTML that the seat sees. Unlike a counter, no secret moves it, and
    any process can tell whether a page is up to date.
    """

    def __init__(self, page: Page, version: str = "") -> None:
        self.version = version
        self._page = page
        self._regions = Regions()
        self._client_has: dict[str, Drawing] = {}  # nothing is assumed until a version matches
        self._latest: tuple[str, dict[str, Drawing]] = version, {}
        self._lock = Lock()

    def share(self, drawings: Drawings) -> None:
        self._regions.share(drawings)

    def update(self, data: ScreenData, drawings: Drawings) -> bool:
        screen = self._regions.update(lambda: self._page(data), drawings)
        version = sha256(b"".join([drawing.digest for drawing in screen.values()])).hexdigest()[:24]
        with self._lock:
            self._latest = version, screen
            if version == self.version:
                self._client_has = screen
            return version != self.version

    def take(self) -> bytes:
        with self._lock:
            version, screen = self._latest
            if version == self.version:
                return b""
            had, self._client_has, self.version = self._client_has, screen, version
        changed = {
            id: drawing.html
            for id, drawing in screen.items()
            if (old := had.get(id)) is not drawing and (old is None or old.html != drawing.html)
        }
        return to_json({"version": version, "regions": changed})
