"""What a seat sees of a table, whatever the system. Views are built field by field."""

from typing import Literal

from paravent.play.journal import AnyAct
from paravent.play.log import ItemView
from paravent.play.seats import Role
from paravent.play.table import frozen


@frozen
class CharacterView:
    """`items` repeats the sheet's lines with their ids. `shown` is false for a hidden NPC."""

    id: str
    name: str
    npc: bool
    shown: bool
    notes: str
    items: tuple[ItemView, ...]


@frozen
class SeatView:
    """`characters` holds the ids of those that a player plays."""

    role: Role
    characters: tuple[str, ...]


@frozen
class Heading:
    """The part of a view that is alike in both systems. Only the GM gets `undo` and `redo`."""

    id: str
    name: str
    seat: SeatView
    scene: str | None
    undo: AnyAct | None
    redo: AnyAct | None


@frozen
class Step:
    """The answer to a command that wrote nothing in the log. `id` is that of what is pending."""

    kind: Literal["step"] = "step"
    id: str | None
