from contextlib import closing

import pytest

from paravent.service import Service
from tests.table.party import ABBAYE, CAMP, RAVINE, MemoryParty, Party


class LoadedDice:
    """Twin tables share one service, and must throw the same faces."""

    def randint(self, _lowest, _highest):
        return 4


@pytest.fixture(scope="session", params=["sqlite", "postgresql"])
def service(request, tmp_path_factory):
    """Shared, since a new database costs more than most tests: each test has its own table."""
    if request.param == "sqlite":
        location = str(tmp_path_factory.mktemp("tables") / "tables.db")
    else:
        location = request.getfixturevalue("postgres").new_database()
    with closing(Service(location, dice=LoadedDice())) as service:
        yield service


@pytest.fixture
def camp():
    return MemoryParty(CAMP)


@pytest.fixture
def abbaye():
    return MemoryParty(ABBAYE)


@pytest.fixture
def ravine():
    return MemoryParty(RAVINE)


@pytest.fixture
def stored_camp(service):
    return Party(service, CAMP)


@pytest.fixture
def stored_ravine(service):
    return Party(service, RAVINE)
