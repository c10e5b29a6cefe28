"""The plain form that every reader produces: rows of character, kind, name and value."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple

from paravent.core import limits
from paravent.core.i18n import Phrase
from paravent.core.refusal import Refusal
from paravent.core.sheets import System
from paravent.documents.grids import Cells
from paravent.documents.lists import ListedScore
from paravent.documents.places import Place
from paravent.documents.vocabulary import (
    LISTS,
    Key,
    marks_npc,
    marks_secret,
    role_in_name,
    says_npc,
)

_MOST_ROWS = limits.CHARACTERS * (limits.ITEMS + 100)
_SYSTEM_NAMES = {"2d6": "2d6", "ardeur": "Ardeur"}

Guess = Literal[
    "alone",  # a name in a table, with nothing beside it
    "heading",  # a name in a text, which may be that of a place if no score follows it
    "rival",  # a note that could have been the name, above or below it
    "margin",  # a page's footer, or the author of a message
    "cut",  # a score with no comma after it
    "whole",  # a score whose name holds a number
    "long",  # a signed line that may be a sentence
    "prose",  # a supply that a note speaks of
    "column",  # a score named by its column
    "aside",  # a note that nothing labelled as one
    "brackets",  # a note that stood in brackets, in the score above
]


class Row(NamedTuple):
    character: int | None  # by order of appearance; None for the table's contexts
    kind: Key
    name: str  # of a note: the label that it stood under
    value: str | None  # as it was written
    place: Place
    guess: Guess | None = None
    under: str = ""  # of a score: a label above it that is none of ours


class Rows(list[Row]):
    """What a file says, not yet judged; with its system, and what its reader had to guess."""

    def __init__(self, wanted: System | None) -> None:
        self.system = wanted
        self.characters = 0
        self.has_table = False
        self.is_structured = False  # as YAML or a table is: it may then hold nobody
        self.remarks: list[tuple[Place, Phrase]] = []
        self.source: dict[tuple[str, int], str] = {}  # each line of the file, by tab and number
        self._shown_at: Place | None = None  # where the file told its system, if nobody had
        self._groups: list[tuple[Place, bool]] = []  # each heading over NPCs, or over PCs
        self._scores: Counter[int | None] = Counter()

    def start(
        self,
        name: str,
        place: Place,
        npc: bool | None,
        *,
        guess: Guess | None = None,
        literal: bool = False,
    ) -> int:
        """A new character. Its name may say that it is an NPC: unless `literal`, less that mark."""
        character, self.characters = self.characters, self.characters + 1
        place.check(limits.check_character_count, self.characters)
        bare, marked = role_in_name(name)
        self.append(Row(character, Key.NAME, name if literal else bare, None, place, guess))
        npc = (not literal and says_npc(name)) or npc
        if literal:  # the file says yes or no elsewhere, but any sign of secrecy hides
            marked = True if marked and re.search(r"\S.*\b(?:PNJ|NPC)\b", name, re.I) else None
        self.mark(character, npc if marked is None else marked, place)
        return character

    def announce(self, npcs: bool, place: Place) -> bool:
        self._groups.append((place, npcs))
        if npcs:
            self.remark(place, Phrase("the characters below this were read as NPCs."))
        return npcs

    def is_among_npcs(self, place: Place) -> bool:
        above = [npcs for at, npcs in self._groups if at.tab == place.tab and at.line <= place.line]
        return above[-1:] == [True]

    def mark(self, character: int, npc: bool | None, place: Place) -> None:
        if npc is not None:
            self.add(Row(character, Key.NPC, "", "yes" if npc else "no", place))

    def add(self, row: Row) -> None:
        self.notice(row.kind, row.place)
        self.append(row)
        # Of two values for two forms, the sheet takes one and its notes keep both.
        if row.kind is Key.ARDEUR and re.search(r"\d[^\d ]*+ \D*+\d", row.value or ""):
            self.append(row._replace(kind=Key.NOTES, value=f"Ardeur {row.value}"))
        if len(self) > _MOST_ROWS:
            raise too_long(row.place)

    def add_score(
        self, character: int | None, kind: Key, item: ListedScore, place: Place, under: str = ""
    ) -> None:
        character = None if kind is Key.CONTEXTS else character
        kind = Key.TRAITS if kind is Key.OATHS else kind
        self.add(Row(character, kind, item.name, item.score, place, item.guess, under))
        self._scores[character] += 1
        check = limits.check_context_count if character is None else limits.check_item_count
        place.check(check, self._scores[character])
        for aside in item.asides:
            self.add(Row(character, Key.NOTES, item.name, aside, place, "brackets"))

    def set_aside(self, character: int | None, words: str, place: Place, label: str = "") -> None:
        kind = Key.SECRET_NOTES if marks_secret(words) else Key.NOTES
        self.add(Row(character, kind, label, words, place, "aside"))
        if character is not None and marks_npc(words):
            self.mark(character, True, place)

    def remark(self, place: Place, cause: Phrase) -> None:
        self.remarks.append((place, cause))

    def quote(self, grid: Iterable[Cells]) -> None:
        for row in grid:
            self.source[row.place.tab, row.place.line] = " | ".join(row.cells.values())

    def notice(self, key: Key | None, place: Place) -> None:
        """Take note of a key, which may belong to one system alone."""
        if key is Key.ATTRIBUTES:
            self.settle("2d6", place)
        elif key is Key.ARDEUR or (key in LISTS and key not in (Key.SCORES, Key.COUNTERS)):
            self.settle("ardeur", place)

    def settle(self, system: System, place: Place) -> None:
        if self.system is None:
            self.system, self._shown_at = system, place
        if self.system == system:
            return
        found, other = _SYSTEM_NAMES[system], _SYSTEM_NAMES[self.system]
        if self._shown_at:
            cause = Phrase(
                "this belongs to {found}, whereas line {line} belongs to {other}: "
                "keep to one system in a file.",
                found=found,
                other=other,
                line=self._shown_at.line,
            )
        else:
            cause = Phrase(
                "these sheets are for {found}, not for {wanted}: "
                "choose another file or the other system.",
                found=found,
                wanted=other,
            )
        raise place.fault(cause)

    def is_prose(self, key: Key) -> bool:
        """Whether words with no score under this label are notes: any hero has "traits"."""
        return key in (Key.PATRON, Key.SCORES, Key.COUNTERS) or self.system == "2d6"


def too_long(place: Place) -> Refusal:
    return place.fault(Phrase("this is more text than a table holds: shorten it."), "too_large")
