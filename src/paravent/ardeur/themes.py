"""Rule A31: the book's five groups of six themes."""

from collections.abc import Mapping

from paravent.core.names import fold
from paravent.core.refusal import Refusal

THEME_GROUPS: Mapping[str, tuple[str, ...]] = {
    "Savoirs": (
        "Theologia",
        "Artes Liberales",
        "Philosophia",
        "Lingua Latina",
        "Medicina",
        "Langues",
    ),
    "Combat": ("Duel", "Guerre", "Siège", "Chasse", "Bagarre", "Assassinat"),
    "Lieux": ("Château", "Ville", "Désert", "Montagne", "Mer", "Forêt"),
    "États": ("Clercs", "Seigneurs", "Guerriers", "Bourgeois", "Paysans", "Païens"),
    "Valeurs": ("Foi", "Honneur", "Amour", "Pouvoir", "Fortune", "Corruption"),
}

_GROUPS = {fold(group): group for group in THEME_GROUPS}
_MEMBERS = {fold(theme): group for group, themes in THEME_GROUPS.items() for theme in themes}


def group_named(theme: str) -> str | None:
    """The group that a sheet's theme stands for as a whole, such as Combat."""
    return _GROUPS.get(fold(theme))


def group_of(theme: str) -> str | None:
    """The group that a theme belongs to, such as Combat for Duel."""
    return _MEMBERS.get(fold(theme))


def check_not_a_group(theme: str) -> None:
    if group := group_named(theme):
        raise Refusal(
            "not_allowed",
            "“{group}” is a group of six themes, and no theme itself: choose among {themes}.",
            group=theme,
            themes=THEME_GROUPS[group],
        )


def inherited(themes: Mapping[str, int]) -> dict[str, int]:
    """The themes that a sheet does not list, each with the value of its group."""
    groups = {group: value for name, value in themes.items() if (group := group_named(name))}
    listed = set(map(fold, themes)) if groups else ()
    return {
        theme: value
        for group, value in groups.items()
        for theme in THEME_GROUPS[group]
        if fold(theme) not in listed
    }
