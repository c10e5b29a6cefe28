"""Sheets as people write them in a text: a name on its own line, then lists."""

import re
from dataclasses import replace

from paravent.core.names import fold
from paravent.documents import vocabulary as words
from paravent.documents.forms import as_form, lines_of_cells
from paravent.documents.grid_rows import read_tables
from paravent.documents.grids import Cells, Header, find_header, in_columns, is_score_header
from paravent.documents.lists import ListedScore
from paravent.documents.outline import Line
from paravent.documents.places import Place
from paravent.documents.rows import Guess, Row, Rows
from paravent.documents.typed_lines import TextLine, split_label, split_name
from paravent.documents.typed_names import find_names, is_group, is_named, with_numbered_names
from paravent.documents.typed_sections import heads_a_secret, under_labels
from paravent.documents.typed_text import blocks, text_lines
from paravent.documents.values import flag_of, means_nothing, read_system
from paravent.documents.vocabulary import LISTS, TEXTS, Key, is_no_score, label_of

_UNNAMED_TAB = re.compile(r"(?:feuil(?:le)?|sheet|tab|onglet) ?\d*", re.I)
_ALIAS = re.compile(r"alias ?:? ?(\S.*)", re.I)  # "Odon (alias : Frère Luc)"
_BELOW_HEADINGS = 7


def read_typed(text: str, origin: Place, rows: Rows, *, swap: bool = False) -> None:
    reader, lines = _Reader(rows), list[Line]()
    for block in blocks(text, origin):
        grid = [row for row in block if isinstance(row, Cells)]
        rows.quote(grid)
        rows.source |= {("", each.number): each.text for each in block if isinstance(each, Line)}
        form = as_form(grid) if grid else None
        header = find_header(grid) if grid[1:] and not (form or is_score_header(grid[0])) else None
        if header and (len(header.row.cells) > 2 or (not lines and _is_roster(header, grid))):
            reader.read(text_lines(lines, origin, rows))
            read_tables(header, grid, rows, swap=swap, among_npcs=reader.among_npcs)
            reader, lines = _Reader(rows, among_npcs=reader.among_npcs), []
        else:
            lines += lines_of_cells(form or grid)
            lines += (each for each in block if isinstance(each, Line))
    reader.read(text_lines(lines, origin, rows))


def _is_roster(header: Header, grid: list[Cells]) -> bool:
    """Two columns may instead be the labels and values at the top of one sheet."""
    two = header.row is grid[0] and len(header.row.cells) == 2
    return two and not in_columns(header, grid[1:])


def read_card(grid: list[Cells], rows: Rows, *, tab: str = "", alone: bool = False) -> bool:
    """Read cells that hold labels and values under a name, if these do.

    A tab's title will do for that name, if the workbook has nothing better (`alone`).
    """
    fields = [row for row in grid if len(row.cells) > 1]
    if not any(is_score_header(r) or words.is_field(r.cells[min(r.cells)]) for r in fields[:20]):
        return False
    lines = text_lines(list(lines_of_cells(grid)), grid[0].place, rows)
    if not any(map(is_named, lines)):
        if grid[0] is fields[0]:
            if not alone or _UNNAMED_TAB.fullmatch(tab):
                return False
            lines.insert(0, TextLine(grid[0].place.at(0), tab, heading=2))
        elif not (alone or not tab or fold(tab) in fold(grid[0].text)):
            return False
    _Reader(rows, among_npcs=words.names_npcs(tab)).read(lines)
    return True


class _Reader:
    def __init__(self, rows: Rows, *, among_npcs: bool = False) -> None:
        self._rows, self.among_npcs = rows, among_npcs
        self._character: int | None = None
        self._level = _BELOW_HEADINGS  # of the line that named it
        self._section: Key | None = None  # a label whose list or text runs on below it
        self._under = ""  # the same, for a label that is none of ours

    def read(self, lines: list[TextLine]) -> None:
        lines = with_numbered_names(under_labels(lines))
        names = find_names(lines)
        for index, line in enumerate(lines):
            if line.margin:
                self._rows.add(Row(None, Key.NOTES, "", line.text, line.place, "margin"))
            elif index in names.starts and not heads_a_secret(line):
                self._start(line)
            elif is_group(lines, index):
                self._open_group(line)
            elif line.key:
                self._read_labelled(line, line.key)
            elif line.items:
                self._read_items(line, self._section if self._section in LISTS else None)
            else:
                self._read_prose(line, rival=index in names.rivals)

    def _start(self, line: TextLine) -> None:
        written = line.rest if line.key else line.label if line.items else line.text
        name, asides, marked = split_name(written)
        guess: Guess | None = None if line.key or marked else "heading"
        self._character = self._rows.start(name, line.place, None, guess=guess, literal=True)
        if marked is None and (self.among_npcs or line.key is Key.NPC):
            marked = True
        self._rows.mark(self._character, marked, line.place)
        self._level, self._section, self._under = line.heading or _BELOW_HEADINGS, None, ""
        for aside in asides:
            if alias := _ALIAS.fullmatch(aside):
                self._add(Key.ALIAS, alias[1], line.place)
            else:
                self._rows.set_aside(self._character, aside, line.place)
        self._read_items(replace(line, label=""), None)

    def _open_group(self, line: TextLine) -> None:
        self._character, self._section = None, None
        npcs = line.key is Key.NPC or bool(words.role_of_group(line.text))
        self.among_npcs = self._rows.announce(npcs, line.place)

    def _read_prose(self, line: TextLine, *, rival: bool) -> None:
        # In an adventure copied without its headings, an ardeur ends a block and a title follows.
        ended = (
            self._level == _BELOW_HEADINGS and self._rows[-1:] and self._rows[-1].kind is Key.ARDEUR
        )
        if (
            (0 < line.heading <= self._level or ended)
            and line.could_be_name
            and not heads_a_secret(line)
        ):
            self._character = None
        if line.heading or (self._section in LISTS and line.opens and not line.bullet):
            self._section, self._under = None, ""
        bare = line.heading or line.bold or (line.label and not line.rest)
        if bare and words.is_field(line.text):  # such as "Physique", over some of the scores
            return
        if heads_a_secret(line) or words.marks_secret(line.text):
            self._section = Key.SECRET_NOTES
        if self._section in TEXTS and not rival:
            self._add(self._section, line.text, line.place)
        elif bare and words.label_meant(line.text):
            self._section, self._under = None, line.text.rstrip(" :")
        else:
            text = f"{self._under} : {line.text}" if self._under and line.bullet else line.text
            self._rows.set_aside(self._character, text, line.place, line.label)
            if rival:
                self._rows[-1] = self._rows[-1]._replace(guess="rival")

    def _read_labelled(self, line: TextLine, key: Key) -> None:
        rest, place = line.rest, line.place
        runs_on = not rest or rest.endswith((",", ";")) or key is Key.SECRET_NOTES
        self._section = key if runs_on and (key in LISTS or key in TEXTS) else None
        self._under = ""
        if line.heading:  # other headings of its level are parts of the sheet too
            self._level = min(self._level, line.heading - 1)
        if key is Key.SYSTEM:
            self._rows.settle(read_system(rest, place), place)
        elif key is Key.NPC and self._character is None:
            self.among_npcs = self._rows.announce(bool(flag_of(rest or "yes")), place)
        elif key is Key.NPC and self._character is not None:
            self._rows.mark(self._character, flag_of(rest or "yes"), place)
        elif key in LISTS and any(item.score for item in line.items):
            self._read_items(line, key)
        elif key in LISTS or self._character is None:
            if rest and not means_nothing(rest):
                self._rows.set_aside(self._character, line.text, place, line.label)
        elif rest and not (key is Key.ARDEUR and means_nothing(rest)):
            self._add(key, rest.rstrip(".") if key is Key.ARDEUR else rest, place)

    def _read_items(self, line: TextLine, kind: Key | None) -> None:
        under = "" if line.key else line.label or self._under
        if self._section in TEXTS and line.items:
            self._section = None
        for item in line.items:
            key, _label, name = split_label(item.name)
            if key in LISTS and name and re.match(r"\w+ ?:", item.written):
                kind, item = key, item._replace(name=name)  # "traits : a +1 ; outils : b +2"
            if item.asides and (said := words.key_of(item.asides[0])) in LISTS and said:
                self._read_item(item._replace(asides=item.asides[1:]), said, line.place, "")
            else:
                self._read_item(item, (not under and kind) or Key.SCORES, line.place, under)

    def _read_item(self, item: ListedScore, kind: Key, place: Place, under: str) -> None:
        kind = words.list_for(item.name, kind)
        nobodys = self._character is None and kind not in (Key.CONTEXTS, Key.COUNTERS)
        no_score = kind is Key.SCORES and is_no_score(item.name)
        if item.score is None or no_score or (nobodys and item.guess == "long"):
            self._rows.set_aside(self._character, item.written, place)
            return
        if nobodys:  # the game master will be asked for the name
            self._character = self._rows.start("", place, self.among_npcs or None)
        quoted = item.written[0] in '"«“'
        if label_of(item.name) is Key.ARDEUR and kind is not Key.CONTEXTS and not quoted:
            self._add(Key.ARDEUR, " ".join([item.score, *(f"({a})" for a in item.asides)]), place)
        else:
            self._rows.add_score(self._character, kind, item, place, under)

    def _add(self, kind: Key, value: str, place: Place) -> None:
        guess: Guess | None = "aside" if self._character is None else None
        self._rows.add(Row(self._character, kind, "", value, place, guess))
