"""A page of the log, as one seat reads it."""

from paravent.core.frozen import frozen
from paravent.storage.journal_rows import LogRow
from paravent.table.entries import AnyEntry
from paravent.table.state import Table


@frozen
class LogPage:
    """`entries` are oldest first. `older`, if not null, is the `before` of the previous page."""

    entries: tuple[AnyEntry, ...]
    older: str | None


def page_of(newest_first: list[LogRow], limit: int, table: Table, *, gm: bool) -> LogPage:
    shown = reversed(newest_first[:limit])
    entries = tuple(line.outline.read(table, gm=gm) for line in shown)
    return LogPage(entries=entries, older=entries[0].id if len(newest_first) > limit else None)
