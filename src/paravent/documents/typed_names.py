"""Which lines of a text start a character. Scores are sure, so each name is sought above them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from paravent.core.names import fold
from paravent.documents import vocabulary as words
from paravent.documents.typed_lines import TextLine
from paravent.documents.values import flag_of
from paravent.documents.vocabulary import LISTS, TEXTS, Key

_MAIN = (None, Key.SCORES, Key.THEMES, Key.ATTRIBUTES)


@dataclass
class Names:
    """By their place among the lines. `rivals` could have been a name, in place of one near it."""

    starts: set[int] = field(default_factory=set)
    rivals: set[int] = field(default_factory=set)


@dataclass
class _Sheet:
    """`above` holds the lines between the last score before it and its own first."""

    above: list[int]
    first: int
    head: int | None = None
    held: set[object] = field(default_factory=set)
    closed: bool = False  # by its ardeur, which ends the block of an NPC in an adventure


def find_names(lines: Sequence[TextLine]) -> Names:
    names, sheets = Names(), _sheets(lines)
    for sheet, following in zip(sheets, [*sheets[1:], None], strict=False):
        if sheet.head is None:
            shared = following is not None and not _headings(lines, following.above)
            ranked = _ranked(lines, sheet, shared_heading=shared)
            names.starts.update(ranked[:1])
            names.rivals.update(ranked[1:])
        else:
            names.starts.add(sheet.head)
    # A character may have no score. The judge tells it from a place, or asks.
    levels = {lines[each].heading for each in names.starts} - {0}
    for index, line in enumerate(lines):
        alike = line.heading in levels if sheets else line.heading or line.is_proper_name
        if is_named(line) or (
            line.could_be_name and not is_group(lines, index) and (alike or line.as_name[2])
        ):
            names.starts.add(index)
    return names


def is_group(lines: Sequence[TextLine], index: int) -> bool:
    """Whether this stands over NPCs or PCs. "Adversaires", with scores of its own, is one NPC."""
    line = lines[index]
    if line.items or line.bullet or (line.key and line.rest) or line.text.endswith("."):
        return False
    if line.key is Key.NPC:  # within a sheet, the word alone marks that sheet
        return line.opens or bool(line.heading)
    own_scores = any(
        below.key in LISTS or below.key is Key.ARDEUR or (below.is_stat and not below.label)
        for below in lines[index + 1 : index + 2]
    )
    if own_scores and words.role_of(line.text) is None:
        return False
    return words.role_of_group(line.text) is not None or line.key is Key.CHARACTERS


def with_numbered_names(lines: list[TextLine]) -> list[TextLine]:
    """ "Garde 2" is a name where one is due: apart from the scores above, and over others."""
    scored = False
    for index, (line, below) in enumerate(pairwise(lines)):
        scored |= index > 0 and lines[index - 1].is_stat
        if len(line.items) != 1 or line.bullet or line.label or not below.is_stat:
            continue
        name, apart = line.items[0].name, line.bold or (line.opens and not below.opens)
        due = index == 0 or line.bold or (apart and scored)
        if due and line.text[-1].isdigit() and f"{name} " in line.text and ":" not in line.text:
            known = words.is_field(name) or words.is_supply(name)
            lines[index] = line if known or "+" in line.text else replace(line, items=())
    return lines


def is_named(line: TextLine) -> bool:
    """Such as "Nom : Aude", or "PNJ : Espion"."""
    from_flag = line.key is Key.NPC and flag_of(line.rest) is not None
    return line.key in (Key.NAME, Key.CHARACTERS, Key.NPC) and bool(line.rest) and not from_flag


def _sheets(lines: Sequence[TextLine]) -> list[_Sheet]:
    sheets: list[_Sheet] = []
    above: list[int] = []
    section: Key | None = None
    for index, line in enumerate(lines):
        if is_named(line):
            sheets.append(_Sheet([], index, head=index))
            above, section = [], None
        elif not line.is_stat or _starts_no_sheet(line, first=not sheets):
            above.append(index)
            section = line.key if line.key in LISTS else None if line.could_be_name else section
        else:
            kind = line.key or section
            gives = _given(line, kind)
            current = sheets[-1] if sheets else None
            if _is_whole_sheet(lines, index, above, current, gives):
                sheets.append(_Sheet([], index, head=index))
            elif current is None or _is_another(lines, current, above, gives):
                sheets.append(_Sheet(above, index))
            sheets[-1].held |= gives
            sheets[-1].closed = Key.ARDEUR in gives
            above, section = [], None if line.key else section
    return sheets


def _starts_no_sheet(line: TextLine, *, first: bool) -> bool:
    """Over an age or supplies, a word is likelier to be "Identité" or "Sac" than a name."""
    scored = [item.name for item in line.items if item.score]
    lesser = (words.is_no_score(name) or (words.is_supply(name) and not first) for name in scored)
    return bool(scored) and all(lesser)


def _given(line: TextLine, kind: Key | None) -> set[object]:
    """The kind of its scores and their names, which a sheet does not give twice."""
    if kind is Key.ARDEUR or any(words.key_of(item.name) is Key.ARDEUR for item in line.items):
        return {Key.ARDEUR}
    kind = None if kind in _MAIN else kind
    return {kind or Key.SCORES, *((kind, fold(item.name)) for item in line.items)}


def _is_whole_sheet(
    lines: Sequence[TextLine], index: int, above: list[int], last: _Sheet | None, gives: set[object]
) -> bool:
    """Such as "Anouk : Vigueur 4, Adresse 3", whose label is a name."""
    line = lines[index]
    if line.key or not line.label or words.label_meant(line.label) or words.is_field(line.label):
        return False
    if last and (last.head == last.first and not is_named(lines[last.first])):
        return True
    usual = sum(words.is_usual_score(i.name) or words.is_supply(i.name) for i in line.items) > 1
    if last is None:
        names = [lines[each] for each in _candidates(lines, above)]
        another = any(below.label and below.items for below in lines[index + 1 : index + 2])
        weak = all(name.text[0].islower() for name in names) and line.label[0].isupper()
        return not names or (usual and (another or weak))
    return not _candidates(lines, above) and any(isinstance(g, tuple) for g in gives & last.held)


def _is_another(
    lines: Sequence[TextLine], sheet: _Sheet, above: list[int], gives: set[object]
) -> bool:
    """Whether these scores, with the lines `above` them, are no longer that sheet's."""
    candidates = [lines[each] for each in _candidates(lines, above)]
    if not (candidates and sheet.held):
        return any(line.heading or line.as_name[2] for line in candidates) and not sheet.held
    repeated = gives & sheet.held
    if any(line.as_name[2] for line in candidates) or repeated - {Key.SCORES}:
        return True
    if any(is_group(lines, each) for each in above):
        return True
    own = [lines[each] for each in _headings(lines, sheet.above)][-1:]
    if headings := [line.heading for line in candidates if line.heading]:
        return not own or min(headings) <= own[0].heading or sheet.closed
    named = any(line.bold or (line.opens and line.is_proper_name) for line in candidates)
    just_above = lines[above[-1]].is_proper_name and bool(gives & {Key.SCORES, Key.ARDEUR})
    if own:
        return named and (just_above or bool(repeated))
    return (
        named
        or just_above
        or (bool(repeated) and any(line.text[0].isupper() for line in candidates))
    )


def _candidates(lines: Sequence[TextLine], above: Sequence[int]) -> list[int]:
    """Those that could be a name. Under a label such as "Notes :", a line is one of its list."""
    found, listed = list[int](), False
    for index in above:
        line = lines[index]
        apart = line.opens and not lines[index - 1].text.endswith(":")
        listed = listed and not (apart or line.heading or line.bold)
        if is_group(lines, index):
            found.clear()
        elif line.text.endswith(":") and not (line.is_proper_name and index == above[-1]):
            listed = not (line.bold and line.could_be_name)
            found += [index] * (not listed)
        elif line.could_be_name and not (listed and not (line.is_proper_name and not line.bullet)):
            found.append(index)
        listed |= line.key in TEXTS and not line.rest
    return [each for each in found if not lines[each].bullet] or [
        each for each in found if lines[each].is_proper_name
    ]


def _headings(lines: Sequence[TextLine], above: Sequence[int]) -> list[int]:
    """Those that could be a name: they stand over any such as "## Thèmes" that leads to scores."""
    lists = [lines[i].heading for i in above if lines[i].heading and lines[i].key in LISTS]
    found = [each for each in _candidates(lines, above) if lines[each].heading]
    return [each for each in found if lists and lines[each].heading < lists[-1]] or found


def _ranked(lines: Sequence[TextLine], sheet: _Sheet, *, shared_heading: bool) -> list[int]:
    """The likeliest name for a sheet, then its rivals."""
    candidates = _candidates(lines, sheet.above)
    if marked := [each for each in candidates if lines[each].as_name[2]]:
        return marked[-1:]
    if headings := _headings(lines, sheet.above):
        candidates = [each for each in candidates if each > headings[-1]]
        if not (shared_heading and candidates):
            return headings[-1:]
    if bold := [each for each in candidates if lines[each].bold]:
        candidates = bold
    candidates = [
        each for each in candidates if lines[each].opens or not lines[each].text[0].islower()
    ] or candidates
    # The last run of short lines, less those that still belong to the paragraph of another sheet.
    run = candidates[-1:]
    for each in reversed(candidates[:-1]):
        if each == run[0] - 1:
            run.insert(0, each)
    opening = [each for each in run if lines[each].opens]
    if opening and not any(lines[each].opens for each in sheet.above if each <= run[0]):
        run = run[run.index(opening[0]) :]
    proper = [each for each in run if lines[each].is_proper_name]
    if not proper:
        last = [each for each in run if lines[each].opens][-1:] or run[:1]
        return last + [each for each in run if each not in last]
    best = [each for each in proper if lines[each].opens][-1:] or proper[:1]
    return best + [each for each in run if each not in best and (each in proper or each < best[0])]
