"""The game master's private notepad."""

from paravent.table import commands
from paravent.table.characters import Notepad
from paravent.table.sheet_editing import edited_text
from paravent.table.transaction import Transaction


def edit_notepad(tx: Transaction, command: commands.EditNotepad) -> None:
    """Writing in it is not an act of play: it is not logged, and undo passes over it."""
    text = edited_text(tx.table.single(Notepad).text, command.text, command.text_was)
    tx.put(Notepad(text=text))
