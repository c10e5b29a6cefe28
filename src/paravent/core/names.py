"""Names match as people type them, and are spelt as their sheet spells them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import count as numbers
from typing import TypeVar

from paravent.core.i18n import Phrase
from paravent.core.limits import NAME_LENGTH
from paravent.core.refusal import Refusal, excerpt

T = TypeVar("T")

_ALIKE = (
    {"œ": "oe", "æ": "ae"}
    | dict.fromkeys('"`´‘’‚‛ʼʻ′“”„‟″«»‹›', "'")
    | dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("\u00ad\u200b\u200e\u200f\u2060\ufeff", "")
)
_UNLIKE = re.compile(f"[{''.join(_ALIKE)}]")
_ACCENTS = re.compile("[\u0300-\u036f]")  # once parted from their letter
_CONTROL = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")


def fold(name: str) -> str:
    """What is left of a name once case, accents, ligatures, quotes and spacing are set aside."""
    return _fold(name[: NAME_LENGTH * 4])  # anything longer is no name, and would fill the cache


def fold_text(text: str) -> str:
    """The same for a text of any length."""
    plain = _alike(_ACCENTS.sub("", unicodedata.normalize("NFKD", _alike(text)).casefold()))
    return " ".join(plain.split()).replace(" '", "'").replace("' ", "'")


def _alike(text: str) -> str:
    return _UNLIKE.sub(lambda found: _ALIKE[found[0]], text)


_fold = lru_cache(maxsize=4096)(fold_text)  # it halves the time to read the largest table in JSON


def check_name(name: object) -> str:
    """A name as it will be kept: composed, on one line, with single spaces."""
    if not isinstance(name, str):
        raise Refusal("bad_value", "A name must be text, not “{value}”.", value=excerpt(name))
    name = unicodedata.normalize("NFC", " ".join(name.split())[: NAME_LENGTH * 4])
    if not fold(name):
        raise Refusal("bad_value", "A name cannot be empty.")
    if _CONTROL.search(name):
        raise Refusal(
            "bad_value", "“{text}” holds a control character: remove it.", text=excerpt(name)
        )
    if len(name) > NAME_LENGTH:
        raise Refusal(
            "out_of_range",
            "A name holds {limit} characters at most: shorten “{name}”.",
            limit=NAME_LENGTH,
            name=excerpt(name),
        )
    return name


def check_unique(name: str, taken: Iterable[str]) -> None:
    for other in taken:
        if fold(other) == fold(name):
            raise duplicate(other)


def free_name(name: str, taken: Iterable[str]) -> str:
    """`name`, or else "name 2", "name 3" and so on."""
    folded = set(map(fold, taken))
    numbered = (f"{name[: NAME_LENGTH - 8]} {n}" if n > 1 else name for n in numbers(1))
    return next(each for each in numbered if fold(each) not in folded)


def duplicate(name: str) -> Refusal:
    return Refusal("duplicate_name", "“{name}” is already taken: choose another name.", name=name)


def fitting(name: str, candidates: Iterable[tuple[str, T]], *, fragments: bool = False) -> list[T]:
    """Those of that whole name; failing any, and if asked, those whose name holds it."""
    wanted = fold(name)
    folded = [(fold(known), value) for known, value in candidates]
    whole = [value for known, value in folded if known == wanted]
    if whole or not (fragments and wanted):
        return whole
    return [value for known, value in folded if wanted in known]


def look_up(
    name: object, candidates: Iterable[tuple[str, T]], among: Phrase, *, fragments: bool = False
) -> T:
    """The one candidate that `name` stands for.

    `among` says where we looked, such as "the characters". Refusals name candidates, so pass
    only those that the asker may know of.
    """
    if not isinstance(name, str):
        raise Refusal("bad_value", "A name must be text, not “{value}”.", value=excerpt(name))
    pairs = list(candidates)
    found = fitting(name, ((pair[0], pair) for pair in pairs), fragments=fragments)
    if not found:
        raise unknown(name, [known for known, _value in pairs], among)
    if len(found) > 1:
        raise ambiguous(name, [known for known, _value in found])
    return found[0][1]


def ambiguous(name: str, candidates: list[str]) -> Refusal:
    return Refusal(
        "ambiguous_name",
        "“{name}” fits several names: choose among {candidates}.",
        name=excerpt(name),
        candidates=tuple(candidates[:12]),
    )


def unknown(name: str, known: list[str], among: Phrase) -> Refusal:
    if re.fullmatch(r"[0-9a-f]{12}", name):  # an id, from a screen that is behind
        return Refusal(
            "unknown_name", "That is no longer among {among}.", suggestions=(), among=among
        )
    about = {"name": excerpt(name), "among": among}
    if nearest := _nearest(name, known):
        return Refusal(
            "unknown_name",
            "There is no “{name}” among {among}: did you mean {suggestions}?",
            suggestions=nearest,
            **about,
        )
    if known:
        return Refusal(
            "unknown_name",
            "There is no “{name}” among {among}: try {suggestions}.",
            suggestions=_nearest(name, known, count=6, likeness=0),
            **about,
        )
    return Refusal("unknown_name", "There is no “{name}” among {among}.", suggestions=(), **about)


def _nearest(name: str, known: list[str], count: int = 3, likeness: float = 0.6) -> tuple[str, ...]:
    from difflib import get_close_matches  # slow to import, and needed only for a mistake

    wanted = fold(name)
    spelling = {fold(each): each for each in known}
    holding = [each for each in spelling if wanted and wanted in each]
    close = get_close_matches(wanted, spelling, count, likeness)
    return tuple(spelling[each] for each in dict.fromkeys(close + holding))[:count]
