"""The rules on one sheet of paper, as a table plays them. docs/rules.md has them in full."""

from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby


class Origin(StrEnum):
    TEXT = "text"
    BOOK = "book"
    OURS = "ours"


TEXT, BOOK, OURS = Origin


@dataclass(frozen=True, slots=True)
class Rule:
    """A rule of two origins is two of these, with the same `source`: its row in docs/rules.md."""

    source: str
    origin: Origin
    text: str


@dataclass(frozen=True, slots=True)
class Aid:
    """`sections` are by heading. `address` is where the game itself can be read."""

    sections: dict[str, list[Rule]]
    credit: str
    address: str

    def paragraphs(self, heading: str) -> list[list[Rule]]:
        by_source = groupby(self.sections[heading], key=lambda rule: rule.source)
        return [list(clauses) for _source, clauses in by_source]
