"""The one way in to stored tables: load, authorise, decide, append, answer with a seat's view."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

from paravent.roll_under import DiceSource
from paravent.service.heavy_work import HeavyWork
from paravent.service.log_pages import LogPage
from paravent.service.play import Play
from paravent.service.quotas import NO_QUOTAS, Quotas
from paravent.service.relays import Relays
from paravent.service.scenarios import Scenarios
from paravent.service.screens import Screens
from paravent.service.seats import Seats
from paravent.service.state_cache import StateCache
from paravent.service.story import Story
from paravent.service.tables import Tables, TableSummary
from paravent.storage import backup_folder
from paravent.storage.database import default_location
from paravent.storage.health import Health
from paravent.storage.scratch import remove_abandoned, scratch
from paravent.storage.upgrade import open_database

__all__ = ["LogPage", "Quotas", "Service", "TableSummary"]


class Service:
    """`location` is a SQLite file's path or a PostgreSQL URL. Threads may share one service."""

    def __init__(
        self,
        location: str | None = None,
        *,
        dice: DiceSource | None = None,
        quotas: Quotas = NO_QUOTAS,
    ) -> None:
        location = location or default_location()
        self.database = open_database(location)
        self.health = Health(self.database)
        self.heavy = HeavyWork(self, partial(Service, location, quotas=quotas))
        cache = StateCache(self.database, quotas)
        self.tables = Tables(cache)
        self.seats = Seats(cache)
        self.relays = Relays(cache)
        self.screens = Screens(cache)
        self.play = Play(cache, dice)
        self.story = Story(cache)
        self.scenarios = Scenarios(cache, self.play)

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """A private folder for a file under way: beside the SQLite file, if there is one."""
        file = self.database.file
        with ExitStack() as stack:
            with self.database.explaining():
                folder = stack.enter_context(scratch(file.parent if file else None))
            yield folder

    def remove_abandoned_files(self) -> None:
        """Those of an upload or a backup whose process was killed."""
        file = self.database.file
        for parent in (file.parent, backup_folder.folder_of(file)) if file else (None,):
            remove_abandoned(parent)

    def back_up_if_due(self, *, closing: bool = False) -> None:
        backup_folder.keep_daily(self.database, closing=closing)

    def close(self) -> None:
        self.heavy.close()
        self.database.close()
