"""A table in memory, made from a file of sheets for the length of one command."""

from pathlib import Path

from paravent.cli.options.sheets_option import read_with_warnings
from paravent.cli.options.table_option import chosen_table
from paravent.cli.session import Session
from paravent.core.sheets import System
from paravent.systems.ardeur.state import PatronCalls
from paravent.systems.memory import MemoryTable
from paravent.systems.referee import Command, View
from paravent.table.characters import CharacterRecord
from paravent.table.entries import LogEntry
from paravent.table.views import Step


class Trial:
    def __init__(self, path: Path | None, system: System) -> None:
        self._table = table = MemoryTable(read_with_warnings(path, system))
        # A file does not say how the session has gone, so any patron may be displeased.
        cast = table.state.all(CharacterRecord)
        table.state = table.state.holding(*(PatronCalls(id=c.id, displeasure=1) for c in cast))

    def current_view(self) -> View:
        return self._table.view(self._table.gm)

    def do(self, command: Command) -> LogEntry:
        entry = self._table.do(self._table.gm, command)
        assert not isinstance(entry, Step)  # the terminal takes every step of an act at once
        return entry


def open_table(sheet_file: Path | None, system: System) -> Session | Trial:
    """The stored table that was chosen, or else one made from the file."""
    if chosen_table(sheet_file) is None:
        return Trial(sheet_file, system)
    session = Session()
    session.must_play(system)
    return session
