"""Rule A31 at a table: the themes that a sheet has without listing them."""

from collections.abc import Sequence

from paravent.ardeur.themes import THEME_GROUPS, group_named, group_of, inherited
from paravent.core.names import fold
from paravent.table.characters import Item

_BOOK_THEMES = [theme for themes in THEME_GROUPS.values() for theme in themes]


def inherited_themes(items: Sequence[Item]) -> list[Item]:
    """Each takes its id from its group's line, so that a pending bid follows that line."""
    themes = [item for item in items if item.kind == "theme"]
    group_ids = {group_named(theme.name): theme.id for theme in themes}
    return [
        _theme(group_ids[group_of(name)], name, value)
        for name, value in inherited({theme.name: theme.value for theme in themes}).items()
    ]


def unlisted_themes(items: Sequence[Item]) -> list[Item]:
    """Those that are inherited, then the rest of the book's, at 0."""
    from_groups = inherited_themes(items)
    held = {fold(item.name) for item in (*items, *from_groups) if item.kind == "theme"}
    return from_groups + [
        _theme("book", name, 0) for name in _BOOK_THEMES if fold(name) not in held
    ]


def is_inherited(id: str) -> bool:
    """Whether this is the id of a theme that has no line of its own on the sheet."""
    return "-" in id


def _theme(source: str, name: str, value: int) -> Item:
    id = f"{source}-{_BOOK_THEMES.index(name)}"
    return Item(id=id, kind="theme", name=name, value=value, known=False)
