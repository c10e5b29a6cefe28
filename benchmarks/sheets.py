"""Reading sheet files: YAML against JSON, and the worst files against the largest valid table."""

import io
import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from time import process_time

import openpyxl

from benchmarks._measure import Comparison, side_by_side
from paravent.core.limits import CHARACTERS, ITEMS, SHEET_BYTES
from paravent.core.refusal import Refusal
from paravent.documents import read_sheets

NAMES = [f"Garde n°{number}" for number in range(CHARACTERS)]
# Long enough for the largest table to come near the largest file.
THEMES = [f"Connaissance des foires, n°{number}" for number in range(ITEMS)]

# By file name: how a file opens, and what is then repeated up to the limit.
WORST = {
    "a.yaml": [
        ("", "\n"),
        ("", "\t\n"),
        ("", "\xa0\n"),
        ("", "# a\n"),
        ("", "- a\n"),
        ("", "- [" + "a, " * 1000 + "]\n"),
        ("", "---\n"),
        ("", "["),
        ("a: ", "b\n "),
        ("- &a {name: a}\n", "- {<<: [" + "*a, " * 1000 + "]}\n"),
    ],
    "a.json": [("[", "\n"), ("[", "1,"), ("[", "[" + "1," * 1000 + "1],"), ('["', "\\n")],
    "a.csv": [
        ("", "\n"),
        ("", ";"),
        ("", "a;b\n"),
        ("Nom;Force\n", "a;1\n"),
        ("Nom;Force\n", "\u200b\n"),
        ("Nom;Force\n", "PNJ\n"),
        ("Nom;Force\n", '"";'),
        ("", "Nom;a\nNom;b\n"),
        ("", "a;" * 999 + "\n"),
        ("Nom;Thèmes\na;", "("),
        ("Nom;Thèmes\na;", "'=,"),
        ("Nom;Trait;Valeur\n", "a;b;1\n"),
    ],
    "a.txt": [
        ("", "\n"),
        ("", "a\n"),
        ("A\n", ". " * 4000 + "1\n"),
        ("A\n", "| a " * 5000 + "|\n"),
        # These stay just within the limits on lines and entries, and so are read to their end.
        ("", "Le Vieux Garde De La Tour Du Nord Et Du Grand Sud\n"),
        ("A\nForce 1\n", "Un long récit (sans fin) au chapitre 3 et ensuite\n"),
        (
            "A\n",
            "Thèmes : Connaissance des foires 1, connaissance des\nmarchés de la plaine d'ici 2\n",
        ),
        ("A\nForce 1\n", "Un long récit (sans fin) " * 4 + "au chapitre 3 et ensuite\n"),
        ("A\n", "Connaissance des 1 " * 200 + "\n"),
        ("A\n", "un mot après un mot, " * 300 + "1\n"),
    ],
}


def run() -> Iterator[Comparison]:
    largest = _largest_tables()
    ours, theirs = side_by_side(*(_reader(largest[n], n) for n in ("a.yaml", "a.json")), rounds=2)
    yield Comparison("the largest table in YAML", "in JSON", ours, theirs, at_most=2)
    for name, content in largest.items():
        valid = _seconds(partial(read_sheets, content, name=name))  # a refusal would end the run
        seconds, what = max((_seconds(_reader(file, name)), what) for what, file in _worst(name))
        yield Comparison(f"the worst {name[2:]} ({what})", "the largest table", seconds, valid, 1)


def _largest_tables() -> dict[str, bytes]:
    # In a workbook, the layout with the most cells has a row for each score.
    rows = [["Nom", "Thème", "Valeur"], *([name, theme, 1] for name in NAMES for theme in THEMES)]
    listed = ", ".join(f'"{theme}" 1' for theme in THEMES).replace('"', '""')
    lines = "".join(f'- "{theme}" 1\n' for theme in THEMES)
    mapping = "".join(f"    {theme}: 1\n" for theme in THEMES)
    sheets = [{"name": name, "themes": dict.fromkeys(THEMES, 1)} for name in NAMES]
    texts = {
        "a.yaml": "".join(f"- name: {name}\n  themes:\n{mapping}" for name in NAMES),
        "a.json": json.dumps(sheets, ensure_ascii=False),
        "a.csv": "Nom;Thèmes\n" + "".join(f'{name};"{listed}"\n' for name in NAMES),
        "a.txt": "".join(f"## {name}\n{lines}" for name in NAMES),
    }
    return {name: text.encode() for name, text in texts.items()} | {"a.xlsx": _workbook(rows)}


def _worst(name: str) -> Iterator[tuple[str, bytes]]:
    if name == "a.xlsx":
        yield "too many cells", _workbook([[1] * 500] * 1100)
        yield "no header", _workbook([[1] * 500] * 870)
    for opening, repeated in WORST.get(name, ()):
        count = (SHEET_BYTES - len(opening.encode())) // len(repeated.encode())
        yield repr(repeated[:12]), (opening + repeated * count).encode()


def _workbook(rows: list[list[object]]) -> bytes:
    workbook, file = openpyxl.Workbook(write_only=True), io.BytesIO()
    tab = workbook.create_sheet()
    for row in rows:
        tab.append(row)
    workbook.save(file)
    return file.getvalue()


def _reader(content: bytes, name: str) -> Callable[[], None]:
    def read() -> None:
        with suppress(Refusal):
            read_sheets(content, name=name)

    return read


def _seconds(work: Callable[[], object]) -> float:
    start = process_time()
    work()
    return process_time() - start
