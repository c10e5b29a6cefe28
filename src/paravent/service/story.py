"""A table's story as one seat reads it: session by session, or by a search."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from itertools import islice

from paravent.core.frozen import frozen
from paravent.core.refusal import Refusal
from paravent.service.log_pages import LogPage
from paravent.service.reading import apart
from paravent.service.state_cache import StateCache
from paravent.storage import story_index
from paravent.storage.journal_rows import Journal
from paravent.table.entries import LogEntry
from paravent.table.handouts import audiences_of
from paravent.table.masks import masks_of
from paravent.table.seat import Seat
from paravent.table.story import search

STORY_PAGE = 400  # entries: more than an evening
SESSIONS_LISTED, SCENES_LISTED = 10, 12
_RECENT_SCENES, _RECENT_ENTRIES = 3, 150


@frozen
class Session:
    """`scenes` holds the titles of the first ones, by entry id. The first session's number is 1."""

    number: int
    began_at: datetime | None
    scenes: dict[str, str]
    has_more: bool


@frozen
class StoryPart:
    """Some of the entries of a `session`, out of `sessions`. `rest` is the one that comes next."""

    session: int
    sessions: int
    began_at: datetime | None
    entries: tuple[LogEntry, ...]
    rest: str | None


@frozen
class _Stretch:
    began_at: datetime | None
    first: int
    end: int


class Story:
    def __init__(self, cache: StateCache) -> None:
        self._cache = cache

    def contents(self, seat: Seat, before: int | None = None) -> list[Session]:
        """The latest sessions, or those `before` that one, newest first."""
        with self._indexed(seat) as journal:
            numbered = list(enumerate(self._stretches(journal), 1))[: before and before - 1]
            return [
                Session(
                    number=number,
                    began_at=stretch.began_at,
                    scenes=dict(scenes[:SCENES_LISTED]),
                    has_more=len(scenes) > SCENES_LISTED,
                )
                for number, stretch in reversed(numbered[-SESSIONS_LISTED:])
                for scenes in [journal.scenes(stretch.first, stretch.end, SCENES_LISTED + 1)]
            ]

    def session(self, seat: Seat, number: int | None = None, at: str | None = None) -> StoryPart:
        """That of this number from its start, or else the part that holds the entry `at`."""
        with self._indexed(seat) as journal:
            stretches, state = self._stretches(journal), journal.state()
            logged = journal.outline(at) if at else None
            known = (
                journal.sequence_of(at) if logged and seat.may_read(logged.marks.audience) else None
            )
            if known:
                number = next(n for n, each in enumerate(stretches, 1) if known < each.end)
            if number is None or not 0 < number <= len(stretches):
                raise Refusal("not_found", "There is nothing at this address.")
            stretch, audiences = stretches[number - 1], audiences_of(state, seat)
            rows = journal.between(STORY_PAGE + 1, audiences, stretch.first, stretch.end)
            if known and all(row.outline.entry.id != at for row in rows[:STORY_PAGE]):
                rows = journal.between(STORY_PAGE + 1, audiences, known, stretch.end)
            entries = tuple(row.outline.read(state, gm=seat.is_gm) for row in rows)
        return StoryPart(
            session=number,
            sessions=len(stretches),
            began_at=stretch.began_at,
            entries=entries[:STORY_PAGE],
            rest=entries[-1].id if len(entries) > STORY_PAGE else None,
        )

    def latest_scenes(self, seat: Seat) -> list[LogEntry]:
        """The log from the start of its last few scenes, or its end if that is long."""
        with apart(self._cache, seat) as journal:
            state = journal.state()
            rows = journal.latest(_RECENT_ENTRIES, audiences_of(state, seat))
        entries = [row.outline.read(state, gm=seat.is_gm) for row in reversed(rows)]
        starts = [
            n for n, entry in enumerate(entries) if entry.kind == "scene" and not entry.undone
        ]
        return entries[starts[-_RECENT_SCENES] if len(starts) >= _RECENT_SCENES else 0 :]

    def search(self, seat: Seat, query: str, before: str | None = None, limit: int = 50) -> LogPage:
        """The latest entries that hold all these words, among what this seat may read."""
        asked = search.asked_words(query)
        with self._indexed(seat) as journal:
            found = list(islice(self._found(journal, seat, asked, before, limit + 1), limit + 1))
        entries = tuple(reversed(found[:limit]))
        return LogPage(entries=entries, older=entries[0].id if len(found) > limit else None)

    def _found(
        self, journal: Journal, seat: Seat, asked: list[str], before: str | None, count: int
    ) -> Iterator[LogEntry]:
        end, state = journal.sequence_of(before) or journal.stored.head + 1, journal.state()
        starts = search.behind_masks(asked, None if seat.is_gm else masks_of(state))
        while True:
            with self._cache.database.reading() as connection:
                likely = story_index.holding(connection, seat.table, starts, end, count)
            for logged in journal.at(likely) if likely else ():
                if seat.may_read(logged.marks.audience):
                    entry = logged.read(state, gm=seat.is_gm)
                    yield from [entry] * search.holds(search.words_of(entry), asked)
            if len(likely) < count:
                return
            end = likely[-1]

    @contextmanager
    def _indexed(self, seat: Seat) -> Iterator[Journal]:
        with apart(self._cache, seat) as journal:
            story_index.catch_up(self._cache.database, journal)
            yield journal

    def _stretches(self, journal: Journal) -> list[_Stretch]:
        """What comes before the first play belongs to the first session."""
        with self._cache.database.reading() as connection:
            rows = story_index.sessions_of(connection, journal.stored.id)
        bounds = [1, *(row.sequence for row in rows[1:]), journal.stored.head + 1]
        dates: list[datetime | None] = [row.began_at for row in rows] or [None]
        return [
            _Stretch(began_at=at, first=bounds[n], end=bounds[n + 1]) for n, at in enumerate(dates)
        ]
