"""The home page: where the tables are, backups, quitting, and a full server."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from tests.serving import PATIENCE, InProcessServer
from tests.web.api.reading import everything, refusal

FORMAT_1 = Path(__file__).parents[1] / "formats" / "1" / "tables.sqlite"


@pytest.fixture
def start(tmp_path):
    servers = []

    def start(folder="tables", location=None, **settings):
        location = location or str(tmp_path / folder / "paravent.db")
        servers.append(InProcessServer(location, **settings))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()
        assert server.errors == []


def back_up(server):
    return server.host.get("/server/backup").raise_for_status().content


def restore(server, content, *tables):
    return server.host.post("/server/restore", params={"table": tables}, content=content)


def names(server):
    return sorted(table["name"] for table in server.host.get("/api/v1/tables").json()["tables"])


def test_a_restore_takes_the_chosen_tables_and_their_screens_back(start, follow):
    server = start()
    camp, ravine = server.table("camp.yaml", "Camp"), server.table("ravine.yaml", "Ravine")
    marcel = camp.player("Marcel")
    before, backup = marcel.get(), back_up(server)
    camp.do("adjust", character="Marcel", by=3)
    ravine.http.delete(ravine.api).raise_for_status()
    phone = follow(marcel)

    assert restore(server, backup, camp.table).json() == {"path": "/?restored=1"}

    phone.until(lambda event: event["table"] == before)
    assert names(server) == ["Camp"]
    restore(server, backup).raise_for_status()
    assert names(server) == ["Camp", "Ravine"]


@pytest.mark.slow
def test_soon_after_a_command_the_file_alone_holds_it_and_the_day_has_its_backup(start):
    server = start()
    server.table().do("narrate", text="La dernière phrase")
    file, deadline = Path(server.location), time.monotonic() + PATIENCE

    def entries_in_the_file():
        with closing(sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True)) as alone:
            return alone.execute("SELECT count(*) FROM entries").fetchone()[0]

    while "day of play" not in server.host.get("/").text or entries_in_the_file() < 2:
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_visitors_are_told_who_can_read_their_table_and_how_long_it_stays(start):
    said = start(visitor_tables=1, visitor_days=60).client().get("/").text

    for words in ("host of this server can read", "60 days without play", "14 more days of play"):
        assert words in said


def test_a_backup_of_any_database_or_release_opens_on_another_computer(start, location):
    old, new = start(location=location), start("new")
    camp = old.table("camp.yaml", "Camp")

    restore(new, back_up(old)).raise_for_status()

    assert new.client(camp.token).get(camp.api).json() == camp.get()
    assert new.client(old.host_token).get("/api/v1/tables").status_code == 401
    restore(new, FORMAT_1.read_bytes()).raise_for_status()
    assert len(names(new)) > 1


def test_what_is_no_sound_backup_is_refused_and_changes_nothing(start, tmp_path):
    server = start()
    camp = server.table()
    before, backup = everything(camp), back_up(server)

    def altered(statement):
        (tmp_path / "altered.db").write_bytes(backup)
        with closing(sqlite3.connect(tmp_path / "altered.db")) as connection:
            connection.executescript(statement)
        return (tmp_path / "altered.db").read_bytes()

    for content, said in [
        (b"", "holds no table"),
        (camp.http.get(f"{camp.api}/archive").content, "not a backup"),
        (backup[: len(backup) // 2], "damaged"),
        (b"x" * 2_000_000, "not a backup"),  # more than other requests may weigh
        (altered("DELETE FROM snapshots; UPDATE entries SET body = '{'"), "damaged"),
        (altered("DELETE FROM seats"), "damaged"),
        (altered("UPDATE paravent_version SET version_num = '9999'"), "newer Paravent"),
    ]:
        answer = restore(server, content)
        assert refusal(answer) == (422, "bad_archive")
        assert said in answer.text
    assert everything(camp) == before


def test_only_the_host_learns_where_the_tables_are_or_acts_on_the_server(start):
    server = start("private", visitor_tables=5)
    gm, browser = server.table(), server.client()

    assert server.location in server.host.get("/").text
    assert server.location not in browser.get("/").text
    for client, status in [(gm.http, 403), (browser, 401)]:
        assert client.get("/server/backup").status_code == status
        assert client.get("/server/backups/any.db").status_code == status
        assert client.post("/server/restore").status_code == status
        assert client.post("/server/quit").status_code == status
    browser.get(f"/host/{server.host_token}")
    assert browser.post("/server/quit").status_code == 403  # a form on another site


def test_a_hosted_server_cannot_be_stopped_from_a_page(start):
    server = start(public_url="https://jdr.example.org")

    assert 'id="quit"' not in server.host.get("/").text
    assert refusal(server.host.post("/server/quit")) == (409, "not_allowed")


def test_a_full_server_says_so_in_place_of_the_form(start):
    visitor = start(visitor_tables=1).client()
    assert 'id="new-table"' in visitor.get("/").text

    visitor.post("/api/v1/tables", json={"name": "Col", "system": "2d6"}).raise_for_status()

    assert 'id="new-table"' not in visitor.get("/").text
    assert "no room for another table" in visitor.get("/").text
