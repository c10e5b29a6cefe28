"""What a 2d6 table holds beside its characters."""

from typing import Literal

from paravent.core.frozen import frozen
from paravent.roll_under import Outcome
from paravent.table.state import Pending, Record


@frozen
class Ask(Pending):
    """A roll that the game master has asked a player for."""

    record: Literal["ask"] = "ask"
    character: str
    attribute: str
    advantage: bool
    disadvantage: bool
    private: bool
    reason: str
    intent: str = ""
    group: str | None = None

    def locks(self, character: str) -> bool:
        return character == self.character


@frozen
class OwedConsequence(Record):
    """The roll of this id calls for a complication or a benefit, and none is noted yet."""

    record: Literal["owed_consequence"] = "owed_consequence"
    character: str | None
    attribute: str | None
    outcome: Outcome
    intent: str
