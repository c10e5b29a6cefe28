"""Commands, and what each seat sees."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from paravent.core.refusal import Refusal, excerpt
from paravent.roll_under import DiceSource
from paravent.service.log_pages import (
    STORY_PAGE,
    LogPage,
    StoryPart,
    audiences_of,
    page_of,
    story_part,
)
from paravent.service.request_keys import KeyedRequest
from paravent.service.seats import current
from paravent.service.state_cache import OpenTable, StateCache
from paravent.storage.appending import Addition
from paravent.storage.journal_rows import Journal, LogRow
from paravent.systems import referee
from paravent.systems.referee import Answer, Command, View
from paravent.table.commands import LoadSheets, Redo, Undo
from paravent.table.entries import LogEntry
from paravent.table.journal import Entry, MarkedEntry
from paravent.table.seat import Seat
from paravent.table.state import Table
from paravent.table.versions import Versions, versions_of

PAGE = 50
RECENT_ENTRIES = 300


class _Decision(NamedTuple):
    stamp: str  # of the state on which it was made
    entry: Entry
    addition: Addition
    answer: Answer


class Play:
    def __init__(self, cache: StateCache, dice: DiceSource | None) -> None:
        self._cache = cache
        self._dice = dice

    def do(self, seat: Seat, command: Command, key: str | None = None) -> Answer:
        """Answered once committed. The same `key` again gets the first answer."""
        request = None if key is None else KeyedRequest(key, command)
        prepared = self._prepare(seat, command)
        with self._cache.writing(seat.table) as table:
            seat = current(table, seat)
            if request and (first := request.first_answer(table, seat)):
                return first
            self._cache.quotas.check(table.stored)
            if prepared and prepared.stamp == table.stored.stamp:
                decision = prepared
            else:
                decision = self._decide(table.journal, seat, command)
            table.write(decision.addition)
            if request:
                request.keep(table, seat, decision.entry, decision.answer)
            return decision.answer

    def _prepare(self, seat: Seat, command: Command) -> _Decision | None:
        """SQLite has one lock for all tables, so what can take seconds is decided before it.

        That is a load of sheets, or its undo or redo. If the table moves on meanwhile, or if the
        command is refused, it is decided again under the lock.
        """
        if seat.is_gm and isinstance(command, LoadSheets | Undo | Redo):
            with suppress(Refusal), self._apart(seat) as journal:
                self._cache.quotas.check(journal.stored)
                return self._decide(journal, seat, command)
        return None

    def _decide(self, journal: Journal, seat: Seat, command: Command) -> _Decision:
        _stored, _last, state, bulk = journal.position()
        entry, answer = referee.decide(state, seat, command, journal.find, self._dice)
        addition = Addition(journal.stored, state, [entry], bulk)
        return _Decision(journal.stored.stamp, entry, addition, answer)

    def preview(self, seat: Seat, command: Command) -> Answer:
        """What a command would do, for the game master. Nothing is stored."""
        seat.must_be_gm()
        with self._apart(seat) as journal:
            return referee.decide(journal.state(), seat, command, journal.find, self._dice)[1]

    def view(self, seat: Seat) -> View:
        with self._reading(seat) as table:
            return referee.view(table.state, table.stored.name, seat, table.journal.outline)

    def log(
        self, seat: Seat, *, before: str | None = None, after: str | None = None, limit: int = PAGE
    ) -> LogPage:
        """The latest entries, or with `after` the first ones that follow that entry."""
        with self._reading(seat) as table:
            for bound in (before, after):
                if bound is not None:
                    _check_bound(table.journal, seat, bound)
            limit = max(1, min(limit, table.stored.head))
            if after is not None:
                lines = table.journal.earliest(limit, audiences_of(seat), after, before)
                entries = tuple(_read(lines, seat, table.state))
                return LogPage(entries=entries, older=entries[0].id if entries else None)
            lines = table.journal.latest(limit + 1, audiences_of(seat), before)
            return page_of(lines, limit, table.state, gm=seat.is_gm)

    def entry(self, seat: Seat, id: str) -> LogEntry:
        with self._reading(seat) as table:
            return _readable(table.journal, seat, id).read(table.state, gm=seat.is_gm)

    def versions(self, seat: Seat, text: str, start: str | None = None) -> Versions:
        """The earlier versions of a text, for the game master."""
        seat.must_be_gm()
        with self._apart(seat) as journal:
            return versions_of(journal.state(), journal.find, text, start)

    def whole_log(self, seat: Seat) -> list[LogEntry]:
        return list(self.read_through(seat))

    def read_through(self, seat: Seat) -> Iterator[LogEntry]:
        """The whole log, oldest first, with only a few entries in memory at a time."""
        with self._apart(seat) as journal:
            state = journal.state()
            for each in journal.outlines():
                if seat.may_read(each.marks.audience):
                    yield each.read(state, gm=seat.is_gm)

    def story(self, seat: Seat, start: str | None = None) -> StoryPart:
        """As many whole scenes as make a page, from the entry `start` or from the beginning."""
        with self._apart(seat) as journal:
            first = (
                []
                if start is None
                else [_readable(journal, seat, start).read(journal.state(), gm=seat.is_gm)]
            )
            rows = journal.earliest(STORY_PAGE + 1, audiences_of(seat), start, None)
            entries = first + _read(rows, seat, journal.state())
            scenes = {
                each.id: each.title for each in journal.scenes() if seat.may_read(each.audience)
            }
        return story_part(entries, scenes)

    def recent_scenes(self, seat: Seat, count: int = 3) -> list[LogEntry]:
        """The log from the start of its last scenes, oldest first, or its end if that is long."""
        with self._apart(seat) as journal:
            scenes = [each.id for each in journal.scenes() if seat.may_read(each.audience)]
            start = scenes[-count] if len(scenes) >= count else None
            rows = journal.latest(RECENT_ENTRIES, audiences_of(seat), after=start)
            entries = _read(rows[::-1], seat, journal.state())
            if start and len(entries) < RECENT_ENTRIES:
                entries.insert(
                    0, _readable(journal, seat, start).read(journal.state(), gm=seat.is_gm)
                )
        return entries

    @contextmanager
    def _reading(self, seat: Seat) -> Iterator[OpenTable]:
        with self._cache.reading(seat.table) as table:
            if seat.id:  # the game master may look as a player who has no seat yet
                current(table, seat)
            yield table

    @contextmanager
    def _apart(self, seat: Seat) -> Iterator[Journal]:
        with self._reading(seat) as table:
            stored = table.stored
        with self._cache.apart(stored) as journal:
            yield journal


def _read(rows: list[LogRow], seat: Seat, state: Table) -> list[LogEntry]:
    return [row.outline.read(state, gm=seat.is_gm) for row in rows]


def _check_bound(journal: Journal, seat: Seat, id: str) -> None:
    """A program may have kept the id of an entry that an undo has since taken out of its log."""
    logged = journal.outline(id)
    if not (logged and seat.may_read(logged.entry.audience)):
        _readable(journal, seat, id)


def _readable(journal: Journal, seat: Seat, id: str) -> MarkedEntry:
    logged = journal.outline(id)
    if logged is None or not seat.may_read(logged.marks.audience):
        raise Refusal("unknown_name", "The log has no entry with the id “{id}”.", id=excerpt(id))
    return logged
