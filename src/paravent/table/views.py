"""What a seat sees of a table, whatever the system. Views are built field by field."""

from typing import Literal

from paravent.core.frozen import frozen
from paravent.table.entries import ItemView
from paravent.table.journal import AnyAct
from paravent.table.seat import Role


@frozen
class CharacterView:
    """`items` repeats the sheet's lines with their ids. `shown` is false for a hidden NPC.

    `colour`, from 0 to 7, tells PCs apart on screens. `secret_notes` are the game master's.
    """

    id: str
    name: str
    npc: bool
    shown: bool
    colour: int | None
    notes: str
    secret_notes: str | None
    items: tuple[ItemView, ...]


@frozen
class SeatView:
    """`characters` holds the ids of those that a player plays."""

    role: Role
    characters: tuple[str, ...]


@frozen
class BaseView:
    """The part of a view that is alike in both systems. Only the GM gets the last three."""

    id: str
    name: str
    seat: SeatView
    scene: str | None
    undo: AnyAct | None
    redo: AnyAct | None
    notepad: str | None


@frozen
class Step:
    """The answer to a command that wrote nothing in the log. `id` is that of what is pending."""

    kind: Literal["step"] = "step"
    id: str | None
