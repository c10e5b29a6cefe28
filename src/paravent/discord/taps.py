"""What a button stands for. It is all in its `custom_id`, so a button works after a restart."""

import json
from base64 import urlsafe_b64encode
from dataclasses import astuple, dataclass, replace
from hashlib import blake2b
from typing import Literal, Self, get_args

from paravent.table.moves import Move

Verb = Literal[
    "take",  # a character, from the card
    "answer",  # whichever of the steps in `picks` waits for the presser
    "open",  # a move, or with none the player's place
    "switch",  # turns `subject` on or off
    "pick",  # from the list named `subject`
    "do",  # the option `subject`
    "ask",  # the same, once its text is typed
    "bid",
    "describe",  # the same, once its description is typed
    "sheet",
    "handouts",
    "link",
]
MARK = 4  # letters of a digest: enough to tell apart all that one seat is offered
MOST_PICKS = 14  # with the other fields, they fill the 100 characters of an id


def digest(thing: object, length: int = MARK) -> str:
    packed = json.dumps(thing, sort_keys=True).encode()
    return urlsafe_b64encode(blake2b(packed, digest_size=18).digest()).decode()[:length]


def mark_of(move: Move) -> str:
    return digest([move.kind, move.character, move.about])


@dataclass(frozen=True)
class Tap:
    """`drawing` is new each time that a panel is drawn, and makes each of its buttons act once.

    `picks` holds the marks of what is chosen so far, and `page` is that of the lists that are long.
    """

    table: str
    verb: Verb
    subject: str = ""
    drawing: str = ""
    move: str = ""
    page: str = ""
    picks: str = ""

    def __str__(self) -> str:
        return ":".join(astuple(self))

    @classmethod
    def read(cls, custom_id: str) -> Self | None:
        table, verb, *rest = f"{custom_id}:".split(":")
        known = next((each for each in get_args(Verb) if each == verb), None)
        return cls(table, known, *rest[:5]) if known and len(rest) == 6 else None

    @property
    def marks(self) -> list[str]:
        return [self.picks[n : n + MARK] for n in range(0, len(self.picks), MARK)]

    def to(self, verb: Verb, subject: str = "") -> Self:
        return replace(self, verb=verb, subject=subject)

    def with_marks(self, marks: list[str]) -> Self:
        return replace(self, picks="".join(marks[:MOST_PICKS]))

    def afresh(self, move: Move | None = None) -> Self:
        return replace(self, move=mark_of(move) if move else "", page="", picks="")
