"""Where the story stopped, in a few lines, for a player who comes late as for next week."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from paravent.table import entry_words
from paravent.table.entries import HandoutEntry, LogEntry, NarrationEntry, ResultEntry, SceneEntry


@dataclass(frozen=True, slots=True)
class SceneRecap:
    """What comes before the first scene has no title."""

    title: str | None
    lines: tuple[str, ...]


def recap(entries: Iterable[LogEntry]) -> list[SceneRecap]:
    """Each scene with its narration, its handouts, its intents, its wounds and its fallen foes."""
    scenes: list[tuple[str | None, list[str]]] = [(None, [])]
    for entry in entries:
        if entry.undone:
            continue
        if isinstance(entry, SceneEntry):
            scenes.append((entry.title, []))
        scenes[-1][1].extend(_lines(entry))
    return [SceneRecap(title, tuple(lines)) for title, lines in scenes if title or lines]


def _lines(entry: LogEntry) -> Iterator[str]:
    if isinstance(entry, NarrationEntry) and entry.character is None:
        yield entry.story
    elif isinstance(entry, NarrationEntry | HandoutEntry):
        yield entry_words.headline(entry)
    elif isinstance(entry, ResultEntry) and (entry.intent or entry.note):
        yield ". ".join(filter(None, (entry_words.headline(entry), entry.note)))
    yield from entry_words.tell(entry).highlights
