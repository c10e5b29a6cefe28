"""What each column of a table holds, going by its header and by its cells."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from paravent.core import limits
from paravent.core.i18n import Phrase
from paravent.core.names import fold
from paravent.core.refusal import Refusal, excerpt
from paravent.documents import vocabulary as words
from paravent.documents.grids import Cells, Header
from paravent.documents.lists import has_score
from paravent.documents.places import Place
from paravent.documents.played import field_titled
from paravent.documents.rows import Rows
from paravent.documents.values import flag_of, is_words, means_nothing, whole_number
from paravent.documents.vocabulary import LISTS, TEXTS, Key, key_of, label_of, role_of

Use = Literal[
    "field",  # what its key says
    "score",  # the value of the score that its title names
    "words",  # notes, under its title
    "roles",  # the same, but that some cells say PJ or PNJ
    "pcs",  # yes for a PC, so that a blank is an NPC
    "entry",  # the name of a score, whose value and kind are in other columns
    "first_name",  # the start of the name
    "ignored",
]


class Column(NamedTuple):
    title: str
    use: Use
    key: Key = Key.SCORES
    values: int = -1  # of an entry: the column of its value
    kinds: int = -1  # and that of its kind
    merged: bool = False  # of roles: PJ is spelt out, so a blank repeats the cell above


class Field(NamedTuple):
    column: Column
    text: str
    place: Place


def fields_of(row: Cells, columns: dict[int, Column]) -> Iterator[Field]:
    """What a row holds, as if each entry had a column of its own."""
    for index, column in columns.items():
        text = row.cells.get(index, "")
        if column.use == "pcs":
            column, text = Column(column.title, "field", Key.NPC), "no" if flag_of(text) else "yes"
        elif column.use == "entry":
            key = label_of(row.cells.get(column.kinds, ""))
            key = key or (Key.ARDEUR if label_of(text) is Key.ARDEUR else column.key)
            value = row.cells.get(column.values, "")
            if key in LISTS and not means_nothing(value):
                yield Field(Column(text, "score", key), value, row.at(index, column.title))
                continue
            column, text = (
                Column(column.title, "field", key),
                text if key in LISTS else value or text,
            )
        if text and column.use != "ignored" and (column.key in TEXTS or not means_nothing(text)):
            yield Field(column, text, row.at(index, column.title))


def read_columns(
    header: Header, groups: Cells | None, body: list[Cells], rows: Rows
) -> dict[int, Column]:
    """`groups` is the upper row of a header that takes two."""
    contents: dict[int, list[str]] = {index: [] for index in (header.names, *header.row.cells)}
    for row in body:
        for index, cell in row.cells.items():
            if index >= header.row.width and cell.strip() and not groups:
                raise _no_title(row, index)
            contents.setdefault(index, []).extend([] if means_nothing(cell) else [cell])
    columns: dict[int, Column] = {}
    group, upper = None, groups.cells if groups else {}
    mirrored = header.names == max(contents) and bool(groups)
    for index in sorted({*contents, *upper}, reverse=mirrored):
        group = label_of(upper[index]) if index in upper else group
        title = " ".join((header.row.cells.get(index) or upper.get(index, "")).split())
        cells = contents.setdefault(index, [])
        if header.row.place.column is not None and not cells and key_of(title) in LISTS:
            group = key_of(title)  # with characters in columns, a label alone heads the next rows
        columns[index] = _column(title, cells, group, rows)
    columns[header.names] = Column(columns[header.names].title, "field", Key.NAME)
    others = [index for index in columns if index != header.names]
    for index in others if fold(columns[header.names].title) in ("nom", "name") else ():
        if fold(columns[index].title) in ("prenom", "first name"):
            columns[index] = Column(columns[index].title, "first_name", Key.NAME)
    forward, backward = (_pairs(way, columns, contents) for way in (others, others[::-1]))
    columns |= backward if len(backward) > len(forward) else forward
    taken = set()
    for index, column in columns.items():
        place = header.row.at(index, column.title)
        if column.use == "score" and not column.title and contents[index]:
            if index > min(header.row.cells, default=0):
                raise _no_title(next(row for row in body if index in row.cells), index)
            columns[index] = column._replace(use="words")  # row numbers
        elif words.is_calculation(column.title) and column.use == "ignored":
            rows.remark(place, Phrase("this column is a calculation, and was left out."))
        elif column.use in ("roles", "pcs"):
            rows.remark(place, Phrase("this column was read as saying who is an NPC."))
        elif column.use == "field" and column.key is Key.NAME and index != header.names:
            columns[index] = column._replace(use="words")  # beside "Personnage", a player's
        elif column.use in ("field", "score") and column.title:
            rows.notice(column.key, place)
            meaning = (column.key, fold(column.title) if column.use == "score" else "")
            if meaning in taken and (meaning[1] or column.key is Key.ARDEUR):
                cause = Phrase("this column is there twice: rename or remove one of them.")
                raise place.fault(cause)
            taken.add(meaning)
    return columns


def _column(title: str, cells: list[str], group: Key | None, rows: Rows) -> Column:
    figures = bool(cells) and all(whole_number(cell) is not None for cell in cells)
    if played := field_titled(title):
        return Column(played, "field", Key.FROM_PLAY)
    if asked := re.fullmatch(r".+ \[([^\[\]]++)\]", title):  # a row of an online form's grid
        title = asked[1]
    yes_or_no = bool(cells) and not figures and all(flag_of(cell) is not None for cell in cells)
    if yes_or_no and words.says_hidden(title):
        return Column(title, "field", Key.NPC)
    sure = key_of(title) or key_of(title.rstrip("0123456789 "))
    key = sure if key_of(title) or sure in LISTS else label_of(title)
    if key is Key.ARDEUR or (key and (key is sure or (cells and not figures))):
        listed = key not in LISTS or not cells or any(map(has_score, cells))
        if listed or (key is sure and not rows.is_prose(key)):
            return Column(title, "field", Key.NAME if key is Key.CHARACTERS else key)
        return Column(title, "words", key)
    if yes_or_no and role_of(title) is False and all(role_of(cell) is None for cell in cells):
        return Column(title, "pcs")
    if words.is_calculation(title) or (words.is_form_title(title) and not figures):
        return Column(title, "ignored")
    if not words.is_no_score(title) and not _mostly(is_words, cells):
        under = group if group in LISTS else Key.SCORES
        return Column(title, "score", words.list_for(title, under))
    if group is Key.SECRET_NOTES:
        return Column(title, "field", group)
    roles = set(map(role_of, cells))
    return Column(title, "roles" if roles - {None} else "words", merged=roles == {True, False})


def _pairs(
    order: list[int], columns: dict[int, Column], contents: dict[int, list[str]]
) -> dict[int, Column]:
    """Find `Trait 1 | Valeur 1`, and the `Type | Nom | Valeur` of a file with a row a score."""
    worded = (i for i in order if columns[i].use in ("words", "roles"))
    kinds = next((i for i in worded if _mostly(_is_kind, contents[i])), -1)
    paired: dict[int, Column] = {}
    for left, right in pairwise(index for index in order if index != kinds):
        entry, title = columns[left], columns[right].title
        named = label_of(entry.title) in (*LISTS, Key.NAME) or (kinds >= 0 and entry.use == "words")
        valued = words.is_value_title(title) or not title
        if not (named and valued and entry.use in ("field", "words") and contents[left]):
            continue
        if not (_mostly(has_score, contents[left]) or _mostly(is_words, contents[right])):
            key = entry.key if entry.key in LISTS else Key.SCORES
            paired[left] = Column(entry.title, "entry", key, right, kinds)
            paired |= {i: Column(columns[i].title, "ignored") for i in (right, kinds) if i >= 0}
    return paired


def _is_kind(cell: str) -> bool:
    return label_of(cell) not in (None, Key.NPC, Key.CHARACTERS)


def _mostly(test: Callable[[str], object], cells: list[str]) -> bool:
    sample = cells[: limits.CHARACTERS]
    return sum(1 for cell in sample if test(cell)) * 2 > len(sample)


def _no_title(row: Cells, index: int) -> Refusal:
    return row.at(index).fault(
        Phrase(
            "“{value}” is under no header: give its column one, or check the row’s separators.",
            value=excerpt(row.cells[index]),
        )
    )
