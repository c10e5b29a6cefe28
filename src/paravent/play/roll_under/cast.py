"""Characters and scenes at a 2d6 table."""

from paravent.core.names import check_name
from paravent.play import sheets
from paravent.play.commands import AddCharacter, LoadSheets, RemoveCharacter, StartScene
from paravent.play.draft import Draft
from paravent.play.log import SceneEntry
from paravent.play.sheet_edits import settle_edits
from paravent.play.state import Scene


def add_character(draft: Draft, command: AddCharacter) -> None:
    if command.ardeur is not None:
        raise sheets.wrong_system(draft.table)
    sheets.create_character(draft, command)
    settle_edits(draft)


def remove_character(draft: Draft, command: RemoveCharacter) -> None:
    sheets.drop_character(draft, draft.seat.names(draft.table, command.character))
    settle_edits(draft)


def load_sheets(draft: Draft, command: LoadSheets) -> None:
    if command.sheets.system != "2d6":
        raise sheets.wrong_system(draft.table)
    for sheet in command.sheets.characters:
        sheets.load_character(draft, sheet)
    settle_edits(draft)


def start_scene(draft: Draft, command: StartScene) -> None:
    if command.absent or command.clear_contexts:
        raise sheets.wrong_system(draft.table)
    scene = Scene(title=check_name(command.title))
    draft.put(scene)
    draft.settle(SceneEntry(title=scene.title))
