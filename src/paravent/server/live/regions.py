"""A screen as a set of regions, each drawn and sent only when its arguments change.

`region(id, macro, *arguments)` places one. In a whole page the macro is simply called. In an update
it leaves a slot, `<!--#id-->`, which static/live.js fills with the latest HTML that it got for that
id. A macro may place other regions, or be given their slots as arguments.
"""

from collections.abc import Callable, Iterable
from contextvars import ContextVar
from typing import NamedTuple

from markupsafe import Markup

from paravent.core.i18n import current_language

Macro = Callable[..., str]


class Drawing(NamedTuple):
    """`call` is the macro, the language and the arguments: nothing else decides the HTML."""

    id: str
    call: tuple[object, ...]
    html: bytes
    slot: Markup
    within: tuple["Drawing", ...]  # at any depth


Drawings = dict[str, list[Drawing]]
"""What was drawn for one change of a table, by id: seats that see the same thing share it."""


class _Update(NamedTuple):
    earlier: dict[str, Drawing]
    shared: Drawings
    placed: list[Drawing]


_update: ContextVar[_Update | None] = ContextVar("update", default=None)


def region(id: str, macro: Macro, *arguments: object) -> str:
    """`id` is unique in its screen, and need not be that of an element."""
    update = _update.get()
    if update is None:
        return macro(*arguments)
    earlier, shared, placed = update
    id = id.replace(">", "&gt;")  # or it could end its slot
    call = (macro, current_language(), arguments)
    drawing = earlier.get(id)
    if drawing is None or drawing.call != call:
        for drawing in shared.setdefault(id, []):
            if drawing.call == call:
                break
        else:
            start = len(placed)
            html = macro(*arguments).encode()
            drawing = Drawing(id, call, html, Markup(f"<!--#{id}-->"), tuple(placed[start:]))
            del placed[start:]
            shared[id].append(drawing)
    placed += (*drawing.within, drawing)
    return drawing.slot


def joined(regions: Iterable[str]) -> Markup:
    return Markup("".join(regions))


class Regions:
    """The regions that one client has on its screen: none to begin with."""

    def __init__(self) -> None:
        self.drawn: dict[str, Drawing] = {}

    def update(self, place: Callable[[], object], shared: Drawings) -> dict[str, bytes]:
        """The HTML, by id, that turns this screen into the one that `place` lays out."""
        earlier, _shared, placed = update = _Update(self.drawn, shared, [])
        token = _update.set(update)
        try:
            place()
        finally:
            _update.reset(token)
        self.drawn, changed = {}, {}
        for drawing in placed:
            id, html = drawing.id, drawing.html
            if self.drawn.setdefault(id, drawing).html != html:
                raise ValueError(f"two regions have the id {id}")
            if id not in earlier or earlier[id].html != html:
                changed[id] = html
        return changed
