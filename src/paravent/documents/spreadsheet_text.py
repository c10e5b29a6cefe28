"""CSV that French Excel opens with a double click, and in which no cell can run as a formula."""

import re
from collections.abc import Iterable

# Where a formula could start: a program that cuts at commas or tabs sees neither our cells nor
# their quotes. Apostrophes count, so that a name that starts with `'=` comes back as it was.
_RISKY = re.compile(
    r"^(?='*+[\t\r])"
    r"""|(?<![^,\t\r\n])(?=(?:['"\u200b\ufeff]|[^\S\t\r\n])*+[=+\-@＝＋－＠])"""
)
_GUARD = re.compile(f"(?:{_RISKY.pattern})'")
# Some programs cut at commas and tabs too, and the `csv` module quotes for one separator only.
_NEEDS_QUOTES = re.compile(r'[;,"\t\r\n]|^\s|\s$')
_CONTROL = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def csv_bytes(rows: Iterable[Iterable[str | int | None]]) -> bytes:
    """UTF-8 with its mark, semicolons and CRLF. Pass numbers as `int`: "-2" is kept as text."""
    lines = (";".join(map(_cell, row)) + "\r\n" for row in rows)
    return "".join(lines).encode("utf-8-sig", "replace")


def unguarded(cell: str) -> str:
    """A cell without the apostrophes that kept it from being a formula."""
    return _GUARD.sub("", cell) if "'" in cell else cell


def _cell(value: str | int | None) -> str:
    """Harmless to a spreadsheet, and to a terminal that prints the file."""
    if not isinstance(value, str):
        return "" if value is None else str(value)
    text = _RISKY.sub("'", _CONTROL.sub("�", value))
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
