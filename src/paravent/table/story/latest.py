"""What happened last in the present scene, among the entries that a seat reads."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from paravent.table.entries import LogEntry, NarrationEntry, ResultEntry


def latest_result(
    entries: Sequence[LogEntry], character_id: str | None = None
) -> ResultEntry | None:
    """The latest roll or action, for one character or for anyone."""
    results = (entry for entry in _in_this_scene(entries) if isinstance(entry, ResultEntry))
    return next((each for each in results if character_id in (None, *each.names)), None)


def last_faced(entries: Sequence[LogEntry], character_id: str) -> list[str]:
    """The ids of those who took part in a duel, the latest first, and this character's first."""
    casts = (entry.names for entry in _in_this_scene(entries) if isinstance(entry, ResultEntry))
    duels = [names for names in casts if len(names) > 1]
    duels.sort(key=lambda names: character_id not in names)
    return list(dict.fromkeys(id for names in duels for id in names))


def latest_narration(entries: Sequence[LogEntry]) -> NarrationEntry | None:
    """The last words, the game master's or a winner's."""
    return next((e for e in _in_this_scene(entries) if isinstance(e, NarrationEntry)), None)


def _in_this_scene(entries: Sequence[LogEntry]) -> Iterator[LogEntry]:
    """Newest first, less what was undone."""
    standing = (entry for entry in reversed(entries) if not entry.undone)
    return takewhile(lambda entry: entry.kind != "scene", standing)
