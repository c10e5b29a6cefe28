"""Commands, and what each seat sees."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cache

from pydantic import TypeAdapter

from paravent.core.i18n import Language
from paravent.core.refusal import Refusal, excerpt
from paravent.play import referee
from paravent.play.journal import LogEntry, Logged
from paravent.play.referee import Answer, Command, View
from paravent.play.seats import EVERYONE, Seat
from paravent.play.table import frozen
from paravent.roll_under import DiceSource
from paravent.service.seating import Roster, current, roster_of
from paravent.service.shelf import OpenTable, Shelf
from paravent.storage import seats
from paravent.storage.journal import Line

PAGE = 50
RECENT = 20


@frozen
class LogPage:
    """`entries` are oldest first. `older`, if not null, is the `before` of the previous page."""

    entries: tuple[LogEntry, ...]
    older: str | None


@dataclass(frozen=True, slots=True)
class Glance:
    """All that a seat's screen shows at one instant. Only the game master gets the `roster`."""

    view: View
    log: LogPage
    roster: Roster | None
    language: Language | None
    connected: bool


@cache
def _answers() -> TypeAdapter[Answer]:
    return TypeAdapter(Answer)


class Playing:
    def __init__(self, shelf: Shelf, dice: DiceSource | None) -> None:
        self._shelf = shelf
        self._dice = dice

    def do(self, seat: Seat, command: Command, key: str | None = None) -> Answer:
        """One transaction, answered once committed. A `key` seen before gets its first answer."""
        with self._shelf.writing(seat.table) as table:
            seat = current(table, seat)
            if key is not None and (first := seats.first_answer(table.connection, seat, key)):
                return _answers().validate_json(first)
            entry, answer = referee.decide(
                table.state, seat, command, table.journal.find, self._dice
            )
            table.append([entry])
            if key is not None:
                seats.keep_answer(
                    table.connection, seat, key, _answers().dump_json(answer).decode()
                )
            return answer

    def preview(self, seat: Seat, command: Command) -> Answer:
        """What a command would do, for the game master. Nothing is stored."""
        seat.must_be_gm()
        with self._shelf.reading(seat.table) as table:
            return referee.decide(table.state, seat, command, table.journal.find, self._dice)[1]

    def view(self, seat: Seat) -> View:
        with self._shelf.reading(seat.table) as table:
            return referee.view(table.state, table.stored.name, seat, table.journal.find)

    def log(self, seat: Seat, *, before: str | None = None, limit: int = PAGE) -> LogPage:
        with self._shelf.reading(seat.table) as table:
            if before is not None:
                _heard(table, seat, before)
            limit = max(1, min(limit, table.stored.head))
            lines = table.journal.latest(limit + 1, _audiences(seat), before)
            return _page(lines, limit, gm=seat.is_gm)

    def entry(self, seat: Seat, id: str) -> LogEntry:
        with self._shelf.reading(seat.table) as table:
            return _heard(table, seat, id).read(gm=seat.is_gm)

    def whole_log(self, seat: Seat) -> list[LogEntry]:
        with self._shelf.reading(seat.table) as table:
            heard = (each for each in table.journal.whole() if seat.hears(each.marks.audience))
            return [each.read(gm=seat.is_gm) for each in heard]

    def glances(self, table_id: str, seat_ids: Collection[str]) -> dict[str, Glance]:
        """What each of these seats sees now, from one read. A revoked seat is left out."""
        with self._shelf.reading(table_id) as table:
            return self._glances(table, seat_ids)

    def news(
        self, table_id: str, due: Callable[[int], Collection[str]]
    ) -> tuple[int, dict[str, Glance]]:
        """The table's revision and, from the same read, the glances that are then `due`."""
        with self._shelf.reading(table_id) as table:
            revision = table.stored.revision
            return revision, self._glances(table, ids) if (ids := due(revision)) else {}

    def _glances(self, table: OpenTable, seat_ids: Collection[str]) -> dict[str, Glance]:
        everyone = seats.at_table(table.connection, table.stored.id)
        known = self._shelf.recall_lines(table.stored.id)
        latest = table.journal.latest(RECENT + 1, known=known)
        lines = list(latest)
        audiences = {line.audience for line in latest}
        shared = _page(latest, RECENT, gm=False)

        def past(id: str) -> Logged | None:
            outlines = (line.outline for line in latest if line.outline.entry.id == id)
            return next(outlines, None) or table.journal.find(id)

        def recent(seat: Seat) -> LogPage:
            if not seat.is_gm and all(map(seat.hears, audiences)):
                return shared
            heard = [line for line in latest if seat.hears(line.audience)]
            if len(heard) < len(latest) > RECENT:
                heard = table.journal.latest(RECENT + 1, _audiences(seat), known=[*known, *lines])
                lines.extend(heard)
            return _page(heard, RECENT, gm=seat.is_gm)

        glances = {
            each.seat.id: Glance(
                view=referee.view(table.state, table.stored.name, each.seat, past),
                log=recent(each.seat),
                roster=roster_of(table, everyone) if each.seat.is_gm else None,
                language=each.language,
                connected=each.connected,
            )
            for each in everyone
            if each.seat.id in seat_ids
        }
        self._shelf.keep_lines(table.stored.id, lines)
        return glances


def _heard(table: OpenTable, seat: Seat, id: str) -> Logged:
    logged = table.journal.find(id)
    if logged is None or not seat.hears(logged.marks.audience):
        raise Refusal("unknown_name", "The log has no entry with the id “{id}”.", id=excerpt(id))
    return logged


def _audiences(seat: Seat) -> set[str] | None:
    return None if seat.is_gm else {EVERYONE, *seat.characters}


def _page(newest_first: list[Line], limit: int, *, gm: bool) -> LogPage:
    shown = reversed(newest_first[:limit])
    entries = tuple(line.for_gm if gm else line.for_others for line in shown)
    return LogPage(entries=entries, older=entries[0].id if len(newest_first) > limit else None)
