"""Characters and scenes at a 2d6 table."""

from paravent.core.names import check_name
from paravent.table import counters, sheet_editing, sheet_loading, staging
from paravent.table.characters import THE_TABLE
from paravent.table.commands import AddCharacter, Adjust, LoadSheets, RemoveCharacter, StartScene
from paravent.table.entries import SceneEntry
from paravent.table.sheet_changes import log_sheet_changes
from paravent.table.transaction import Transaction


def add_character(tx: Transaction, command: AddCharacter) -> None:
    if command.ardeur is not None:
        raise sheet_editing.wrong_system(tx.table)
    sheet_loading.create_character(tx, command)
    log_sheet_changes(tx)


def remove_character(tx: Transaction, command: RemoveCharacter) -> None:
    sheet_editing.drop_character(tx, tx.seat.names(tx.table, command.character))
    log_sheet_changes(tx)


def load_sheets(tx: Transaction, command: LoadSheets) -> None:
    if command.sheets.system != "2d6":
        raise sheet_editing.wrong_system(tx.table)
    for sheet in command.sheets.characters:
        sheet_loading.load_character(tx, sheet)
    counters.load(tx, THE_TABLE, command.sheets)
    log_sheet_changes(tx)


def start_scene(tx: Transaction, command: StartScene) -> None:
    if command.absent or command.clear_contexts or command.contexts:
        raise sheet_editing.wrong_system(tx.table)
    cast = staging.set_scene(tx, command)
    staging.log_scene(tx, SceneEntry(title=check_name(command.title)), cast)


def adjust(tx: Transaction, command: Adjust) -> None:
    if command.away is None or command != Adjust(
        character=command.character, away=command.away, reason=command.reason
    ):
        raise sheet_editing.wrong_system(tx.table)
    sheet_editing.set_away(tx, tx.seat.names(tx.table, command.character), command.away)
    log_sheet_changes(tx)
