"""A screen as a set of regions, each drawn and sent only when its arguments change.

`region(id, macro, *arguments)` places one. In a whole page the macro is simply called. In an update
it leaves a slot, `<!--#id-->`, which static/regions.js fills with the latest HTML for that id.
A macro may place other regions, or be given their slots as arguments.
"""

from collections.abc import Callable, Iterable
from contextvars import ContextVar
from dataclasses import dataclass
from hashlib import sha256

from markupsafe import Markup

from paravent.core.i18n import Language, current_language

Macro = Callable[..., str]


@dataclass(slots=True, eq=False)
class Drawing:
    """`call` is the macro, the language and the arguments: nothing else decides the HTML."""

    id: str
    call: tuple[Macro, Language, tuple[object, ...]]
    html: bytes
    digest: bytes
    slot: Markup
    within: tuple["Drawing", ...]  # at any depth


Drawings = dict[str, list[Drawing]]
"""What was drawn for one change of a table, by id: seats that see the same thing share it."""


@dataclass(slots=True)
class _Update:
    earlier: dict[str, Drawing]
    shared: Drawings
    placed: list[Drawing]


_update: ContextVar[_Update | None] = ContextVar("update", default=None)


def region(id: str, macro: Macro, *arguments: object) -> str:
    """`id` is unique in its screen, and need not be that of an element."""
    update = _update.get()
    if update is None:
        return macro(*arguments)
    id = id.replace(">", "&gt;")  # a ">" could close the comment that is its slot
    call = (macro, current_language(), arguments)
    drawing = update.earlier.get(id)
    if drawing is None or drawing.call != call:
        for drawing in update.shared.setdefault(id, []):
            if drawing.call == call:
                break
        else:
            around, update.placed = update.placed, []
            html = macro(*arguments).encode()
            within, update.placed = tuple(update.placed), around
            slot = Markup(f"<!--#{id}-->")
            drawing = Drawing(id, call, html, sha256(html).digest(), slot, within)
            update.shared[id].append(drawing)
    update.placed += drawing.within
    update.placed.append(drawing)
    return drawing.slot


def joined(regions: Iterable[str]) -> Markup:
    return Markup("".join(regions))


class Regions:
    """The regions that one client has on its screen: none to begin with."""

    def __init__(self) -> None:
        self._drawn: dict[str, Drawing] = {}

    def share(self, shared: Drawings) -> None:
        for id, drawing in self._drawn.items():
            if drawing not in shared.setdefault(id, []):
                shared[id].append(drawing)

    def update(self, place: Callable[[], object], shared: Drawings) -> dict[str, Drawing]:
        """Each region that `place` lays out, by id. Only new calls are drawn."""
        token = _update.set(update := _Update(self._drawn, shared, []))
        try:
            place()
        finally:
            _update.reset(token)
        self._drawn = {drawing.id: drawing for drawing in update.placed}
        if len(self._drawn) < len(update.placed):
            for drawing in update.placed:
                if self._drawn[drawing.id].html != drawing.html:
                    raise ValueError(f"two regions have the id {drawing.id}")
        return self._drawn
