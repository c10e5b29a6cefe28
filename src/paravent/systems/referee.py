"""The three questions that a table answers: what a command does, what a seat sees, and what it
can do now.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated

from pydantic import Discriminator

from paravent.core.dice import DiceSource
from paravent.core.refusal import Forbidden, Refusal
from paravent.core.sheets import Sheets
from paravent.systems import SYSTEMS
from paravent.systems import Command as Command
from paravent.systems import View as View
from paravent.table.commands import LoadSheets, PlayerCommand
from paravent.table.entries import AnyEntry
from paravent.table.journal import Entry, MarkedEntry
from paravent.table.masks import mask_refusal, masks_of
from paravent.table.moves import Move, Wait, counter_moves, telling_moves
from paravent.table.rules_aid import Aid
from paravent.table.seat import Seat
from paravent.table.sheet_editing import wrong_system
from paravent.table.state import History, Table
from paravent.table.transaction import FindEntry, Transaction
from paravent.table.versions import note_overwritten
from paravent.table.views import Step, as_player, base_view

Answer = Annotated[AnyEntry | Step, Discriminator("kind")]


def decide(
    table: Table,
    seat: Seat,
    command: Command,
    find_entry: FindEntry,
    dice: DiceSource | None = None,
    *,
    after_a_break: bool = False,
) -> tuple[Entry, Answer]:
    """The entry to append, and what to answer the seat. Raises a `Refusal` otherwise.

    A command that comes `after_a_break` of some hours begins a session.
    """
    if seat.role == "spectator":
        raise Forbidden("A spectator only watches: ask the game master for a character.")
    if not isinstance(command, PlayerCommand):
        seat.must_be_gm()
    system = SYSTEMS[table.system]
    handler = system.handlers.get(type(command))
    if handler is None:
        raise wrong_system(table)
    tx = Transaction(table, seat, find_entry, dice)
    if after_a_break:
        system.begin_session(tx)
    try:
        handler(tx, command)
    except Refusal as refusal:
        if not seat.is_gm and (masks := masks_of(table)):
            mask_refusal(refusal, masks)
        raise
    system.review(tx)
    note_overwritten(tx)
    entry = tx.entry()
    if entry.told is None:
        return entry, Step(id=tx.pending_id)
    return entry, MarkedEntry(entry=entry, marks=entry.first_marks).read(tx.table, gm=seat.is_gm)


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
    system = SYSTEMS[table.system]
    seen: list[View] = []
    public = None
    for seat in seats:
        if seat.is_gm:
            seen.append(system.view(table, seat, base_view(table, name, seat, find_entry)))
            continue
        if public is None:
            watching = seat.as_spectator()
            public = system.view(table, watching, base_view(table, name, watching, find_entry))
        seen.append(system.player_view(as_player(public, table, seat), table, seat))
    return seen


def moves(view: View) -> list[Move]:
    """In the current language, those that the table waits for first."""
    listed = [
        *SYSTEMS[view.system].moves(view),
        *counter_moves(view, view.characters),
        *telling_moves(view, view.characters),
    ]
    return sorted((move for move in listed if move.options), key=lambda move: not move.awaited)


def waits(view: View) -> list[Wait]:
    """Whom the table waits for, oldest first within each kind."""
    return list(SYSTEMS[view.system].waits(view))


def calls(view: View) -> list[Wait]:
    """Whom to call on, in a chat channel for instance: those awaited, and whoever has the hand."""
    return list(SYSTEMS[view.system].calls(view))


def own_waits(view: View) -> list[Wait]:
    own = (None,) if view.seat.is_gm else view.seat.characters
    return [wait for wait in waits(view) if wait.character_id in own]


def rules_aid(view: View) -> Aid:
    """In the current language."""
    return SYSTEMS[view.system].rules_aid(view)
