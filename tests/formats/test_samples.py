"""Whatever an earlier release stored, this one opens whole. Each numbered folder is a format."""

import json
import shutil
from contextlib import closing
from dataclasses import fields
from pathlib import Path
from typing import get_args

import pytest

from paravent.core.sheets import SYSTEMS
from paravent.documents import read_sheet_file, sheet_shape
from paravent.service import Service
from paravent.table.any_of import AnyOf
from paravent.table.commands import Redo, StartScene, Undo
from paravent.table.entries import LogEntry
from paravent.table.state import Record
from tests.comparing import as_far_as
from tests.formats.make_samples import seen_from

FORMATS = sorted(Path(__file__).parent.glob("[0-9]*"), key=lambda folder: int(folder.name))


@pytest.fixture(params=FORMATS, ids=lambda folder: folder.name)
def folder(request):
    return request.param


@pytest.fixture
def expected(folder):
    return expected_of(folder)


def expected_of(folder):
    """Less what is no longer told: `last_kinds`, and the notes of other players' characters."""
    expected = json.loads((folder / "expected.json").read_bytes())
    for then in expected.values():
        for view in (then["gm"]["view"], then["player"]["view"]):
            for character in view["characters"]:
                character.pop("last_kinds", None)
                if (
                    view["seat"]["role"] != "gm"
                    and character["id"] not in view["seat"]["characters"]
                ):
                    character["notes"] = ""
    return expected


def check_whole(service, gm, then):
    then["view"]["id"] = gm.table
    assert as_far_as(then, seen_from(service, gm)) == then
    undone = 0
    while service.play.view(gm).undo:
        service.play.do(gm, Undo())
        undone += 1
    for _ in range(undone):
        service.play.do(gm, Redo())
    characters = then["view"]["characters"]
    assert as_far_as(characters, seen_from(service, gm)["view"]["characters"]) == characters


def test_a_stored_database_opens_with_its_tables_and_seats(folder, expected, tmp_path):
    with closing(Service(shutil.copy(folder / "tables.sqlite", tmp_path))) as service:
        for system, then in expected.items():
            player = service.seats.opened_by(then["token"]).seat
            assert as_far_as(then["player"], seen_from(service, player)) == then["player"]
            check_whole(service, service.seats.gm(service.tables.find(system).id), then["gm"])


def test_a_stored_archive_is_imported(folder, expected, location):
    with closing(Service(location)) as service:
        for system, then in expected.items():
            gm = service.tables.import_((folder / f"{system}.archive.json").read_bytes())
            check_whole(service, gm, then["gm"])


@pytest.mark.parametrize("suffix", ["yaml", "csv"])
def test_a_stored_sheet_file_is_read(folder, expected, suffix):
    for system, then in expected.items():
        reading = read_sheet_file(folder / f"{system}.{suffix}")
        assert as_far_as(then["sheets"], sheet_shape(reading.sheets)) == then["sheets"]
        assert reading.warnings == ()


def tags(base, name):
    kinds = AnyOf(name).subclasses(base)
    return {
        tag for kind in kinds for f in fields(kind) if f.name == name for tag in get_args(f.type)
    }


def test_the_samples_hold_every_kind_of_record_and_of_entry():
    archives = (folder / f"{system}.archive.json" for folder in FORMATS for system in SYSTEMS)
    entries = [entry for path in archives for entry in json.loads(path.read_bytes())["entries"]]

    records = {c["after"]["record"] for entry in entries for c in entry["changes"] if c["after"]}
    assert records >= tags(Record, "record") > {"purse"}
    told = {entry["told"]["kind"] for entry in entries if entry["told"]}
    assert told >= tags(LogEntry, "kind") > {"roll"}


def test_an_npc_of_format_1_goes_back_to_the_ardeur_that_it_was_created_with(tmp_path):
    with closing(Service(shutil.copy(FORMATS[0] / "tables.sqlite", tmp_path))) as service:
        gm = service.seats.gm(service.tables.find("ardeur").id)

        service.play.do(gm, StartScene(title="Le retour", cast=("Espion",)))

        npcs = {
            c.name: (c.ardeur, c.full_ardeur) for c in service.play.view(gm).characters if c.npc
        }
        assert npcs == {"Espion": (6, 6), "Troll": (7, 10)}
