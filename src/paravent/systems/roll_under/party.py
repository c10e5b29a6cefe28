"""Characters and scenes at a 2d6 table."""

from paravent.core.names import check_name
from paravent.table import sheet_editing, sheet_loading
from paravent.table.characters import Scene
from paravent.table.commands import AddCharacter, LoadSheets, RemoveCharacter, StartScene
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
    log_sheet_changes(tx)


def start_scene(tx: Transaction, command: StartScene) -> None:
    if command.absent or command.clear_contexts or command.cast:
        raise sheet_editing.wrong_system(tx.table)
    scene = Scene(title=check_name(command.title))
    tx.put(scene)
    tx.log_act(SceneEntry(title=scene.title))
