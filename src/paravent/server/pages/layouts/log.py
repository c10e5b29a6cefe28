"""The log on a screen: a region for each entry, so that a new one is all there is to draw."""

from collections.abc import Collection

from paravent.play.ardeur.entries import ActionEntry
from paravent.play.roll_under.entries import RollEntry
from paravent.play.story import winner_of
from paravent.server.live.regions import joined, region
from paravent.server.pages.rendering import macros
from paravent.service.log_pages import LogPage

_RESULTS = (RollEntry, ActionEntry)


def log_section(
    log: LogPage, gm: bool, here: str, colours: dict[str, int], own: Collection[str] = ()
) -> str:
    """`own` holds the ids of a player's characters."""
    parts = macros("parts/log.html")
    entries = region("entries", _entries, log, gm, colours, own)
    end = region("log-end", parts.log_end, log.entries[-1:], log.older, here)
    return region("log", parts.log_section, entries, end)


def ticker(log: LogPage) -> str:
    return region("ticker", macros("parts/log.html").ticker, log.entries[-1:])


def _entries(log: LogPage, gm: bool, colours: dict[str, int], own: Collection[str]) -> str:
    line, lines = macros("parts/log.html").log_entry, []
    for entry in reversed(log.entries):
        won = isinstance(entry, _RESULTS) and winner_of(entry) in own
        lines.append(region(f"entry-{entry.id}", line, entry, gm, won, colours))
    return joined(lines)
