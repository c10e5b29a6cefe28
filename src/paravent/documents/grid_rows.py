"""Rows from a grid of cells, be it a CSV file, a tab or a paste."""

import re
from collections.abc import Iterator
from itertools import islice

from paravent.core import limits
from paravent.core.i18n import Phrase
from paravent.core.names import fold
from paravent.core.refusal import Refusal
from paravent.documents import grids
from paravent.documents import vocabulary as words
from paravent.documents.columns import Column, Field, fields_of, read_columns
from paravent.documents.grids import Cells, Header
from paravent.documents.lists import ListedScore, has_score, read_list
from paravent.documents.places import Place
from paravent.documents.rows import Row, Rows, too_long
from paravent.documents.values import is_words, read_flag, read_system
from paravent.documents.vocabulary import LISTS, Key, label_meant, label_of, role_of

_MOST_ROWS = limits.CHARACTERS * (limits.ITEMS + 20)  # when each score has its own
_OF_THE_TABLE = (Key.SYSTEM, Key.CONTEXTS, Key.COUNTERS, Key.FROM_PLAY)
_MOST_CELLS = 4 * _MOST_ROWS


def bounded(grid: Iterator[Cells]) -> list[Cells]:
    kept, cells = [], 0
    for row in grid:
        kept.append(row)
        if len(kept) > _MOST_ROWS or (cells := cells + len(row.cells)) > _MOST_CELLS:
            raise too_long(row.place)
    return kept


def read_tables(
    header: Header,
    grid: list[Cells],
    rows: Rows,
    *,
    swap: bool,
    tab: str = "",
    among_npcs: bool = False,
) -> None:
    rows.has_table = rows.is_structured = True
    table = _Table(rows, rows.announce(among_npcs or words.names_npcs(tab), header.row.place))
    for above, found, body in islice(grids.tables(header, grid), limits.CHARACTERS + 1):
        table.read(above, found, body, swap)


def no_header(origin: Place) -> Refusal:
    return origin.fault(
        Phrase("no header was found: add a first row with “Name” above the characters’ names.")
    )


class _Table:
    def __init__(self, rows: Rows, among_npcs: bool) -> None:
        self._rows, self._among_npcs = rows, among_npcs

    def read(self, above: list[Cells], header: Header, body: list[Cells], swap: bool) -> None:
        groups, rows = None, self._rows
        if body and _completes(header, body[0]):
            groups, header, body = header.row, header._replace(row=body[0]), body[1:]
        elif above and _groups(above[-1], header):
            groups = above.pop()
        for row in above:
            if not self._open_section(row.text, row.place):
                rows.set_aside(None, row.text, row.place)
        self._open_section(header.row.cells.get(header.names, ""), header.row.place)
        body = self._without_margins(body, header.names)
        if not groups and grids.in_columns(header, body) != swap:
            header, body = grids.swapped(header, body)
            body = self._without_margins(body, header.names)
            if not swap:
                cause = Phrase("the characters were read as being in columns.")
                rows.remark(header.row.at(header.names), cause)
        if not body:
            rows.remark(header.row.place, Phrase("there is no character under this header."))
        sheets = [row for row in body if not _section_title(row, header.names)]
        self._read_body(header.names, read_columns(header, groups, sheets, rows), body)

    def _open_section(self, title: str, place: Place) -> bool:
        if (role := words.role_of_group(title)) is not None:
            self._among_npcs = self._rows.announce(role, place)
        return role is not None

    def _without_margins(self, body: list[Cells], names: int) -> list[Cells]:
        """A last row of totals is nobody, nor is a column of remarks beside the characters'."""
        for row in body[:1] + body[-1:] if len(body) > 1 else ():
            remarks = row.place.column is not None and words.is_remarks(row.cells.get(names, ""))
            if remarks or (row is body[-1] and _is_total(row)):
                self._rows.set_aside(None, row.text, row.place)
                body = [other for other in body if other is not row]
        return body

    def _read_body(self, names: int, columns: dict[int, Column], body: list[Cells]) -> None:
        row_a_score = sum(column.use == "entry" for column in columns.values()) == 1
        known: dict[str, int] = {}
        seen: set[object] = set()
        character = None
        for row in body:
            if title := _section_title(row, names):
                self._open_section(title, row.place)
                continue
            name, place = row.cells.get(names, ""), row.at(names, columns[names].title)
            fields = list(fields_of(row, columns))
            name = " ".join(
                [*(f.text for f in fields if f.column.use == "first_name"), name]
            ).strip()
            if row_a_score and (fold(name) in known or not fold(name)):
                character = known.get(fold(name), character)
            elif fold(name):
                alone = len(row.cells) == 1 and len(columns) > 1
                character = known[fold(name)] = self._start(name, place, fields, alone=alone)
            else:
                character = None
            for field in fields:
                if character is None and field.column.key not in _OF_THE_TABLE:
                    raise place.fault(Phrase("this row has no name: write one, or remove the row."))
                # With a row for each score, the other columns repeat themselves.
                repeatable = (character, field.place.column, field.column, field.text)
                if not row_a_score or repeatable not in seen:
                    self._read_field(character, field)
                    seen |= {repeatable} if row_a_score else set()

    def _start(self, name: str, place: Place, fields: list[Field], *, alone: bool) -> int:
        said = [(field.column, npc) for field in fields if (npc := _says_npc(field)) is not None]
        # A saved file says yes or no on each row, and its names are to be taken as they are.
        literal = any(column.key is Key.NPC for column, _npc in said)
        npc = any(npc for _column, npc in said) if said else self._among_npcs or None
        if any(column.merged for column, _npc in said):
            self._among_npcs = bool(npc)
        return self._rows.start(name, place, npc, guess="alone" if alone else None, literal=literal)

    def _read_field(self, character: int | None, field: Field) -> None:
        (column, text, place), rows = field, self._rows
        if column.use in ("words", "roles"):
            if label_meant(column.title) and all(item.score for item in read_list(text)):
                for item in read_list(text):
                    rows.add_score(character, Key.SCORES, item, place, column.title)
            elif role_of(text) is None:
                note = f"{column.title}: {text}" if column.title else text
                rows.set_aside(character, note, place, column.title)
        elif column.use == "score":
            score = ListedScore(column.title, text, guess="column")
            rows.add_score(character, column.key, score, place)
        elif column.key is Key.SYSTEM:
            rows.settle(read_system(text, place), place)
        elif column.key in LISTS:
            for item in read_list(text):
                rows.add_score(character, column.key, item, place)
        elif column.key not in (Key.NAME, Key.NPC):
            label = column.title if column.key is Key.FROM_PLAY else ""
            rows.add(Row(character, column.key, label, text, place))


def _completes(header: Header, row: Cells) -> bool:
    """Whether this is the lower half of the header, under a merged "Name"."""
    titles = row.cells.values()
    plain = all(is_words(title) and not has_score(title) for title in titles)
    return (
        plain
        and header.names not in row.cells
        and not row.cells.keys() <= header.row.cells.keys()
        and not _section_title(row, header.names)
    )


def _groups(row: Cells, header: Header) -> bool:
    """Whether this is the upper half of the header, which says "Traits" over several columns."""
    over = [cell for index, cell in row.cells.items() if index != header.names]
    return any(label_of(cell) in LISTS for cell in over)


def _section_title(row: Cells, names: int) -> str:
    """The "PNJ" of a row that is nobody's, but stands over those below."""
    if len(row.cells) == 1:  # with a "+", it is a list of contexts
        return row.text if "+" not in row.text and words.role_of_group(row.text) is not None else ""
    title = row.cells.get(names, "")
    return title if role_of(title) is not None and grids.all_titles(row) else ""


def _is_total(row: Cells) -> bool:
    label, *figures = row.cells.values()
    return words.is_total(label) and bool(figures) and not any(map(is_words, figures))


def _says_npc(field: Field) -> bool | None:
    column, text, place = field
    if column.key is Key.NPC:
        return read_flag(text, place)
    if column.use != "roles":
        return None
    return role_of(text) or role_of(re.split(r"\W", text.strip(), maxsplit=1)[0])  # "PNJ allié"
