"""Where something stands in a file, so that every fault and warning can say so."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from paravent.core.i18n import Phrase
from paravent.core.refusal import Code, Refusal, excerpt

T = TypeVar("T")
U = TypeVar("U")


class Place(NamedTuple):
    file: str = ""
    tab: str = ""
    line: int = 1
    column: int | None = None  # from 0, in a table
    header: str = ""

    def at(self, line: int, column: int | None = None, header: str = "") -> "Place":
        return Place(self.file, self.tab, line, column, header)

    def fault(self, cause: Phrase, code: Code = "bad_sheet") -> Refusal:
        return Refusal(
            code,
            "{place}: {cause}",
            place=self._phrase(),
            cause=cause,
            file=self.file,
            line=self.line,
            column=self._letters(),
            header=self.header,
        )

    def remark(self, cause: Phrase) -> Phrase:
        return _Sentence(Phrase("{place}: {cause}", place=self._phrase(), cause=cause))

    def check(self, check: Callable[[T], U], value: T) -> U:
        """Turn what the core's own checks refuse into a fault at this place."""
        try:
            return check(value)
        except Refusal as refusal:
            raise self.fault(_Clause(refusal)) from None

    def _phrase(self) -> Phrase:
        place = Phrase("line {line}", line=self.line)
        if self.column is not None:
            column = f"{self._letters()} ({excerpt(self.header)})".removesuffix(" ()")
            place = Phrase("line {line}, column {column}", line=self.line, column=column)
        if self.tab:
            place = Phrase("{place} of the tab “{tab}”", place=place, tab=excerpt(self.tab))
        if self.file:
            place = Phrase("{place} of “{file}”", place=place, file=excerpt(self.file, 200))
        return place

    def _letters(self) -> str | None:
        """The column as a spreadsheet names it."""
        if self.column is None:
            return None
        letters, rest = "", self.column + 1
        while rest:
            rest, index = divmod(rest - 1, 26)
            letters = chr(ord("A") + index) + letters
        return letters


class _Clause(Phrase):
    """A refusal's sentence, made to follow a colon."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__("{words}", words=refusal)

    def __str__(self) -> str:
        words = str(self.values["words"])
        return words[0].lower() + words[1:]


class _Sentence(Phrase):
    """A phrase that opens on our own words, with its capital."""

    def __init__(self, phrase: Phrase) -> None:
        super().__init__(phrase.template, **phrase.values)

    def __str__(self) -> str:
        words = super().__str__()
        return words[0].upper() + words[1:]
