"""The shape of a typed text, which no line shows by itself."""

from collections import Counter
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from paravent.core import limits
from paravent.documents import vocabulary as words
from paravent.documents.typed_lines import BOLD, TextLine, read_line
from paravent.documents.vocabulary import LISTS, Key

MAIN_SCORES = {Key.SCORES, Key.THEMES, Key.ATTRIBUTES}


def one_sheet_a_line(lines: list[TextLine]) -> list[TextLine] | None:
    """Read "Anouk : Vigueur 4" as a name and a list only if all lines are so: it may be a label."""
    unfolded = []
    for line in lines[: limits.CHARACTERS + 1]:  # one too many is enough to be refused
        name, _colon, scores = line.text.partition(":")
        if not scores and words.role_of_group(name) is not None:
            unfolded.append(line)
            continue
        if line.key or line.items:
            return None
        heading = read_line(name, line.place, opens_paragraph=True, underlined=2)
        below = read_line(scores, line.place, opens_paragraph=False, underlined=None)
        if heading.key or not (heading.could_be_name and below.is_list):
            return None
        unfolded += [heading, below]
    return unfolded


def is_adventure(lines: list[TextLine]) -> bool:
    """Whether this prints oppositions, which stand amid the text of places and events."""
    return any(_is_opposition(list(run)) for _, run in groupby(lines, attrgetter("is_list")))


def _is_opposition(run: list[TextLine]) -> bool:
    signed = [
        line.is_signed for line in run if line.is_signed or not (line.key or line.gives_ardeur)
    ]
    listed = any(line.key in MAIN_SCORES or (line.key and not line.rest) for line in run)
    return any(line.gives_ardeur for line in run) and any(signed) and all(signed) and not listed


class Ahead(NamedTuple):
    """What comes after a line."""

    line: TextLine | None = None
    landmark: TextLine | None = None  # the next list or heading
    list_is_near: bool = False  # on the next line, or further down the same paragraph
    next_list: TextLine | None = None
    name_first: bool = False  # whether a likely name comes before that list
    section: int = 0  # the rank of a heading such as "## Traits" that leads to that list


def look_ahead(lines: list[TextLine]) -> list[Ahead]:
    aheads, ahead = [], Ahead()
    for line in reversed(lines):
        aheads.append(ahead)
        section = 0 if line.is_list or (line.rank or BOLD) < ahead.section else ahead.section
        if line.rank and line.rank < BOLD and line.key in LISTS - {Key.CONTEXTS}:
            section = line.rank
        near = line.is_list or (ahead.list_is_near and not (line.opens_paragraph or line.rank))
        landmark = line if line.is_list or line.rank else ahead.landmark
        named = not line.is_list and (ahead.name_first or _is_likely_name(line, ahead))
        next_list = line if line.is_list else ahead.next_list
        ahead = Ahead(line, landmark, near, next_list, named, section)
    return aheads[::-1]


def headed_sheets(lines: list[TextLine], aheads: list[Ahead]) -> set[int]:
    """The numbers of the headings that have one sheet each, as others of their rank do."""
    heads: list[TextLine] = []
    sheets: Counter[int] = Counter()
    for line, ahead in zip(lines, aheads, strict=True):
        if line.rank and not line.key:
            heads.append(line)
        elif heads and line.is_list:
            below = ahead.line
            named = bool(below and not (below.is_list or below.key) and below.could_be_name)
            sheets[heads[-1].place.line] += named or ahead.name_first or not ahead.next_list
    single = [head for head in heads if sheets[head.place.line] == 1]
    ranks = {head.rank for head in single if words.role_of_group(head.text) is None}
    return {head.place.line for head in single if head.rank in ranks}


def _is_likely_name(line: TextLine, ahead: Ahead) -> bool:
    if line.key or line.rank:
        return line.key in (None, Key.NAME)
    if line.text.endswith(":") or not line.opens_paragraph:
        return False
    if not line.text[0].isupper():
        return line.could_be_name and bool(ahead.line and ahead.line.is_list)
    return line.is_proper_name or (ahead.list_is_near and line.could_be_name)
