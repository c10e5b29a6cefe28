"""What a reading gives, and what its reader may correct in it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from paravent.core.i18n import Phrase
from paravent.core.refusal import Refusal
from paravent.core.sheets import Sheets
from paravent.documents.places import Place
from paravent.documents.vocabulary import Key


@dataclass(frozen=True)
class Reading:
    """What a file holds, and whatever had to be set aside or guessed to read it."""

    sheets: Sheets
    warnings: tuple[Phrase, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Corrections:
    """Each goes by an id made of the file's own words, so that it outlives a change of the file.

    `names` are those of characters and of lines. `answers` give a kind to all the lines of one
    subject, and `starts` says whether a line of the file begins a character. A kind of None
    leaves a line out.
    """

    swapped: bool = False  # rows and columns, against what was found
    all_npcs: bool = False
    npcs: Mapping[str, bool] = field(default_factory=dict)
    names: Mapping[str, str] = field(default_factory=dict)
    ardeurs: Mapping[str, str] = field(default_factory=dict)
    dropped: Mapping[str, bool] = field(default_factory=dict)
    values: Mapping[str, str] = field(default_factory=dict)
    kinds: Mapping[str, Key | None] = field(default_factory=dict)
    answers: Mapping[str, Key | None] = field(default_factory=dict)
    starts: Mapping[str, bool] = field(default_factory=dict)


class Answer(NamedTuple):
    """A kind of line, or other words. `correction` is to add to the `Corrections`."""

    label: Key | Phrase | None
    correction: Mapping[str, Mapping[str, object]]


class Question(NamedTuple):
    """The first of its `answers` is what was read."""

    doubt: Phrase
    answers: list[Answer]


class Line(NamedTuple):
    id: str
    kind: Key | None  # None: left out
    name: str  # or a note's text
    value: int | str  # as it was written, if it cannot be read
    place: Place


@dataclass(kw_only=True)
class Draft:
    """The sheet that a character will have. `more` holds its fields that are no lines."""

    id: str
    name: str
    place: Place
    npc: bool = False
    dropped: bool = False
    ardeur: int | None = None
    lines: list[Line] = field(default_factory=list)
    more: dict[str, Any] = field(default_factory=dict)
    faults: list[Refusal] = field(default_factory=list)


class SourceLine(NamedTuple):
    """A line of the file, and the kinds of what it became: none if it was not used.

    `start` is its id in `Corrections.starts`, if a character could begin there.
    """

    number: int
    text: str
    became: tuple[Key, ...]
    start: str | None


@dataclass(frozen=True)
class Review:
    """`remarks` are the reading's warnings, less those that are `questions`."""

    reading: Reading  # not to be loaded while there are faults
    faults: list[Refusal]
    has_table: bool
    source: list[SourceLine]
    drafts: list[Draft] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    remarks: tuple[Phrase, ...] = ()
