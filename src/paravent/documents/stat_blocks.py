"""What one section of an adventure gives a table: NPCs, contexts and counters."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from paravent.core.i18n import Phrase
from paravent.core.refusal import Refusal
from paravent.core.sheets import Sheets, System, no_sheets
from paravent.documents.drafts import Corrections, Draft, Question
from paravent.documents.places import Place
from paravent.documents.rows import Row, Rows
from paravent.documents.sheet_judging import judge
from paravent.documents.typed import read_typed
from paravent.documents.values import is_signed
from paravent.documents.vocabulary import LISTS, Key, is_usual_score

# A line that ends on a small number, or an alias. Most sections have none, and are not read.
_MAY_HOLD_ONE = re.compile(r"(?im)\d(?: p\w+)?[ )*|.]*+$|^\W*+(?:alias|ardeur)\b|\bPNJ\b")
_OF_THE_TABLE = (Key.CONTEXTS, Key.COUNTERS)


@dataclass(frozen=True)
class Found:
    sheets: Sheets
    drafts: list[Draft] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    remarks: list[Phrase] = field(default_factory=list)

    @property
    def kept(self) -> list[Draft]:
        return [draft for draft in self.drafts if not (draft.dropped or draft.faults)]


def find_in(
    text: str,
    place: Place,
    system: System,
    known: Iterable[str],
    corrections: Corrections | None,
    *,
    npcs: bool,
) -> Found:
    """`place` is that of its first line. Whatever cannot be read stays text, with a warning."""
    if not _MAY_HOLD_ONE.search(text):
        return Found(no_sheets(system))
    rows = Rows(system)
    try:
        read_typed(text, place, rows)
        rows.remarks.clear()
        rows[:] = _of_stat_blocks(rows, place.line - 1, system, known, npcs=npcs)
        review = judge(rows, replace(corrections or Corrections(), all_npcs=True), known)
    except Refusal as fault:
        return Found(no_sheets(system), remarks=[_stays_text(fault)])
    drafts = review.drafts
    faulty = {draft.name for draft in drafts if draft.faults}
    sheets = review.reading.sheets
    cast = tuple(each for each in sheets.characters if each.name not in faulty)
    sound = replace(sheets, characters=cast)  # type: ignore[arg-type]  # each keeps its own kind
    return Found(sound, drafts, review.questions, list(map(_stays_text, review.faults)))


def _of_stat_blocks(
    rows: list[Row], lines_above: int, system: System, known: Iterable[str], *, npcs: bool
) -> list[Row]:
    """Prose is full of numbers, so a character must be plainly one. Counters are the table's."""
    placed = (
        row._replace(place=row.place._replace(line=row.place.line + lines_above)) for row in rows
    )
    blocks: dict[int | None, list[Row]] = {}
    for row in placed:
        if row.kind in _OF_THE_TABLE and (system == "ardeur" or row.kind is Key.COUNTERS):
            blocks.setdefault(None, []).append(row._replace(character=None))
        elif row.character is not None and row.kind is not Key.CONTEXTS:
            # A note is no guess here: all of it stays in the page anyway.
            guess = None if row.kind in (Key.NAME, Key.NOTES, Key.SECRET_NOTES) else row.guess
            blocks.setdefault(row.character, []).append(row._replace(guess=guess))
    table = blocks.pop(None, [])
    sure = (block for block in blocks.values() if npcs and _is_stat_block(block, system, known))
    return [*table, *(row for block in sure for row in block if row.kind is not Key.NPC)]


def _is_stat_block(block: list[Row], system: System, known: Iterable[str]) -> bool:
    kinds = {row.kind for row in block}
    scores = [row for row in block if row.kind in LISTS and row.guess != "long"]
    if not block[0].name:
        return False
    if Key.ALIAS in kinds or any(row.kind is Key.NPC and row.value == "yes" for row in block):
        return Key.ALIAS in kinds or bool(scores)
    if system == "ardeur":
        told = sum(row.kind is not Key.SCORES or is_signed(row.value) for row in scores)
        return Key.ARDEUR in kinds or told > 1
    return sum(row.name in known or is_usual_score(row.name) for row in scores) > 1


def _stays_text(fault: Refusal) -> Phrase:
    return Phrase("{cause} It stays in the page, as text.", cause=fault)
