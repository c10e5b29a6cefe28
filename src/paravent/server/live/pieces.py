"""Most of a screen is the same from one update to the next, and from one seat to the next.

A piece is remembered for as long as some stream's latest update holds it, so memory follows what
is on the screens. It is used again only for equal arguments, so it can show nobody a secret.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from weakref import WeakValueDictionary

from markupsafe import Markup


@dataclass(slots=True, weakref_slot=True)
class Piece:
    arguments: tuple[object, ...]
    html: bytes  # as text, one curly apostrophe would double its size
    inner: list["Piece"]


_on_screens: WeakValueDictionary[Hashable, Piece] = WeakValueDictionary()
_used: ContextVar[list[Piece] | None] = ContextVar("used", default=None)


@contextmanager
def gathering() -> Iterator[list[Piece]]:
    """The pieces that the block uses. Whoever keeps the list keeps them remembered."""
    token = _used.set(used := list[Piece]())
    try:
        yield used
    finally:
        _used.reset(token)


def remembered(place: Hashable, arguments: tuple[object, ...], make: Callable[[], str]) -> Markup:
    """`place` says where to look: two uses of one place only cost each other time."""
    piece = _on_screens.get(place)
    if piece is None or piece.arguments != arguments:
        with gathering() as inner:
            piece = _on_screens[place] = Piece(arguments, make().encode(), inner)
    if (used := _used.get()) is not None:
        used.append(piece)
    return Markup(piece.html.decode())
