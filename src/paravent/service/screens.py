"""All that the screens of a table show, from one read."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from paravent.core.i18n import Language
from paravent.service.log_pages import LogPage, page_of
from paravent.service.seats import Roster, roster_of
from paravent.service.state_cache import OpenTable, StateCache
from paravent.storage import relay_rows, seat_rows
from paravent.systems import referee
from paravent.systems.referee import View
from paravent.table.handouts import audiences_of
from paravent.table.journal import MarkedEntry
from paravent.table.pages import pages_of
from paravent.table.seat import Seat
from paravent.table.state import Table

RECENT = 20


@dataclass(frozen=True, slots=True)
class ScreenData:
    """All that a seat's screen shows at one instant. Only the game master gets the `roster`,
    the `pages`, and the `relay_faults` of its Discord channels. `links` gives, by the digest of
    each of the table's tokens, the id of the seat that it opens.
    """

    seat: Seat
    links: Mapping[str, str]
    view: View
    log: LogPage
    roster: Roster | None
    pages: Table | None
    relay_faults: dict[relay_rows.Kind, relay_rows.Fault]
    language: Language | None
    connected: bool


class Screens:
    def __init__(self, cache: StateCache) -> None:
        self._cache = cache

    def screen_data(self, table_id: str, seat_ids: Collection[str]) -> dict[str, ScreenData]:
        """What each of these seats sees now, from one read. A revoked seat is left out."""
        with self._cache.reading(table_id) as table:
            return self._screen_data(table, seat_ids)

    def updates(
        self, table_id: str, due: Callable[[int], Collection[str]]
    ) -> tuple[int, dict[str, ScreenData]]:
        """The table's revision and, from the same read, the data of the seats then `due`."""
        with self._cache.reading(table_id) as table:
            revision = table.stored.revision
            return revision, self._screen_data(table, ids) if (ids := due(revision)) else {}

    def _screen_data(self, table: OpenTable, seat_ids: Collection[str]) -> dict[str, ScreenData]:
        everyone = seat_rows.at_table(table.connection, table.stored.id)
        known = table.memory.log_rows
        latest = table.journal.latest(RECENT + 1, known=known)
        lines = list(latest)
        audiences = {line.audience for line in latest}
        shared = page_of(latest, RECENT, table.state, gm=False)

        def past(id: str) -> MarkedEntry | None:
            outlines = (line.outline for line in latest if line.outline.entry.id == id)
            return next(outlines, None) or table.journal.outline(id)

        def recent(seat: Seat) -> LogPage:
            if not seat.is_gm and all(map(seat.may_read, audiences)):
                return shared
            heard = [line for line in latest if seat.may_read(line.audience)]
            if len(heard) < len(latest) > RECENT:
                heard = table.journal.latest(
                    RECENT + 1, audiences_of(table.state, seat), known=[*known, *lines]
                )
                lines.extend(heard)
            return page_of(heard, RECENT, table.state, gm=seat.is_gm)

        relay_faults = relay_rows.faults(table.connection, table.stored.id)
        links = seat_rows.links_at(table.connection, table.stored.id)
        asking = [each for each in everyone if each.seat.id in seat_ids]
        views = referee.views(table.state, table.stored.name, [each.seat for each in asking], past)
        screen_data = {
            each.seat.id: ScreenData(
                seat=each.seat,
                links=links,
                view=view,
                log=recent(each.seat),
                roster=roster_of(table, everyone) if each.seat.is_gm else None,
                pages=pages_of(table.state) if each.seat.is_gm else None,
                relay_faults=relay_faults if each.seat.is_gm else {},
                language=each.language,
                connected=each.connected,
            )
            for each, view in zip(asking, views, strict=True)
        }
        table.memory.log_rows = lines
        return screen_data
