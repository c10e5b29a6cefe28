"""The log on a screen: a region for each entry, so that a new one is all there is to draw."""

from collections.abc import Collection

from paravent.service.log_pages import LogPage
from paravent.table.entries import ResultEntry
from paravent.web.live.regions import joined, region
from paravent.web.screens.rendering import macros


def log_section(
    log: LogPage,
    gm: bool,
    here: str,
    colours: dict[str, int],
    own: Collection[str] = (),
    owed: Collection[str] = (),
) -> str:
    """`own` holds the ids of a player's characters. An entry is `owed` a note, or a reader."""
    parts = macros("parts/log.html")
    entries = region("entries", _entries, log, gm, colours, own, owed)
    end = region("log-end", parts.log_end, log.entries[-1:], log.older, here)
    return region("log", parts.log_section, entries, end)


def ticker(log: LogPage) -> str:
    return region("ticker", macros("parts/log.html").ticker, log.entries[-1:])


def _entries(
    log: LogPage, gm: bool, colours: dict[str, int], own: Collection[str], owed: Collection[str]
) -> str:
    line, lines = macros("parts/log.html").log_entry, []
    for entry in reversed(log.entries):
        won = isinstance(entry, ResultEntry) and entry.winner_id in own
        lines.append(region(f"entry-{entry.id}", line, entry, gm, won, colours, entry.id in owed))
    return joined(lines)
