"""Where the lines of a sheet go on the page."""

from collections.abc import Sequence
from dataclasses import dataclass

from paravent.ardeur.themes import THEME_GROUPS, group_named, group_of
from paravent.core.names import fold
from paravent.systems.ardeur.inherited_themes import unlisted_themes
from paravent.table.characters import Item

FEW_THEMES = 5  # so few read better as a list than scattered over the book's thirty


@dataclass(frozen=True, slots=True)
class ThemeGroup:
    """`whole` is the line that values the whole group. Each theme says if the sheet lists it."""

    name: str
    whole: Item | None
    themes: list[tuple[Item, bool]]


def themes(items: Sequence[Item]) -> tuple[list[ThemeGroup], list[Item]]:
    """The book's five groups, if the sheet is written in them, and the themes outside those."""
    listed = [item for item in items if item.kind == "theme"]
    wholes = {group: item for item in listed if (group := group_named(item.name))}
    others = [item for item in listed if not (group_of(item.name) or group_named(item.name))]
    if not wholes and len(listed) - len(others) <= FEW_THEMES:
        return [], listed
    lines = {fold(item.name): (item, False) for item in unlisted_themes(items)}
    lines |= {fold(item.name): (item, True) for item in listed}
    groups = [
        ThemeGroup(group, wholes.get(group), [lines[fold(name)] for name in names])
        for group, names in THEME_GROUPS.items()
    ]
    return groups, others
