"""Cells that hold one character's sheet, as labels and values, brought to the lines of a text."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from paravent.documents import vocabulary as words
from paravent.documents.grids import Cells, is_score_header
from paravent.documents.outline import Line
from paravent.documents.values import is_words, means_nothing, whole_number
from paravent.documents.vocabulary import LISTS, Key, key_of, label_of

_OF_A_SHEET = LISTS - {Key.CONTEXTS}
_TOP = 50  # rows: a form shows itself within them


def as_form(grid: list[Cells]) -> list[Cells] | None:
    """If this is a form, its rows: what stands side by side is put one under the other."""
    used = sorted({index for row in grid for index in row.cells})
    runs = groupby(enumerate(used), lambda pair: pair[1] - pair[0])
    blocks = [[index for _place, index in run] for _gap, run in runs]
    if len(blocks) > 1 and all(len(block) == 2 for block in blocks):
        return _stacked(grid, [block[0] for block in blocks])
    top = grid[:_TOP]
    if not (any(_list_columns(row)[:1] == used[:1] for row in top) or _opens_on_a_name(top)):
        return None
    cuts = [n for n, row in enumerate(grid) if n == 0 or key_of(_first(row)) or _list_columns(row)]
    form: list[Cells] = []
    for section in (grid[start:end] for start, end in pairwise([*cuts, len(grid)])):
        if columns := _list_columns(section[0]):
            form += _stacked(section, columns)
        elif is_score_header(section[0]):
            form += section
        else:
            form += (pair for row in section for pair in _pairs(row))
    return form


def lines_of_cells(grid: Sequence[Cells]) -> Iterator[Line]:
    """A label and its value are on one row, or one over the other."""
    filled = [[c.strip(" :") for c in row.cells.values() if c.strip(" :")] for row in grid]
    titles: Sequence[str] = ()
    extras: dict[int, str] = {}  # the titles after the value, in `Trait | Valeur | Effet`
    for row, cells, below in zip(grid, filled, [*filled[1:], []], strict=False):
        number, figures = row.place.line, bool(below) and whole_number(below[0]) is not None
        if titles:
            pairs, titles = zip(titles, cells, strict=True), ()
            yield from (Line(number, f"{a} : {b}") for a, b in pairs if not means_nothing(b))
        elif figures and len(cells) == len(below) > 1 and all(map(is_words, cells)):
            titles = cells
        elif _heads_a_list(row, cells):
            value = next(i for i, c in list(row.cells.items())[1:] if words.is_value_title(c))
            extras = {index: title for index, title in row.cells.items() if index > value}
            known = label_of(cells[0]) in LISTS or words.label_meant(cells[0])
            yield Line(number, f"{cells[0]} :" if known else "Scores :")
        elif len(cells) > 1 and all(map(_stands_alone, cells)):
            yield from (Line(number, cell) for cell in cells)
        elif len(cells) > 1 and not means_nothing(cells[1]):
            more = [f"{title} : {row.cells[i]}" for i, title in extras.items() if i in row.cells]
            cells = cells[: max(2, len(cells) - len(more))]
            joints = (" " if whole_number(cell) is not None else ", " for cell in cells[2:])
            rest = cells[1] + "".join(map(str.__add__, joints, cells[2:]))
            rest += f" ({', '.join(more)})" if more else ""
            listed = cells[0][-1].isdigit() and is_words(rest)
            yield Line(number, cells[0] + (", " if listed else " : ") + rest)
        elif len(cells) == 1:
            yield Line(number, cells[0], opens=not re.search(r"\d", cells[0]))


def _stands_alone(cell: str) -> bool:
    """Whether this holds both a label and its value."""
    first, _space, rest = cell.partition(" ")
    return bool(re.match(r"[^:\d]{1,30}: ?\S", cell) or (key_of(first) and re.search(r"\d", rest)))


def _heads_a_list(row: Cells, cells: list[str]) -> bool:
    if len(cells) < 2 or re.search(r"\d", cells[-1]):
        return False
    return words.is_value_title(cells[-1]) or is_score_header(row)


def _list_columns(row: Cells) -> list[int]:
    """Where each list starts, if this is such as `Thèmes | Valeur | Traits | Valeur`."""
    starts = [index for index, cell in row.cells.items() if key_of(cell) in LISTS]
    others = (cell for index, cell in row.cells.items() if index not in starts)
    titles = (
        words.is_value_title(c) or words.is_remarks(c) or words.is_no_score(c) for c in others
    )
    return starts if len(starts) > 1 and all(titles) else []


def _opens_on_a_name(top: list[Cells]) -> bool:
    """`Nom | Aude` over lists, or `Nom | Aude | Joueuse | Léa` over other labels."""
    naming = (Key.NAME, Key.CHARACTERS)
    named = next((n for n, row in enumerate(top) if key_of(_first(row)) in naming), None)
    if named is None or any(map(words.is_field, list(top[named].cells.values())[1::2])):
        return False
    below = top[named + 1 :]
    if len(top[named].cells) == 2:
        return any(is_score_header(row) or key_of(row.text) in _OF_A_SHEET for row in below)
    labels = (cell for row in below for cell in list(row.cells.values())[::2])
    return len(_pairs(top[named])) > 1 and any(map(words.is_field, labels))


def _pairs(row: Cells) -> list[Cells]:
    cells = list(row.cells.items())
    labels = [cell for _index, cell in cells[::2]]
    if len(cells) % 2 or not all(map(is_words, labels)) or not any(map(words.is_field, labels[1:])):
        return [row]
    return [row._replace(cells=dict(cells[n : n + 2])) for n in range(0, len(cells), 2)]


def _stacked(rows: list[Cells], starts: list[int]) -> list[Cells]:
    parts = (
        (row, {index: cell for index, cell in row.cells.items() if start <= index < end})
        for start, end in pairwise([*starts, max(row.width for row in rows)])
        for row in rows
    )
    return [row._replace(cells=cells) for row, cells in parts if cells]


def _first(row: Cells) -> str:
    return next(iter(row.cells.values()))
