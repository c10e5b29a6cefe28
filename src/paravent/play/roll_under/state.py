"""What a 2d6 table holds beside its characters."""

from typing import Literal

from paravent.play.table import Pending, frozen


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

    def locks(self, character: str) -> bool:
        return character == self.character
