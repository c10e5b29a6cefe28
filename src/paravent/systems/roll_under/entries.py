"""What the log tells of 2d6."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal, Self

from paravent.core.frozen import frozen
from paravent.roll_under import Mode, Outcome
from paravent.table.entries import ResultEntry
from paravent.table.masks import Masks


@frozen
class RollEntry(ResultEntry):
    """`dice` are in the order thrown and `kept` ascends. `note` holds the consequence.

    Rolls that were asked for together share a `group`. `score` is the one rolled under, once its
    `conditions` are applied. Players get no `attribute` for a masked NPC.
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

    group: str | None = None
    conditions: tuple[str, ...] = ()

    @property
    def thrown(self) -> tuple[int, ...]:
        return () if self.entered else self.dice

    @property
    def dropped(self) -> int | None:
        """The face that advantage or disadvantage set aside."""
        return sum(self.dice) - sum(self.kept) or None

    def masked(self, masks: Masks) -> Self:
        alias = masks.by_id.get(self.character_id or "")
        return replace(self, character=alias, attribute=None) if alias else self

    @property
    def names(self) -> dict[str, str]:
        return {self.character_id: self.character} if self.character_id and self.character else {}

    @property
    def winner_id(self) -> str | None:
        failed = self.outcome in (Outcome.FAILURE, Outcome.CRITICAL_FAILURE)
        return None if failed else self.character_id

    def renamed(self, names: Mapping[str, str]) -> Self:
        return replace(self, character=names.get(self.character_id or "", self.character))
