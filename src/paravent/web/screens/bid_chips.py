"""Laying out the lines of a bid's move as chips. Nothing here decides what can be bid."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from paravent.ardeur import LineKind
from paravent.ardeur.lines import DICE
from paravent.ardeur.themes import THEME_GROUPS
from paravent.core.names import fold
from paravent.systems.ardeur.moves.bidding_moves import BidMove, Opponent
from paravent.systems.ardeur.moves.offers import Offer
from paravent.systems.ardeur.offered_lines import GM_ONLY_DICE

_FEW = 6  # as many themes need no groups
_BOOK = [fold(theme) for themes in THEME_GROUPS.values() for theme in themes]


class Tile(NamedTuple):
    """A theme in the grid, which is bid as the `main` one or, if that adds anything, `second`."""

    main: Offer
    second: Offer | None


class Grid(NamedTuple):
    """`rows` go by the book's groups, with the sheet's other themes under None."""

    rows: dict[str | None, list[Tile]]
    zeros: list[Tile]
    has_seconds: bool


class Targets(NamedTuple):
    """`near` are offered at once and `far` on request. None is ever ticked beforehand.

    The `likely` one has a button of its own, which leads if it was `fought` in this scene.
    """

    near: list[Opponent]
    far: list[Opponent]
    likely: Opponent | None
    fought: bool


def grid(lines: Sequence[Offer]) -> Grid:
    themes = [line for line in lines if line.kind is LineKind.THEME]
    seconds = {
        line.id: line
        for line in lines
        if line.kind is LineKind.SECONDARY_THEME
        if line.chosen or (line.value and len(themes) > 1)
    }
    grouped = len(themes) > _FEW
    rows: dict[str | None, list[Tile]] = defaultdict(list)
    zeros: list[Tile] = []
    for theme in sorted(themes, key=_place_in_book) if grouped else themes:
        row = rows[theme.group if grouped else None] if theme.value else zeros
        row.append(Tile(theme, seconds.get(theme.id)))
    return Grid(dict(rows), zeros, has_seconds=bool(seconds))


def _place_in_book(theme: Offer) -> int:
    name = fold(theme.name)
    return _BOOK.index(name) if name in _BOOK else len(_BOOK)


def chips(lines: Sequence[Offer]) -> dict[str, list[Offer]]:
    """The lines by kind, with the dice together under `dice` and `gm_dice`."""
    groups: dict[str, list[Offer]] = defaultdict(list)
    for line in lines:
        dice = "gm_dice" if line.kind in GM_ONLY_DICE else "dice"
        groups[dice if line.kind in DICE else line.kind].append(line)
    return groups


def targets(move: BidMove, fought: Sequence[str], *, gm: bool) -> Targets | None:
    """`fought` holds the ids of those last faced in this scene, the latest first."""
    near = [each for each in move.opponents if each.near]
    last = [each for id in fought for each in near if each.id == id]
    likely = None if gm else next(iter(last or (near if len(near) == 1 else [])), None)
    far = [each for each in move.opponents if each not in near]
    others = [each for each in near if each is not likely]
    return Targets(others, far, likely, bool(likely and last)) if move.opponents else None
