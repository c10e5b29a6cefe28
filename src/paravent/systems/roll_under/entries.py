"""What the log tells of 2d6."""

from typing import Literal

from paravent.core.frozen import frozen
from paravent.roll_under import Mode, Outcome
from paravent.table.entries import BaseEntry


@frozen
class RollEntry(BaseEntry):
    """`dice` are in the order thrown and `kept` ascends. `note` holds the consequence.

    Rolls that were asked for together share a `group`.
    """

    kind: Literal["roll"] = "roll"
    character: str | None
    character_id: str | None
    attribute: str | None
    outcome: Outcome
    score: int
    mode: Mode
    dice: tuple[int, ...]
    kept: tuple[int, int]
    entered: bool
    asked: bool
    reason: str
    intent: str = ""
    group: str | None = None
