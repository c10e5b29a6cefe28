from contextlib import ExitStack, closing

import pytest

from paravent.service import Service
from paravent.storage import database


@pytest.fixture
def open_service():
    """Each call is like a new run of the program: nothing is at hand but the database."""
    with ExitStack() as stack:
        yield lambda location: stack.enter_context(closing(Service(str(location))))


@pytest.fixture
def service(open_service, location):
    return open_service(location)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "tables.db"


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(database, "PATIENCE", 0.05)
