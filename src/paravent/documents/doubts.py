"""What was guessed: questions with their likely answers, and a warning for each other guess."""

import re
from collections.abc import Iterable

from paravent.core.i18n import Phrase
from paravent.core.refusal import excerpt
from paravent.documents.drafts import Answer, Draft, Question
from paravent.documents.places import Place
from paravent.documents.rows import Row
from paravent.documents.vocabulary import Key, marks_secret

_MOST_NAMED = 5
_MOST_QUESTIONS = 30
_KINDS = {
    Key.ATTRIBUTES: Phrase("an attribute"),
    Key.THEMES: Phrase("a theme"),
    Key.TRAITS: Phrase("a trait"),
    Key.TOOLS: Phrase("a tool"),
    Key.WEAKNESSES: Phrase("a weakness"),
    Key.PATRON: Phrase("a patron"),
    Key.COUNTERS: Phrase("a counter"),
    Key.NOTES: Phrase("a note"),
}


class Doubts:
    def __init__(self, remarks: list[tuple[Place, Phrase]]) -> None:
        self._questions: dict[str, Question] = {}
        self._kinds: dict[str, dict[str, tuple[Place, Phrase]]] = {}  # by wording, then subject
        for place, cause in remarks:
            line = Phrase("line {line}", line=place.line)
            self.remark(place, cause, str(next(iter(cause.values.values()), place.tab or line)))

    @property
    def questions(self) -> list[Question]:
        return list(self._questions.values())

    def ask(self, subject: str, place: Place, cause: Phrase, answers: Iterable[Answer]) -> None:
        """Once for each subject. Past a few dozen, the others are only warnings."""
        if subject in self._questions:
            return
        if len(self._questions) < _MOST_QUESTIONS:
            self._questions[subject] = Question(place.remark(cause), list(answers))
        else:
            self.remark(place, cause, str(next(iter(cause.values.values()))))

    def ask_kind(self, subject: str, row: Row, text: str, kinds: Iterable[Key | None]) -> None:
        """The first of `kinds` is the one that it was given."""
        first, *others = dict.fromkeys(kinds)
        assert first
        cause = Phrase("“{text}” was read as {kind}.", text=excerpt(text), kind=_KINDS[first])
        answers = (Answer(kind, {"answers": {subject: kind}}) for kind in (first, *others))
        self.ask(subject, row.place, cause, answers)

    def ask_if_character(self, draft: Draft, *, below_another: bool) -> None:
        name = excerpt(draft.name)
        if draft.dropped:
            cause = Phrase("“{name}” has no score, and was left out with its text.", name=name)
        else:
            cause = Phrase("“{name}” was read as a character, with no score.", name=name)
        answers = [
            Answer(Phrase("It is a character"), {"dropped": {draft.id: False}}),
            Answer(None, {"dropped": {draft.id: True}}),
        ]
        answers = answers[:: -1 if draft.dropped else 1]
        if below_another:
            above = Phrase("It is part of the sheet above")
            answers.append(Answer(above, {"starts": {draft.id: False}}))
        self.ask(f"who {draft.id}", draft.place, cause, answers)

    def ask_name(self, draft: Draft, rivals: dict[str, str]) -> None:
        """`rivals` holds the other lines that could be its name, by id."""
        cause = Phrase(
            "“{name}” was read as the name, rather than {others}.",
            name=excerpt(draft.name),
            others=tuple(map(excerpt, rivals.values())),
        )
        answers = (
            Answer(Phrase("{words}", words=text), {"starts": {draft.id: False} | {id: True}})
            for id, text in ({draft.id: draft.name} | rivals).items()
        )
        self.ask(f"name {draft.id}", draft.place, cause, answers)

    def ask_ardeur(self, draft: Draft, row: Row) -> None:
        cause = Phrase(
            "“{name}” was given {value} ardeur, from “{text}”.",
            name=draft.name,
            value=draft.ardeur,
            text=excerpt(row.value, 120),
        )
        numbers = dict.fromkeys([str(draft.ardeur), *re.findall(r"\d{1,3}", row.value or "")[:4]])
        answers = (Answer(Phrase("{words}", words=n), {"ardeurs": {draft.id: n}}) for n in numbers)
        if len(numbers) > 1:
            self.ask(f"ardeur {draft.id}", row.place, cause, answers)

    def of_cut(self, row: Row) -> None:
        if row.guess == "cut":
            cause = Phrase(
                "“{entry}” has no comma after it, and was read as a score of its own: "
                "use commas between entries, to be sure.",
                entry=excerpt(f"{row.name} {row.value}"),
            )
        else:
            cause = Phrase(
                "“{name}” holds a number, and was read as one name worth {value}: "
                "use commas between entries, or quotes around a name, to be sure.",
                name=row.name,
                value=excerpt(row.value),
            )
        self.remark(row.place, cause, row.name)

    def of_note(self, draft: Draft, row: Row, text: str) -> None:
        readable = row.kind is Key.NOTES and not draft.npc
        if row.guess is None and not (readable and marks_secret(text)):
            return
        shown = excerpt(text)
        if row.character is None:
            cause = Phrase("“{text}” is on no sheet, and was left out.", text=shown)
        elif row.kind is Key.SECRET_NOTES:
            cause = Phrase(
                "“{text}” went to the secret notes of “{name}”.", text=shown, name=draft.name
            )
        else:
            cause = Phrase("“{text}” went to the notes of “{name}”.", text=shown, name=draft.name)
        self.remark(row.place, cause, row.place.header or shown)

    def remark(self, place: Place, cause: Phrase, subject: str) -> None:
        self._kinds.setdefault(cause.template, {}).setdefault(subject, (place, cause))

    def remarks(self) -> tuple[Phrase, ...]:
        warnings = []
        for kind in self._kinds.values():
            (_subject, (place, cause)), *others = kind.items()
            warning = place.remark(cause)
            if named := tuple(excerpt(subject, 30) for subject, _doubt in others[:_MOST_NAMED]):
                warning = Phrase("{warning} Likewise: {others}.", warning=warning, others=named)
            if len(others) > _MOST_NAMED:
                warning = Phrase("{warning} ({n} in all.)", warning=warning, n=len(others) + 1)
            warnings.append(warning)
        return tuple(warnings)
