"""What a seat sees of an Ardeur table. Null stands for what it may not see."""

from dataclasses import replace
from typing import Any, Literal

from paravent.ardeur import LineKind
from paravent.core.frozen import fields_of, frozen
from paravent.systems.ardeur.entries import Conflict, LineView, TargetKind
from paravent.systems.ardeur.state import Returned
from paravent.table.character_view import CharacterView
from paravent.table.entries import ContextView
from paravent.table.views import BaseView

_NO_BALANCE: dict[str, Any] = {"ardeur": None, "committed": None}


@frozen
class ArdeurCharacter(CharacterView):
    """`committed` is the part of `ardeur` that backs the pending bids that this seat can see.

    `level` is that of a quick NPC, and `last_bid` the ids of the lines of an NPC's latest bid,
    theme first. A player gets an NPC's `out` only once it is true.

    `patron_calls` and `displeasure` are the patron's dice left this session, to the PC and to the
    game master. `xp` is unspent experience, `used_lines` the ids of the lines used in the last
    adventure, and `proposed_weaknesses` those of the three to keep, while the choice is open.
    `can_take_back` gives the points that are not yet final, by the id of their line.
    """

    ardeur: int | None
    committed: int | None
    out: bool | None
    absent: bool
    themes: dict[str, int]
    traits: dict[str, int]
    tools: dict[str, int]
    weaknesses: dict[str, int]
    level: int | None
    last_bid: tuple[str, ...]
    on_stage: bool
    full_ardeur: int | None
    patron: dict[str, int]
    patron_calls: int
    displeasure: int
    xp: int
    can_take_back: dict[str, int]
    used_lines: tuple[str, ...]
    proposed_weaknesses: tuple[str, ...]


@frozen
class BidView:
    """`accepted` holds the ids of the lines that the game master has validated.

    A `refused` line that its player sends again is in `lines` too, but not in the `score`. Nor is
    an exploit whose id is in `set_aside`: this seat sees that the other side suffers it (A9).
    """

    lines: tuple[LineView, ...]
    score: int
    cost: int
    description: str
    spoken: bool
    by_gm: bool
    accepted: tuple[str, ...]
    refused: tuple[LineView, ...]
    set_aside: tuple[str, ...]
    returned: Returned | None


@frozen
class SideView:
    """`ready` says that the bid is in. `theme` is the id of the one that the game master named.

    `imposed` holds the dice that the game master has put on this side, and `thrown` the faces that
    an undone result left. Its player cannot change a bid that is `final`.
    """

    name: str
    character_id: str
    npc: bool
    ready: bool
    theme: str | None
    imposed: tuple[LineKind, ...]
    thrown: dict[str, int]
    final: bool
    bid: BidView | None


@frozen
class ActionView:
    """`called` means that the game master asked for the action; `hidden` is about `target`.

    It is `reopened` if its result was undone. Only the game master gets `seen`, for `resolve`.
    """

    id: str
    actor: SideView
    opponent: SideView | None
    target: int | None
    target_kind: TargetKind | None
    hidden: bool
    secret: bool
    sealed: bool
    called: bool
    intent: str
    reopened: bool
    seen: str | None

    @property
    def sides(self) -> tuple[SideView, ...]:
        return (self.actor, self.opponent) if self.opponent else (self.actor,)

    @property
    def faces_nothing(self) -> bool:
        return self.opponent is None and self.target is None and not self.hidden

    @property
    def lost_its_foe(self) -> bool:
        """As `Action.lost_its_foe`, for a seat that sees the bid."""
        returned = self.actor.bid and self.actor.bid.returned
        return bool(returned and returned.for_lack_of_a_foe) and self.faces_nothing

    def side_of(self, character: str) -> SideView | None:
        return next((side for side in self.sides if side.character_id == character), None)

    def facing(self, character: str) -> SideView | None:
        return next((side for side in self.sides if side.character_id != character), None)


@frozen
class Party:
    id: str
    name: str


@frozen
class MarginView:
    """Without a `winner` it is the game master's. `drained` is the PC who has a choice to make."""

    action: str
    value: int
    winner: Party | None
    losers: tuple[Party, ...]
    drained: Party | None


@frozen
class TroubleView:
    """A player's offer, waiting for the game master."""

    id: str
    character: str
    character_id: str
    weakness: str
    gain: int
    note: str


@frozen
class MishapView:
    """The game master may `add_context` with this `id` as its `mishap`, or `cancel` it."""

    id: str
    character: str
    value: int


@frozen
class HandView:
    """Without a `holder`, the game master has the hand. The others are yet to go in this round."""

    holder: Party | None
    round: int
    to_go: tuple[Party, ...]
    gm_to_go: bool


@frozen
class RulesView:
    starting_ardeur: int
    several_contexts: bool
    several_traits_and_tools: bool
    open_bids: bool
    typed_descriptions: bool


@frozen
class ArdeurView(BaseView):
    """`context_items` repeats `contexts` with their ids. Lists are oldest first.

    `conflict` says whether the PCs have won or lost the scene. Only the game master gets `mishaps`,
    and is told that the scene `can_be_won`.
    """

    system: Literal["ardeur"] = "ardeur"
    characters: tuple[ArdeurCharacter, ...]
    contexts: dict[str, int]
    context_items: tuple[ContextView, ...]
    pending: tuple[ActionView, ...]
    margins: tuple[MarginView, ...]
    troubles: tuple[TroubleView, ...]
    rules: RulesView
    mishaps: tuple[MishapView, ...]
    hand: HandView | None
    conflict: Conflict | None
    can_be_won: bool

    def character(self, id: str) -> ArdeurCharacter:
        return next(each for each in self.characters if each.id == id)

    def concerning(self, id: str) -> "ArdeurView":
        """Only what bears on this PC's moves: it stays the same while the others bid and pay."""
        margins = tuple(m for m in self.margins if id in (p.id for p in (m.winner, m.drained) if p))
        balances_kept = {id, *(loser.id for margin in margins for loser in margin.losers)}

        def seen(each: ArdeurCharacter) -> ArdeurCharacter:
            whole = each.npc or each.id in balances_kept
            return each if whole else ArdeurCharacter(**fields_of(each) | _NO_BALANCE)

        return replace(
            self,
            seat=replace(self.seat, characters=(id,)),
            characters=tuple(map(seen, self.characters)),
            pending=tuple(action for action in self.pending if action.side_of(id)),
            margins=margins,
            troubles=tuple(each for each in self.troubles if each.character_id == id),
        )
