"""A page of the log or of the story, as one seat reads it."""

from paravent.core.frozen import frozen
from paravent.storage.journal_rows import LogRow
from paravent.table.entries import AnyEntry, LogEntry
from paravent.table.seat import EVERYONE, Seat
from paravent.table.state import Table

STORY_PAGE = 500  # entries: more than an evening


@frozen
class LogPage:
    """`entries` are oldest first. `older`, if not null, is the `before` of the previous page."""

    entries: tuple[AnyEntry, ...]
    older: str | None


@frozen
class StoryPart:
    """`scenes` holds all the story's titles, by entry. `rest` is the entry that comes next."""

    entries: tuple[LogEntry, ...]
    scenes: dict[str, str]
    rest: str | None


def story_part(entries: list[LogEntry], scenes: dict[str, str]) -> StoryPart:
    """A page ends where a scene does, unless that one scene is longer than a page."""
    if len(entries) <= STORY_PAGE:
        return StoryPart(entries=tuple(entries), scenes=scenes, rest=None)
    end = next((n for n in range(STORY_PAGE, 0, -1) if entries[n].id in scenes), STORY_PAGE)
    return StoryPart(entries=tuple(entries[:end]), scenes=scenes, rest=entries[end].id)


def audiences_of(seat: Seat) -> set[str] | None:
    return None if seat.is_gm else {EVERYONE, *seat.characters}


def page_of(newest_first: list[LogRow], limit: int, table: Table, *, gm: bool) -> LogPage:
    shown = reversed(newest_first[:limit])
    entries = tuple(line.outline.read(table, gm=gm) for line in shown)
    return LogPage(entries=entries, older=entries[0].id if len(newest_first) > limit else None)
