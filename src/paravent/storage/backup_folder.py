"""The automatic backups of a SQLite file, in the folder `backups` beside it."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import Literal, cast, get_args

from sqlalchemy import Connection, func, select

from paravent.storage import backup_files
from paravent.storage.database import Database
from paravent.storage.schema import game_tables
from paravent.storage.scratch import scratch

Reason = Literal["daily", "before-delete", "before-restore", "before-migration"]

DAILY_KEPT, OTHERS_KEPT = 14, 10
RENEWED_AFTER = timedelta(minutes=30)  # the backup of a day follows that day's play this closely
PAUSE = timedelta(minutes=5)  # without play: the evening may be over
_MOMENT = "%Y-%m-%d-%H%M%S-%f"  # local time: people read these names
_NAME = rf"-(\d{{4}}-\d\d-\d\d-\d{{6}}-\d{{6}})-({'|'.join(get_args(Reason))})\.db"


@dataclass(frozen=True, slots=True)
class KeptBackup:
    """The `moment` of a daily one is that of the last command that it holds."""

    file: Path
    moment: datetime
    reason: Reason


def folder_of(file: Path) -> Path:
    return file.with_name("backups")


def every(database: Database) -> list[KeptBackup]:
    """The newest first. Another database of the same folder has its own."""
    if database.file is None:
        return []
    kept = []
    for file in folder_of(database.file).glob("*.db"):
        if named := re.fullmatch(re.escape(database.file.stem) + _NAME, file.name):
            moment = datetime.strptime(named[1], _MOMENT)
            kept.append(KeptBackup(file, moment, cast("Reason", named[2])))
    return sorted(kept, key=lambda each: each.moment, reverse=True)


def keep_daily(database: Database, *, closing: bool = False) -> None:
    """If there has been play that is due for a backup. It is named after the day of that play."""
    if database.file is None:
        return
    with database.reading() as connection:
        played_at = connection.scalar(select(func.max(game_tables.c.played_at)))
    if played_at is None:
        return
    played, now = datetime.fromtimestamp(played_at), datetime.now()
    # One that is dated in the future, by a clock that was wrong, must not hold back the next.
    last = next(
        (b.moment for b in every(database) if b.reason == "daily" and b.moment <= now), None
    )
    paused = closing or now - played > PAUSE
    if last is None or (
        played > last and (paused or played.date() > last.date() or now - last > RENEWED_AFTER)
    ):
        keep(database, "daily", moment=min(played, now))


def keep(
    database: Database,
    reason: Reason,
    only: Collection[str] | None = None,
    moment: datetime | None = None,
) -> Path:
    """Back up the database, or `only` these tables, then drop the backups that are too old."""
    assert database.file
    folder = folder_of(database.file)
    file = folder / f"{database.file.stem}-{moment or datetime.now():{_MOMENT}}-{reason}.db"
    with database.explaining():
        folder.mkdir(mode=0o700, exist_ok=True)
        with scratch(folder) as drafts:
            backup_files.copy_file(database.file, drafts / file.name, only)
            backup_files.publish(drafts / file.name, file)
    _drop_old(every(database), besides=file)
    return file


@contextmanager
def writing_after_backup(
    database: Database, reason: Reason, ids: Collection[str]
) -> Iterator[Connection]:
    """A transaction that begins with these tables exactly as their backup holds them.

    The backup is made before the lock, so that other tables play on. It is made again under the
    lock if one of these was played meanwhile. On PostgreSQL there is none.
    """
    stamps = select(game_tables.c.id, game_tables.c.stamp).where(
        game_tables.c.id.in_(ids if database.file else ()), ~game_tables.c.partial
    )
    with database.reading() as connection:
        before = dict(connection.execute(stamps).all())
    file = keep(database, reason, before) if before else None
    with database.writing() as connection:
        now = dict(connection.execute(stamps).all())
        if now and now != before:
            if file:
                file.unlink(missing_ok=True)
            keep(database, reason, now)
        yield connection


def _drop_old(newest_first: list[KeptBackup], besides: Path) -> None:
    daily = [each for each in newest_first if each.reason == "daily"]
    last_of_each_day = list({each.moment.date(): each for each in reversed(daily)}.values())
    others = [each for each in newest_first if each.reason != "daily"]
    staying = {*last_of_each_day[-DAILY_KEPT:], *others[:OTHERS_KEPT]}
    for each in newest_first:
        if each not in staying and each.file != besides:
            with suppress(OSError):  # Windows refuses while it is being read: the next time will do
                each.file.unlink()
