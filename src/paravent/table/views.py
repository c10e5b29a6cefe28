"""What a seat sees of a table, whatever the system. Views are built field by field."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal, TypeVar

from paravent.core.frozen import frozen
from paravent.table import undo
from paravent.table.character_view import CharacterView
from paravent.table.characters import CharacterRecord, Notepad, scene_title
from paravent.table.entries import AnyAct
from paravent.table.seat import Role, Seat
from paravent.table.state import Table
from paravent.table.transaction import FindEntry

C = TypeVar("C", bound=CharacterView)


@frozen
class SeatView:
    """`characters` holds the ids of those that a player plays."""

    role: Role
    characters: tuple[str, ...]

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    def plays(self, character: str | None) -> bool:
        """The game master plays anyone, and is the only one to act for nobody."""
        return self.is_gm or character in self.characters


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


def base_view(table: Table, name: str, seat: Seat, find_entry: FindEntry) -> BaseView:
    gm = seat.is_gm
    to_undo = undo.next_undo(table, find_entry) if gm else None
    to_redo = undo.next_redo(table, find_entry) if gm else None
    return BaseView(
        id=seat.table,
        name=name,
        seat=seat_view(table, seat),
        scene=scene_title(table),
        undo=undo.act_of(to_undo, table, gm=True) if to_undo else None,
        redo=undo.act_of(to_redo, table, gm=True) if to_redo else None,
        notepad=table.single(Notepad).text if gm else None,
    )


def seat_view(table: Table, seat: Seat) -> SeatView:
    played = (c.id for c in table.all(CharacterRecord) if c.id in seat.characters and not c.npc)
    return SeatView(role=seat.role, characters=tuple(played))


def with_own_notes(characters: Iterable[C], table: Table, seat: SeatView) -> tuple[C, ...]:
    """The characters as a spectator sees them, made those of a player."""
    return tuple(
        replace(each, notes=table.one(CharacterRecord, each.id).notes)
        if each.id in seat.characters
        else each
        for each in characters
    )
