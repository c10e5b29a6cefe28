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


@frozen
class AddCondition(BaseCommand):
    """Game master. A lasting state that changes the rolls of one `attribute`, or else of all.

    With `worsen`, the `modifier` adds to that of a condition of the same name.
    """

    type: Literal["add_condition"] = "add_condition"
    character: str
    name: str
    modifier: int = 0
    attribute: str | None = None
    advantage: bool = False
    disadvantage: bool = False
    worsen: bool = False


@frozen
class RemoveCondition(BaseCommand):
    """Game master. Ends a condition, or a pinned consequence."""

    type: Literal["remove_condition"] = "remove_condition"
    character: str
    condition: str
