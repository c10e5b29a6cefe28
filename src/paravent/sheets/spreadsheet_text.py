"""CSV that French Excel opens with a double click, and in which no cell can run as a formula."""

import codecs
import re
from collections.abc import Iterable

# Apostrophes count, so that a name that already starts with `'=` comes back as it was.
_RISKY = re.compile(r"'*+(?:[\t\r]|[\s\u200b\ufeff]*+[=+\-@＝＋－＠])")
_NEEDS_QUOTES = re.compile(r'[;,"\t\r\n]|^\s|\s$')  # some programs cut at commas and tabs too


def csv_bytes(rows: Iterable[Iterable[str | int | None]]) -> bytes:
    """UTF-8 with its mark, semicolons and CRLF. Pass numbers as `int`: "-2" is kept as text."""
    lines = (";".join(map(_cell, row)) + "\r\n" for row in rows)
    return codecs.BOM_UTF8 + "".join(lines).encode("utf-8", "replace")


def unguarded(cell: str) -> str:
    """A cell without the apostrophe that kept it from being a formula."""
    return cell[1:] if cell.startswith("'") and _RISKY.match(cell) else cell


def _cell(value: str | int | None) -> str:
    if not isinstance(value, str):
        return "" if value is None else str(value)
    text = "'" + value if _RISKY.match(value) else value
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
