"""The automatic backups, and what a backup must be before anything is restored from it."""

import os
import random
import shutil
import sqlite3
import time
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path

import pytest
from sqlalchemy import update

from paravent.service import backups
from paravent.storage import backup_folder, schema, scratch
from paravent.table.commands import Adjust
from tests.forking import forks
from tests.table.party import CAMP, RAVINE, Party, refusal_of, whole_table

GIFT = Adjust(character="Ysé", by=1)
FORMAT_1 = Path(__file__).parents[1] / "formats" / "1" / "tables.sqlite"


@pytest.fixture
def service(open_service, file):
    return open_service(file)


@pytest.fixture
def camp(service):
    return Party(service, CAMP, "Camp")


@pytest.fixture
def clock(monkeypatch):
    """Moves the time on, from eight in the evening."""
    now = [datetime(2030, 1, 1, 20)]

    class Clock(datetime):
        @classmethod
        def now(cls, tz=None):
            return now[0]

    monkeypatch.setattr(time, "time", lambda: now[0].timestamp())
    monkeypatch.setattr(backup_folder, "datetime", Clock)
    return lambda **span: now.__setitem__(0, now[0] + timedelta(**span))


def kept(service, reason):
    return [each.file for each in backup_folder.every(service.database) if each.reason == reason]


def lost(service, file):
    return [each.now.lost for each in backups.contents(service, file)]


def test_the_backup_of_a_day_follows_its_play_and_a_day_without_play_has_none(clock, service, camp):
    service.back_up_if_due()
    clock(minutes=1)
    camp.gm.do(GIFT)
    service.back_up_if_due()
    assert [lost(service, file) for file in kept(service, "daily")] == [[1]]

    for _ in range(3):
        clock(days=1)
        service.back_up_if_due()

    [file] = kept(service, "daily")
    assert (lost(service, file), "2030-01-01" in file.name) == ([0], True)
    assert [each.stat().st_mode & 0o777 for each in (file.parent, file)] == [0o700, 0o600]


@pytest.mark.parametrize(("minutes", "closing"), [(6, False), (0, True)])
def test_the_end_of_an_evening_is_backed_up_too(clock, service, camp, minutes, closing):
    service.back_up_if_due()
    clock(minutes=1)
    camp.gm.do(GIFT)

    clock(minutes=minutes)
    service.back_up_if_due(closing=closing)

    assert [lost(service, file) for file in kept(service, "daily")] == [[0]]


def test_fourteen_days_are_kept_and_apart_from_them_ten_others(clock, service, camp):
    for _ in range(16):
        clock(days=1)
        camp.gm.do(GIFT)
        service.back_up_if_due()
    for n in range(12):
        clock(minutes=1)
        service.tables.delete(service.tables.create(f"Essai {n}", RAVINE))

    days, others = kept(service, "daily"), kept(service, "before-delete")
    assert (len(days), lost(service, days[-1])) == (14, [13])
    assert sorted(days[0].parent.iterdir()) == sorted(days + others)
    names = [each.table[1] for each in backups.automatic(service) if each.table]
    assert names == [f"Essai {n}" for n in range(11, 1, -1)]


def test_the_backup_before_a_deletion_holds_that_table_alone_and_brings_it_back(service, camp):
    Party(service, RAVINE, "Ravin")
    service.seats.host_token()
    before = whole_table(service, camp.id), service.seats.roster(camp.gm.seat)

    service.tables.delete(camp.gm.seat)

    [file] = kept(service, "before-delete")
    assert b"Sarana" not in file.read_bytes()
    assert backups.restore(service, file) == 1
    assert (whole_table(service, camp.id), service.seats.roster(camp.gm.seat)) == before


def test_a_backup_that_is_cut_short_or_has_one_wrong_byte_is_refused(service, camp, tmp_path):
    backups.back_up(service, good := tmp_path / "good.db")
    camp.gm.do(GIFT)
    content, bad = good.read_bytes(), tmp_path / "bad.db"
    places = [content.index(b"tabouret"), *random.Random(0).sample(range(len(content)), 20)]
    damaged = [content[:n] + bytes([content[n] ^ 1]) + content[n + 1 :] for n in places]

    for each in [*damaged, *(content[:-n] for n in (1, 100, 512, 4096))]:
        bad.write_bytes(each)
        assert refusal_of(backups.restore, service, bad, [camp.id]).code == "bad_archive"
        assert (
            refusal_of(backups.copy, str(bad), str(tmp_path / "new.db")).code == "database_corrupt"
        )

    assert camp.ardeur("Ysé") == 2


def test_a_file_with_no_seal_is_read_to_its_first_entry(service, camp, tmp_path):
    for _ in range(25):  # past a snapshot, with which the table would open
        camp.gm.do(GIFT)
    backups.back_up(service, file := tmp_path / "backup.db")
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript("UPDATE entries SET body = '{' WHERE sequence = 2")

    assert "“Camp” is damaged" in str(refusal_of(backups.restore, service, file, [camp.id]))


def test_a_damaged_table_makes_no_backup_to_rely_on_but_can_be_replaced(service, camp, tmp_path):
    backups.back_up(service, good := tmp_path / "good.db")
    with service.database.writing() as connection:
        connection.execute(update(schema.entries).values(body="{"))

    assert refusal_of(backups.back_up, service, tmp_path / "bad.db").code == "bad_archive"
    assert not (tmp_path / "bad.db").exists()
    backups.restore(service, good, [camp.id])
    assert len(camp.gm.log) == 1


def test_copying_a_database_of_an_earlier_release_only_reads_it(location, open_service, tmp_path):
    (folder := tmp_path / "old").mkdir()
    source = Path(shutil.copy(FORMAT_1, folder))

    assert backups.copy(str(source), location)[0] == 2

    assert (list(folder.iterdir()), source.read_bytes()) == ([source], FORMAT_1.read_bytes())
    assert len(open_service(location).tables.every()) == 2


def killed_with_a_file_under_way(folder):
    with scratch.scratch(folder) as own:
        (own / "upload").write_bytes(b"secrets")
        os._exit(1)


def test_what_a_killed_process_leaves_is_removed_and_what_is_in_use_stays(service, file):
    child = forks().Process(target=killed_with_a_file_under_way, args=[file.parent])
    child.start()
    child.join(60)
    assert len(list(file.parent.glob("*/upload"))) == 1

    with service.scratch() as in_use:
        service.remove_abandoned_files()

        assert [each for each in file.parent.iterdir() if each.is_dir()] == [in_use]
