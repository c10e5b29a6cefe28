"""Backups and moves, by the commands that the manual prints."""

import re
import shlex
import subprocess
from pathlib import Path

import pytest

from tests.conftest import require
from tests.forking import ForkedCommand
from tests.hosting.club import MANUAL, running, scenes, through
from tests.serving import PATIENCE, InProcessServer


def run(start, **databases):
    command = re.search(rf"`({start}[^`]*)`", MANUAL)[1]
    program, *arguments = shlex.split(re.sub("NEW|DATABASE", lambda m: databases[m[0]], command))
    if program == "paravent":
        process = ForkedCommand(arguments)
        process.communicate(PATIENCE)
        assert process.returncode == 0
    else:
        path = Path(require("postgresql")).resolve().with_name(program)
        subprocess.run([path, *arguments], check=True, capture_output=True)


@pytest.mark.parametrize(
    ("origin", "destination", "back_up", "restore"),
    [
        ("sqlite", "postgresql", "paravent copy-database backup", "paravent copy-database --db"),
        ("postgresql", "sqlite", "paravent copy-database backup", "paravent copy-database --db"),
        ("postgresql", "postgresql", "pg_dump", "pg_restore"),
    ],
)
def test_a_backup_made_during_play_keeps_every_table_and_seat(
    origin, destination, back_up, restore, postgres, tmp_path, monkeypatch
):
    old, new = (
        postgres.new_database() if kind == "postgresql" else str(tmp_path / "tables.db")
        for kind in (origin, destination)
    )
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PARAVENT_DB", old)
    with running(InProcessServer(old)) as before:
        gm = before.table()
        seats = [gm, gm.player("Marcel"), gm.spectator(), before.table("ravine.yaml")]
        gm.do("start_scene", key="k", title="Avant")
        seen = [(seat.get(), seat.get("/log")) for seat in seats]
        roster = gm.get("/seats")
        run(back_up, DATABASE=old)

    run(restore, NEW=new)

    with running(InProcessServer(new)) as after:
        moved = [through(after, seat) for seat in seats]
        assert [(seat.get(), seat.get("/log")) for seat in moved] == seen
        assert moved[0].get("/seats") == roster
        assert len(after.client(before.host_token).get("/api/v1/tables").json()["tables"]) == 2
        moved[0].do("start_scene", key="k", title="Avant")
        moved[0].do("start_scene", title="Après")
        assert scenes(moved[1]) == ["Avant", "Après"]
