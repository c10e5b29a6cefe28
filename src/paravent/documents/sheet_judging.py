"""From rows to sheets. Every form of file is judged here, so that all obey the same rules."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from paravent.ardeur.characters import quick_ardeur
from paravent.core import limits
from paravent.core.i18n import Phrase
from paravent.core.names import check_name, fold
from paravent.core.refusal import Refusal, excerpt
from paravent.core.sheets import (
    ArdeurSheet,
    ArdeurSheets,
    RollUnderSheet,
    RollUnderSheets,
    Sheet,
    Sheets,
    System,
)
from paravent.documents import played
from paravent.documents.blocks import Block, blocks_of, line_id, source_of, words_of
from paravent.documents.doubts import Doubts
from paravent.documents.drafts import Corrections, Draft, Line, Reading, Review
from paravent.documents.lists import has_score, read_entry, read_list, unquote
from paravent.documents.places import Place
from paravent.documents.rows import Row, Rows
from paravent.documents.score_kinds import ScoreKinds, supplies_in_notes
from paravent.documents.values import is_signed, read_ardeur, read_flag, read_score
from paravent.documents.vocabulary import SPANS, TEXTS, Key, is_usual_score, label_of

KINDS: dict[System, tuple[Key, ...]] = {
    "2d6": (Key.ATTRIBUTES, Key.COUNTERS, *TEXTS),
    "ardeur": (Key.THEMES, Key.TRAITS, Key.TOOLS, Key.WEAKNESSES, Key.PATRON, Key.COUNTERS, *TEXTS),
}
_LEVEL = re.compile(r"(?:niveau|niv\.?|level) ?:? ?([3-9]|1[01])", re.I)
_MOST_FAULTS = 50  # more would be quicker to correct in the file


def judge(rows: Rows, corrections: Corrections, known: Iterable[str] = ()) -> Review:
    """`known` holds the attributes or the themes that the table already has."""
    return _Judge(rows, corrections, known).review()


class _Judge:
    def __init__(self, rows: Rows, corrections: Corrections, known: Iterable[str]) -> None:
        self._rows, self._corrections = rows, corrections
        self._system = rows.system or "2d6"
        self._kinds = ScoreKinds(rows, self._system, known)
        self._doubts = Doubts(rows.remarks)
        self._faults: list[Refusal] = []
        self._names: dict[object, Row] = {}

    def review(self) -> Review:
        nobodys, blocks = blocks_of(self._rows, self._corrections.starts)
        table = Draft(id="", name="", place=Place())
        self._read_lines(table, nobodys, among_bonuses=False)
        scored = any(not block.scoreless for block in blocks)
        drafts = [self._draft(block, among_scored=scored) for block in blocks]
        kept = [draft for draft in drafts if not draft.dropped]
        sheets: Sheets
        if self._system == "2d6":
            cast = tuple(RollUnderSheet(**self._fields(each, RollUnderSheet)) for each in kept)
            sheets = RollUnderSheets(characters=cast, **self._fields(table, RollUnderSheets))
        else:
            party = tuple(ArdeurSheet(**self._fields(each, ArdeurSheet)) for each in kept)
            sheets = ArdeurSheets(characters=party, **self._fields(table, ArdeurSheets))
        questions, remarks = self._doubts.questions, self._doubts.remarks()
        return Review(
            reading=Reading(sheets, (*(each.doubt for each in questions), *remarks)),
            faults=self._faults,
            has_table=self._rows.has_table,
            source=source_of(self._rows, [table, *kept]),
            drafts=drafts,
            questions=questions,
            remarks=remarks,
        )

    def _draft(self, block: Block, *, among_scored: bool) -> Draft:
        id, head, rows, corrections = block.id, block.head, block.rows, self._corrections
        marks = [read_flag(r.value or "", r.place) for r in rows if r.kind is Key.NPC]
        signed, given = _signed_only(rows), {row.kind for row in rows}
        opposition = (signed and Key.ARDEUR in given) or (Key.ALIAS in given and signed)
        doubtful = block.scoreless and head.guess is not None and id not in corrections.starts
        draft = Draft(
            id=id,
            name=corrections.names.get(id, head.name),
            place=head.place,
            npc=corrections.npcs.get(
                id, (any(marks) if marks else opposition) or corrections.all_npcs
            ),
            dropped=corrections.dropped.get(
                id, doubtful and among_scored and head.guess != "alone"
            ),
        )
        if doubtful and id not in corrections.dropped:
            self._doubts.ask_if_character(draft, below_another=among_scored)
        if draft.dropped:
            return draft
        if block.rivals and id not in corrections.starts:
            self._doubts.ask_name(draft, block.rivals)
        if opposition and not marks and id not in corrections.npcs:
            name = excerpt(draft.name)
            cause = Phrase("“{name}” has an ardeur and no theme: it was read as an NPC.", name=name)
            self._doubts.remark(head.place, cause, name)
        try:
            if not draft.name and not block.scoreless:
                cause = Phrase(
                    "these scores are nobody’s: write a name on its own line above them."
                )
                raise head.place.fault(cause)
            draft.name = self._unique(None, head._replace(name=draft.name))
        except Refusal as fault:
            self._refuse(draft, fault)
        if (typed := corrections.ardeurs.get(id)) is not None:
            rows = [row for row in rows if row.kind is not Key.ARDEUR]
            rows += [head._replace(kind=Key.ARDEUR, value=typed)] * bool(typed)
        bonuses = self._system == "ardeur" and signed and (opposition or draft.npc or any(marks))
        if self._system == "ardeur" and draft.npc and not any(r.kind is Key.ARDEUR for r in rows):
            rows = [*rows, *_ardeur_of_level(rows)]
        bonuses = bonuses or (draft.npc and self._kinds.are_traits(rows))
        self._read_lines(draft, rows + supplies_in_notes(rows), among_bonuses=bonuses)
        return draft

    def _read_lines(self, draft: Draft, rows: list[Row], *, among_bonuses: bool) -> None:
        room = dict.fromkeys(TEXTS, limits.TEXT_LENGTH + 1)
        for written in rows:
            for id, row in self._corrected(draft, written, among_bonuses):
                try:
                    self._read_line(id, draft, row, room)
                except Refusal as fault:
                    self._refuse(draft, fault)
                    if row.kind in SPANS:
                        draft.lines.append(
                            Line(id, row.kind, row.name, row.value or "?", row.place)
                        )

    def _read_line(self, id: str, draft: Draft, row: Row, room: dict[Key, int]) -> None:
        if row.kind is Key.ARDEUR:
            self._read_ardeur(draft, row)
        elif row.kind is Key.ALIAS and draft.npc:
            draft.more["alias"] = row.place.check(check_name, unquote(row.value or ""))
        elif row.kind is Key.ALIAS:
            self._read_note(
                id, draft, row._replace(kind=Key.NOTES, value=f"Alias : {row.value}"), room
            )
        elif row.kind is Key.FROM_PLAY:
            draft.more[row.name] = played.read(row.name, row.value or "", row.place)
        elif row.kind in TEXTS:
            self._read_note(id, draft, row, room)
        elif row.kind is not Key.NPC:
            draft.lines.append(self._score(id, draft, row))

    def _corrected(self, draft: Draft, row: Row, among_bonuses: bool) -> Iterator[tuple[str, Row]]:
        """The row under its final kind, name and value. A note that is moved may give several."""
        id, corrections = line_id(draft.id, row), self._corrections
        kind: Key | None = row.kind
        if id in corrections.kinds:
            kind = corrections.kinds[id]
        elif row.kind is Key.SCORES:
            verdict = self._kinds.of(row, among_bonuses=among_bonuses)
            kind = corrections.answers.get(verdict.subject, verdict.kind)
            if verdict.others and verdict.subject not in corrections.answers:
                self._doubts.ask_kind(verdict.subject, row, words_of(row), (kind, *verdict.others))
        elif self._is_patron(row):
            kind = corrections.answers.get("patron", Key.PATRON)
            if "patron" not in corrections.answers:
                self._doubts.ask_kind("patron", row, words_of(row), (kind, Key.NOTES))
        if kind is None:
            draft.lines.append(Line(id, None, words_of(row), "", row.place))
        elif kind in TEXTS:
            guess = row.guess if kind is row.kind else None
            text = corrections.names.get(id, words_of(row))
            yield id, row._replace(kind=kind, value=text, guess=guess)
        elif kind is not row.kind and kind not in KINDS[self._system]:
            yield id, row._replace(kind=Key.NOTES, value=words_of(row))
        elif row.kind in TEXTS:
            before, _colon, after = words_of(row).partition(":")
            listed = read_list(before if has_score(before) or not after else after)
            for item in [entry] if (entry := read_entry(words_of(row))) else listed:
                moved = row._replace(kind=kind, name=item.name, value=item.score or "1", guess=None)
                yield from self._corrected(draft, moved, among_bonuses)
        else:
            name, value = corrections.names.get(id, row.name), corrections.values.get(id, row.value)
            if row.guess == "long" and len(name) > limits.NAME_LENGTH:
                yield (
                    f"{id} whole",
                    row._replace(kind=Key.NOTES, value=words_of(row), guess="aside"),
                )
                name = name[: limits.NAME_LENGTH - 1] + "…"
            under = row.under or ("?" if row.kind is Key.SCORES else "")
            yield id, row._replace(kind=kind, name=name, value=value, under=under)

    def _is_patron(self, row: Row) -> bool:
        """Such as "Patron : Saint Maurice", with no value."""
        named = row.kind is Key.NOTES and label_of(row.name) is Key.PATRON
        return named and self._system == "ardeur" and len(words_of(row).split()) < 9

    def _read_ardeur(self, draft: Draft, row: Row) -> None:
        if draft.ardeur is not None:
            cause = Phrase("“{name}” is given ardeur twice: keep one value.", name=draft.name)
            raise row.place.fault(cause)
        written = row.value or ""
        draft.ardeur, sure = read_ardeur(written, row.place)
        draft.lines.append(Line("", Key.ARDEUR, "", draft.ardeur, row.place))
        if not sure:
            self._doubts.ask_ardeur(draft, row)

    def _read_note(self, id: str, draft: Draft, row: Row, room: dict[Key, int]) -> None:
        text = row.value or ""
        if row.character is not None:
            text = row.place.check(limits.check_text, text)
            room[row.kind] -= len(text) + 1
            draft.lines.append(Line(id, row.kind, text, "", row.place))
            if room[row.kind] < 0:
                row.place.check(limits.check_text, _text(draft, row.kind))
        self._doubts.of_note(draft, row, text)

    def _score(self, id: str, draft: Draft, row: Row) -> Line:
        if row.value is None:
            cause = Phrase(
                "“{name}” has no value: write a number after it.", name=excerpt(row.name)
            )
            raise row.place.fault(cause)
        name, value = self._unique((draft.id, row.kind), row), row.value
        if row.kind is Key.PATRON and any(line.kind is row.kind for line in draft.lines):
            cause = Phrase("“{name}” has two patrons: keep only one.", name=draft.name)
            raise row.place.fault(cause)
        if row.kind is Key.COUNTERS and "/" in value:
            value, _slash, most = value.partition("/")
            maximums = draft.more.setdefault("counter_maximums", {})
            maximums[name] = read_score(most, limits.COUNTER, row.place)
        if row.guess == "whole" or (row.guess == "cut" and not is_usual_score(name)):
            self._doubts.of_cut(row)
        try:
            return Line(
                id, row.kind, name, read_score(value, SPANS[row.kind], row.place), row.place
            )
        except Refusal:
            if not row.under:
                raise
        raise _unlabelled_fault(row, self._rows.system)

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

    def _fields(self, draft: Draft, shape: type[Sheet | Sheets]) -> dict[str, Any]:
        lists: dict[str, dict[str, Any]] = defaultdict(dict)
        for line in draft.lines:
            lists[str(line.kind)][line.name] = line.value
        texts = {str(kind): _text(draft, kind) for kind in TEXTS}
        own = {"name": draft.name, "npc": draft.npc, "ardeur": draft.ardeur}
        given = {**lists, **texts, **own, **draft.more}
        return {key: value for key, value in given.items() if key in shape.__dataclass_fields__}


def _signed_only(rows: list[Row]) -> bool:
    """Whether its lines are signed and none is a theme, as a rule book prints an opposition."""
    scores = [row for row in rows if row.kind in (Key.SCORES, Key.THEMES) and not row.under]
    return bool(scores) and all(
        row.kind is Key.SCORES and row.guess != "column" and is_signed(row.value) for row in scores
    )


def _ardeur_of_level(rows: list[Row]) -> list[Row]:
    """That of a quick NPC, which a note such as "niveau 4" makes it."""
    notes = ((row, _LEVEL.fullmatch(row.value or "")) for row in rows if row.kind is Key.NOTES)
    return [
        row._replace(kind=Key.ARDEUR, value=str(quick_ardeur(int(level[1]))), guess=None)
        for row, level in notes
        if level
    ][:1]


def _text(draft: Draft, kind: Key) -> str:
    return "\n".join(line.name for line in draft.lines if line.kind is kind)


def _unlabelled_fault(row: Row, system: System | None) -> Refusal:
    """With no label, a bad score's fault may lie in what we took it for."""
    if system is None:
        remedy = Phrase(
            "correct it or move it to the notes; these sheets were read as 2d6, "
            "so if they are for Ardeur, add the label “Themes” or --system ardeur."
        )
    else:
        remedy = Phrase("correct it, or move it to the notes.")
    return row.place.fault(
        Phrase(
            "“{name}” counts as {what}, "
            "which takes a whole number from {lowest} to {highest}, not “{value}”: {remedy}",
            name=excerpt(row.name, 120),
            value=excerpt((row.value or "").strip()),
            remedy=remedy,
            **SPANS[row.kind]._asdict(),
        )
    )
