"""What a reading gives, and what the game master may correct in it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from paravent.core.i18n import Phrase
from paravent.core.refusal import Refusal
from paravent.core.sheets import Sheets
from paravent.documents.vocabulary import Key


@dataclass(frozen=True)
class Reading:
    """What a file holds, and whatever had to be set aside or guessed to read it."""

    sheets: Sheets
    warnings: tuple[Phrase, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Corrections:
    """By the id of a draft or, for `kinds`, of a line. Swapping gives all of them new ids."""

    swapped: bool = False  # rows and columns, against what was found
    all_npcs: bool = False
    npcs: Mapping[int, bool] = field(default_factory=dict)
    names: Mapping[int, str] = field(default_factory=dict)
    ardeurs: Mapping[int, str] = field(default_factory=dict)
    dropped: Mapping[int, bool] = field(default_factory=dict)
    kinds: Mapping[int, Key | None] = field(default_factory=dict)  # None leaves the line out


class Line(NamedTuple):
    id: int
    kind: Key | None  # None: left out
    name: str  # or a note's text
    value: int | str  # as it was written, if it cannot be read
    scored: bool = True  # whether it could be moved to a list of scores


@dataclass(kw_only=True)
class Draft:
    """The sheet that a character will have."""

    id: int
    name: str
    npc: bool = False
    dropped: bool = False
    ardeur: int | None = None
    doubtful_ardeur: str = ""  # the words that it was picked from
    lines: list[Line] = field(default_factory=list)
    faults: list[Refusal] = field(default_factory=list)


@dataclass(frozen=True)
class Review:
    reading: Reading  # not to be loaded while there are faults
    drafts: list[Draft]
    faults: list[Refusal]
    has_table: bool
