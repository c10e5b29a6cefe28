"""Typed text as lines, freed of what its medium added: front matter, tables and line breaks."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice, takewhile

from paravent.core import limits
from paravent.core.i18n import Phrase
from paravent.core.names import fold
from paravent.core.refusal import excerpt
from paravent.documents.delimited import MARKDOWN_RULE
from paravent.documents.places import Place
from paravent.documents.rows import Rows, too_long
from paravent.documents.typed_lines import BOLD, TextLine, read_line
from paravent.documents.values import MINUS, is_signed, is_words, means_nothing, whole_number
from paravent.documents.vocabulary import LISTS, is_value_title, key_of, label_of
from paravent.documents.yaml_json import FRONT_MATTER

Numbered = tuple[int, str]

_MOST_LINES = limits.CHARACTERS * (limits.ITEMS + 20)  # or entries, where a line has several
_MOST_PROSE = limits.CHARACTERS * 80  # lines with no score, which cost the most to tell apart
_LONGEST_LINE = limits.ITEMS * (limits.NAME_LENGTH + 20)
_LINE = re.compile(r"\S.*")
_MARK = re.compile(r"\d++[,;]?|[,;(\[]")  # each costs about as much to read as an entry
_RULE = re.compile(r"(?:[-=*_~—–─] ?){3,}+\s*+")
_IN_CELLS = re.compile(r"\||[^\W\d_][^\t]*+\t\s*+\S|[+-]?\d++\t[+-]?\d|[^;:\d]++;(?:\d++|Val\w+)$")
_CELL_END = re.compile(r"[|\t]|;(?=\w++$)")
_ARDEUR_BESIDE_NAME = re.compile(
    r"(?![-*•] )([^\d:(]{1,120}?)(?:, | [-–—] | \()"
    r"(ardeur\W{1,3}\d++(?: p\w++)?|\d++ p\w++ d['’]ardeur)\)?",
    re.I,
)
_SCORE = re.compile(rf"[+{MINUS}]?\d++(?=\)? ?(?:[,;.]|$))")
_CONTINUATION = re.compile(rf"[a-zà-ÿœ(,]|[+{MINUS}]?\d++ ?(?:[,;]|$)")


def numbered_lines(text: str, origin: Place) -> Iterator[Numbered]:
    if beyond := next(islice(_MARK.finditer(text), 3 * _MOST_LINES, None), None):
        raise too_long(origin.at(text.count("\n", 0, beyond.start()) + 1))
    found: list[Numbered] = []
    number, position = 1, 0
    for match in _LINE.finditer(text := _without_front_matter(text)):
        number += text.count("\n", position, match.start())
        position = match.start()
        beside = _ARDEUR_BESIDE_NAME.fullmatch(written := match[0].rstrip())
        found += [(number, part) for part in (beside.groups() if beside else [written])]
        if len(found) > _MOST_LINES or len(match[0]) > _LONGEST_LINE:
            raise too_long(origin.at(number))
    for in_cells, run in groupby(found, lambda line: bool(_IN_CELLS.match(line[1]))):
        if in_cells:
            table = [(n, _CELL_END.split(s)) for n, s in run if not MARKDOWN_RULE.fullmatch(s)]
            yield from lines_of_cells(table)
        else:
            yield from run


def lines_of_cells(table: Iterable[tuple[int, Iterable[str]]]) -> Iterator[Numbered]:
    """One character's table as lists: a label and its value on a row, or one over the other."""
    filled = [(number, [c.strip(" :") for c in cells if c.strip(" :")]) for number, cells in table]
    titles: Sequence[str] = ()
    for (number, cells), (_n, below) in zip(filled, [*filled[1:], (0, [])], strict=False):
        figures = bool(below) and whole_number(below[0]) is not None
        if titles:
            pairs, titles = zip(titles, cells, strict=True), ()
            yield from ((number, f"{a} : {b}") for a, b in pairs if not means_nothing(b))
        elif figures and len(cells) == len(below) > 1 and all(map(is_words, cells)):
            titles = cells
        elif len(cells) > 1 and is_value_title(cells[-1]) and not re.search(r"\d", cells[-1]):
            yield number, f"{cells[0]} :" if label_of(cells[0]) in LISTS else "Scores :"
        elif len(cells) > 1 and not means_nothing(cells[1]):
            joints = (" " if whole_number(cell) is not None else ", " for cell in cells[2:])
            rest = cells[1] + "".join(map(str.__add__, joints, cells[2:]))
            yield (
                number,
                cells[0] + (", " if cells[0][-1].isdigit() and is_words(rest) else " : ") + rest,
            )
        elif len(cells) == 1:
            yield number, cells[0]


def text_lines(found: list[Numbered], origin: Place, rows: Rows) -> list[TextLine]:
    lines: list[TextLine] = []
    previous, items, prose, joins, name_rank = -1, 0, 0, 0, BOLD
    for index, (number, written) in enumerate(found, start=1):
        next_number, below = found[index] if index < len(found) else (0, "")
        if _RULE.fullmatch(written):
            continue
        opens = number > previous + 1
        underlined = opens and next_number == number + 1 and re.fullmatch(r"={3,}|-{3,}", below)
        level = (1 if below[0] == "=" else 2) if underlined else None
        line = read_line(written, origin.at(number), opens_paragraph=opens, underlined=level)
        in_sheet = (line.rank or 0) > name_rank and not re.search("[:,;]", below)
        if fold(line.text) == "patron" and not in_sheet:
            line = replace(line, key=None)  # somebody, unless it heads a section of a sheet
        name_rank = line.rank if line.rank and not line.key else name_rank
        items, prose = items + len(line.items), prose + (not line.is_list)
        if items > _MOST_LINES or prose > _MOST_PROSE:
            raise too_long(line.place)
        if not line.text:
            continue
        previous = number
        joins = joins + 1 if lines and _is_cut(lines, line, found[index : index + 4]) else 0
        if 0 < joins < 10:  # each join reads the whole line again
            lines[-1] = _joined(lines[-1], line, rows)
        else:
            lines.append(line)
    return lines


def _is_cut(lines: list[TextLine], below: TextLine, further: list[Numbered]) -> bool:
    """Whether the last line stops amid an entry that goes on `below`, as in text from a PDF."""
    line = lines[-1]
    if below.opens_paragraph or below.bulleted or below.rank or below.key or line.rank:
        return False
    if line.text.rstrip(")")[-1:] in "0123456789,;:.!?":
        return below.text[0] == "," and line.is_list
    run_on = takewhile(_CONTINUATION.match, (text for _number, text in further))
    if not (score := _SCORE.search(" ".join([below.text, *run_on]))):
        return False
    begun = bool(re.search(r"\d ?[,;] [^,;]*+$", line.text))
    continues = bool(_CONTINUATION.match(below.text))
    if line.key in LISTS and line.rest:
        return begun or continues
    after_list = len(lines) > 1 and lines[-2].is_list
    if line.key or ":" in line.text:
        return False
    if after_list and lines[-2].text[-1] in ",;:":
        return continues or begun
    among_scores = line.bulleted or (after_list and not line.is_proper_name)
    return continues and (begun or (among_scores and is_signed(score[0])))


def _joined(line: TextLine, below: TextLine, rows: Rows) -> TextLine:
    text = re.sub(r"(?<=\w)[-\xad] $", "", f"{line.text} ") + below.text
    cause = Phrase("“{text}” was read as the end of the line above.", text=excerpt(below.text))
    rows.remark(below.place, cause)
    bullet = "- " * line.bulleted
    return read_line(
        bullet + text, line.place, opens_paragraph=line.opens_paragraph, underlined=None
    )


def _without_front_matter(text: str) -> str:
    """Keep what it says of a sheet: our own keys, a tag for NPCs, and a title not repeated."""
    if not (front := FRONT_MATTER.match(text)):
        return text
    pairs = [line.partition(":")[::2] for line in front[1].splitlines()]
    kept = [f"{key}:{value}" for key, value in pairs if key_of(key)]
    title = next((value.strip(" \"'") for key, value in pairs if key in ("title", "titre")), "")
    body = text[front.end() :]
    if title and not kept and not body.startswith(("# ", title)):
        kept.append(f"# {title}")
    if re.search(
        r"(?im)^(?:tags|type|categor\w+| *-)\b.*\b(?:pnj|npc)s?\b|^ *- (?:pnj|npc)$", front[1]
    ):
        kept.insert(0, "PNJ")
    return "\n".join(kept) + "\n" * (front[0].count("\n") - max(len(kept) - 1, 0)) + body
