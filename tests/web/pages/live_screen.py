"""Following a page without a browser."""

import re


def assemble(regions):
    """The screen, as static/live.js puts it together: it forgets a region that has no slot."""
    known = dict(regions)
    regions.clear()

    def filled(id):
        regions[id] = known[id]
        return re.sub(r"<!--#([^>]*)-->", lambda slot: filled(slot[1]), known[id])

    return filled("page")


class LiveScreen:
    """A page that polls. `sizes` are those of the updates that it got, before compression."""

    def __init__(self, http, address):
        self._http, self._address = http, address
        self._regions, self._version, self.sizes = {}, "", []
        self.next()

    def next(self):
        """The regions of the next update."""
        answer = self._http.get(self._address, params={"poll": self._version}).raise_for_status()
        update = answer.json()
        assert "regions" in update, "no update came"
        self._version = update["version"]
        self._regions |= update["regions"]
        self.sizes.append(len(answer.content))
        return update["regions"]

    def until(self, text):
        while text not in self.html():
            self.next()
        return self.html()

    def html(self):
        return assemble(self._regions)
