"""Commands, and what each seat sees."""

import time
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from paravent.core.refusal import Refusal, excerpt
from paravent.roll_under import DiceSource
from paravent.service.log_pages import (
    LogPage,
    page_of,
)
from paravent.service.reading import apart, reading
from paravent.service.request_keys import KeyedRequest
from paravent.service.seats import current
from paravent.service.state_cache import StateCache
from paravent.storage.appending import Addition
from paravent.storage.journal_rows import Journal, LogRow
from paravent.systems import referee
from paravent.systems.referee import Answer, Command, View
from paravent.table.commands import LoadSheets, Redo, Undo
from paravent.table.entries import LogEntry
from paravent.table.handouts import audiences_of
from paravent.table.journal import Entry, MarkedEntry
from paravent.table.narration import BREAK
from paravent.table.pages import Page
from paravent.table.scenario_commands import AddPage, EditPage, LoadPage, LoadScenario
from paravent.table.seat import Seat
from paravent.table.sheet_loading import known_scores
from paravent.table.state import Table
from paravent.table.versions import Versions, versions_of

PAGE = 50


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
        if seat.is_gm and isinstance(command, AddPage | EditPage) and command.text is not None:
            return self._write_page(seat, command, command.text, key)
        return self._do(seat, command, key)

    def _write_page(
        self, gm: Seat, command: AddPage | EditPage, text: str, key: str | None
    ) -> Answer:
        """What is typed in a page counts as it would in a file: an alias there must mask."""
        from paravent.documents.scenario_reading import described_in  # slow to import

        with reading(self._cache, gm) as table:
            before = table.state.get(Page, getattr(command, "page", ""))
        answer, view = self._do(gm, command, key), self.view(gm)
        title = command.title or (before.title if before else "")
        was, now = (
            described_in(title, each, view.system, known_scores(view.characters))
            for each in (before.text if before else "", text)
        )
        if title and answer.id and was != now:
            try:
                self._do(gm, LoadPage(page=answer.id, sheets=now, sheets_were=was), None)
            except Refusal as refusal:
                if refusal.code != "nothing_to_do":
                    raise
        return answer

    def _do(self, seat: Seat, command: Command, key: str | None) -> Answer:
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

        That is a load of sheets or of pages, or its undo or redo. If the table moves on meanwhile,
        or if the command is refused, it is decided again under the lock.
        """
        if seat.is_gm and isinstance(command, LoadSheets | LoadScenario | Undo | Redo):
            with suppress(Refusal), apart(self._cache, seat) as journal:
                self._cache.quotas.check(journal.stored)
                return self._decide(journal, seat, command)
        return None

    def _decide(self, journal: Journal, seat: Seat, command: Command) -> _Decision:
        _stored, _last, state, bulk = journal.position()
        rested = time.time() - journal.stored.played_at > BREAK.total_seconds()
        entry, answer = referee.decide(
            state, seat, command, journal.find, self._dice, after_a_break=rested
        )
        addition = Addition(journal.stored, state, [entry], bulk)
        return _Decision(journal.stored.stamp, entry, addition, answer)

    def preview(self, seat: Seat, command: Command) -> Answer:
        """What a command would do, for the game master. Nothing is stored."""
        seat.must_be_gm()
        with apart(self._cache, seat) as journal:
            return referee.decide(journal.state(), seat, command, journal.find, self._dice)[1]

    def check(self, seat: Seat, command: Command) -> None:
        """Raises the refusal that this command would get. Nothing is stored."""
        with apart(self._cache, seat) as journal:
            referee.decide(journal.state(), seat, command, journal.find, None)

    def view(self, seat: Seat) -> View:
        with reading(self._cache, seat) as table:
            return referee.view(table.state, table.stored.name, seat, table.journal.outline)

    def log(
        self, seat: Seat, *, before: str | None = None, after: str | None = None, limit: int = PAGE
    ) -> LogPage:
        """The latest entries, or with `after` the first ones that follow that entry."""
        with reading(self._cache, seat) as table:
            for bound in (before, after):
                if bound is not None:
                    _check_bound(table.journal, seat, bound)
            limit = max(1, min(limit, table.stored.head))
            if after is not None:
                lines = table.journal.earliest(
                    limit, audiences_of(table.state, seat), after, before
                )
                entries = tuple(_read(lines, seat, table.state))
                return LogPage(entries=entries, older=entries[0].id if entries else None)
            lines = table.journal.latest(limit + 1, audiences_of(table.state, seat), before)
            return page_of(lines, limit, table.state, gm=seat.is_gm)

    def entry(self, seat: Seat, id: str) -> LogEntry:
        with reading(self._cache, seat) as table:
            return _readable(table.journal, seat, id).read(table.state, gm=seat.is_gm)

    def versions(self, seat: Seat, text: str, start: str | None = None) -> Versions:
        """The earlier versions of a text, for the game master."""
        seat.must_be_gm()
        with apart(self._cache, seat) as journal:
            return versions_of(journal.state(), journal.find, text, start)

    def whole_log(self, seat: Seat) -> list[LogEntry]:
        return list(self.read_through(seat))

    def read_through(self, seat: Seat) -> Iterator[LogEntry]:
        """The whole log, oldest first, with only a few entries in memory at a time."""
        with apart(self._cache, seat) as journal:
            state = journal.state()
            for each in journal.outlines():
                if seat.may_read(each.marks.audience):
                    yield each.read(state, gm=seat.is_gm)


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
