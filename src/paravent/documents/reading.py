"""The way in: tell a file's form, and hand it to the reader of that form."""

import re
from pathlib import Path, PurePath

from paravent.core import limits
from paravent.core.refusal import Refusal, excerpt
from paravent.core.sheets import System, no_sheets
from paravent.documents.decoding import decode
from paravent.documents.delimited import find_table, looks_like_cells
from paravent.documents.judging import judge
from paravent.documents.places import Place
from paravent.documents.review import Corrections, Reading, Review
from paravent.documents.rows import Rows
from paravent.documents.tables import bounded, no_header, read_tables
from paravent.documents.typed import read_card, read_typed
from paravent.documents.yaml_json import is_document, read_document

_DOCUMENT_SUFFIXES = (".yaml", ".yml", ".json")
_TABLE_SUFFIXES = (".csv", ".tsv")
_CODE_FENCE = re.compile(r"(\s*+)```\w*+(\n.*\n)```\s*+", re.S)


def read_sheets(
    content: bytes, *, name: str = "", system: System | None = None, npc: bool = False
) -> Reading:
    """Read sheets in any form. `name` is the file's, and is empty for pasted text.

    `system` settles a file that does not say which it is for. `npc` makes them all NPCs.

    Raises a `Refusal`: `bad_sheet`, whose parameters give the `line` and, in a table, the
    `column` of the fault; or `too_large`.
    """
    review = review_sheets(content, name, system, Corrections(all_npcs=npc))
    if review.faults:
        raise review.faults[0]
    return review.reading


def review_sheets(
    content: bytes, name: str, system: System | None, corrections: Corrections
) -> Review:
    """As `read_sheets`, but faults are listed beside what was read, for they may be corrected."""
    rows = Rows(system)
    try:
        _read(content, Place(file=name), rows, corrections.swapped)
        return judge(rows, corrections)
    except Refusal as fault:
        return Review(Reading(no_sheets(system or "2d6")), [], [fault], rows.has_table)


def _read(content: bytes, origin: Place, rows: Rows, swap: bool) -> None:
    if len(content) > limits.SHEET_BYTES:
        raise Refusal(
            "too_large",
            "A sheet file weighs {limit} MB at most: remove its pictures, or split it.",
            limit=limits.SHEET_BYTES // limits.MEGABYTE,
        )
    if content.startswith(b"PK\x03\x04"):
        from paravent.documents.workbooks import read_workbook

        read_workbook(content, origin, rows, swap=swap)
    else:
        _read_text(decode(content, origin, rows), origin, rows, swap)


def read_sheet_file(path: Path, *, system: System | None = None, npc: bool = False) -> Reading:
    """As `read_sheets`, which see; a file that cannot be opened is a `bad_file`."""
    return read_sheets(read_up_to(path, limits.SHEET_BYTES), name=path.name, system=system, npc=npc)


def read_up_to(path: Path, limit: int) -> bytes:
    """One byte more than `limit` at most, which is enough to refuse the file."""
    shown = excerpt(str(path), 200)
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except FileNotFoundError:
        raise Refusal(
            "bad_file", "There is no file “{path}”: check its name and its folder.", path=shown
        ) from None
    except (OSError, ValueError):
        raise Refusal(
            "bad_file",
            "“{path}” cannot be read: check that it is a file, not a folder, "
            "and that you may open it.",
            path=shown,
        ) from None


def _read_text(text: str, origin: Place, rows: Rows, swap: bool) -> None:
    if fenced := _CODE_FENCE.fullmatch(text):  # as copied from a forum or a chat
        text = fenced[1] + fenced[2]
    suffix = PurePath(origin.file).suffix.lower()
    tabular = suffix in _TABLE_SUFFIXES
    if suffix in _DOCUMENT_SUFFIXES or (not tabular and is_document(text)):
        read_document(text, origin, rows)
        return
    header, grid = find_table(text, origin, tabular=tabular)
    if header and (tabular or header.loose or len(header.row.cells) > 1 or not header.title_like):
        read_tables(header, bounded(grid), rows, swap=swap)
    elif not (tabular or looks_like_cells(text)):
        read_typed(text, origin, rows)
    elif not read_card(bounded(grid), rows):
        raise no_header(origin)
