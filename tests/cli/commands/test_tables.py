import errno
import io
import os
import re
import stat
import sys
from contextlib import closing
from pathlib import Path

import pytest

from paravent.service import Service


def names(gm, *args):
    return [table["name"] for table in gm.json("tables", *args)["tables"]]


@pytest.mark.parametrize("system", ["2d6", "ardeur"])
def test_a_table_may_start_empty(desk, system):
    table = desk.play(f"new Vide --system {system}")

    assert desk.json("show", "--table", table["id"])["system"] == system
    assert "paravent character add" in desk("show", "--table=vide").out
    assert desk("log", "--table=Vide").out == "Nothing has happened yet.\n"


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("new Col", "--system"),
        ("show", "--table"),
        ("sheets", "--table"),
        ("show --table Col", "paravent new"),
        ("copy-database copy.db", "--db"),
        ("import nothing.json", "check its name"),
        ("import ardeur.yaml", "made by an export"),
    ],
)
def test_with_no_table_yet_a_refusal_says_how_to_get_one(desk, line, remedy):
    assert remedy in desk.refused(line)[1]


@pytest.mark.parametrize(
    "line",
    [
        "--db other.db --table Autre character add Zoé",
        "character --db other.db --table Autre add Zoé",
        "character add Zoé --db other.db --table Autre",
    ],
)
def test_typed_options_win_over_the_environment_wherever_they_stand(col, line):
    col.play(f"new Autre --system 2d6 --db other.db\n{line}")

    assert col.sheet("Zoé", "--db=other.db", "--table=Autre")["attributes"] == {}


def test_a_renamed_table_keeps_its_id(col):
    id = col.json("show")["id"]

    assert col.play("rename Sommet")["id"] == id
    assert names(col) == ["Sommet"]


def test_a_link_opens_the_seat_that_was_asked_for(col):
    links = col.play("link"), col.play("link --as isa")

    with closing(Service(os.environ["PARAVENT_DB"])) as service:
        gm, player = (service.seats.opened_by(link["token"]).seat for link in links)
    assert (gm.role, player.characters) == ("gm", {col.sheet("Isaure")["id"]})


def test_a_link_is_whole_where_the_public_address_is_known(col, monkeypatch):
    monkeypatch.setenv("PARAVENT_PUBLIC_URL", "https://jdr.example.org/")

    assert col("link").out.splitlines()[-1].startswith("https://jdr.example.org/seat/")


def test_a_script_deletes_a_table_only_with_yes(col):
    assert (col("delete").status, names(col)) == (2, ["Col"])
    assert (col("delete", "--yes").status, names(col)) == (0, [])


@pytest.mark.parametrize(("reply", "left"), [("col\n", []), ("y\n", ["Col"]), ("", ["Col"])])
def test_a_person_deletes_a_table_by_typing_its_name(col, monkeypatch, reply, left):
    keyboard = io.StringIO(reply)
    keyboard.isatty = lambda: True
    monkeypatch.setattr(sys, "stdin", keyboard)

    assert "type its name" in col("delete").err
    assert names(col) == left


def test_an_import_never_overwrites_a_table(col):
    col.play("export --output col.json")

    assert "--name" in col.refused("import col.json")[1]
    col.play("import col.json --name Bis")
    assert sorted(names(col)) == ["Bis", "Col"]


@pytest.mark.parametrize("command", ["export", "chronicle --secrets", "ledger --secrets"])
def test_a_file_of_secrets_is_private_even_over_a_public_one(col, command):
    col.play(f"{command} --output out")
    Path("out").chmod(0o644)

    col.play(f"{command} --output out")

    assert stat.S_IMODE(Path("out").stat().st_mode) == 0o600


def test_a_write_that_fails_leaves_the_earlier_file_and_no_other(col, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    col.play("export --output col.json\nconcede Pépin")
    earlier, files = Path("col.json").read_bytes(), set(Path().iterdir())
    monkeypatch.setattr(os, "fsync", full)

    assert "the disk is full" in col.refused("export --output col.json")[1]
    assert (Path("col.json").read_bytes(), set(Path().iterdir())) == (earlier, files)


@pytest.mark.parametrize(
    ("output", "cause"),
    [("{database}", "is a database"), (".", "not an ordinary file"), ("a/b", "does not exist")],
)
def test_an_output_never_replaces_a_database_or_a_folder(col, output, cause):
    output = output.format(database=os.path.relpath(os.environ["PARAVENT_DB"]))

    assert cause in col.refusal("export", "--output", output)[1]
    assert names(col) == ["Col"]


def test_sheets_are_written_only_as_yaml_or_csv(col):
    assert ".yaml or .csv" in col.refused("sheets --output fiches.xlsx")[1]


def test_progress_shows_on_a_terminal_and_nowhere_else(col, monkeypatch):
    assert col("export", "--output=col.json").err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)

    assert re.search("Exporting .* 100%", col("export", "--output=col.json").err)
    assert re.search("Importing .* 100%", col("import", "col.json", "--name=Bis").err)


def test_a_copy_of_the_database_keeps_tables_and_seats(col, location):
    token = col.play("link --as Isaure")["token"]

    assert col.json("copy-database", location) == {"tables": 1}

    assert col.json("show", "--db", location) == col.json("show")
    with closing(Service(location)) as service:
        assert service.seats.opened_by(token).seat.role == "player"
    assert col.refusal("copy-database", location)[0] == "not_allowed"
