"""Numbers, yes or no, and the system's name, as people write them."""

import re
import unicodedata

from paravent.core.i18n import Phrase
from paravent.core.limits import ARDEUR, Span
from paravent.core.names import fold
from paravent.core.refusal import excerpt
from paravent.core.sheets import System
from paravent.documents.places import Place
from paravent.documents.vocabulary import role_of

MINUSES = "-‐‑‒–—―−﹣－➖"
MINUS = re.escape(MINUSES)  # to go between the brackets of a pattern

_PLAIN = str.maketrans(dict.fromkeys(MINUSES, "-") | dict.fromkeys("\u200b\u200e\u200f\ufeff"))
# "4,0" and "4.00E+00" are 4, but "1,000" may be a thousand.
_WHOLE = re.compile(r"'?([+-]?) ?([0-9]{1,9})(?:[.,](?:0{1,2}|0{4,})|(?:[.,]0+)?[eE]\+?0+)?")
# Letters make a word, but not those of a score that became "2-mars", "4E+01", "#REF!" or "=B2".
_WORDS = re.compile(r"(?![#=]|\d++[-/]\w{3,5}\.?$|[\d.,]++[eE][+-]?\d).*?[^\W\d_]", re.S)
_POINTS = re.compile(r"\(?(\d++)(?: ?p(?:oin)?ts?)?(?: d['’]ardeur)?\)?\.?", re.I)
_FIRST_NUMBER = re.compile(rf"(?<![\w.,/{MINUS}])\d++(?=\s(?!\d)|\)|$|, |/\d++$)")
_YES = {"true", "yes", "y", "vrai", "oui", "o", "x", "1", "1.0", "1,0", "✓", "✔"}
_NO = {"false", "no", "n", "faux", "non", "0", "0.0", "0,0", "-", ""}
_NOTHING = {"", "-", "--", "/", "n/a", "aucun", "aucune", "neant", "rien", "none"}
_SYSTEMS: dict[str, System] = {
    "2d6": "2d6",
    "augure": "2d6",
    "ardeur": "ardeur",
    "ars chronica": "ardeur",
}


def whole_number(written: str) -> int | None:
    plain = unicodedata.normalize("NFKC", written.strip()[:40]).translate(_PLAIN)
    match = _WHOLE.fullmatch(plain) if len(plain) < 40 else None
    return int(match[1] + match[2]) if match else None


def read_score(written: str, span: Span, place: Place) -> int:
    number = whole_number(written.removesuffix(f"/{span.highest}"))  # "4/6"
    if number is not None and span.highest < 0:
        number = -abs(number)
    if number is not None and span.lowest <= number <= span.highest:
        return number
    return place.check(span.check, written.strip())  # refuses it, quoted as it was written


def read_ardeur(written: str, place: Place) -> tuple[int, bool]:
    """The ardeur, and whether it is sure: of "3 as a girl, 15 as a wolf", the first is taken."""
    if points := _POINTS.fullmatch(" ".join(written.split())):
        return read_score(points[1], ARDEUR, place), True
    first = _FIRST_NUMBER.search(written) if whole_number(written) is None else None
    return read_score(first[0] if first else written, ARDEUR, place), not first


def is_signed(written: str | None) -> bool:
    return bool(written and written[0] in "+" + MINUSES)


def is_words(written: str) -> bool:
    return bool(_WORDS.match(written))


def read_flag(written: str, place: Place) -> bool:
    if (flag := flag_of(written)) is None:
        raise place.fault(
            Phrase(
                "write yes or no to say whether this is an NPC, not “{value}”.",
                value=excerpt(written),
            )
        )
    return flag


def flag_of(written: str) -> bool | None:
    word = fold(written)
    return True if word in _YES else False if word in _NO else role_of(written)


def read_system(written: str, place: Place) -> System:
    if system := _SYSTEMS.get(fold(written)):
        return system
    raise place.fault(Phrase("the system is 2d6 or ardeur, not “{value}”.", value=excerpt(written)))


def means_nothing(written: str) -> bool:
    """Whether this is what people put where a character has none, such as a dash."""
    return fold(written) in _NOTHING
