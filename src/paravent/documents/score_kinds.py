"""What a score with no label of ours is, going by what is known. Whatever is not is asked."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from paravent.core.names import fold
from paravent.core.sheets import System
from paravent.documents.places import Place
from paravent.documents.rows import Row
from paravent.documents.values import is_signed, whole_number
from paravent.documents.vocabulary import LISTS, SPANS, Key, is_supply, is_usual_score, label_meant

_CARRIED = re.compile(r"\b(\d{1,3}) ((?:ration|gourde|torche|flèche)s?)\b", re.I)


class Verdict(NamedTuple):
    """With `others`, the `kind` is doubtful. One answer settles all the rows of its `subject`."""

    subject: str
    kind: Key
    others: tuple[Key | None, ...] = ()


class ScoreKinds:
    """`known` holds the scores of the table's characters."""

    def __init__(self, rows: Iterable[Row], system: System, known: Iterable[str]) -> None:
        self._ardeur = system == "ardeur"
        self._main = Key.THEMES if self._ardeur else Key.ATTRIBUTES
        self._scores = [row for row in rows if row.kind in (Key.SCORES, self._main)]
        self._known = set(map(fold, known))
        self._sound = Counter(fold(row.name) for row in self._scores if self._fits(row))
        self._uses = Counter(fold(row.name) for row in self._scores)
        rolled = {_line(row) for row in self._scores if is_usual_score(row.name)}
        self._supplies = {_line(row) for row in self._scores if is_supply(row.name)} - rolled
        self._sure: dict[object, bool] = defaultdict(bool)  # by line, and for the whole file
        for row in self._scores:
            self._sure[_line(row)] |= (sure := self._is_known(row.name))
            self._sure[None] |= sure

    def are_traits(self, rows: Iterable[Row]) -> bool:
        """Whether an NPC's scores are likelier to be traits than themes (A23)."""
        scores = [row for row in rows if row.kind in (Key.SCORES, self._main)]
        known = (row.kind is self._main or self._is_known(row.name) for row in scores)
        return self._ardeur and not any(known)

    def of(self, row: Row, *, among_bonuses: bool) -> Verdict:
        name, main, signed = fold(row.name), self._main, is_signed(row.value)
        subject = f"under {fold(row.under)}" if row.under else f"score {name}"
        bonuses = (Key.TRAITS, Key.TOOLS, Key.WEAKNESSES) if self._ardeur else ()
        bonus = Key.TRAITS if (row.value or "+")[0] == "+" else Key.WEAKNESSES
        rest = (Key.COUNTERS, Key.NOTES, None)
        if row.guess == "prose":
            return Verdict("in prose", Key.COUNTERS, (None,))
        if is_supply(row.name) and name not in self._known and not (signed and row.under):
            return Verdict(subject, Key.COUNTERS)
        if self._ardeur and (meant := label_meant(row.under)):
            return Verdict(subject, meant, (*bonuses, Key.NOTES))
        if among_bonuses and signed:
            return Verdict(subject, bonus)
        if among_bonuses and not row.under and self._fits(row):
            return Verdict("of NPCs", Key.TRAITS, (main, Key.NOTES))
        if row.guess == "long":
            return Verdict(subject, Key.NOTES, (bonus, Key.TOOLS) if self._ardeur else ())
        if self._ardeur and signed and not is_usual_score(row.name):
            return Verdict(subject, bonus, (Key.TOOLS, main, Key.NOTES))
        usual = name in self._known or is_usual_score(row.name)
        if _line(row) in self._supplies and not usual:
            return Verdict(subject, Key.COUNTERS)
        if row.under and not self._sure[_line(row)]:
            return Verdict(subject, Key.NOTES, (main, *bonuses, *rest))
        # A slip in a score that is known must be refused, and not pass for something else.
        if not self._is_known(row.name) and not self._fits(row):
            counts = not signed and re.fullmatch(r"\d++(?:/\d++)?", row.value or "")
            if counts and self._sound[name] * 2 <= self._uses[name]:
                return Verdict(subject, Key.NOTES, (Key.COUNTERS, main, None))
        alone = self._sure[None] and not (self._sure[_line(row)] and row.guess != "column")
        wordy = len(row.name.split()) > 2
        doubtful = not self._is_known(row.name) and (alone or wordy or self._is_rare(row))
        return Verdict(subject, main, (*bonuses, *rest) if doubtful or signed else ())

    def _is_known(self, name: str) -> bool:
        folded = fold(name)
        shared = self._sound[folded] == self._uses[folded] > 1 and len(name.split()) < 3
        return folded in self._known or shared or is_usual_score(name)

    def _is_rare(self, row: Row) -> bool:
        """In 2d6 all the characters have the same attributes, whereas themes are each one's own."""
        return not self._ardeur and (bool(self._known) or max(self._uses.values()) > 1)

    def _fits(self, row: Row) -> bool:
        span, value = SPANS[self._main], whole_number((row.value or "").removesuffix("/6"))
        return value is not None and span.lowest <= value <= span.highest


def supplies_in_notes(rows: list[Row]) -> list[Row]:
    """Those of "j'ai pris 3 rations et 2 torches", unless the sheet counts them already."""
    found = {
        fold(name): row._replace(kind=Key.SCORES, name=name.capitalize(), value=n, guess="prose")
        for row in rows
        if row.kind is Key.NOTES and row.guess == "aside"
        for n, name in _CARRIED.findall(row.value or "")
    }
    counted = {fold(row.name).removesuffix("s") for row in rows if row.kind in LISTS}
    return [row for name, row in found.items() if name.removesuffix("s") not in counted]


def _line(row: Row) -> tuple[int | None, Place]:
    """In a table, each column is a line of its own."""
    return row.character, row.place
