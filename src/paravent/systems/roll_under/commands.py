"""The commands of 2d6."""

from typing import Literal

from paravent.core.frozen import frozen
from paravent.table.commands import BaseCommand, Names, PlayerCommand
from paravent.table.entries import Visibility


@frozen
class Roll(PlayerCommand):
    """Rolls a character's attribute, answers the asked roll `ask`, or rolls under a bare `score`.

    Rolling the attribute that was asked for answers that request too.
    `dice` are real dice. A secret roll, a bare score and a `note` are the game master's.
    """

    type: Literal["roll"] = "roll"
    character: str | None = None
    attribute: str | None = None
    ask: str | None = None
    score: int | None = None
    advantage: bool = False
    disadvantage: bool = False
    dice: tuple[int, ...] | None = None
    visibility: Visibility = "public"
    reason: str = ""
    note: str = ""
    intent: str = ""


@frozen
class AskRoll(BaseCommand):
    """Game master. Asks the player of `character` to roll, or those of `characters` as a group."""

    type: Literal["ask_roll"] = "ask_roll"
    character: str | None = None
    characters: Names = ()
    attribute: str
    advantage: bool = False
    disadvantage: bool = False
    visibility: Literal["public", "private"] = "public"
    reason: str = ""
    intent: str = ""
