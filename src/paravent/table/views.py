"""What a seat sees of a table, whatever the system. Views are built field by field."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal, TypeVar

from paravent.core.frozen import frozen
from paravent.table import handouts, undo
from paravent.table.character_view import CharacterView
from paravent.table.characters import (
    THE_TABLE,
    CharacterRecord,
    Count,
    Scene,
    counts_of,
)
from paravent.table.entries import AnyAct
from paravent.table.pages import notepad_of
from paravent.table.seat import Role, Seat
from paravent.table.state import Table
from paravent.table.transaction import FindEntry

C = TypeVar("C", bound=CharacterView)
V = TypeVar("V", bound="BaseView")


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
    """The part of a view that is alike in both systems.

    `counter_items` repeats the table's `counters` with their ids. `handouts` counts those that this
    seat has had, and `unread` holds the ids of the private ones that wait to be read. Only the GM
    gets the rest: `page` is the one that the scene is played from, and `recent` the ids of the NPCs
    of the last scenes.
    """

    id: str
    name: str
    seat: SeatView
    scene: str | None
    counters: dict[str, int]
    counter_items: tuple[Count, ...]
    handouts: int
    unread: tuple[str, ...]
    page: str | None
    recent: tuple[str, ...]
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
    counts, scene = counts_of(table, THE_TABLE, secret=gm), next(iter(table.all(Scene)), None)
    return BaseView(
        id=seat.table,
        name=name,
        seat=seat_view(table, seat),
        scene=scene.title if scene else None,
        counters={count.name: count.value for count in counts},
        counter_items=counts,
        handouts=_handouts(table, seat),
        unread=handouts.unread(table, seat),
        page=scene.page if scene and gm else None,
        recent=scene.recent if scene and gm else (),
        undo=undo.act_of(to_undo, table, gm=True) if to_undo else None,
        redo=undo.act_of(to_redo, table, gm=True) if to_redo else None,
        notepad=notepad_of(table) if gm else None,
    )


def as_player(public: V, table: Table, seat: Seat) -> V:
    """A spectator's view, with what is shared of a player's."""
    return replace(
        public,
        seat=seat_view(table, seat),
        handouts=_handouts(table, seat),
        unread=handouts.unread(table, seat),
    )


def _handouts(table: Table, seat: Seat) -> int:
    return sum(seat.may_read(each.audience) for each in table.all(handouts.Handout))


def seat_view(table: Table, seat: Seat) -> SeatView:
    played = (c.id for c in table.all(CharacterRecord) if c.id in seat.characters and not c.npc)
    return SeatView(role=seat.role, characters=tuple(played))


def with_own_notes(characters: Iterable[C], table: Table, seat: SeatView) -> tuple[C, ...]:
    """The characters as a spectator sees them, made those of a player."""
    return tuple(
        replace(each, notes=notes)
        if each.id in seat.characters and (notes := table.one(CharacterRecord, each.id).notes)
        else each
        for each in characters
    )
