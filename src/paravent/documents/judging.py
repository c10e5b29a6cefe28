"""From rows to sheets. Every form of file is judged here, so that all obey the same rules."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from paravent.core import limits
from paravent.core.i18n import Phrase
from paravent.core.names import check_name, fold
from paravent.core.refusal import Refusal, excerpt
from paravent.core.sheets import (
    ArdeurSheet,
    ArdeurSheets,
    RollUnderSheet,
    RollUnderSheets,
    Sheets,
    System,
)
from paravent.documents.doubts import Doubts, unlabelled_fault
from paravent.documents.lists import read_list
from paravent.documents.review import Corrections, Draft, Line, Reading, Review
from paravent.documents.rows import Row, Rows
from paravent.documents.values import is_signed, read_ardeur, read_flag, read_score
from paravent.documents.vocabulary import SPANS, TEXTS, Key

KINDS: dict[System, tuple[Key, ...]] = {
    "2d6": (Key.ATTRIBUTES, *TEXTS),
    "ardeur": (Key.THEMES, Key.TRAITS, Key.TOOLS, Key.WEAKNESSES, Key.PATRON, *TEXTS),
}
_MOST_FAULTS = 50  # more would be quicker to correct in the file


def judge(rows: Rows, corrections: Corrections) -> Review:
    return _Judge(rows, corrections).review()


class _Judge:
    def __init__(self, rows: Rows, corrections: Corrections) -> None:
        self._rows, self._corrections = rows, corrections
        self._system = rows.system or "2d6"
        self._doubts = Doubts(rows.remarks, self._system)
        self._faults: list[Refusal] = []
        self._names: dict[object, Row] = {}

    def review(self) -> Review:
        blocks: dict[int | None, dict[int, Row]] = defaultdict(dict)
        for id, row in enumerate(_with_specialities(self._rows)):
            blocks[row.character][id] = row
        table = Draft(id=-1, name="")
        self._read_lines(table, blocks.pop(None, {}), bonuses=False)
        # An adventure's text also has headings for its places and events.
        adventure = any(_signed_only(each) and _has(each, Key.ARDEUR) for each in blocks.values())
        drafts = [self._draft(block, adventure) for block in blocks.values()]
        kept = [_fields(draft, self._system) for draft in drafts if not draft.dropped]
        sheets: Sheets
        if self._system == "2d6":
            sheets = RollUnderSheets(characters=tuple(RollUnderSheet(**each) for each in kept))
        else:
            characters = tuple(ArdeurSheet(**each) for each in kept)
            sheets = ArdeurSheets(characters=characters, contexts=_scores(table, Key.CONTEXTS))
        reading = Reading(sheets, self._doubts.folded())
        return Review(reading, drafts, self._faults, self._rows.has_table)

    def _draft(self, block: dict[int, Row], adventure: bool) -> Draft:
        head, corrections = block.pop(min(block)), self._corrections
        assert head.character is not None
        id, signed = head.character, _signed_only(block)
        marks = [read_flag(r.value or "", r.place) for r in block.values() if r.kind is Key.NPC]
        opposition = signed and _has(block, Key.ARDEUR)
        scoreless = all(r.kind in (*TEXTS, Key.NPC) or r.guess == "long" for r in block.values())
        stray = adventure and scoreless and not marks and head.guess == "alone"
        npc = marks[-1] if marks else opposition or stray
        draft = Draft(
            id=id,
            name=corrections.names.get(id, head.name),
            npc=corrections.npcs.get(id, npc or corrections.all_npcs),
            dropped=corrections.dropped.get(id, stray),
        )
        if not draft.dropped:
            try:
                draft.name = self._unique(None, head._replace(name=draft.name))
            except Refusal as fault:
                self._refuse(draft, fault)
            if id in corrections.ardeurs:
                typed = Row(id, Key.ARDEUR, "", corrections.ardeurs[id], head.place)
                block = {i: row for i, row in block.items() if row.kind is not Key.ARDEUR}
                block |= {-1: typed} if typed.value else {}
            bonuses = self._system == "ardeur" and signed and (opposition or npc or draft.npc)
            self._read_lines(draft, block, bonuses=bonuses)
        if id not in corrections.dropped and id not in corrections.npcs:
            self._doubts.of_character(draft, head, scoreless, inferred=opposition and not marks)
        return draft

    def _read_lines(self, draft: Draft, block: dict[int, Row], *, bonuses: bool) -> None:
        room = dict.fromkeys(TEXTS, limits.TEXT_LENGTH + 1)
        for id, written in block.items():
            for row in self._placed(id, written, draft, bonuses):
                try:
                    if row.kind is Key.ARDEUR:
                        self._read_ardeur(draft, row)
                    elif row.kind in TEXTS:
                        self._read_note(id, draft, row, room)
                    elif row.kind is not Key.NPC:
                        draft.lines.append(self._score(id, draft, row))
                        self._doubts.of_score(row)
                except Refusal as fault:
                    self._refuse(draft, fault)
                    if row.kind not in (Key.ARDEUR, *TEXTS):
                        kind = KINDS[self._system][0] if row.kind is Key.SCORES else row.kind
                        draft.lines.append(Line(id, kind, row.name, row.value or "?"))

    def _placed(self, id: int, row: Row, draft: Draft, bonuses: bool) -> Iterator[Row]:
        """The row under its final kind. A note that is moved may give several scores."""
        kind = self._corrections.kinds.get(id, Key.NAME)
        if kind is None:
            draft.lines.append(Line(id, None, _words(row), "", _could_score(row)))
        elif kind in TEXTS and row.kind is not Key.ARDEUR:
            yield row._replace(kind=kind, value=_words(row), guess=None)
        elif kind in KINDS[self._system] and row.kind not in TEXTS:
            yield row._replace(kind=kind, guess=None)
        elif kind in KINDS[self._system]:
            for item in read_list(_words(row).split(":", 1)[-1]):
                yield row._replace(kind=kind, name=item.name, value=item.score, guess=None)
        elif row.kind is Key.SCORES and bonuses:
            if len(row.name) > limits.NAME_LENGTH:
                yield row._replace(kind=Key.NOTES, value=_words(row), guess="aside")
                row = row._replace(name=row.name[: limits.NAME_LENGTH - 1] + "…")
            yield row._replace(kind=Key.TRAITS if (row.value or "")[0] == "+" else Key.WEAKNESSES)
        elif row.kind is Key.SCORES and row.guess == "long":
            yield row._replace(kind=Key.NOTES, value=_words(row), guess="aside")
        else:
            yield row

    def _read_ardeur(self, draft: Draft, row: Row) -> None:
        if draft.ardeur is not None:
            cause = Phrase("“{name}” is given ardeur twice: keep one value.", name=draft.name)
            raise row.place.fault(cause)
        written = row.value or ""
        draft.ardeur, sure = read_ardeur(written, row.place)
        if not sure:
            draft.doubtful_ardeur = written
            self._doubts.of_ardeur(draft, row)

    def _read_note(self, id: int, draft: Draft, row: Row, room: dict[Key, int]) -> None:
        text = _words(row)
        if row.character is not None:
            text = row.place.check(limits.check_text, text)
            room[row.kind] -= len(text) + 1
            draft.lines.append(Line(id, row.kind, text, "", _could_score(row)))
            if room[row.kind] < 0:
                row.place.check(limits.check_text, _text(draft, row.kind))
        self._doubts.of_note(draft, row, text)

    def _score(self, id: int, draft: Draft, row: Row) -> Line:
        if row.value is None:
            cause = Phrase(
                "“{name}” has no value: write a number after it.", name=excerpt(row.name)
            )
            raise row.place.fault(cause)
        kind = KINDS[self._system][0] if row.kind is Key.SCORES else row.kind
        name = self._unique((draft.id, kind), row)
        if kind is Key.PATRON and any(line.kind is kind for line in draft.lines):
            raise row.place.fault(
                Phrase("“{name}” has two patrons: keep only one.", name=draft.name)
            )
        try:
            return Line(id, kind, name, read_score(row.value, SPANS[kind], row.place))
        except Refusal:
            if row.kind is not Key.SCORES:
                raise
        raise unlabelled_fault(row, self._rows.system)

    def _unique(self, among: object, row: Row) -> str:
        name = row.place.check(check_name, row.name)
        if (first := self._names.setdefault((among, fold(name)), row)) is row:
            return name
        raise row.place.fault(
            Phrase(
                "“{name}” is the same name as “{other}” on line {line}: "
                "rename or remove one of them.",
                name=name,
                other=check_name(first.name),
                line=first.place.line,
            )
        )

    def _refuse(self, draft: Draft, fault: Refusal) -> None:
        draft.faults.append(fault)
        self._faults.append(fault)
        if len(self._faults) > _MOST_FAULTS:
            raise self._faults[0]


def _with_specialities(rows: list[Row]) -> list[Row]:
    """Brackets are part of a name where they tell `Langue (latin)` from `Langue (occitan)`."""
    bracketed = {fold(row.name) for row in rows if row.guess == "brackets"}
    if not bracketed:
        return rows
    uses = Counter((r.character, r.kind, fold(r.name)) for r in rows if r.kind not in TEXTS)
    shared = {name for (_character, _kind, name), count in uses.items() if count > 1}
    kept: list[Row] = []
    for row in rows:
        if row.guess == "brackets" and fold(row.name) in shared and kept[-1].kind not in TEXTS:
            kept[-1] = kept[-1]._replace(name=f"{kept[-1].name} ({row.value})")
        else:
            kept.append(row)
    return kept


def _has(block: dict[int, Row], kind: Key) -> bool:
    return any(row.kind is kind for row in block.values())


def _signed_only(block: dict[int, Row]) -> bool:
    """Whether its lines are signed and none is a theme, as a rule book prints an opposition."""
    return _has(block, Key.SCORES) and all(
        row.kind is Key.SCORES and row.guess != "column" and is_signed(row.value)
        for row in block.values()
        if row.kind in (Key.SCORES, Key.THEMES)
    )


def _words(row: Row) -> str:
    if row.guess == "brackets":
        return f"{row.name} ({row.value})"
    return row.value or "" if row.kind in TEXTS else f"{row.name} {row.value or ''}".rstrip()


def _could_score(row: Row) -> bool:
    return row.kind not in TEXTS or bool(re.search(r"\d\W?$", _words(row)))


def _scores(draft: Draft, kind: Key) -> dict[str, Any]:
    return {line.name: line.value for line in draft.lines if line.kind is kind}


def _text(draft: Draft, kind: Key) -> str:
    return "\n".join(line.name for line in draft.lines if line.kind is kind)


def _fields(draft: Draft, system: System) -> dict[str, Any]:
    lists = {
        str(kind): (_text if kind in TEXTS else _scores)(draft, kind) for kind in KINDS[system]
    }
    ardeur = {"ardeur": draft.ardeur} if system == "ardeur" else {}
    return {"name": draft.name, "npc": draft.npc, **ardeur, **lists}
