"""A page of the log or of the story, as one seat reads it."""

from paravent.core.frozen import frozen
from paravent.storage.journal_rows import LogRow
from paravent.table.journal import LogEntry
from paravent.table.seat import EVERYONE, Seat

STORY_PAGE = 500  # entries: more than an evening


@frozen
class LogPage:
    """`entries` are oldest first. `older`, if not null, is the `before` of the previous page."""

    entries: tuple[LogEntry, ...]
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


def page_of(newest_first: list[LogRow], limit: int, *, gm: bool) -> LogPage:
    shown = reversed(newest_first[:limit])
    entries = tuple(line.for_gm if gm else line.for_others for line in shown)
    return LogPage(entries=entries, older=entries[0].id if len(newest_first) > limit else None)
