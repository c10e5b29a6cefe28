import json
import shutil
from pathlib import Path

import pytest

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


@pytest.fixture
def col(desk, monkeypatch):
    """At the example Ardeur table."""
    desk.play("new Col --sheets ardeur.yaml")
    monkeypatch.setenv("PARAVENT_TABLE", "Col")
    return desk


@pytest.fixture
def phare(desk, monkeypatch):
    """At the example 2d6 table."""
    desk.play("new Phare --sheets 2d6.yaml")
    monkeypatch.setenv("PARAVENT_TABLE", "Phare")
    return desk
