"""What a server hands to `HeavyWork` for archives. A child need not load the server to run it."""

from pathlib import Path

from paravent.service import Service
from paravent.service.archives import CheckedTable
from paravent.table.seat import Seat


def check(service: Service, gm: Seat) -> CheckedTable:
    return service.tables.check_for_export(gm)


def import_file(service: Service, path: Path, name: str | None) -> Seat:
    with path.open("rb") as file:
        return service.tables.import_(file, name)
