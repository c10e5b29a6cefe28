"""What a game system gives the referee, and the commands that it need not handle itself."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

from paravent.core.frozen import frozen
from paravent.table import (
    afterthoughts,
    commands,
    counters,
    handouts,
    narration,
    page_editing,
    scenario_commands,
    sheet_editing,
    undo,
)
from paravent.table.moves import Move, Wait
from paravent.table.rules_aid import Aid
from paravent.table.seat import Seat
from paravent.table.state import Table
from paravent.table.transaction import Transaction
from paravent.table.views import BaseView

V = TypeVar("V", bound=BaseView)
Handlers = dict[type[commands.BaseCommand], Callable[[Transaction, Any], object]]

SHARED_HANDLERS: Handlers = {
    commands.EditCharacter: sheet_editing.edit_character,
    commands.AddItem: sheet_editing.add_item,
    commands.EditItem: sheet_editing.edit_item,
    commands.RemoveItem: sheet_editing.remove_item,
    commands.Narrate: narration.narrate,
    commands.Unmask: sheet_editing.unmask,
    commands.EditNotepad: page_editing.edit_notepad,
    scenario_commands.AddPage: page_editing.add_page,
    scenario_commands.EditPage: page_editing.edit_page,
    scenario_commands.MovePage: page_editing.move_page,
    scenario_commands.RemovePage: page_editing.remove_page,
    scenario_commands.HandOut: handouts.hand_out,
    scenario_commands.ReadHandouts: handouts.read_handouts,
    scenario_commands.AddCounter: counters.add_counter,
    scenario_commands.EditCounter: counters.edit_counter,
    scenario_commands.RemoveCounter: counters.remove_counter,
    scenario_commands.Throw: counters.throw,
    commands.EndSession: narration.end_session,
    commands.Note: afterthoughts.note,
    commands.Reveal: afterthoughts.reveal,
    commands.Undo: undo.undo,
    commands.Redo: undo.redo,
}


@frozen
class GameSystem(Generic[V]):
    """`review` runs after every command, undo included, to keep what waits true to the table.

    `player_view` adds a player's own secrets to a spectator's view, so that a table's players
    share the rest. `calls` are the waits that a chat channel is told of.
    """

    handlers: Handlers
    review: Callable[[Transaction], None]
    begin_session: Callable[[Transaction], None]
    view: Callable[[Table, Seat, BaseView], V]
    player_view: Callable[[V, Table, Seat], V]
    moves: Callable[[V], Iterable[Move]]
    waits: Callable[[V], Iterable[Wait]]
    calls: Callable[[V], Iterable[Wait]]
    rules_aid: Callable[[V], Aid]
