"""How large things may be, and the checks that say so."""

import re
import unicodedata
from typing import NamedTuple

from paravent.core.i18n import Phrase
from paravent.core.refusal import Refusal, excerpt

NAME_LENGTH = 120
TEXT_LENGTH = 10_000
CHARACTERS = 500
ITEMS = 200
CONTEXTS = 200
COUNTERS = 50  # on a character or on the table, and as many conditions
PAGES = 2_000
PAGE_LENGTH = 100_000
NESTING = 20

MEGABYTE = 1_000_000
SHEET_BYTES = 5 * MEGABYTE
UNPACKED_SHEET_BYTES = 50 * MEGABYTE
SCENARIO_BYTES = 50 * MEGABYTE
IMAGE_BYTES = 20 * MEGABYTE
ARCHIVE_BYTES = 200 * MEGABYTE
REQUEST_BYTES = MEGABYTE


class Span(NamedTuple):
    """The whole numbers that something may be worth."""

    what: Phrase
    lowest: int
    highest: int

    def check(self, value: object) -> int:
        if type(value) is int and self.lowest <= value <= self.highest:
            return value
        if type(value) not in (int, bool) and isinstance(value, int):
            return self.check(int(value))  # such as a member of an IntEnum
        if isinstance(value, str) and value in map(str, range(self.lowest, self.highest + 1)):
            value = repr(value)  # or "4" would seem to be refused as 4
        raise Refusal(
            "out_of_range",
            "{what} must be a whole number from {lowest} to {highest}, not “{value}”.",
            what=self.what,
            lowest=self.lowest,
            highest=self.highest,
            value=excerpt(value),
        )


ATTRIBUTE = Span(Phrase("an attribute"), 1, 6)
THEME = Span(Phrase("a theme"), 0, 99)
TRAIT = Span(Phrase("a trait"), 1, 99)
TOOL = Span(Phrase("a tool"), 1, 99)
WEAKNESS = Span(Phrase("a weakness"), -99, -1)
PATRON = Span(Phrase("a patron"), 1, 99)
CONTEXT = Span(Phrase("a context"), 1, 99)
AURA = Span(Phrase("an aura"), -1, 1)
DIFFICULTY = Span(Phrase("a difficulty"), 0, 11)
OPPOSITION = Span(Phrase("an opposition"), 0, 99)
ARDEUR = Span(Phrase("ardeur"), 0, 999)
COUNTER = Span(Phrase("a counter"), 0, 999)
MODIFIER = Span(Phrase("a modifier"), -5, 5)
EXPERIENCE = Span(Phrase("experience"), 0, 99)
EXPERIENCE_HELD = Span(Phrase("experience"), 0, 99_999)
EXPERIENCE_SPENT = Span(Phrase("experience"), 1, 999)

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def check_text(text: object, limit: int = TEXT_LENGTH) -> str:
    """A description or a note, in composed form and with plain line ends."""
    if not isinstance(text, str):
        raise Refusal("bad_value", "Text was expected, not “{value}”.", value=excerpt(text))
    if _UNSTORABLE.search(text):
        raise Refusal(
            "bad_value", "“{text}” holds a control character: remove it.", text=excerpt(text)
        )
    if len(text) <= limit * 4:  # composing shortens a text, but never by more than that
        text = unicodedata.normalize("NFC", re.sub("\r\n?", "\n", text))
    if len(text) > limit:
        raise Refusal(
            "out_of_range",
            "This text may hold {limit} characters at most, and has {length}.",
            limit=limit,
            length=len(text),
        )
    return text


def check_flag(name: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise wrong_type(name, "bool", value)
    return value


def wrong_type(name: str, expected: str, value: object) -> Refusal:
    """For a program that passes the library something else than it takes."""
    return Refusal(
        "bad_value",
        "The argument “{name}” takes {expected}, not “{value}”.",
        name=name,
        expected=expected,
        value=excerpt(value),
    )


def check_character_count(count: int) -> None:
    check_count(count, CHARACTERS, Phrase("characters at a table"))


def check_item_count(count: int) -> None:
    check_count(count, ITEMS, Phrase("lines on a sheet"))


def check_patron_count(count: int) -> None:
    if count > 1:
        raise Refusal("out_of_range", "A character has one patron at most: keep only one.")


def check_context_count(count: int) -> None:
    check_count(count, CONTEXTS, Phrase("contexts"))


def check_count(count: int, limit: int, things: Phrase) -> None:
    if count > limit:
        raise Refusal(
            "out_of_range",
            "There can be {limit} {things} at most: remove some first.",
            limit=limit,
            things=things,
        )
