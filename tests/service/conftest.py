import pytest

from tests.table import conftest as play
from tests.table.party import CAMP, RAVINE, Party

service = play.service


@pytest.fixture
def seats(service):
    return service.seats


@pytest.fixture
def camp(service):
    return Party(service, CAMP)


@pytest.fixture
def ravine(service):
    return Party(service, RAVINE)
