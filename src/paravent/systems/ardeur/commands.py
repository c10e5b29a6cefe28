"""The commands of Ardeur. Where `action` may be left out, the docstring says which is meant."""

from dataclasses import field
from typing import Literal

from paravent.core.frozen import frozen
from paravent.systems.ardeur.entries import RuleName
from paravent.table.commands import BaseCommand, Names, PlayerCommand, Strict


@frozen
class BidLines(Strict):
    """`exploit` is a weakness of the opponent, and `suffer` one of the character's own.

    `aura` (−1, 0 or 1) and `displeasure` are the game master's dice. In place of all the lines,
    `written` takes a bid as the terminal does, such as "Aldric: Medicina + savant + fate"; the
    character that it names need not be given again.
    """

    theme: str | None = None
    secondary_theme: str | None = None
    traits: Names = ()
    tools: Names = ()
    contexts: Names = ()
    exploit: str | None = None
    suffer: str | None = None
    description: str = ""
    spoken: bool = False
    fate: bool = False
    supernatural: bool = False
    patron: bool = False
    displeasure: bool = False
    aura: int = 0
    written: str | None = None


@frozen
class Facing(Strict):
    """What an action faces: one of these three at most."""

    against: str | None = None
    difficulty: int | None = None
    opposition: int | None = None


@frozen
class Opening(Facing):
    character: str = ""
    bid: BidLines | None = None
    opponent_bid: BidLines | None = None
    secret: bool = False
    intent: str = ""


@frozen
class OpenAction(Opening, PlayerCommand):
    """Opens an action. A player gives `bid` and perhaps `against`; the rest is the game master's.

    Without `bid` the character is called on. `theme` is then the one that it must use, and
    `hidden` keeps the number from the players until the result. With `ask` it is called on too,
    and `bid` is a suggestion for its player to keep or change. Everyone reads the `intent`.
    """

    type: Literal["open_action"] = "open_action"
    theme: str | None = None
    hidden: bool = False
    ask: bool = False


@frozen
class ActNow(Opening, BaseCommand):
    """Game master. Opens an action, enters its bids and resolves it, in one go.

    `dice` are real dice, as in `resolve`.
    """

    type: Literal["act"] = "act"
    dice: tuple[int, ...] | None = None


@frozen
class EditAction(Facing, BaseCommand):
    """Game master. Sets what a pending action faces, its intent, or whether its number is hidden.

    `aura`, `displeasure` and `supernatural` go on the side of `character`, by default the actor,
    and stay there if its player changes the bid.
    """

    type: Literal["edit_action"] = "edit_action"
    action: str
    hidden: bool | None = None
    intent: str | None = None
    character: str | None = None
    aura: int | None = None
    displeasure: bool | None = None
    supernatural: bool | None = None


@frozen
class Bid(BidLines, PlayerCommand):
    """Enters or changes a bid.

    Without `action` it answers the oldest action that awaits the character (and faces `against`,
    if that is given), one whose foe has gone coming last. When none does, it opens one.
    """

    type: Literal["bid"] = "bid"
    character: str = ""
    action: str | None = None
    against: str | None = None
    intent: str = ""


@frozen
class Withdraw(PlayerCommand):
    """Takes a bid back, for free: by default the character's latest."""

    type: Literal["withdraw"] = "withdraw"
    character: str
    action: str | None = None


@frozen
class Validate(BaseCommand):
    """Game master. Accepts these lines of a bid, or all of them. Resolving accepts the rest.

    Naming a line that was refused takes that refusal back; accepting all of them does not.
    `seen` is as in `resolve`.
    """

    type: Literal["validate"] = "validate"
    seen: str | None = None
    action: str
    character: str
    lines: Names = ()


@frozen
class Refuse(BaseCommand):
    """Game master. Refuses lines of a bid; `theme` names the theme to use instead.

    The bid goes back to its player, except in a duel with both bids in, where it goes on without.
    """

    type: Literal["refuse"] = "refuse"
    action: str
    character: str
    lines: Names = ()
    theme: str | None = None
    reason: str = ""


@frozen
class Resolve(BaseCommand):
    """Game master. Resolves an action whose bids are in, perhaps giving it its number.

    `dice` are real dice: those thrown among white, black, patron, aura and displeasure, the
    actor's first. `seen` is the action's, from the view or the move that was looked at: it is
    refused if a bid has changed since. Without it, a bid must not have changed since it was
    validated. A refused line that was sent again does not count until it is validated by name.
    """

    type: Literal["resolve"] = "resolve"
    action: str
    difficulty: int | None = None
    opposition: int | None = None
    dice: tuple[int, ...] | None = None
    seen: str | None = None


@frozen
class SpendMargin(PlayerCommand):
    """The winner spends a margin: by default the latest that this seat may spend.

    `name` is the context to create or boost, and `character` who a drain hits after a tie.
    A drained PC then answers with `take_drain` or `take_weakness`.
    """

    type: Literal["spend_margin"] = "spend_margin"
    choice: Literal["drain", "context", "boost", "skip"]
    action: str | None = None
    name: str | None = None
    character: str | None = None


@frozen
class TakeDrain(PlayerCommand):
    """A drained character takes the loss. The game master need not `spend_margin` first."""

    type: Literal["take_drain"] = "take_drain"
    action: str | None = None
    character: str | None = None


@frozen
class TakeWeakness(PlayerCommand):
    """A drained PC takes a new weakness instead. The game master need not `spend_margin` first."""

    type: Literal["take_weakness"] = "take_weakness"
    name: str
    action: str | None = None
    character: str | None = None


@frozen
class CauseTrouble(PlayerCommand):
    """A weakness causes trouble. From a player it is an offer, which the game master repeats.

    With the id of that `offer`, it is refused once the offer is settled.
    """

    type: Literal["trouble"] = "trouble"
    character: str
    weakness: str
    note: str = ""
    offer: str | None = None


@frozen
class Concede(PlayerCommand):
    """Between two actions, a character gains 1 ardeur and is out until the scene ends."""

    type: Literal["concede"] = "concede"
    character: str


@frozen
class DeclareWon(BaseCommand):
    """Game master. Tells the players that they have won, once every NPC on stage is out."""

    type: Literal["declare_won"] = "declare_won"


@frozen
class AddContext(PlayerCommand):
    """The game master declares a context of `value`, or characters buy one with what is `paid`.

    With the id of a `mishap`, this is the context that it leaves, and it has its value.
    """

    type: Literal["add_context"] = "add_context"
    name: str
    value: int | None = None
    paid: dict[str, int] = field(default_factory=dict)
    mishap: str | None = None


@frozen
class AddToContext(PlayerCommand):
    """Characters pay into a bought context, until it is first used or the scene ends."""

    type: Literal["add_to_context"] = "add_to_context"
    context: str
    paid: dict[str, int]


@frozen
class EditContext(BaseCommand):
    """Game master. Changes the fields given."""

    type: Literal["edit_context"] = "edit_context"
    context: str
    name: str | None = None
    value: int | None = None


@frozen
class RemoveContext(BaseCommand):
    """Game master. Removes a context."""

    type: Literal["remove_context"] = "remove_context"
    context: str


@frozen
class AddQuickNpc(BaseCommand):
    """Game master. An NPC of level 3 to 11, with up to five `traits`, the best first.

    With `on_stage` it comes on at once, and is shown. `numbered` is as in `add_character`.
    """

    type: Literal["add_quick_npc"] = "add_quick_npc"
    name: str
    level: int
    traits: Names = ()
    on_stage: bool = False
    numbered: bool = False


@frozen
class SetRule(BaseCommand):
    """Game master. `starting_ardeur` takes a number, and the other rules true or false."""

    type: Literal["set_rule"] = "set_rule"
    rule: RuleName
    value: bool | int


@frozen
class PassHand(PlayerCommand):
    """The hand goes `to` a PC or, without one, to the game master, who also starts and stops it."""

    type: Literal["pass_hand"] = "pass_hand"
    to: str | None = None
    stop: bool = False


@frozen
class EndAdventure(BaseCommand):
    """Game master. Ends the scene and the session too. `refill` resets each PC's ardeur.

    Each PC who is not away gains `xp`, or what `awards` gives that character.
    """

    type: Literal["end_adventure"] = "end_adventure"
    xp: int = 1
    awards: dict[str, int] = field(default_factory=dict)
    refill: bool = False


@frozen
class SpendXp(PlayerCommand):
    """Puts experience on a theme, a trait, a tool or the patron, or buys a `new` one of that name.

    `kind` tells apart two lines of the same name. A negative `by` takes points back, until the next
    scene starts.
    """

    type: Literal["spend_xp"] = "spend_xp"
    character: str
    item: str
    kind: Literal["theme", "trait", "tool", "patron"] | None = None
    by: int = 1
    new: Literal["trait", "tool"] | None = None


@frozen
class KeepWeaknesses(PlayerCommand):
    """After an adventure, a PC keeps three weaknesses: by default those proposed.

    The first one takes the experience that the others become.
    """

    type: Literal["keep_weaknesses"] = "keep_weaknesses"
    character: str
    weaknesses: Names = ()
