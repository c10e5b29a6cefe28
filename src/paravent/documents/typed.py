"""Sheets as they are typed in rule books and on forums: a name on its own line, then lists."""

import re

from paravent.core.i18n import Phrase
from paravent.core.names import fold
from paravent.core.refusal import excerpt
from paravent.documents import vocabulary as words
from paravent.documents.grids import Cells, is_score_header
from paravent.documents.lists import ListedScore
from paravent.documents.places import Place
from paravent.documents.rows import Guess, Row, Rows
from paravent.documents.typed_lines import BOLD, TextLine, split_label, split_name
from paravent.documents.typed_outline import (
    MAIN_SCORES,
    Ahead,
    headed_sheets,
    is_adventure,
    look_ahead,
    one_sheet_a_line,
)
from paravent.documents.typed_text import lines_of_cells, numbered_lines, text_lines
from paravent.documents.values import flag_of, means_nothing, read_system
from paravent.documents.vocabulary import LISTS, TEXTS, Key, is_no_score, key_of, label_of

_UNNAMED_TAB = re.compile(r"(?:feuil(?:le)?|sheet|tab|onglet) ?\d*", re.I)


def read_typed(text: str, origin: Place, rows: Rows) -> None:
    lines = text_lines(list(numbered_lines(text, origin)), origin, rows)
    _Reader(rows, one_sheet_a_line(lines) or lines).read()
    if not (rows.characters or any(line.key in (Key.SYSTEM, Key.CONTEXTS) for line in lines)):
        raise origin.fault(
            Phrase(
                "no sheet was found: write a name on its own line, "
                "then its scores below, such as “Strength 4, Wits 2”."
            )
        )


def read_card(grid: list[Cells], rows: Rows, *, tab: str = "", alone: bool = False) -> bool:
    """Read cells that hold labels and values under a name, if these do.

    A tab's title will do for that name, if the workbook has nothing better (`alone`).
    """
    fields = [row for row in grid if len(row.cells) > 1]
    if not any(is_score_header(r) or words.is_field(r.cells[min(r.cells)]) for r in fields[:20]):
        return False
    found = list(lines_of_cells((row.place.line, row.cells.values()) for row in grid))
    if grid[0] is fields[0]:
        if not alone or _UNNAMED_TAB.fullmatch(tab):
            return False
        found.insert(0, (1, f"## {tab}"))
    elif not (alone or not tab or fold(tab) in fold(grid[0].text)):
        return False
    _Reader(rows, text_lines(found, grid[0].place, rows), among_npcs=words.names_npcs(tab)).read()
    return True


class _Reader:
    def __init__(self, rows: Rows, lines: list[TextLine], *, among_npcs: bool = False) -> None:
        self._rows, self._lines, self._among_npcs = rows, lines, among_npcs
        self._has_lists = any(line.is_list for line in lines)
        self._one_heading = sum(1 for line in lines if line.rank and not line.key) == 1
        self._is_adventure = is_adventure(lines)
        self._aheads = look_ahead(lines)
        self._headed_sheets = headed_sheets(lines, self._aheads)
        self._character: int | None = None
        self._head: TextLine | None = None  # the line that named it
        self._kinds: set[Key] = set()  # of its scores so far, ardeur included
        self._under_headings = False
        self._section: Key | None = None  # a label whose list or text runs on below it
        self._label = ""
        self._section_is_headed = False
        self._secret_rank: int | None = None  # of the heading over a secret
        self._previous: TextLine | None = None

    def read(self) -> None:
        for line, ahead in zip(self._lines, self._aheads, strict=True):
            if line.opens_paragraph and not self._section_is_headed:
                self._section, self._label = None, ""
            self._read(line, ahead)
            self._previous = line

    def _read(self, line: TextLine, ahead: Ahead) -> None:
        if (role := self._group_role(line, ahead)) is not None:
            self._open_group(role, line.place)
        elif line.key:
            self._read_labelled(line, line.key, ahead)
        elif self._section is Key.SECRET_NOTES and not self._ends_secret(line, ahead):
            self._add(Key.SECRET_NOTES, line.text, line.place)
        elif self._is_title(line, ahead):
            self._character = None
            self._rows.set_aside(None, line.text, line.place)
        elif self._is_name(line, ahead):
            self._start(line.text, line)
        elif line.items and self._section is not Key.NOTES:
            self._read_items(line, self._section if self._section in LISTS else None)
        else:
            self._read_prose(line, ahead)

    def _read_prose(self, line: TextLine, ahead: Ahead) -> None:
        label, colon, rest = line.text.partition(":")
        secret_heading = line.rank and words.marks_secret(f"{line.text}:")
        text = f"{line.text}:" if secret_heading and not colon else line.text
        self._rows.set_aside(self._character, text, line.place, label if colon else self._label)
        if colon and not rest and self._character is not None and not self._section:
            self._label = label  # it announces a list of words, none of which is a name
            self._section_is_headed = bool(ahead.line and ahead.line.opens_paragraph)
        elif not self._section:
            self._section_is_headed = False
        if self._character is not None and words.marks_secret(text):
            self._section, self._secret_rank = Key.SECRET_NOTES, line.rank
            self._section_is_headed |= bool(line.rank)
        like_a_name = line.opens_paragraph and not (line.bulleted or line.rank)
        if (
            like_a_name
            and ahead.list_is_near
            and self._head
            and self._scored
            and line.could_be_name
        ):
            cause = Phrase(
                "the scores below went to “{name}”: if “{text}” is a character, make it a heading.",
                text=excerpt(line.text),
                name=excerpt(self._head.name),
            )
            self._rows.remark(line.place, cause)

    def _read_labelled(self, line: TextLine, key: Key, ahead: Ahead) -> None:
        rest, place = line.rest, line.place
        runs_on = not rest or rest.endswith((",", ";")) or key is Key.SECRET_NOTES
        self._section = key if runs_on and (key in LISTS or key in TEXTS) else None
        self._label = line.text.rstrip(" :") if key in TEXTS and not rest else ""
        self._section_is_headed = not rest and bool(ahead.line and ahead.line.opens_paragraph)
        self._secret_rank = line.rank if key is Key.SECRET_NOTES and not rest else None
        self._section_is_headed |= bool(self._secret_rank)
        listed = line if rest else ahead.line
        unscored = not (listed and any(item.score for item in listed.items))
        if key is Key.SYSTEM:
            self._rows.settle(read_system(rest, place), place)
        elif key is Key.NPC and (flag := flag_of(rest or "yes")) is not None:
            if self._character is None:
                self._open_group(flag, place)
            else:
                self._rows.mark(self._character, flag, place)
        elif key in (Key.NAME, Key.CHARACTERS, Key.NPC) and rest:
            self._start(rest, line, npc=key is Key.NPC)  # "PNJ : Espion"
        elif key in (Key.NAME, Key.CHARACTERS):
            self._open_group(False, place)
        elif key in LISTS and unscored and (self._rows.is_prose(key) or not self._is_key(line)):
            if rest or key is not Key.SCORES:
                self._rows.set_aside(self._character, line.text, place)
        elif key in LISTS:
            self._rows.notice(key, place)
            self._read_items(line, key)
        elif self._character is None:
            self._rows.set_aside(None, line.text, place)
        elif rest and not (key is Key.ARDEUR and means_nothing(rest)):
            self._add(key, rest.rstrip(".") if key is Key.ARDEUR else rest, place)

    def _read_items(self, line: TextLine, kind: Key | None) -> None:
        if not line.key:
            self._section_is_headed = False  # its list has begun, and ends with the paragraph
        for item in line.items:
            key, name = split_label(item.name) if re.match(r"\w+ ?:", item.written) else (None, "")
            if key in LISTS and name:
                kind, item = key, item._replace(name=name)  # "traits : a +1 ; outils : b +2"
            self._read_item(item, kind or Key.SCORES, line.place)

    def _read_item(self, item: ListedScore, kind: Key, place: Place) -> None:
        nobodys = self._character is None and kind is not Key.CONTEXTS
        prose = (kind is Key.SCORES and is_no_score(item.name)) or (
            nobodys and item.guess == "long"
        )
        if item.score is None or prose:
            self._rows.set_aside(self._character, item.written, place)
        elif nobodys:
            cause = Phrase("these scores are nobody’s: write a name on its own line above them.")
            raise place.fault(cause)
        elif (
            label_of(item.name) is Key.ARDEUR
            and kind is not Key.CONTEXTS
            and item.written[0] not in '"«“'
        ):
            self._add(Key.ARDEUR, " ".join([item.score, *(f"({a})" for a in item.asides)]), place)
        else:
            self._rows.add_score(self._character, kind, item, place)
            self._kinds |= {kind} - {Key.CONTEXTS}

    def _add(self, kind: Key, value: str, place: Place) -> None:
        guess: Guess | None = "aside" if self._character is None else None
        self._rows.add(Row(self._character, kind, "", value, place, guess))
        self._kinds |= {kind} & {Key.ARDEUR}

    def _open_group(self, npcs: bool, place: Place) -> None:
        self._character, self._section = None, None
        self._among_npcs = self._rows.announce(npcs, place)

    def _start(self, written: str, line: TextLine, *, npc: bool = False) -> None:
        written = written.rstrip(" :")
        name, marked = (written, None) if written[:1] in '"«“' else words.role_in_name(written)
        name, asides = split_name(name)
        repeated = self._head and self._head.key and fold(self._head.rest) == fold(name)
        if self._character is None or self._scored or not repeated:  # as under a front matter
            self._character = self._rows.start(name, line.place, None, alone=True, literal=True)
            self._kinds = set()
        if marked is None and (npc or self._among_npcs or words.says_npc(written)):
            marked = True
        self._rows.mark(self._character, marked, line.place)
        self._head, self._section, self._label = line, None, ""
        self._under_headings |= bool(line.rank and line.rank < BOLD)
        for aside in asides:
            self._rows.set_aside(self._character, aside, line.place)
        if line.items:
            cause = Phrase("“{name}” was read as a name, not as a score.", name=excerpt(name))
            self._rows.remark(line.place, cause)

    @property
    def _scored(self) -> bool:
        return self._character is not None and bool(self._kinds - {Key.ARDEUR})

    @property
    def _rank(self) -> int | None:
        return self._head.rank if self._head else None

    def _is_key(self, line: TextLine) -> bool:
        return bool(key_of(line.text.removesuffix(line.rest).rstrip(" :=-–—")))

    def _group_role(self, line: TextLine, ahead: Ahead) -> bool | None:
        """Whether this stands over NPCs or over PCs, as "Personnages non joueurs" does."""
        if line.items or line.bulleted or (line.key and line.rest) or line.text.endswith("."):
            return None
        if line.key is Key.NPC:  # in a sheet, the word alone marks that sheet
            return True if line.opens_paragraph or line.rank else None
        # "Adversaires", with scores of its own, is one NPC.
        below = ahead.line
        named = ahead.name_first or (below and not below.is_list and below.could_be_name)
        headed = line.place.line in self._headed_sheets and not words.says_npc(line.text)
        own_scores = headed or not named
        if ahead.next_list and own_scores and words.role_of(line.text) is None:
            return None
        return words.role_of_group(line.text)

    def _ends_secret(self, line: TextLine, ahead: Ahead) -> bool:
        """Whatever may be more of the secret is taken to be."""
        if line.rank:
            return line.rank <= (self._secret_rank or BOLD)
        if line.items:
            listed = self._secret_rank or (self._label and line.bulleted)
            return not listed and bool(self._previous and self._previous.rest)
        return bool(ahead.line and ahead.line.is_list) and self._is_name(line, ahead)

    def _is_title(self, line: TextLine, ahead: Ahead) -> bool:
        """Whether this stands over characters, as "# Le camp" does over "## Chevalier"."""
        if not ahead.line or ahead.line.is_list or line.items or self._is_subheading(line, ahead):
            return False
        mark = ahead.landmark
        if line.rank and line.rank < ahead.section:
            return False
        if line.rank and mark and mark.rank and line.rank < mark.rank < BOLD:
            return not mark.is_list and mark.key not in TEXTS
        if self._rows.characters or not self._has_lists or line.marks_npc:
            return False
        if line.rank:
            name_follows = ahead.line.opens_paragraph and ahead.line.is_proper_name
            return line.rank == 1 and self._one_heading and name_follows and not ahead.line.key
        return ahead.line.opens_paragraph and not (
            line.is_proper_name or ahead.line.key is Key.SCORES
        )

    def _is_subheading(self, line: TextLine, ahead: Ahead) -> bool:
        if self._character is None or not (
            line.rank and self._rank and BOLD > line.rank > self._rank
        ):
            return False
        closed = self._is_adventure and Key.ARDEUR in self._kinds
        return (self._scored or bool(ahead.section)) and not (closed or line.marks_npc)

    def _is_name(self, line: TextLine, ahead: Ahead) -> bool:
        if line.items:
            return self._is_numbered_name(line, ahead)
        if line.rank and line.rank < BOLD:
            return not self._is_subheading(line, ahead)
        if not line.could_be_name:
            return False
        if line.marks_npc or self._character is None:
            return True
        # A list under a name that has none yet is that name's, whatever stands between them.
        takes_list = ahead.list_is_near and self._scored
        if line.rank:
            return self._rank in (None, BOLD) or takes_list
        if self._under_headings:  # there, only the likeliest names are not prose
            return takes_list and line.opens_paragraph and line.is_proper_name and not line.bulleted
        if not self._has_lists:
            return True
        if self._heads_text(line, ahead):
            return True
        if self._label and not self._section and not takes_list:
            return False
        if line.opens_paragraph and not line.bulleted:
            return takes_list or line.is_proper_name
        return takes_list and line.is_proper_name and self._section in (None, Key.SECRET_NOTES)

    def _heads_text(self, line: TextLine, ahead: Ahead) -> bool:
        """Whether this was a heading, in a page that lost its marks on being copied."""
        above, below, scores = self._previous, ahead.line, ahead.next_list
        if not (above and below and scores) or line.bulleted or line.text.endswith(":"):
            return False
        if not line.text[0].isupper() or (below.text[0].islower() and not below.is_list):
            return False
        if self._is_adventure:
            ended = above.is_list or line.opens_paragraph or above.text[-1] in ".!?…»”"
            return ended and above is not self._head
        starts_over = (scores.key or Key.SCORES) in MAIN_SCORES and self._kinds & MAIN_SCORES
        doubtful = (
            below.is_list
            or below.opens_paragraph
            or ahead.name_first
            or (scores.could_be_numbered and scores.opens_paragraph and not line.opens_paragraph)
            or re.search(r"[\d,]", line.text)
        )
        return bool(above.is_list and starts_over and not doubtful)

    def _is_numbered_name(self, line: TextLine, ahead: Ahead) -> bool:
        """Whether "Garde 2", where a name is due, is one."""
        if self._section or not line.could_be_numbered:
            return False
        if not (ahead.line and ahead.line.is_list) or is_no_score(line.items[0].name):
            return False
        set_apart = bool(line.rank) or (line.opens_paragraph and not ahead.line.opens_paragraph)
        return self._character is None or (set_apart and bool(self._kinds & MAIN_SCORES))
