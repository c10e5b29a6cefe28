"""What a seat sees of an Ardeur table. Null stands for what it may not see."""

from typing import Literal

from paravent.ardeur import LineKind
from paravent.core.frozen import frozen
from paravent.systems.ardeur.entries import Conflict, LineView, TargetKind
from paravent.systems.ardeur.state import Returned
from paravent.table.entries import ContextView
from paravent.table.views import BaseView, CharacterView


@frozen
class ArdeurCharacter(CharacterView):
    """`committed` is the part of `ardeur` that backs the pending bids that this seat can see.

    `level` is that of a quick NPC, and `last_bid` holds the ids of the lines of an NPC's latest
    bid, theme first; `last_kinds` says what each was bid as. A player gets an NPC's `out` only
    once it is true.

    `patron_calls` and `displeasure` are the patron's dice left this session, to the PC and to the
    game master. `xp` is unspent experience, `used_lines` the ids of the lines used in the last
    adventure, and `proposed_weaknesses` those of the three to keep, while the choice is open.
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
    last_kinds: tuple[LineKind, ...]
    on_stage: bool
    full_ardeur: int | None
    patron: dict[str, int]
    patron_calls: int
    displeasure: int
    xp: int
    used_lines: tuple[str, ...]
    proposed_weaknesses: tuple[str, ...]

    def __hash__(self) -> int:
        return hash((self.id, self.ardeur, self.committed))  # its dicts have none


@frozen
class BidView:
    """`accepted` holds the ids of the lines that the game master has validated.

    A `refused` line that its player sends again is in `lines` too.
    """

    lines: tuple[LineView, ...]
    score: int
    cost: int
    description: str
    spoken: bool
    by_gm: bool
    accepted: tuple[str, ...]
    refused: tuple[LineView, ...]
    returned: Returned | None


@frozen
class SideView:
    """`ready` says that the bid is in. `theme` is the id of the one that the game master named.

    `imposed` holds the dice that the game master has put on this side.
    """

    name: str
    character_id: str
    npc: bool
    ready: bool
    theme: str | None
    imposed: tuple[LineKind, ...]
    bid: BidView | None


@frozen
class ActionView:
    """`called` means that the game master asked for the action; `hidden` is about `target`."""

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

    @property
    def sides(self) -> tuple[SideView, ...]:
        return (self.actor, self.opponent) if self.opponent else (self.actor,)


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
    """The game master may declare a context of `value`, or `cancel` this `id`."""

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

    `conflict` says whether the PCs have won or lost the scene. Only the game master gets `mishaps`.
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
