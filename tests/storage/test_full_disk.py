"""On a file system that is really full. Mounting one takes root, and Linux."""

import json
import subprocess
import sys
import tempfile
from contextlib import suppress

import pytest

from paravent.table.commands import Adjust
from tests.serving import InProcessServer
from tests.table.party import CAMP, refusal_of


@pytest.fixture
def disk(tmp_path):
    (folder := tmp_path / "disk").mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=3m", "tmpfs", folder]
    if sys.platform != "linux" or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("Left out the tests of a full disk, which must be able to mount a tmpfs")
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)


def fill(disk, but=0):
    with suppress(OSError), (disk / "filler").open("wb", buffering=0) as filler:
        while True:
            filler.write(bytes(65_536))
    with (disk / "filler").open("r+b") as filler:
        filler.truncate(filler.seek(0, 2) - but)
    return disk / "filler"


@pytest.mark.parametrize("room", [0, 40_000, 250_000])
def test_a_copy_that_does_not_fit_leaves_no_file(open_service, file, disk, room):
    service, backup = open_service(file), disk / "backup.db"
    gm = service.tables.create("Le camp", CAMP)
    for _ in range(30):
        service.play.do(gm, Adjust(character="Ysé", by=1, reason="x" * 9000))
    filler = fill(disk, but=room)

    refusal = refusal_of(service.tables.copy_to, str(backup))

    assert (refusal.code, str(backup) in str(refusal)) == ("database_full", True)
    assert list(disk.iterdir()) == [filler]
    filler.unlink()
    assert service.tables.copy_to(str(backup)) == 1
    assert list(disk.iterdir()) == [backup]
    assert backup.stat().st_mode & 0o777 == 0o600
    assert open_service(backup).play.whole_log(gm) == service.play.whole_log(gm)


def test_a_full_server_says_so_still_exports_and_recovers_by_itself(disk, monkeypatch, request):
    monkeypatch.setattr(tempfile, "tempdir", str(disk))
    server = InProcessServer(str(disk / "tables.db"))
    request.addfinalizer(server.stop)
    camp = server.table()
    archive = camp.http.get(f"{camp.api}/archive").content
    filler = fill(disk)

    answers = [
        camp.send("adjust", character="Marcel", by=1),
        server.client().get("/healthz"),
        server.host.post("/api/v1/archives?name=Copie", content=archive),
    ]

    for answer in answers:
        assert (answer.status_code, answer.json()["error"]["code"]) == (503, "database_full")
        assert "disk is full" in answer.json()["error"]["message"]
    assert json.loads(camp.http.get(f"{camp.api}/archive").content) == json.loads(archive)
    filler.unlink()
    assert server.client().get("/healthz").status_code == 200
    camp.do("adjust", character="Marcel", by=1)
    assert len(server.host.get("/api/v1/tables").json()["tables"]) == 1
