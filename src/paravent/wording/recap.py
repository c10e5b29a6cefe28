"""The story so far in a few lines, for a player who comes late as for next week."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from paravent.core.i18n import _, signed
from paravent.systems.ardeur import entries as ardeur
from paravent.systems.roll_under.entries import RollEntry
from paravent.table.entries import NoteEntry
from paravent.table.journal import LogEntry
from paravent.wording import action_words, entry_words


@dataclass(frozen=True, slots=True)
class SceneRecap:
    """What comes before the first scene has no title."""

    title: str | None
    lines: tuple[str, ...]


def recap(entries: Iterable[LogEntry]) -> list[SceneRecap]:
    """Each scene with its intents, its wounds and its fallen foes."""
    scenes: list[tuple[str | None, list[str]]] = [(None, [])]
    for entry in entries:
        if entry.undone:
            continue
        if entry.kind == "scene":
            scenes.append((entry.title, []))
        scenes[-1][1].extend(_lines(entry))
    return [SceneRecap(title, tuple(lines)) for title, lines in scenes if title or lines]


def _lines(entry: LogEntry) -> Iterator[str]:
    match entry:
        case RollEntry() | ardeur.ActionEntry() if entry.intent:
            yield entry_words.headline(entry)
        case ardeur.MarginEntry(choice="weakness"):
            yield _(
                "{character} is left with “{name}” {value}",
                character=entry.character,
                name=entry.name,
                value=signed(entry.value or 0),
            )
        case NoteEntry(pinned=True) | ardeur.ConcedeEntry() | ardeur.AdventureEntry():
            yield entry_words.headline(entry)
    yield from map(entry_words.is_out, fallen(entry))
    if conflict := entry_words.conflict_of(entry):
        yield action_words.conflict_words(conflict)


def fallen(entry: LogEntry) -> tuple[str, ...]:
    """The names of those that this entry put out."""
    match entry:
        case ardeur.ActionEntry():
            return entry.out
        case ardeur.MarginEntry(out=True, character=str(name)):
            return (name,)
        case ardeur.AdjustEntry(out=True):
            return (entry.character,)
    return ()
