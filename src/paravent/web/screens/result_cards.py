"""What the cards of an Ardeur result need worked out from a seat's view and log."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from paravent.ardeur import Outcome
from paravent.ardeur.dice import signs_of
from paravent.systems.ardeur.entries import ActionEntry, SideResult
from paravent.systems.referee import View
from paravent.systems.roll_under.entries import RollEntry
from paravent.table.entries import LogEntry, NarrationEntry, ResultEntry


class Die(NamedTuple):
    face: int
    taken: bool


def colours(table: View) -> dict[str, int]:
    """Those of the PCs, by id. An entry does not keep them."""
    return {each.id: each.colour for each in table.characters if each.colour is not None}


def latest(entries: Sequence[LogEntry], id: str) -> LogEntry | None:
    """This character's latest result, unless play has ended since.

    None if it was undone: the one before it would pass for the game master's correction.
    """
    for entry in reversed(entries):
        if entry.kind in ("scene", "session", "adventure") and not entry.undone:
            break
        if isinstance(entry, ResultEntry) and id in entry.names:
            return None if entry.undone else entry
    return None


def author(entry: LogEntry, colours: dict[str, int]) -> tuple[str, int | None] | None:
    """The name and the colour of the character whose act this is."""
    match entry:
        case (
            ActionEntry(actor=SideResult(name=name, character_id=id))
            | RollEntry(character=str(name), character_id=str(id))
            | NarrationEntry(character=str(name), character_id=str(id))
        ):
            return name, colours.get(id)
    return None


def fortune(entry: ActionEntry, id: str | None) -> Literal["won", "lost", "tied", "seen"]:
    """What the result is to this character."""
    if all(side.character_id != id for side in entry.sides):
        return "seen"
    if entry.outcome is Outcome.TIE:
        return "tied"
    return "won" if entry.winner_id == id else "lost"


def dice(side: SideResult) -> list[Die]:
    kinds = {line.kind for line in side.lines}
    return [
        Die(face, taken=sign < 0)
        for line in side.lines
        for face, sign in zip(line.faces, signs_of(line.kind, kinds, npc=side.npc), strict=True)
    ]
