"""Character sheets as files hold them, between the readers and a table."""

from dataclasses import dataclass, field
from typing import Literal

from paravent.core.effects import Effect

System = Literal["2d6", "ardeur"]
SYSTEMS: tuple[System, ...] = ("2d6", "ardeur")


@dataclass(frozen=True, kw_only=True)
class WithCounters:
    """A character, or the table. The last two fields name some of the `counters`."""

    counters: dict[str, int] = field(default_factory=dict)
    counter_maximums: dict[str, int] = field(default_factory=dict)
    secret_counters: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Sheet(WithCounters):
    name: str
    npc: bool = False
    notes: str = ""
    secret_notes: str = ""  # for the game master alone
    alias: str = ""  # the name by which players know a masked NPC
    away: bool = False  # its player is not there


@dataclass(frozen=True, kw_only=True)
class RollUnderSheet(Sheet):
    attributes: dict[str, int] = field(default_factory=dict)
    consequences: tuple[str, ...] = ()  # those pinned to the sheet
    conditions: dict[str, Effect] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class ArdeurSheet(Sheet):
    ardeur: int | None = None  # None: whatever the table starts its characters with
    themes: dict[str, int] = field(default_factory=dict)
    traits: dict[str, int] = field(default_factory=dict)
    tools: dict[str, int] = field(default_factory=dict)
    weaknesses: dict[str, int] = field(default_factory=dict)
    patron: dict[str, int] = field(default_factory=dict)  # one at most
    full_ardeur: int | None = None  # what an NPC returns to the stage with, if not `ardeur`
    known_weaknesses: tuple[str, ...] = ()  # an NPC's, which the players have found out
    xp: int = 0  # left to spend
    saved_xp: dict[str, int] = field(default_factory=dict)  # on each line, by its `line_key`


@dataclass(frozen=True, kw_only=True)
class RollUnderSheets(WithCounters):
    system: Literal["2d6"] = "2d6"
    characters: tuple[RollUnderSheet, ...] = ()


@dataclass(frozen=True, kw_only=True)
class ArdeurSheets(WithCounters):
    system: Literal["ardeur"] = "ardeur"
    characters: tuple[ArdeurSheet, ...] = ()
    contexts: dict[str, int] = field(default_factory=dict)


Sheets = RollUnderSheets | ArdeurSheets


def no_sheets(system: System) -> Sheets:
    return ArdeurSheets() if system == "ardeur" else RollUnderSheets()


def line_key(sheet: ArdeurSheet, kind: str, name: str) -> str:
    """A line's name, with its kind if two lists of the sheet hold that name."""
    lists = (sheet.themes, sheet.traits, sheet.tools, sheet.weaknesses, sheet.patron)
    return f"{name} ({kind})" if sum(name in each for each in lists) > 1 else name
