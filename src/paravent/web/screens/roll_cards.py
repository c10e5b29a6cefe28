"""How the rolls of a 2d6 table are laid out on its screens."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from fractions import Fraction

from paravent.core.i18n import _, whole_percent
from paravent.core.limits import ATTRIBUTE
from paravent.roll_under import Mode
from paravent.roll_under.chances import odds_in
from paravent.systems.roll_under.entries import RollEntry
from paravent.systems.roll_under.moves import ask_everyone
from paravent.systems.roll_under.views import AskView, RollUnderCharacter, RollUnderView
from paravent.table.entries import LogEntry
from paravent.table.story.latest import latest_result

_FEW_NPCS = 4
MOST_COLUMNS = 7  # of 44 px, on a phone


@dataclass(frozen=True, slots=True)
class Request:
    """What the game master asked for in one go: each character's roll, or the wait for it.

    `id` cancels what is left of it.
    """

    id: str
    parts: tuple[AskView | RollEntry, ...]

    @property
    def awaited(self) -> list[AskView]:
        return [part for part in self.parts if isinstance(part, AskView)]


def latest(entries: Sequence[LogEntry], character_id: str | None = None) -> RollEntry | None:
    roll = latest_result(entries, character_id)
    return roll if isinstance(roll, RollEntry) else None


def featured(entries: Sequence[LogEntry], character_id: str) -> RollEntry | None:
    """The latest roll, but a player keeps their own in view while the rest of its group rolls."""
    last, own = latest(entries), latest(entries, character_id)
    return own if own and last and own.group and own.group == last.group else last


def requests(table: RollUnderView, entries: Sequence[LogEntry]) -> list[Request]:
    """Those that still wait, oldest first, then the group of the latest roll if it is complete."""
    parts: dict[str, list[AskView | RollEntry]] = {}
    for ask in table.pending:
        parts.setdefault(ask.group or ask.id, []).append(ask)
    if (last := latest(entries)) and last.group:
        parts.setdefault(last.group, [])
    for entry in entries:
        if isinstance(entry, RollEntry) and entry.group in parts and not entry.undone:
            parts[entry.group].append(entry)
    places: dict[str | None, int] = {each.id: n for n, each in enumerate(table.characters)}
    return [
        Request(id, tuple(sorted(each, key=lambda part: places.get(part.character_id, 0))))
        for id, each in parts.items()
    ]


def current_group(table: RollUnderView, entries: Sequence[LogEntry]) -> Request | None:
    """For a screen with room for one: the newest that still waits, or else the latest roll's."""
    groups = [each for each in requests(table, entries) if len(each.parts) > 1]
    return max(reversed(groups), key=lambda each: bool(each.awaited), default=None)


def who_has(table: RollUnderView) -> dict[str, list[str]]:
    """The PCs' attributes, each with the ids of those who can be asked to roll it."""
    return {each.label: each.command["characters"] for each in ask_everyone(table).options}


def rows(table: RollUnderView, first: Container[str | None]) -> list[RollUnderCharacter]:
    """The PCs, then the NPCs: if they are many, only those named `first` and the latest."""
    npcs = [each for each in table.characters if each.npc]
    in_use = {each.id for each in npcs if not each.put_away}
    near = in_use if len(in_use) <= _FEW_NPCS else in_use & set(table.recent[:_FEW_NPCS])
    pcs = [each for each in table.characters if not each.npc]
    return pcs + [each for each in npcs if each.id in near or each.id in first]


def attribute_names(table: RollUnderView) -> list[str]:
    return list({name: None for each in table.characters for name in each.attributes})


def scores_now(character: RollUnderCharacter) -> dict[str, int]:
    """Its attributes under its conditions."""
    return character.attributes | {name: each.score for name, each in character.affected.items()}


def percentages() -> dict[str, dict[int, list[str]]]:
    """The chances of the five outcomes, from the worst to the best, by mode and by score."""
    scores = range(ATTRIBUTE.lowest, ATTRIBUTE.highest + 1)
    return {
        mode: {s: list(map(_percent, odds_in(mode, s).values())) for s in scores} for mode in Mode
    }


def _percent(chance: Fraction) -> str:
    return _("{n}%", n=whole_percent(chance))
