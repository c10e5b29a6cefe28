"""Rows of cells from CSV, TSV, cells pasted from a spreadsheet, or a Markdown table."""

import re
from collections.abc import Iterator
from contextlib import suppress

from paravent.core.i18n import Phrase
from paravent.core.refusal import Refusal
from paravent.documents.grids import Cells, Header, find_header
from paravent.documents.places import Place
from paravent.documents.rows import too_long

_SEPARATORS = ";\t,|"
_ANNOUNCEMENT = re.compile(r'"?sep=(.)"?[;,\t]*+(?=\n)', re.I)  # Excel's own first line
_CELL_ENDS = ("\t", ";", r",(?!\s)")
_INNER_TAB = re.compile(r"\S[^\S\t\n]*+\t")
_MOST_SKIPPED = 5_000  # rows of Markdown rules or invisible characters
_HEADER_WITHIN = 200_000  # characters
MARKDOWN_RULE = re.compile(r"\|?(?: *:?-++:? *\|)++(?: *:?-++:? *)?")
_ROW_OF_NUMBERS = re.compile(r"[^\t;,\n]*+(?:(?:\t|;|,(?! ))[^\t;,\n]*+)*?[\t;,]\d++(?:[\t;,]|$)")


def find_table(text: str, origin: Place, *, tabular: bool) -> tuple[Header | None, Iterator[Cells]]:
    """Try each separator until a header shows; sniffing goes wrong on ragged files."""
    # Tabs that only indent a list part no cells.
    separators = _SEPARATORS if _INNER_TAB.search(text) else _SEPARATORS.replace("\t", "")
    if announced := _ANNOUNCEMENT.match(text):
        separators, text = announced[1], text[announced.end() :]
    found = [
        (header, separator)
        for separator in separators
        if (header := find_header(_sound_rows(text[:_HEADER_WITHIN], separator, origin)))
        and (tabular or not header.loose or not _is_typed_list(text, header, separator))
    ]
    if not found:
        return None, _rows(text, max(separators, key=text.partition("\n")[0].count), origin)
    header, separator = min(found, key=lambda pair: pair[0].doubt)
    return header, _rows(text, separator, origin)


def looks_like_cells(text: str) -> bool:
    """Whether text without a header is a table all the same, and not a typed sheet."""
    opening = text.lstrip()[:2000].split("\n")[:2]
    if _ANNOUNCEMENT.match(text) or _ROW_OF_NUMBERS.match(opening[0]):
        return True
    counts = [[len(re.findall(mark, line.strip())) for line in opening] for mark in _CELL_ENDS]
    return len(opening) == 2 and any(first == second > 0 for first, second in counts)


def _is_typed_list(text: str, header: Header, separator: str) -> bool:
    line = header.row.place.line
    return separator in ",;" and f"{separator} " in text.split("\n", line)[line - 1]


def _sound_rows(text: str, separator: str, origin: Place) -> Iterator[Cells]:
    with suppress(Refusal):  # quotes make no sense under the wrong separator
        yield from _rows(text, separator, origin)


def _rows(text: str, separator: str, origin: Place) -> Iterator[Cells]:
    """The rows that hold something.

    The `csv` module either drops the quotes of `"Le Rouge" Jean` and lets a stray one swallow
    rows, or refuses a space after a closing quote; pasted cells do all three.
    """
    mark = re.escape(separator)
    blank_lines = re.compile(rf'(?:(?:[^\S\n]|{mark}|""(?={mark}|\n))*+\n)*+')
    plain_line = re.compile(r'[^"\n]*+(?=\n|\Z)')
    cell = re.compile(
        rf' *+"(?P<quoted>(?:[^"]++|"")*+)" *+(?={mark}|\n|\Z)'
        rf'|(?! *+"[^"\n]*+(?:\n|\Z))[^{mark}\n]*+'
    )
    position, line, skipped = 0, 1, 0
    while position < len(text):
        start = blank.end() if (blank := blank_lines.match(text, position)) else position
        line += text.count("\n", position, start)
        if plain := plain_line.match(text, start):
            is_rule = separator == "|" and MARKDOWN_RULE.fullmatch(plain[0].strip())
            cells, position = [] if is_rule else plain[0].split(separator), plain.end() + 1
        else:
            cells, position = [], start
            while not cells or text[position - 1 : position] == separator:
                if not (match := cell.match(text, position)):
                    raise origin.at(line, len(cells)).fault(
                        Phrase("a quote opens here and never closes: close it or remove it.")
                    )
                quoted = match["quoted"]
                cells.append(match[0].strip() if quoted is None else quoted.replace('""', '"'))
                position = match.end() + 1
        if plain:
            cells = [each.strip() for each in cells]
        if row := Cells.of(origin.at(line), cells):
            yield row
        elif (skipped := skipped + 1) > _MOST_SKIPPED:
            raise too_long(origin.at(line))
        line += text.count("\n", start, position)
