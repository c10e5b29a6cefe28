import pytest

from paravent.documents import read_sheet_file
from paravent.systems.memory import MemoryTable
from paravent.table.seat import Seat
from tests.cli.running import EXAMPLES


class Evening:
    def __init__(self, file):
        self.sheets = read_sheet_file(EXAMPLES / file).sheets
        self._table = MemoryTable(self.sheets, name=file)
        self._gm = self._table.gm

    def do(self, *commands):
        return [self._table.do(self._gm, command) for command in commands][-1]

    def log(self, *, public=False):
        spectator = Seat(table=self._gm.table, id="", role="spectator")
        return self._table.log(spectator if public else self._gm)

    def view(self):
        return self._table.view(self._gm)


@pytest.fixture
def col():
    return Evening("ardeur.yaml")


@pytest.fixture
def phare():
    return Evening("2d6.yaml")
