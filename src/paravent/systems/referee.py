"""The two questions that a table answers: what does a command do, and what does a seat see?"""

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated

from pydantic import Discriminator

from paravent.core.dice import DiceSource
from paravent.core.refusal import Forbidden
from paravent.core.sheets import Sheets
from paravent.systems.ardeur import name_matching, visibility
from paravent.systems.ardeur.views import ArdeurView
from paravent.systems.handlers import COMMANDS, HANDLERS, REVIEWS
from paravent.systems.roll_under import views as roll_under_views
from paravent.table import undo
from paravent.table.characters import CharacterRecord, Notepad, scene_title
from paravent.table.commands import BaseCommand, LoadSheets, PlayerCommand
from paravent.table.journal import Entry, LogEntry, MarkedEntry
from paravent.table.seat import Seat
from paravent.table.sheet_editing import wrong_system
from paravent.table.state import History, Table
from paravent.table.transaction import FindEntry, Transaction
from paravent.table.versions import note_overwritten
from paravent.table.views import BaseView, SeatView, Step

if TYPE_CHECKING:
    Command = BaseCommand
else:  # to parse one, pydantic needs them all
    Command = Annotated[reduce(or_, COMMANDS), Discriminator("type")]
Answer = Annotated[LogEntry | Step, Discriminator("kind")]
View = Annotated[ArdeurView | roll_under_views.RollUnderView, Discriminator("system")]


def decide(
    table: Table,
    seat: Seat,
    command: Command,
    find_entry: FindEntry,
    dice: DiceSource | None = None,
) -> tuple[Entry, Answer]:
    """The entry to append, and what to answer the seat. Raises a `Refusal` otherwise."""
    if seat.role == "spectator":
        raise Forbidden("A spectator only watches: ask the game master for a character.")
    if not isinstance(command, PlayerCommand):
        seat.must_be_gm()
    handler = HANDLERS[table.system].get(type(command))
    if handler is None:
        raise wrong_system(table)
    command = name_matching.spelt_out(
        command, lambda: visibility.view(table, seat, _base_view(table, "", seat, find_entry))
    )
    tx = Transaction(table, seat, find_entry, dice)
    handler(tx, command)
    REVIEWS[table.system](tx)
    note_overwritten(tx)
    entry = tx.entry()
    if entry.told is None:
        return entry, Step(id=tx.pending_id)
    return entry, MarkedEntry(entry=entry, marks=entry.first_marks).read(gm=seat.is_gm)


def opening_entries(gm: Seat, cast: Sheets) -> list[Entry]:
    """What a new table's journal starts with. Undo stops short of it."""
    if cast == type(cast)():
        return []
    entry, _answer = decide(
        Table(system=cast.system), gm, LoadSheets(sheets=cast), lambda _id: None
    )
    return [replace(entry, history=History())]


def view(table: Table, name: str, seat: Seat, find_entry: FindEntry) -> View:
    return views(table, name, [seat], find_entry)[0]


def views(table: Table, name: str, seats: Iterable[Seat], find_entry: FindEntry) -> list[View]:
    """A player sees what a spectator does and a little more, so that part is built once."""

    def whole(seat: Seat) -> View:
        base = _base_view(table, name, seat, find_entry)
        if table.system == "ardeur":
            return visibility.view(table, seat, base)
        return roll_under_views.view(table, seat, base)

    seen: list[View] = []
    public = None
    for seat in seats:
        if seat.is_gm:
            seen.append(whole(seat))
            continue
        public = public or whole(seat.as_spectator())
        if isinstance(public, ArdeurView):
            seen.append(visibility.with_own_bids(public, table, seat, _seat_view(table, seat)))
        else:
            asks = roll_under_views.asks(table, seat)
            seen.append(replace(public, seat=_seat_view(table, seat), pending=asks))
    return seen


def _seat_view(table: Table, seat: Seat) -> SeatView:
    played = (c.id for c in table.all(CharacterRecord) if c.id in seat.characters and not c.npc)
    return SeatView(role=seat.role, characters=tuple(played))


def _base_view(table: Table, name: str, seat: Seat, find_entry: FindEntry) -> BaseView:
    gm = seat.is_gm
    to_undo = undo.next_undo(table, find_entry) if gm else None
    to_redo = undo.next_redo(table, find_entry) if gm else None
    return BaseView(
        id=seat.table,
        name=name,
        seat=_seat_view(table, seat),
        scene=scene_title(table),
        undo=undo.act_of(to_undo, gm=True) if to_undo else None,
        redo=undo.act_of(to_redo, gm=True) if to_redo else None,
        notepad=table.single(Notepad).text if gm else None,
    )
