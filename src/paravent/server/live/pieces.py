"""Most of a screen is the same from one update to the next, and from one seat to the next.

A piece is remembered for as long as some stream's latest update holds it, so memory follows what
is on the screens. It is used again only for equal arguments, so it can show nobody a secret.

It is kept as it will be sent, in JSON. Within an update a template gets only a numbered mark, which
`assembled` replaces: the bulk of a screen is never copied from macro to macro, nor encoded twice.
"""

import secrets
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from weakref import WeakValueDictionary

from markupsafe import Markup
from pydantic_core import to_json

_MARK = secrets.token_hex(8)  # never sent, so no user's text can hold it


@dataclass(slots=True, weakref_slot=True)
class Piece:
    arguments: tuple[object, ...]
    json: bytes
    inner: list["Piece"]


_on_screens: WeakValueDictionary[Hashable, Piece] = WeakValueDictionary()
_used: ContextVar[list[Piece] | None] = ContextVar("used", default=None)


@contextmanager
def gathering() -> Iterator[list[Piece]]:
    """The pieces of one update. Whoever keeps the list keeps them remembered."""
    token = _used.set(used := list[Piece]())
    try:
        yield used
    finally:
        _used.reset(token)


def remembered(place: Hashable, arguments: tuple[object, ...], make: Callable[[], str]) -> Markup:
    """`place` says where to look: two uses of one place only cost each other time."""
    used = _used.get()
    if used is None:
        return Markup(make())
    piece = _on_screens.get(place)
    if piece is None or piece.arguments != arguments:
        with gathering() as inner:
            piece = _on_screens[place] = Piece(arguments, _filled(make()), inner)
    used.append(piece)
    return _mark(len(used) - 1)


@cache
def _mark(number: int) -> Markup:
    return Markup(f"{_MARK}{number}{_MARK}")


def assembled(html: str) -> bytes:
    """An update as one JSON string, with each piece in the place of its mark."""
    return b'"%b"' % _filled(html)


def _filled(html: str) -> bytes:
    used = _used.get() or []
    return b"".join(
        used[int(part)].json if position % 2 else to_json(part)[1:-1]
        for position, part in enumerate(str.split(html, _MARK))
    )
