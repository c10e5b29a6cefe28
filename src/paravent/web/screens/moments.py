"""What takes a screen for a moment: a fall, a scene won, a handout, an unmasking, an ending."""

from collections.abc import Sequence
from typing import NamedTuple

from paravent.systems.ardeur import action_words, words
from paravent.table.entries import HandoutEntry, LogEntry, RevealEntry
from paravent.table.entry_words import headline
from paravent.table.story.sessions import ENDINGS

_STILL_NEWS = 3  # entries: a screen may get several in one update


class Moment(NamedTuple):
    """That of the entry of this `id`. It has `lines` to say, or a `handout` in Markdown."""

    id: str
    kind: str
    lines: tuple[str, ...] = ()
    handout: str = ""


def of(entry: LogEntry) -> Moment | None:
    fallen, conflict = tuple(map(words.is_out, words.fallen(entry))), words.conflict_of(entry)
    if entry.undone:
        return None
    if fallen or conflict:
        ending = [action_words.conflict_words(conflict)] if conflict else []
        return Moment(entry.id, conflict or "fall", (*fallen, *ending))
    if isinstance(entry, HandoutEntry):
        return Moment(entry.id, f"{entry.visibility}-clue", handout=entry.handout)
    if entry.kind in ("unmask", *ENDINGS) or isinstance(entry, RevealEntry):
        return Moment(entry.id, entry.kind, (headline(entry),))
    return None


def latest(entries: Sequence[LogEntry], *, gm: bool) -> Moment | None:
    """The game master is spared what they have just shown."""
    found = filter(None, map(of, reversed(entries[-_STILL_NEWS:])))
    return next((m for m in found if not (gm and (m.handout or m.kind == "reveal"))), None)
