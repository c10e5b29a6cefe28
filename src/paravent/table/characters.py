"""The records that both systems share: characters, their lines, and the scene."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from typing import ClassVar, Literal

from paravent.core import limits
from paravent.core.frozen import frozen
from paravent.core.sheets import System
from paravent.table.state import Named, Record, Table

ItemKind = Literal["attribute", "consequence", "theme", "trait", "tool", "weakness", "patron"]

ITEM_KINDS: dict[System, tuple[ItemKind, ...]] = {
    "2d6": ("attribute", "consequence"),
    "ardeur": ("theme", "trait", "tool", "weakness", "patron"),
}

# A consequence has no value, and so no span.
SPANS: dict[ItemKind, limits.Span] = {
    "attribute": limits.ATTRIBUTE,
    "theme": limits.THEME,
    "trait": limits.TRAIT,
    "tool": limits.TOOL,
    "weakness": limits.WEAKNESS,
    "patron": limits.PATRON,
}


COLOURS = 8


@frozen
class Item(Named):
    """A line of a sheet. `known` marks an NPC's weakness that the players have found out.

    `xp` is the experience saved towards its next value. `raised` says that experience has raised
    it, which is unknown of the lines that formats 1 and 2 stored.
    """

    kind: ItemKind
    value: int
    known: bool = False
    xp: int = 0
    raised: bool | None = None


@frozen
class CharacterRecord(Named):
    TEXTS: ClassVar[tuple[str, ...]] = ("notes", "secret_notes")

    record: Literal["character"] = "character"
    npc: bool = False
    colour: int | None = None
    notes: str = ""
    secret_notes: str = ""
    items: tuple[Item, ...] = ()

    def __hash__(self) -> int:
        return hash(self.id)  # caches ask at every view, and a real sheet has forty lines

    def each(self, kind: ItemKind) -> list[Item]:
        return [item for item in self.items if item.kind == kind]

    def scores(self, kind: ItemKind) -> dict[str, int]:
        return {item.name: item.value for item in self.each(kind)}


@frozen
class Notepad(Record):
    TEXTS: ClassVar[tuple[str, ...]] = ("text",)

    record: Literal["notepad"] = "notepad"
    id: str = "notepad"
    text: str = ""


@frozen
class Overwritten(Record):
    """The text of this id last lost words in that journal `entry`: see versions.py."""

    record: Literal["overwritten"] = "overwritten"
    entry: str
    at: datetime


@frozen
class Shown(Record):
    """The players know that the NPC of this id exists."""

    record: Literal["shown"] = "shown"


@frozen
class Scene(Record):
    record: Literal["scene"] = "scene"
    id: str = "scene"
    title: str


def is_shown(table: Table, character: CharacterRecord) -> bool:
    return not character.npc or table.get(Shown, character.id) is not None


def scene_title(table: Table) -> str | None:
    return next((scene.title for scene in table.all(Scene)), None)


def colours(table: Table) -> dict[str, int]:
    """The colour of each PC. One that was stored without a colour takes the first that is free."""
    cast = [each for each in table.all(CharacterRecord) if not each.npc]
    given = {each.id: each.colour for each in cast if each.colour is not None}
    for each in cast:
        if each.id not in given:
            given[each.id] = free_colour(given.values())
    return given


def free_colour(taken: Iterable[int]) -> int:
    uses = Counter(taken)
    return min(range(COLOURS), key=uses.__getitem__)
