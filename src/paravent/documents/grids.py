"""Cells as people lay them out, brought to tables of a header and a character a row."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, takewhile
from typing import NamedTuple

from paravent.core import limits
from paravent.core.i18n import Phrase
from paravent.core.names import fold
from paravent.documents import vocabulary as words
from paravent.documents.places import Place
from paravent.documents.spreadsheet_text import unguarded
from paravent.documents.values import flag_of, is_words, whole_number
from paravent.documents.vocabulary import LISTS, Key, key_of, label_of

_MOST_TITLE_ROWS = 50
_MOST_COLUMNS = 5 * limits.ITEMS
_NAMES = (Key.CHARACTERS, Key.NAME)
_LIKE_A_NAME = re.compile(r"(?:L[ea]s? |L['’]|The ).*|.*\b(?:PNJ|NPC|PJ)\b.+")


class Cells(NamedTuple):
    """A row of the file, or one of its columns."""

    place: Place
    cells: dict[int, str]  # those that hold something
    width: int

    @classmethod
    def of(cls, place: Place, cells: Sequence[str]) -> "Cells | None":
        filled = {column: unguarded(cell) for column, cell in enumerate(cells) if cell}
        if len(filled) > _MOST_COLUMNS:
            cause = Phrase("this row has over {limit} cells: remove some.", limit=_MOST_COLUMNS)
            raise place.fault(cause, "too_large")
        return cls(place, filled, len(cells)) if any(map(fold, filled.values())) else None

    @property
    def text(self) -> str:
        return " ".join(self.cells.values())

    def at(self, index: int, title: str = "") -> Place:
        if self.place.column is None:
            return self.place.at(self.place.line, index, title)
        return self.place.at(index, self.place.column, title)


class Header(NamedTuple):
    row: Cells
    names: int  # the column of the characters' names
    loose: bool = False  # found without the word "Name"

    @property
    def title_like(self) -> bool:
        """ "Personnages" may head the names, or the whole page."""
        title = self.row.cells.get(self.names, "")
        return fold(title).rstrip(" :*").endswith("s") and key_of(title) is Key.CHARACTERS

    @property
    def doubt(self) -> tuple[bool, bool, bool, int, int]:
        """Of several rows that might be the header, the lowest is the likeliest."""
        width = len(self.row.cells)
        return width == 1, self.loose, self.title_like, self.row.place.line, -width


def find_header(grid: Iterable[Cells]) -> Header | None:
    """The row that heads a column of names; a title such as "Personnages" may come before it."""
    top = list(islice(grid, _MOST_TITLE_ROWS))
    top = top[:1] + list(takewhile(lambda row: not _heads_scores(row, top), top[1:]))
    headers = filter(None, (_header(row, top[i + 1 : i + 6]) for i, row in enumerate(top)))
    return min(headers, key=lambda header: header.doubt, default=None)


def is_score_header(row: Cells) -> bool:
    """Whether this heads the scores of one character, as `Attribut | Valeur | Effet` does."""
    *titles, last = row.cells.values()
    while titles[1:] and (words.is_remarks(last) or fold(last) in ("xp", "px", "experience")):
        *titles, last = titles
    keys = [label_of(title) for title in titles if not words.is_kind_title(title)]
    if keys == [Key.NAME] and (titles[1:] or len(row.cells) == 2):
        return fold(last) in ("valeur", "value", "score", "bonus")
    listed = len(keys) == 1 and (keys[0] in LISTS or (not keys[0] and len(titles) == 2))
    return listed and words.is_value_title(last)


def _heads_scores(row: Cells, top: list[Cells]) -> bool:
    """ "Valeur" is also a score, so `Nom | Valeur` is over characters unless the rest says not."""
    if not is_score_header(row):
        return False
    names = [index for index, title in row.cells.items() if key_of(title) is Key.NAME]
    if not names or fold(row.cells[max(row.cells)]) != "valeur":
        return True
    below = [each for each in top if each.place.line > row.place.line]
    down = [each.cells.get(names[0], "") for each in below if len(each.cells) > 1]
    kinds = (label_of(cell) for each in below for i, cell in each.cells.items() if i != names[0])
    return any(map(words.is_field, down)) or any(kind in LISTS for kind in kinds)


def _header(row: Cells, below: list[Cells]) -> Header | None:
    keys = {key_of(cell): index for index, cell in reversed(row.cells.items())}
    if named := [keys[key] for key in _NAMES if key in keys]:
        return Header(row, named[0])
    titles = row.cells.items()
    if not (below and all_titles(row)) or is_score_header(row):
        return None
    under = [each.cells.get(index, "") for each in below for index in row.cells]
    if not any(cell[-1:].isdigit() or cell[-1:] == ")" for cell in under):
        return None
    first, last = min(row.cells), max(row.cells)
    choices = [index for index in below[0].cells if index < first][:1]  # under a blank corner
    if len(titles) > 1:
        choices += [index for index, title in titles if words.is_name_title(title)]
        choices += [first] if label_of(row.cells[first]) in LISTS else []
        choices += [last + 1] if whole_number(below[0].cells.get(first, "")) is not None else []
    names = next((i for i in choices if is_words(below[0].cells.get(i, ""))), None)
    return None if names is None else Header(row, names, loose=True)


def all_titles(row: Cells) -> bool:
    """Whether this holds no value, be it a score or a yes. "PNJ" is a title once."""
    answers = [cell for cell in row.cells.values() if flag_of(cell) is not None]
    plain = all(is_words(cell) and not cell.endswith(",") for cell in row.cells.values())
    return plain and len(answers) < 2 and all(words.role_of(a) is not None for a in answers)


def tables(header: Header, grid: list[Cells]) -> Iterator[tuple[list[Cells], Header, list[Cells]]]:
    """Each table, such as one of PCs then one of NPCs: the rows above it, its header, its body."""
    start = sum(row.place.line < header.row.place.line for row in grid)
    above, body = grid[:start], list[Cells]()
    for index, row in enumerate(grid[start + 1 :], start + 2):
        if row.cells == header.row.cells:  # long tables repeat it
            continue
        if not (_opens_table(row, header) and (following := _header(row, grid[index : index + 5]))):
            body.append(row)
            continue
        titles = [body.pop()] if body and len(body[-1].cells) == 1 else []
        yield above, header, body
        above, header, body = titles, following, []
    yield above, header, body


def _opens_table(row: Cells, last: Header) -> bool:
    title = row.cells.get(last.names, "")
    others = [cell for cell in row.cells.values() if cell != title]
    familiar = any(cell in last.row.cells.values() or words.is_field(cell) for cell in others[:9])
    named = key_of(title) in _NAMES or (words.is_name_title(title) and familiar)
    return named and len(row.cells) > 1 and all_titles(row)


def in_columns(header: Header, body: list[Cells]) -> bool:
    """Whether the first column, rather than the header, names what a sheet holds."""
    across = [cell for index, cell in header.row.cells.items() if index != header.names]
    down = [row.cells.get(header.names, "") for row in body[:100] if len(row.cells) > 1]
    down = [cell for cell in down if not words.is_total(cell)]
    if not (across and down) or {*map(key_of, across)} - {None, Key.NOTES}:
        return False
    across = [cell for cell in across if not words.is_remarks(cell)] or across
    corner = label_of(header.row.cells.get(header.names, ""))
    if corner in LISTS or [fold(header.row.place.tab)] == list(map(fold, across)):
        return True
    return _likeness_to_fields(down) - _likeness_to_fields(across) >= 0.25


def _likeness_to_fields(cells: list[str]) -> float:
    return sum(-1 if _LIKE_A_NAME.match(c) else words.is_field(c) for c in cells) / len(cells)


def swapped(header: Header, body: list[Cells]) -> tuple[Header, list[Cells]]:
    """The same table, with the column of names as its header."""
    columns: dict[int, dict[int, str]] = {header.names: {}}
    for row in (header.row, *body):
        for index, cell in row.cells.items():
            columns.setdefault(index, {})[row.place.line] = (
                cell.rstrip(" :") if index == header.names else cell
            )
    top, end = header.row.place, (body or [header.row])[-1].place.line + 1
    rows = {i: Cells(top.at(top.line, i), cells, end) for i, cells in sorted(columns.items())}
    return Header(rows.pop(header.names), top.line), list(rows.values())
