"""A backup is a SQLite file with every table and seat, whatever the database it came from."""

import os
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from itertools import count
from pathlib import Path

from paravent.core import limits
from paravent.core.names import fold
from paravent.core.refusal import Refusal
from paravent.service import Service, TableSummary
from paravent.storage.database import Database
from paravent.storage.restore import is_sound, restore_tables
from paravent.table.seat import Seat


def free_name(name: str, taken: Iterable[str]) -> str:
    """`name`, or else "name 2", "name 3" and so on."""
    folded = set(map(fold, taken))
    numbered = (f"{name[: limits.NAME_LENGTH - 8]} {n}" if n > 1 else name for n in count(1))
    return next(each for each in numbered if fold(each) not in folded)


def check_exists(location: str) -> None:
    """Opening a mistyped backup would create it, empty, among the real ones."""
    with closing(Database(location)) as database:
        if database.file and not os.path.exists(database.file):  # noqa: PTH110  (never raises)
            raise Refusal(
                "unknown_name", "There is no file {place}: check --db.", place=database.place
            )


def back_up(service: Service, file: Path) -> None:
    service.tables.copy_to(str(file))


def restore(service: Service, file: Path) -> int:
    """Put each table of the backup back as it was, and give their number. `file` may be changed.

    Nothing is lost: other tables stay, and the database is first copied if one is to be replaced.
    """
    own_file = service.database.file
    if own_file is None:
        raise Refusal("not_allowed", "On PostgreSQL, restore with “paravent copy-database”.")
    with _blaming_the_backup():
        backup = Service(str(file))
    with closing(backup):
        with _blaming_the_backup():
            restored = _checked_tables(backup)
        present, ids = service.tables.every(), {table.id for table in restored}
        staying = [table for table in present if table.id not in ids]
        if staying != present:
            moment = f"{datetime.now():%Y-%m-%d-%H%M%S-%f}"
            back_up(service, own_file.with_name(f"{own_file.stem}-{moment}.db"))
        restore_tables(backup.database, service.database, _names(restored, staying))
    return len(restored)


def _checked_tables(backup: Service) -> list[TableSummary]:
    if not is_sound(backup.database):
        raise _not_a_backup()
    if not (tables := backup.tables.every()):
        raise Refusal("bad_archive", "This backup holds no table: choose another file.")
    for table in tables:
        backup.play.view(Seat(table=table.id, id="", role="gm"))  # it must open
    return tables


def _names(restored: list[TableSummary], staying: list[TableSummary]) -> dict[str, str]:
    """No two of the host's tables share a name. Visitors choose any."""
    taken = [table.name for table in staying if not table.by_visitor]
    names: dict[str, str] = {}
    for table in restored:
        if table.by_visitor:
            names[table.id] = table.name
        else:
            names[table.id] = free_name(table.name, taken)
            taken.append(names[table.id])
    return names


@contextmanager
def _blaming_the_backup() -> Iterator[None]:
    """Or the host would read that the server's own database is at fault."""
    try:
        yield
    except Refusal as refusal:
        if refusal.code == "database_too_new":
            raise Refusal(
                "bad_archive", "This backup comes from a newer Paravent: upgrade this one."
            ) from None
        if refusal.code == "database_corrupt":
            raise _not_a_backup() from None
        raise


def _not_a_backup() -> Refusal:
    return Refusal(
        "bad_archive",
        "This file is damaged, or is not a backup. For one table's archive, use “Import a table”.",
    )
