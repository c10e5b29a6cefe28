import json
import os
import shutil
from contextlib import closing
from functools import cache
from pathlib import Path

import pytest

from paravent.documents import read_sheet_file
from paravent.service import Service
from tests.cli.running import EXAMPLES, Paravent

CASES = Path(__file__).parents[1] / "cases"


@pytest.fixture
def paravent(capsys, monkeypatch):
    """The command, run from the folder of cases, in English unless told otherwise."""
    monkeypatch.chdir(CASES)
    return Paravent(capsys, monkeypatch)


@pytest.fixture
def sheet_file(tmp_path):
    def write(*characters, **rest):
        path = tmp_path / "sheets.json"
        path.write_text(json.dumps({"characters": characters, **rest}))
        return f"--sheets={path}"

    return write


@pytest.fixture
def desk(paravent, monkeypatch, tmp_path):
    """The command, in a folder that holds the example sheets."""
    shutil.copytree(EXAMPLES, tmp_path / "desk")
    monkeypatch.chdir(tmp_path / "desk")
    return paravent


@pytest.fixture(scope="session")
def example_tables(tmp_path_factory):
    """Fills a test's database with these example tables, by copying one that is made once."""
    files = {"Col": "ardeur.yaml", "Phare": "2d6.yaml"}

    def create(database, names):
        with closing(Service(str(database))) as service:
            for name in names:
                service.tables.create(name, read_sheet_file(EXAMPLES / files[name]).sheets)
        return database

    @cache
    def template(names):
        return create(tmp_path_factory.mktemp("template") / "tables.db", names)

    def fill(*names):
        database = Path(os.environ["PARAVENT_DB"])
        if database.exists():
            create(database, names)
        else:
            shutil.copy(template(names), database)

    return fill


@pytest.fixture
def col(desk, example_tables, monkeypatch):
    """At the example Ardeur table."""
    example_tables("Col")
    monkeypatch.setenv("PARAVENT_TABLE", "Col")
    return desk


@pytest.fixture
def phare(desk, example_tables, monkeypatch):
    """At the example 2d6 table."""
    example_tables("Phare")
    monkeypatch.setenv("PARAVENT_TABLE", "Phare")
    return desk
