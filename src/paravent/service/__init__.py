"""The one way in to stored tables: load, authorise, decide, append, answer with a seat's view."""

from paravent.roll_under import DiceSource
from paravent.service.keeping import Keeping, TableSummary
from paravent.service.playing import LogPage, Playing
from paravent.service.seating import Seating
from paravent.service.shelf import Shelf
from paravent.storage.database import default_location
from paravent.storage.upgrade import open_database

__all__ = ["LogPage", "Service", "TableSummary"]


class Service:
    """`location` is a SQLite file's path or a PostgreSQL URL. Threads may share one service."""

    def __init__(self, location: str | None = None, *, dice: DiceSource | None = None) -> None:
        self.database = open_database(location or default_location())
        shelf = Shelf(self.database)
        self.tables = Keeping(shelf)
        self.seats = Seating(shelf)
        self.play = Playing(shelf, dice)

    def close(self) -> None:
        self.database.close()
