"""Weigh an xlsx or ods file before calamine opens it.

Calamine lays every tab out in full. Two cells at opposite corners, or one cell repeated a billion
times, fit in a kilobyte and would take the whole process down.
"""

import io
import re
import zipfile
import zlib
from collections import Counter
from typing import NamedTuple
from xml.parsers import expat

from paravent.core import limits
from paravent.core.refusal import Refusal
from paravent.documents.decoding import unknown_format

MOST_CELLS = 1_000_000  # from A1 to the last that holds something, all tabs together
_MOST_ELEMENTS = 1_000_000
_MOST_PARTS = 2_000

_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    expat.ExpatError,
    EOFError,
    LookupError,
    OverflowError,
    RuntimeError,
    ValueError,
)
_MEASURES = {"r", "t", "c", "uniqueCount", "number-rows-repeated", "number-columns-repeated"}
_REFERENCE = re.compile(r"([A-Za-z]{1,7})([0-9]{1,10})")
# Calamine reads an error, and a formula that was never computed, as an empty cell.
_ERROR_CELL = re.compile(rb'(<c [^<>]*?)\bt="e"')
_UNCOMPUTED = re.compile(rb'<c (r="\w++")(?: s="\d++")?><f>([^<]*+)</f>(?:<v ?/>|<v></v>)?</c>')


class Merge(NamedTuple):
    """A cell that spans rows. All count from 0."""

    tab: int
    row: int
    column: int
    last_row: int


def repacked(content: bytes) -> tuple[bytes, list[Merge]]:
    """A new archive of just the parts that were weighed, so that calamine sees nothing else."""
    packed, scales = io.BytesIO(), _Scales()
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(packed, "w") as target:
            parts = {part.filename: part for part in source.infolist()}
            size = sum(part.file_size for part in parts.values())
            if size > limits.UNPACKED_SHEET_BYTES or len(parts) > _MOST_PARTS:
                raise too_large()
            for name, part in parts.items():
                if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise unknown_format()  # the others are unpacked without a bound
                if name == "mimetype" or name.lower().endswith((".xml", ".rels")):
                    with source.open(part) as file:
                        data = _with_errors_as_text(file.read(part.file_size))
                    if data and not (name == "mimetype" and b"<" not in data):
                        scales.weigh(data)
                    target.writestr(name, data)
    except Refusal:
        raise
    except _DAMAGE:
        raise unknown_format() from None
    return packed.getvalue(), scales.merges


def too_large() -> Refusal:
    return Refusal(
        "too_large",
        "Once unpacked, this workbook is over {size} MB or a million cells: "
        "copy the characters alone into a new one.",
        size=limits.UNPACKED_SHEET_BYTES // limits.MEGABYTE,
    )


def _with_errors_as_text(xml: bytes) -> bytes:
    xml = _ERROR_CELL.sub(rb'\1t="str"', xml)
    return _UNCOMPUTED.sub(rb'<c \1 t="str"><v>=\2</v></c>', xml)


class _Scales:
    """Counts the cells and the text of a workbook as calamine would hold them."""

    def __init__(self) -> None:
        self.merges: list[Merge] = []  # of an ods file
        self._elements = self._cells = self._text = self._tab = 0
        self._shared_sizes: list[int] = []
        self._shared_uses: Counter[int] = Counter()
        self._start_tab()

    def weigh(self, xml: bytes) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartDoctypeDeclHandler = self._refuse_entities
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._characters
        self._start_tab()
        parser.Parse(xml, True)
        self._end_tab()
        sizes = self._shared_sizes
        shared = sum(sizes[i] * uses for i, uses in self._shared_uses.items() if i < len(sizes))
        if self._text + shared > limits.UNPACKED_SHEET_BYTES:
            raise too_large()

    def _start_tab(self) -> None:
        self._row = self._column = self._height = self._width = 0
        self._rows_repeated = self._columns_repeated = 1
        self._held = 0  # the size of the open cell or shared string
        self._shared_index: str | None = None

    def _end_tab(self) -> None:
        self._cells += self._height * self._width
        self._start_tab()

    def _start(self, tag: str, prefixed: dict[str, str]) -> None:
        self._elements += 1
        attributes = _without_prefixes(prefixed) if ":" in "".join(prefixed) else prefixed
        match tag.rpartition(":")[2]:
            case "row":
                self._row, self._column = _count(attributes.get("r"), self._row + 1), 0
            case "c":
                self._start_xlsx_cell(attributes)
            case "si":
                self._held = 0
            case "sst" if _count(attributes.get("uniqueCount"), 0) > MOST_CELLS:
                raise too_large()
            case "table-row":
                self._rows_repeated = _count(attributes.get("number-rows-repeated"), 1)
                self._row, self._column = self._row + self._rows_repeated, 0
            case "table-cell" | "covered-table-cell":
                self._columns_repeated = _count(attributes.get("number-columns-repeated"), 1)
                self._column += self._columns_repeated
                if (span := _count(attributes.get("number-rows-spanned"), 1)) > 1:
                    row = self._row - 1
                    self.merges.append(Merge(self._tab, row, self._column - 1, row + span - 1))
                held = (v for k, v in prefixed.items() if "value" in k or "formula" in k)
                self._held = sum(len(value) + 1 for value in held)
            case "s":  # a run of spaces
                self._held += _count(attributes.get("c"), 1)
        if self._elements > _MOST_ELEMENTS:
            raise too_large()

    def _start_xlsx_cell(self, attributes: dict[str, str]) -> None:
        self._held, self._column = 0, self._column + 1
        self._shared_index = "" if attributes.get("t") == "s" else None
        if "r" in attributes:
            if not (reference := _REFERENCE.fullmatch(attributes["r"])):
                raise unknown_format()
            self._row, self._column = int(reference[2]), 0
            for letter in reference[1].upper():
                self._column = self._column * 26 + ord(letter) - ord("A") + 1

    def _characters(self, text: str) -> None:
        self._held += len(text)
        if self._shared_index is not None:
            self._shared_index = (self._shared_index + text.strip())[-20:]

    def _end(self, tag: str) -> None:
        match tag.rpartition(":")[2]:
            case "si":
                self._shared_sizes.append(self._held)
            case "c" if self._shared_index is not None:
                index = self._shared_index
                self._shared_uses[int(index) if index.isdecimal() else 0] += 1
                self._shared_index = None
                self._fill()
            case "c" | "table-cell" | "covered-table-cell" if self._held:
                self._fill()
            case "v" | "is":  # even an empty value takes a cell
                self._held += 1
            case "table":
                self._tab += 1
                self._end_tab()

    def _fill(self) -> None:
        self._height, self._width = max(self._height, self._row), max(self._width, self._column)
        self._text += self._held * self._rows_repeated * self._columns_repeated
        if self._cells + self._height * self._width > MOST_CELLS:
            raise too_large()

    @staticmethod
    def _refuse_entities(_name: str, _system: str | None, _public: str | None, own: int) -> None:
        if own:
            raise unknown_format()


def _without_prefixes(prefixed: dict[str, str]) -> dict[str, str]:
    attributes: dict[str, str] = {}
    for name, value in prefixed.items():
        bare = name if name.startswith("xmlns:") else name.rpartition(":")[2]
        # Given under two prefixes, a position or a count would leave us unsure which is read.
        if attributes.setdefault(bare, value) != value and bare in _MEASURES:
            raise unknown_format()
    return attributes


def _count(written: str | None, default: int) -> int:
    if written is None:
        return default
    if not written.isdecimal():
        raise unknown_format()
    return max(int(written), 1)
