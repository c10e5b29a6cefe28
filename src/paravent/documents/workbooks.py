"""Rows of cells from an xlsx or ods file."""

import io
from collections.abc import Iterator

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from paravent.core import limits
from paravent.core.i18n import Phrase
from paravent.core.refusal import Refusal, excerpt
from paravent.documents.decoding import unknown_format
from paravent.documents.forms import as_form
from paravent.documents.grid_rows import bounded, no_header, read_tables
from paravent.documents.grids import Cells, find_header
from paravent.documents.places import Place
from paravent.documents.rows import Rows
from paravent.documents.typed import read_card
from paravent.documents.values import flag_of
from paravent.documents.vocabulary import key_of
from paravent.documents.workbook_limits import MOST_CELLS, Merge, repacked, too_large

_MOST_TABS = 100


def read_workbook(content: bytes, origin: Place, rows: Rows, *, swap: bool) -> None:
    """Read every tab that holds a table of characters, or the sheet of one."""
    tabs = _tabs(*repacked(content))
    grids = [bounded(_rows(cells, Place(origin.file, title))) for title, _visible, cells in tabs]
    for grid in grids:
        rows.quote(grid)
    forms = list(map(as_form, grids))
    headers = [None if form else find_header(grid) for form, grid in zip(forms, grids, strict=True)]
    grids = [form or grid for form, grid in zip(forms, grids, strict=True)]
    for (title, visible, _cells), grid, header in zip(tabs, grids, headers, strict=True):
        if visible and header:
            read_tables(header, grid, rows, swap=swap, tab=title)
        elif not (visible and read_card(grid, rows, tab=title, alone=not any(headers))):
            cause = Phrase(
                "the tab “{tab}” is hidden or has no column of names, and was left out.",
                tab=excerpt(title),
            )
            rows.remark(Place(origin.file, title), cause)
    if not (rows.has_table or rows.characters):
        raise no_header(origin)


def _tabs(content: bytes, ods_merges: list[Merge]) -> list[tuple[str, bool, list[list[str]]]]:
    """The title of each tab that holds something, whether it shows, and its cells."""
    tabs, cells = [], 0
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        if len(workbook.sheet_names) > _MOST_TABS:
            raise too_large()
        for index, about in enumerate(workbook.sheets_metadata):
            if about.typ != SheetTypeEnum.WorkSheet:
                continue
            sheet = workbook.get_sheet_by_index(index)
            if sheet.end is None:
                continue
            if (cells := cells + (sheet.end[0] + 1) * (sheet.end[1] + 1)) > MOST_CELLS:
                raise too_large()
            grid = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
            ranges = sheet.merged_cell_ranges or ()  # calamine gives those of xlsx alone
            merges = [Merge(index, row, column, end[0]) for (row, column), end in ranges]
            _repeat_merged_roles(grid, merges or [m for m in ods_merges if m.tab == index])
            tabs.append((about.name, about.visible == SheetVisibleEnum.Visible, grid))
    except (Refusal, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # a panic in calamine is no Exception, and has no name to import
        raise unknown_format() from None
    return tabs


def _repeat_merged_roles(grid: list[list[str]], merges: list[Merge]) -> None:
    """A "PNJ" that spans several rows is said of each."""
    for _tab, row, column, last in merges[: limits.CHARACTERS]:
        spanned = grid[row : min(last, row + limits.CHARACTERS) + 1]
        cell = spanned[0][column] if spanned and column < len(spanned[0]) else ""
        if flag_of(cell) and not any(map(key_of, set(spanned[0]) - {cell})):  # not in a header
            for cells in spanned:
                cells[column] = cell


def _rows(grid: list[list[str]], tab: Place) -> Iterator[Cells]:
    for line, cells in enumerate(grid, start=1):
        if any(cells) and (row := Cells.of(tab.at(line), cells)):
            yield row


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # as the spreadsheet shows it: 4, not 4.0
    return str(value).strip()
