"""A PDF as Markdown. It holds only lines: larger letters make a heading, and a gap a paragraph."""

import io
import logging
import math
import re
from collections import Counter
from dataclasses import dataclass
from typing import Any
from unicodedata import normalize

from pypdf import PageObject, PdfReader

from paravent.core.limits import PAGES
from paravent.documents.formats import locked, no_text, too_much_text

logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # it would print each flaw that it mends

_BULLET = re.compile(r"^[•·◦▪‣●○■\uf0b7] ?")
_PAGE_NUMBER = re.compile(r"(?:page )?[-– ]*\d+(?: ?(?:/|sur|of) ?\d+)?[-– ]*", re.I)
_LIGATURE = re.compile("[ﬀ-ﬆ]")
_LONGEST_HEADING = 120


@dataclass
class _Line:
    text: str = ""
    size: float = 0
    height: float = 0  # on the page
    bold: bool = True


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
            line.text += words

    page.extract_text(visitor_text=visit)
    return [line for line in lines if line.text.strip()]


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
        if line.size in larger and len(text) < _LONGEST_HEADING:
            level = min(larger.index(line.size) + 1, 6)
            written.append(f" {text}" if close else f"\n\n{'#' * level} {text}")
        else:
            written.append(("\n" if close else "\n\n") + (f"**{text}**" if line.bold else text))
        above = line
    return written
