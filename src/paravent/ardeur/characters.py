"""A character's sheet."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field

from paravent.core import limits
from paravent.core.names import check_name
from paravent.core.scores import Scores

STARTING_ARDEUR = 6

_LISTS = {
    "themes": limits.THEME,
    "traits": limits.TRAIT,
    "tools": limits.TOOL,
    "weaknesses": limits.WEAKNESS,
    "patron": limits.PATRON,
}


@dataclass(frozen=True, slots=True)
class Character:
    """A player's character, or with `npc` the game master's.

    Weaknesses may be given with either sign, and are kept negative. A theme named after a group,
    such as Combat, gives its value to those of the group that are not listed. `patron` holds one
    name and its score at most.

    Raises a `Refusal`: `out_of_range`, `duplicate_name` or `bad_value`.
    """

    name: str
    _: KW_ONLY
    npc: bool = False
    ardeur: int = STARTING_ARDEUR
    themes: Mapping[str, int] = field(default_factory=dict)
    traits: Mapping[str, int] = field(default_factory=dict)
    tools: Mapping[str, int] = field(default_factory=dict)
    weaknesses: Mapping[str, int] = field(default_factory=dict)
    patron: Mapping[str, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", check_name(self.name))
        limits.check_flag("npc", self.npc)
        limits.ARDEUR.check(self.ardeur)
        for key, span in _LISTS.items():
            object.__setattr__(self, key, Scores(key, getattr(self, key), span))
        limits.check_item_count(sum(len(getattr(self, key)) for key in _LISTS))
        limits.check_patron_count(len(self.patron))


def quick_ardeur(level: int) -> int:
    """A23."""
    return sum(range(1, level + 1))
