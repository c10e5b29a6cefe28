"""An outline's lines, freed of what their medium added: front matter, tables and line breaks."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from paravent.core import limits
from paravent.core.i18n import Phrase
from paravent.core.refusal import excerpt
from paravent.documents.delimited import MARKDOWN_RULE
from paravent.documents.grids import Cells
from paravent.documents.idioms import plainly
from paravent.documents.outline import Line, outline
from paravent.documents.places import Place
from paravent.documents.rows import Rows, too_long
from paravent.documents.typed_lines import TextLine, read_line
from paravent.documents.values import MINUS, is_signed, whole_number
from paravent.documents.vocabulary import LISTS, key_of
from paravent.documents.yaml_json import FRONT_MATTER

_MOST_LINES = limits.CHARACTERS * (limits.ITEMS + 20)
_MOST_PROSE = limits.CHARACTERS * 80  # lines with no score
_MOST_MARKS = 3 * _MOST_LINES
_LONGEST_LINE = limits.ITEMS * (limits.NAME_LENGTH + 20)
_MARK = re.compile(r"\d++[,;]?|[,;(\[*_]")  # each costs about as much to read as an entry
_IN_CELLS = re.compile(
    r"\|(?!\|[^|]++\|\|)|[^\W\d_][^\t]*+\t\s*+\S|[+-]?\d++\t[+-]?\d|[^;:\d]++;(?:\d++|Val\w+)$"
)
_CELL_END = re.compile(r"[|\t]|;(?=\w++$)")
_NAME_AND_FIGURES = re.compile(r"([^\W\d][^\d\t:]{0,120}) (\d{1,3}+(?: ++\d{1,3}+)++)")
_SCORE = re.compile(rf"[+{MINUS}]?\d++(?=\)? ?(?:[,;.]|$))")
_CONTINUATION = re.compile(rf"[a-zà-ÿœ(,]|[+{MINUS}]?\d++ ?(?:[,;]|$)")
_MOST_JOINS = 4  # lines that one entry may run over


def blocks(text: str, origin: Place) -> Iterator[list[Line] | list[Cells]]:
    """Runs of lines, and the tables between them."""
    if beyond := next(islice(_MARK.finditer(text), _MOST_MARKS, None), None):
        raise too_long(origin.at(text.count("\n", 0, beyond.start()) + 1))
    for count, written in enumerate(re.finditer(r"\S.*", text)):
        if count > _MOST_LINES or len(written[0]) > _LONGEST_LINE:
            raise too_long(origin.at(text.count("\n", 0, written.start()) + 1))
    lines = _with_columns_parted(_with_front_matter(text))
    for in_cells, run in groupby(lines, lambda line: bool(_IN_CELLS.match(line.text))):
        if not in_cells:
            yield list(run)
            continue
        rows = (line for line in run if not MARKDOWN_RULE.fullmatch(line.text))
        cells = ((line, [c.strip() for c in _CELL_END.split(line.text)]) for line in rows)
        yield [row for line, each in cells if (row := Cells.of(origin.at(line.number), each))]


def _with_columns_parted(lines: list[Line]) -> list[Line]:
    """A table from a PDF has only spaces: "Nom FOR DEX", then "Ingrid Holm 3 5"."""
    width = 0
    for index, line in enumerate(lines):
        row = _NAME_AND_FIGURES.fullmatch(line.text)
        figures = row[2].split() if row else []
        if row and len(figures) != width and index and not re.search(r"\d", lines[index - 1].text):
            above = lines[index - 1]
            if len(titles := above.text.split()) - len(figures) in (0, 1):
                width = len(figures)
                lines[index - 1] = above._replace(text="\t".join(["Nom", *titles[-width:]]))
        if row and len(figures) == width:
            lines[index] = line._replace(text="\t".join([row[1], *figures]))
        else:
            width = 0
    return lines


def text_lines(lines: Sequence[Line], origin: Place, rows: Rows) -> list[TextLine]:
    read: list[TextLine] = []
    lines = list(plainly(lines))
    joins = prose = 0
    for index, line in enumerate(lines):
        if not (below := read_line(line, origin)).text:
            continue
        if (prose := prose + (not below.items)) > _MOST_PROSE:
            raise too_long(below.place)
        further = lines[index + 1 : index + _MOST_JOINS]
        joins = joins + 1 if read and _is_cut(read[-2:], below, further) else 0
        if 0 < joins <= _MOST_JOINS:
            read[-1] = _joined(read[-1], below, rows)
        else:
            read.append(below)
    return read


def _is_cut(last: Sequence[TextLine], below: TextLine, further: Sequence[Line]) -> bool:
    """Whether the last line stops amid an entry that goes on `below`, as in text from a PDF."""
    before, line = last[0] if last[1:] else None, last[-1]
    if below.opens or below.bullet or below.heading or below.key or line.heading or line.bold:
        return False
    if line.key and not line.rest:
        return False
    if line.text.rstrip(")")[-1:] in "0123456789,;:.!?":
        return below.text[0] == "," and line.is_stat
    run_on = [below.text]
    while further and _CONTINUATION.match(further[0].text):
        run_on, further = [*run_on, further[0].text], further[1:]
    if not (score := _SCORE.search(" ".join(run_on))):
        return False
    begun = bool(re.search(r"\d ?[,;] [^,;]*+$", line.text))
    continues = bool(_CONTINUATION.match(below.text))
    after_list = bool(before and (before.is_stat or before.key in LISTS))
    if (line.key in LISTS and line.rest) or (after_list and before and before.text[-1] in ",;:"):
        return begun or continues
    among_scores = line.bullet or (after_list and not line.is_proper_name)
    return continues and ":" not in line.text and (begun or (among_scores and is_signed(score[0])))


def _joined(line: TextLine, below: TextLine, rows: Rows) -> TextLine:
    text = re.sub(r"(?<=\w)[-\xad] $", "", f"{line.text} ") + below.text
    cause = Phrase("“{text}” was read as the end of the line above.", text=excerpt(below.text))
    rows.remark(below.place, cause)
    return read_line(Line(line.place.line, text, bullet=line.bullet, opens=line.opens), line.place)


def _with_front_matter(text: str) -> list[Line]:
    """What it says of a sheet goes under the note's title, which is the character's name."""
    if not (front := FRONT_MATTER.match(text)):
        return list(outline(text))
    body = list(outline("\n" * front[0].count("\n") + text[front.end() :]))
    pairs = {n: line.partition(":")[::2] for n, line in enumerate(front[1].splitlines(), 2)}
    titles = (v.strip(" \"'") for k, v in pairs.values() if k in ("title", "titre", "nom", "name"))
    title = next(titles, "")
    if body and (body[0].text == title or body[0].heading == 1):
        head = [body.pop(0)]
    else:
        head = [Line(1, title, heading=1)] * bool(title)
    kept = [
        Line(number, f"{key}:{value}".strip())
        for number, (key, value) in pairs.items()
        if key not in ("nom", "name") and (key_of(key) or whole_number(value) is not None)
    ]
    if re.search(r"(?im)^(?:tags|type|categor\w+| *-).*\b(?:pnj|npc)s?\b", front[1]):
        kept.insert(0, Line(1, "PNJ : oui"))
    return [*head, *kept, *body]
