"""Where a session begins: with the first play after its predecessor's end, or after a break.

Only public play counts, so the game master's preparation starts none.
"""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from paravent.table.entries import HandoutEntry, LogEntry, NarrationEntry, ResultEntry, SceneEntry
from paravent.table.journal import Entry
from paravent.table.narration import BREAK
from paravent.table.seat import EVERYONE

ENDINGS = ("session", "adventure")  # kinds of entry
_PLAY = (ResultEntry, SceneEntry, NarrationEntry, HandoutEntry)


def is_play(entry: LogEntry | None) -> bool:
    return isinstance(entry, _PLAY)


class Beginning(NamedTuple):
    """`ended_by` is the entry that ended the last session, unless a break would have anyway."""

    began_at: float
    ended_by: str | None


class Sitting(NamedTuple):
    """When the table last played, and the entry that has ended that session since."""

    played_at: float = 0
    ended_by: str | None = None

    def after(self, entry: Entry) -> tuple[Beginning | None, "Sitting"]:
        told = entry.told
        if told and told.kind in ENDINGS:
            return None, self._replace(ended_by=entry.id)
        if not (isinstance(told, _PLAY) and entry.audience == EVERYONE):
            return None, self
        at = told.at.timestamp()
        if at - self.played_at > BREAK.total_seconds():
            return Beginning(at, None), Sitting(at)
        return Beginning(at, self.ended_by) if self.ended_by else None, Sitting(at)


def is_between_sessions(entries: Sequence[LogEntry]) -> bool:
    """Nothing was played since the session was ended, or for hours."""
    last = _last_play_or(ENDINGS, entries)
    return last is not None and (last.kind in ENDINGS or datetime.now(UTC) - last.at > BREAK)


def has_just_rewarded(entries: Sequence[LogEntry]) -> bool:
    """Nothing was played since the adventure was ended."""
    last = _last_play_or(("adventure",), entries)
    return last is not None and last.kind == "adventure"


def _last_play_or(kinds: tuple[str, ...], entries: Sequence[LogEntry]) -> LogEntry | None:
    standing = (each for each in reversed(entries) if not each.undone)
    return next((each for each in standing if is_play(each) or each.kind in kinds), None)
