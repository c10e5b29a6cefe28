"""Finding words, whatever their case, accents and ligatures. The start of a word finds it too."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields, is_dataclass

from paravent.core.names import fold_text
from paravent.core.refusal import Refusal
from paravent.table.entries import LogEntry, RecallEntry
from paravent.table.handouts import IMAGE
from paravent.table.masks import Masks

# The fields of an entry, at any depth, that hold people's own words.
_TEXTS = {
    *("story", "title", "intent", "note", "reason", "description", "handout", "name", "alias"),
    *("character", "characters", "winner", "former_name", "weakness", "attribute", "cast"),
    "conditions",
}
_WORD = re.compile(r"[^\W_]++")
_LONGEST_WORD, _MOST_WORDS = 40, 8
_CONTEXT = 70  # characters on each side


def words_in(text: str) -> set[str]:
    return {word[:_LONGEST_WORD] for word in _WORD.findall(fold_text(IMAGE.sub("", text)))}


def asked_words(query: str) -> list[str]:
    words = words_in(query[:500])
    if not 0 < len(words) <= _MOST_WORDS:
        raise Refusal("bad_value", "Search for one word or more, up to {n}.", n=_MOST_WORDS)
    return sorted(words, key=len, reverse=True)


def words_of(entry: LogEntry | None) -> set[str]:
    """An undo only quotes another entry."""
    return set() if isinstance(entry, RecallEntry) else words_in(" ".join(_texts(entry)))


def holds(words: Iterable[str], asked: Sequence[str]) -> bool:
    spaced = f" {' '.join(words)}"
    return all(f" {start}" in spaced for start in asked)


def behind_masks(asked: Sequence[str], masks: Masks | None) -> list[list[str]]:
    """Each word, with those of the names that it is an alias for: older entries hold these."""
    aliases = masks.by_name.items() if masks else ()
    return [
        [word, *(w for n, alias in aliases if holds(words_in(alias), [word]) for w in words_in(n))]
        for word in asked
    ]


def in_context(text: str, asked: Sequence[str]) -> tuple[str, str, str] | None:
    """What comes before the first word that was asked for, that word, and what follows it."""
    for found in re.finditer(r"[^\W_][\w\u0300-\u036f]*+", text):
        if fold_text(found[0]).startswith(tuple(asked)):
            before, after = text[: found.start()], text[found.end() :]
            before = "…" + before[-_CONTEXT:].partition(" ")[2] if before[_CONTEXT:] else before
            after = after[:_CONTEXT].rpartition(" ")[0] + "…" if after[_CONTEXT:] else after
            return before, found[0], after
    return None


def texts_of(entry: LogEntry) -> list[str]:
    return list(_texts(entry))


def _texts(value: object, wanted: bool = False) -> Iterator[str]:
    if isinstance(value, str):
        yield from [value] * wanted
    elif isinstance(value, tuple):
        for each in value:
            yield from _texts(each, wanted)
    elif is_dataclass(value):
        for field in fields(value):
            yield from _texts(getattr(value, field.name), field.name in _TEXTS)
