"""The NPCs as the game master chooses among them, and the names that the players do not know."""

from collections.abc import Iterable
from typing import NamedTuple

from paravent.core.names import fold
from paravent.systems.referee import View
from paravent.web.screens.page_links import short_forms

FEW = 8  # so few are all in sight, with no search


class Npc(NamedTuple):
    """One that is not `near` is listed after those that are, or only found by a search."""

    id: str
    name: str
    alias: str | None
    portrait: str | None
    shown: bool
    put_away: bool
    near: bool


def in_order(table: View, first: Iterable[str] = ()) -> list[Npc]:
    """Those named `first`, then those of recent scenes, then the others by name."""
    places = {id: n for n, id in enumerate(dict.fromkeys([*first, *table.recent]))}
    cast = [each for each in table.characters if each.npc]
    few = sum(not each.put_away for each in cast) <= FEW
    cast.sort(key=lambda c: (c.put_away, places.get(c.id, len(places)), fold(c.name)))
    return [
        Npc(c.id, c.name, c.alias, c.portrait, c.shown, c.put_away, near and not c.put_away)
        for c in cast
        for near in [few or c.id in places]
    ]


def names(table: View) -> tuple[tuple[str, str, str | None, bool], ...]:
    """Of everyone: id, name, alias, and whether the players have met them. Quick to compare."""
    return tuple((each.id, each.name, each.alias, each.shown) for each in table.characters)


def secret_names(cast: Iterable[tuple[str, str, str | None, bool]]) -> list[str]:
    """What a text could give away, as static/secret_names.js looks for it."""
    public, secret = set[str](), set[str]()
    for _id, name, alias, shown in cast:
        (public if shown and not alias else secret).update(short_forms(name))
        public.update(short_forms(alias) if alias else ())
    return sorted(secret - public)
