"""A PDF as Markdown. It holds only lines: larger letters make a heading, and a gap a paragraph."""

import io
import logging
import math
import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import Any
from unicodedata import normalize

from pypdf import PageObject, PdfReader

from paravent.core.limits import PAGES
from paravent.documents.formats import locked, no_text, too_much_text

logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it would print each flaw that it mends

_BULLET = re.compile(r"^[•·◦▪‣●○■\uf0b7\x7f] ?")
_PAGE_NUMBER = re.compile(r"(?:page )?[-– ]*\d+(?: ?(?:/|sur|of) ?\d+)?[-– ]*", re.I)
_LIGATURE = re.compile("[ﬀ-ﬆ]")
_MARKER = re.compile(r"\W?|\w{1,2}[.)]")  # of a list, which the text follows at a distance
_LONGEST_HEADING = 120
_WIDE_LETTER = 0.6  # of the font's size


@dataclass
class _Line:
    text: str = ""
    size: float = 0
    height: float = 0  # on the page
    bold: bool = True
    in_table: bool = False
    pieces: dict[int, str] = field(default_factory=dict)  # its text, by where each piece starts


def pdf_markdown(content: bytes, most_text: int) -> str:
    reader = PdfReader(io.BytesIO(content))
    if reader.is_encrypted and not reader.decrypt(""):
        raise locked()
    pages, weight = list[list[_Line]](), 0
    for page in reader.pages:
        drawing = page.get_contents()
        weight += len(drawing.get_data()) if drawing else 0
        if weight > most_text or len(pages) >= PAGES:
            raise too_much_text(most_text)
        pages.append(_lines(page))
    if not any(pages):
        raise no_text()
    return "".join(_markdown(_without_margins(pages)))


def _lines(page: PageObject) -> list[_Line]:
    lines = [_Line()]

    def visit(text: str, page_matrix: Any, text_matrix: Any, font: Any, size: float) -> None:
        for index, words in enumerate(text.split("\n")):
            if index:
                lines.append(_Line())
            line = lines[-1]
            if words.strip():
                scale = math.hypot(*text_matrix[2:4]) * math.hypot(*page_matrix[2:4])
                line.size = min(line.size or math.inf, round(size * scale, 1))
                line.height = line.height or text_matrix[5] * page_matrix[3] + page_matrix[5]
                line.bold &= "bold" in str((font or {}).get("/BaseFont", "")).lower()
                left = round(text_matrix[4] * page_matrix[0] + page_matrix[4])
                line.pieces[left] = line.pieces.get(left, "") + words
            elif line.pieces:
                line.pieces[next(reversed(line.pieces))] += words
            line.text += words

    page.extract_text(visitor_text=visit)
    lines = [line for line in lines if line.text.strip()]
    _draw_tables(lines)
    return lines


def _draw_tables(lines: list[_Line]) -> None:
    """Rows of cells become those of a Markdown table. Each cell goes to the nearest column."""
    around = zip([_Line(), *lines], lines, [*lines[1:], _Line()], strict=False)
    rows = [(line, _cells(line, {*above.pieces, *below.pieces})) for above, line, below in around]
    for in_cells, group in groupby(rows, lambda row: len(row[1]) > 1):
        if not in_cells or len(table := list(group)) < 2:
            continue
        columns = max((list(cells) for _line, cells in table), key=len)
        for line, cells in table:
            placed = dict.fromkeys(columns, "")
            for left, text in cells.items():
                placed[min(columns, key=lambda column: abs(column - left))] += text
            line.text, line.bold = f"| {' | '.join(map(str.strip, placed.values()))} |", False
            line.in_table = True
        table[0][0].text += "\n" + "|---" * len(columns) + "|"


def _cells(line: _Line, starts_around: set[int]) -> dict[int, str]:
    """A piece starts a cell if it is far from the last, or in line with one above or below."""
    pieces = list(line.pieces.items())
    cells = dict(pieces[:1])
    for (before, written), (left, text) in pairwise(pieces):
        far = left - before > (len(written) * _WIDE_LETTER + 1) * line.size
        if (far or left in starts_around) and not _MARKER.fullmatch(written.strip()):
            cells[left] = text
        else:
            cells[next(reversed(cells))] += text
    return cells


def _without_margins(pages: list[list[_Line]]) -> list[_Line]:
    """Less the page numbers, and the headers and footers that most pages repeat."""

    def margins(page: list[_Line]) -> list[_Line]:
        by_height = sorted(page, key=lambda line: line.height)
        return by_height[:1] + by_height[1:][-1:]

    def shape(line: _Line) -> tuple[str, int]:
        return re.sub(r"\d+\W*$|^\W*\d+", "", line.text.strip()), round(line.height)

    # A sheet on each page ends on the same score too, but a footer is in smaller letters.
    usual = _usual_size([line for page in pages for line in page])
    seen = Counter(shape(line) for page in pages for line in margins(page))
    dropped = {
        id(line)
        for page in pages
        for line in margins(page)
        if _PAGE_NUMBER.fullmatch(line.text.strip())
        or (seen[shape(line)] > max(1, len(pages) / 2) and (line.size < usual or line.height < 60))
    }
    return [line for page in pages for line in page if id(line) not in dropped]


def _usual_size(lines: list[_Line]) -> float:
    letters: Counter[float] = Counter()
    for line in lines:
        letters[line.size] += len(line.text)
    return max(letters, key=letters.__getitem__, default=0)


def _markdown(lines: list[_Line]) -> list[str]:
    usual = _usual_size(lines)
    larger = sorted({line.size for line in lines if line.size > usual * 1.08}, reverse=True)
    written, above = [], _Line()
    for line in lines:
        text = _LIGATURE.sub(lambda each: normalize("NFKC", each[0]), line.text.strip())
        text = _BULLET.sub("- ", text)
        close = line.size == above.size and 0 <= above.height - line.height < line.size * 1.55
        close = close and not above.in_table
        if line.in_table:
            written.append(("\n" if above.in_table else "\n\n") + text)
        elif line.size in larger and len(text) < _LONGEST_HEADING:
            level = min(larger.index(line.size) + 1, 6)
            written.append(f" {text}" if close else f"\n\n{'#' * level} {text}")
        else:
            written.append(("\n" if close else "\n\n") + (f"**{text}**" if line.bold else text))
        above = line
    return written
