"""A table that is stored nowhere, for trying something on a file of sheets."""

from paravent.core.dice import DiceSource
from paravent.core.sheets import Sheets
from paravent.systems import referee
from paravent.systems.referee import Answer, Command, View
from paravent.table.entries import LogEntry
from paravent.table.journal import Entry, MarkedEntry, replay
from paravent.table.seat import Seat
from paravent.table.state import Table
from paravent.table.transaction import new_id


class MemoryTable:
    def __init__(self, sheets: Sheets, *, name: str = "", dice: DiceSource | None = None) -> None:
        self.gm = Seat(table=new_id(), id=new_id(), role="gm")
        self.state = Table(system=sheets.system)
        self.journal: dict[str, MarkedEntry] = {}
        self._name = name
        self._dice = dice
        for entry in referee.opening_entries(self.gm, sheets):
            self._append(entry)

    def do(self, seat: Seat, command: Command) -> Answer:
        entry, answer = referee.decide(self.state, seat, command, self.journal.get, self._dice)
        self._append(entry)
        return answer

    def view(self, seat: Seat) -> View:
        return referee.view(self.state, self._name, seat, self.journal.get)

    def log(self, seat: Seat) -> list[LogEntry]:
        readable = (each for each in self.journal.values() if seat.may_read(each.marks.audience))
        return [each.read(self.state, gm=seat.is_gm) for each in readable]

    def _append(self, entry: Entry) -> None:
        self.state = replay(self.state, entry)
        self.journal[entry.id] = MarkedEntry(entry=entry, marks=entry.first_marks)
        for amendment in entry.amendments:
            amended = self.journal[amendment.entry].entry
            self.journal[amendment.entry] = MarkedEntry(entry=amended, marks=amendment.after)
