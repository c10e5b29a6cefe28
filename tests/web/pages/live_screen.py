"""Following a page without a browser."""

import json
import re
import time
from itertools import takewhile

from tests.serving import PATIENCE


def assemble(regions):
    """The screen, as static/live.js puts it together: it forgets a region that has no slot."""
    known = dict(regions)
    regions.clear()

    def filled(id):
        regions[id] = known[id]
        return re.sub(r"<!--#([^>]*)-->", lambda slot: filled(slot[1]), known[id])

    return filled("page")


class LiveScreen:
    """A page's stream. `sizes` are those of its events."""

    def __init__(self, http, address):
        self._response = http.send(http.build_request("GET", address), stream=True)
        self._lines = self._response.raise_for_status().iter_lines()
        self._regions, self.sizes = {}, []

    def __enter__(self):
        self.next()
        return self

    def __exit__(self, *_fault):
        self._response.close()

    def next(self):
        """The regions of the next event. Heartbeats alone would keep it waiting for ever."""
        deadline = time.monotonic() + PATIENCE
        lines = takewhile(lambda _line: time.monotonic() < deadline, self._lines)
        line = next((each for each in lines if each.startswith("data: ")), None)
        assert line, "no event came"
        changed = json.loads(line.removeprefix("data: "))
        self._regions |= changed
        self.sizes.append(len(line.encode()))
        return changed

    def until(self, text):
        while text not in self.html():
            self.next()
        return self.html()

    def html(self):
        return assemble(self._regions)
