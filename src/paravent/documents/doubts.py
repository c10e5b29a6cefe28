"""Warnings of what was guessed: one for each kind of guess, and the gravest first."""

from paravent.core.i18n import Phrase
from paravent.core.refusal import Refusal, excerpt
from paravent.core.sheets import System
from paravent.documents.lists import read_list
from paravent.documents.places import Place
from paravent.documents.review import Draft
from paravent.documents.rows import Row
from paravent.documents.values import is_signed
from paravent.documents.vocabulary import SPANS, Key, label_meant, marks_secret, role_in_name

_MOST_NAMED = 5


class Doubts:
    def __init__(self, remarks: list[tuple[Place, Phrase]], system: System) -> None:
        self._system = system
        self._grave: set[str] = set()
        self._kinds: dict[str, dict[str, tuple[Place, Phrase]]] = {}  # by wording, then subject
        for place, cause in remarks:
            line = Phrase("line {line}", line=place.line)
            self._add(place, cause, str(next(iter(cause.values.values()), place.tab or line)))

    def of_character(self, draft: Draft, row: Row, scoreless: bool, *, inferred: bool) -> None:
        name = excerpt(draft.name)
        if draft.dropped:
            cause = Phrase("“{name}” has no score, and was left out with its text.", name=name)
        elif inferred:
            cause = Phrase("“{name}” has an ardeur and no theme: it was read as an NPC.", name=name)
        elif not draft.npc and role_in_name(draft.name)[1]:
            cause = Phrase(
                "“{name}” is a PC, whatever its name says: mark it as an NPC.", name=name
            )
            self._grave.add(cause.template)
        elif scoreless and row.guess == "alone":
            cause = Phrase("“{name}” was read as a character, with no score.", name=name)
        else:
            return
        self._add(row.place, cause, name)

    def of_ardeur(self, draft: Draft, row: Row) -> None:
        cause = Phrase(
            "“{name}” was given {value} ardeur, from “{text}”: write one number to be sure.",
            name=draft.name,
            value=draft.ardeur,
            text=excerpt(row.value, 120),
        )
        self._grave.add(cause.template)
        self._add(row.place, cause, f"{draft.name} ({draft.ardeur})")

    def of_score(self, row: Row) -> None:
        if row.guess == "column" and row.kind is Key.SCORES and self._system == "ardeur":
            cause = Phrase("this column was read as a theme.")
        elif row.guess == "cut":
            cause = Phrase(
                "“{entry}” has no comma after it, and was read as a score of its own: "
                "use commas between entries, to be sure.",
                entry=excerpt(f"{row.name} {row.value}"),
            )
        elif row.guess == "whole":
            cause = Phrase(
                "“{name}” holds a number, and was read as one name worth {value}: "
                "use commas between entries, or quotes around a name, to be sure.",
                name=row.name,
                value=excerpt(row.value),
            )
        elif row.kind is Key.SCORES and row.guess != "column" and is_signed(row.value):
            cause = Phrase(
                "“{entry}” has a sign but no label, and was not read as a bonus: "
                "if it is one, start its line with “Traits:” or “Tools:”.",
                entry=excerpt(f"{row.name} {row.value}"),
            )
        else:
            return
        self._add(row.place, cause, row.name)

    def of_note(self, draft: Draft, row: Row, text: str) -> None:
        public = row.kind is Key.NOTES and not draft.npc
        if row.guess is None and not (public and marks_secret(text)):
            return
        shown = excerpt(text)
        if row.character is None:
            cause = Phrase("“{text}” is on no sheet, and was left out.", text=shown)
        elif row.kind is Key.SECRET_NOTES:
            cause = Phrase(
                "“{text}” went to the secret notes of “{name}”.", text=shown, name=draft.name
            )
        elif draft.npc:
            cause = Phrase("“{text}” went to the notes of “{name}”.", text=shown, name=draft.name)
        else:
            cause = Phrase(
                "“{text}” went to the notes of “{name}”, which the whole table can read.",
                text=shown,
                name=draft.name,
            )
        self._add(row.place, cause, row.place.header or shown)
        meant = self._system == "ardeur" and label_meant(row.name)
        if meant and any(item.score for item in read_list(text.split(":", 1)[-1][:200])):
            cause = Phrase(
                "to use these in bids, write “{meant}” in place of “{label}”.",
                meant=meant,
                label=row.name.strip(),
            )
            self._add(row.place, cause, row.name.strip())

    def folded(self) -> tuple[Phrase, ...]:
        warnings = []
        for kind in sorted(self._kinds, key=lambda kind: kind not in self._grave):
            (_subject, (place, cause)), *others = self._kinds[kind].items()
            warning = place.remark(cause)
            if named := tuple(excerpt(subject, 30) for subject, _doubt in others[:_MOST_NAMED]):
                warning = Phrase("{warning} Likewise: {others}.", warning=warning, others=named)
            if len(others) > _MOST_NAMED:
                warning = Phrase("{warning} ({n} in all.)", warning=warning, n=len(others) + 1)
            warnings.append(warning)
        return tuple(warnings)

    def _add(self, place: Place, cause: Phrase, subject: str) -> None:
        self._kinds.setdefault(cause.template, {}).setdefault(subject, (place, cause))


def unlabelled_fault(row: Row, system: System | None) -> Refusal:
    """With no label, a bad score's fault may lie in what we took it for."""
    if system is None:
        remedy = Phrase(
            "correct it or move it to the notes; these sheets were read as 2d6, "
            "so if they are for Ardeur, add the label “Themes” or --system ardeur."
        )
    elif system == "ardeur":
        remedy = Phrase("correct it, or put it under a label such as “Weaknesses” or “Notes”.")
    else:
        remedy = Phrase("correct it, or move it to the notes.")
    return row.place.fault(
        Phrase(
            "“{name}” counts as {what}, "
            "which takes a whole number from {lowest} to {highest}, not “{value}”: {remedy}",
            name=excerpt(row.name, 120),
            value=excerpt((row.value or "").strip()),
            remedy=remedy,
            **SPANS[Key.THEMES if system == "ardeur" else Key.ATTRIBUTES]._asdict(),
        )
    )
