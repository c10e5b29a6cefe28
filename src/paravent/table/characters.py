"""The records that both systems share: characters, their lines, and the scene."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from typing import ClassVar, Literal

from paravent.core import limits
from paravent.core.effects import Effect
from paravent.core.frozen import frozen
from paravent.core.names import check_name
from paravent.core.refusal import Refusal
from paravent.core.sheets import System
from paravent.table.state import Named, Pending, Record, Table, is_id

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
THE_TABLE = "table"  # as the owner of counters


@frozen
class Item:
    """A line of a sheet. `known` marks an NPC's weakness that the players have found out.

    `xp` is the experience saved towards its next value. `raised` says that experience has raised
    it, which is unknown of the lines that formats 1 and 2 stored. A consequence is worth 0, and is
    a condition if it has an `effect`.
    """

    id: str
    kind: ItemKind
    name: str
    value: int
    known: bool = False
    xp: int = 0
    raised: bool | None = None
    effect: Effect | None = None


def scores_of(items: Iterable[Item], kind: ItemKind) -> dict[str, int]:
    return {item.name: item.value for item in items if item.kind == kind}


@frozen
class CharacterRecord(Named):
    """A PC is `away` while its player is not there. An NPC that is finished with is `put_away`."""

    TEXTS: ClassVar[tuple[str, ...]] = ("notes", "secret_notes")

    record: Literal["character"] = "character"
    npc: bool = False
    colour: int | None = None
    notes: str = ""
    secret_notes: str = ""
    items: tuple[Item, ...] = ()
    away: bool = False
    put_away: bool = False
    portrait: str | None = None  # the id of an image

    def each(self, kind: ItemKind) -> list[Item]:
        return [item for item in self.items if item.kind == kind]

    def scores(self, kind: ItemKind) -> dict[str, int]:
        return scores_of(self.items, kind)

    def check(self, system: System) -> None:
        check_name(self.name)
        for item in self.items:
            if not is_id(item.id) or item.kind not in ITEM_KINDS[system] or item.xp < 0:
                raise ValueError(item)
            check_name(item.name)
            if item.kind in SPANS:
                SPANS[item.kind].check(item.value)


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
class Glimpsed(Pending):
    """The players see the hidden NPC of this id for as long as it is in an action that waits."""

    record: Literal["glimpsed"] = "glimpsed"


@frozen
class Mask(Record):
    """The players know the NPC of this id by its `alias` alone.

    It outlives the NPC, whose last `name` it then holds, since the log still speaks of it.
    """

    record: Literal["mask"] = "mask"
    alias: str
    name: str | None = None

    def check(self, system: System) -> None:
        check_name(self.alias)


@frozen
class Count:
    """Rule D10: something that is counted and never rolled, such as rations or a countdown."""

    id: str
    name: str
    value: int
    maximum: int | None = None
    secret: bool = False


@frozen
class Counters(Record):
    """Those of the character of this id, or of `THE_TABLE`."""

    record: Literal["counters"] = "counters"
    counts: tuple[Count, ...] = ()

    def check(self, system: System) -> None:
        for count in self.counts:
            if not is_id(count.id):
                raise ValueError(count)
            check_name(count.name)
            limits.COUNTER.check(count.value)


def counts_of(table: Table, owner: str, *, secret: bool = True) -> tuple[Count, ...]:
    """With the `secret` ones, or without."""
    held = table.get(Counters, owner)
    return tuple(each for each in held.counts if secret or not each.secret) if held else ()


def public_name(table: Table, character: CharacterRecord) -> str:
    mask = table.get(Mask, character.id)
    return mask.alias if mask else character.name


def check_present(character: CharacterRecord) -> CharacterRecord:
    """A38."""
    if character.away:
        raise Refusal(
            "not_allowed",
            "{character} is away, until the game master says otherwise.",
            character=character.name,
        )
    return character


@frozen
class Scene(Record):
    record: Literal["scene"] = "scene"
    id: str = "scene"
    title: str
    page: str | None = None
    recent: tuple[str, ...] = ()  # the NPCs of this scene and of the last few, the latest first

    def check(self, system: System) -> None:
        check_name(self.title)


def is_shown(table: Table, character: CharacterRecord) -> bool:
    return is_met(table, character) or table.get(Glimpsed, character.id) is not None


def is_met(table: Table, character: CharacterRecord) -> bool:
    """Whether the players know of it, whatever becomes of the actions that wait."""
    return not character.npc or table.get(Shown, character.id) is not None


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
