"""The way in: tell a file's form, and hand it to the reader of that form."""

import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path, PurePath

from paravent.core import limits
from paravent.core.i18n import Phrase
from paravent.core.refusal import Refusal, excerpt
from paravent.core.sheets import System, no_sheets
from paravent.documents.blocks import MOST_QUOTED, source_of
from paravent.documents.delimited import find_table, looks_like_cells
from paravent.documents.drafts import Corrections, Reading, Review
from paravent.documents.formats import form_of, read_document
from paravent.documents.forms import as_form
from paravent.documents.grid_rows import bounded, no_header, read_tables
from paravent.documents.places import Place
from paravent.documents.rows import Rows
from paravent.documents.sheet_judging import judge
from paravent.documents.typed import read_card, read_typed
from paravent.documents.vocabulary import Key, names_npcs, role_of
from paravent.documents.yaml_json import is_document, read_yaml

_DOCUMENT_SUFFIXES = (".yaml", ".yml", ".json")
_TABLE_SUFFIXES = (".csv", ".tsv")
_UNPACKED_TEXT = 5 * limits.MEGABYTE  # of a document: some five hundred pages
_HEADING = re.compile(r"^#{1,6} \w[^;\t\n]*+$", re.M)
_NAME_OF_FILE = re.compile(r"(?i:(?:fiche|perso|personnage|de|-) )*+([A-ZÀ-Ý][a-zà-ÿ][^\d.]{1,60})")
_CODE_FENCE = re.compile(r"(\s*+)```\w*+(\n.*\n)```\s*+", re.S)


def read_sheets(
    content: bytes,
    *,
    name: str = "",
    system: System | None = None,
    npc: bool = False,
    known: Iterable[str] = (),
) -> Reading:
    """Read sheets in any form. `name` is the file's, and is empty for pasted text.

    `system` settles a file that does not say which it is for. `npc` makes them all NPCs. `known`
    holds the attributes or the themes that the table already has.
    Raises a `Refusal`: `bad_sheet`, whose parameters give the `line` and, in a table, the
    `column` of the fault; or `too_large`.
    """
    review = review_sheets(content, name, system, Corrections(all_npcs=npc), known)
    if review.faults:
        raise review.faults[0]
    return review.reading


def review_sheets(
    content: bytes,
    name: str,
    system: System | None,
    corrections: Corrections,
    known: Iterable[str] = (),
) -> Review:
    """As `read_sheets`, but faults are listed beside what was read, for they may be corrected."""
    rows, origin = Rows(system), Place(file=name)
    try:
        _read(content, origin, rows, corrections.swapped)
        _name_after_file(PurePath(name).stem, rows)
        if _says_npcs(PurePath(name).stem, rows):
            rows.announce(True, origin)
            corrections = replace(corrections, all_npcs=True)
        review = judge(rows, corrections, known)
    except Refusal as fault:
        nothing = Reading(no_sheets(system or "2d6"))
        return Review(nothing, [fault], rows.has_table, source_of(rows, ()))
    told = (Key.CONTEXTS, Key.COUNTERS)
    if not (review.drafts or rows.is_structured or any(row.kind in told for row in rows)):
        cause = Phrase(
            "no sheet was found: write a name on its own line, "
            "then its scores below, such as “Strength 4, Wits 2”."
        )
        review.faults.append(origin.fault(cause))
    return review


def _name_after_file(file: str, rows: Rows) -> None:
    """A note in Obsidian has no other title than its file's name."""
    named = _NAME_OF_FILE.fullmatch(file.replace("_", " "))
    if not named or rows.characters != 1:
        return
    for index, row in enumerate(rows):
        if row.kind is Key.NAME and not row.name:
            rows[index] = row._replace(name=named[1])
            cause = Phrase("no name was found, so the file’s was taken: “{name}”.", name=named[1])
            rows.remark(row.place, cause)


def _says_npcs(file: str, rows: Rows) -> bool:
    """Such as "PNJ", or "Abbaye - PNJ" unless the file itself tells its NPCs from the others."""
    title, marks_some = re.sub(r"[-_.]", " ", file), any(row.kind is Key.NPC for row in rows)
    return bool(role_of(title)) or (names_npcs(title) and not marks_some)


def _read(content: bytes, origin: Place, rows: Rows, swap: bool) -> None:
    if len(content) > limits.SHEET_BYTES:
        raise Refusal(
            "too_large",
            "A sheet file weighs {limit} MB at most: remove its pictures, or split it.",
            limit=limits.SHEET_BYTES // limits.MEGABYTE,
        )
    if form_of(content) == "workbook":
        from paravent.documents.workbooks import read_workbook

        read_workbook(content, origin, rows, swap=swap)
        return
    document = read_document(content, _UNPACKED_TEXT)
    if document.doubt:
        rows.remark(origin, document.doubt)
    if document.converted:
        read_typed(document.markdown, origin, rows, swap=swap)
    else:
        _read_text(document.markdown, origin, rows, swap)


def read_sheet_file(
    path: Path, *, system: System | None = None, npc: bool = False, known: Iterable[str] = ()
) -> Reading:
    """As `read_sheets`, which see; a file that cannot be opened is a `bad_file`."""
    content = read_up_to(path, limits.SHEET_BYTES)
    return read_sheets(content, name=path.name, system=system, npc=npc, known=known)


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
        rows.source = {("", n): line for n, line in enumerate(text.split("\n", MOST_QUOTED), 1)}
        rows.is_structured = True
        read_yaml(text, origin, rows)
        return
    if not tabular and _HEADING.search(text):
        read_typed(text, origin, rows, swap=swap)
        return
    header, cells = find_table(text, origin, tabular=tabular)
    if header and not (
        tabular or header.loose or len(header.row.cells) > 1 or not header.title_like
    ):
        header = None
    if not (header or tabular or looks_like_cells(text)):
        read_typed(text, origin, rows, swap=swap)
        return
    rows.quote(grid := bounded(cells))
    if (form := as_form(grid)) and read_card(form, rows):
        return
    if header:
        read_tables(header, grid, rows, swap=swap)
    elif not read_card(grid, rows):
        raise no_header(origin)
