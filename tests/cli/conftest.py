import json
from pathlib import Path

import pytest

from tests.cli.running import Paravent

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
