"""What the log tells of Ardeur."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal, Self

from paravent.ardeur import LineKind, Outcome, Winner
from paravent.core.frozen import frozen
from paravent.table.entries import Act, ContextView, ResultEntry, SheetEdit

TargetKind = Literal["difficulty", "opposition"]
Conflict = Literal["won", "lost"]  # by the PCs (A34)
RuleName = Literal[
    "starting_ardeur",
    "several_contexts",
    "several_traits_and_tools",
    "open_bids",
    "typed_descriptions",
]


@frozen
class LineView:
    """One term of a score. `id` is that of the item or the context.

    A die has its kind for an id and a name. It is worth 0 until it is thrown, and then has `faces`.
    """

    id: str
    kind: LineKind
    name: str
    value: int
    cost: int
    faces: tuple[int, ...] = ()


@frozen
class SideResult:
    """`ardeur` is the balance before the margin is spent; players do not get an NPC's.

    `refused` lines were turned down by the game master, and a `dropped` exploit fell because the
    other side suffered that weakness. Neither was paid. `by_gm` says who entered the bid.
    `mishap` is what a supernatural act that fell short leaves to the game master.
    """

    name: str
    character_id: str
    npc: bool
    score: int
    cost: int
    ardeur: int | None
    lines: tuple[LineView, ...]
    dropped: tuple[LineView, ...]
    refused: tuple[LineView, ...]
    description: str
    by_gm: bool
    mishap: int | None = None


@frozen
class ActionEntry(ResultEntry):
    """`outcome` is the actor's. `out` names the NPCs that this put out.

    `entered` marks real dice, and `edits` tells of the experience that fate moved. Here and in
    other entries, `conflict` says that the scene has just been lost or won. `action` is the id
    under which it waited: the entry's own, unless an earlier result was undone.
    """

    kind: Literal["action"] = "action"
    outcome: Outcome
    winner: Winner
    margin: int
    target: int | None
    target_kind: TargetKind | None
    context_offer: int | None
    actor: SideResult
    opponent: SideResult | None
    out: tuple[str, ...] = ()
    action: str = ""
    entered: bool = False
    edits: tuple[SheetEdit, ...] = ()
    conflict: Conflict | None = None

    @property
    def sides(self) -> tuple[SideResult, ...]:
        return (self.actor, self.opponent) if self.opponent else (self.actor,)

    @property
    def names(self) -> dict[str, str]:
        return {side.character_id: side.name for side in self.sides}

    @property
    def winner_id(self) -> str | None:
        side = {Winner.ACTOR: self.actor, Winner.OPPONENT: self.opponent}.get(self.winner)
        return side.character_id if side else None

    def renamed(self, names: Mapping[str, str]) -> Self:
        new = {side.name: names.get(side.character_id, side.name) for side in self.sides}
        return replace(
            self,
            actor=replace(self.actor, name=new[self.actor.name]),
            opponent=self.opponent and replace(self.opponent, name=new[self.opponent.name]),
            out=tuple(new[name] for name in self.out),
        )


@frozen
class MarginEntry(Act):
    """The margin of `action` was spent by `winner`, or else by the game master.

    `character` is who took the drain or the weakness. `name` and `value` are those of the
    context or the weakness, which `capped` says stopped at the limit.
    """

    kind: Literal["margin"] = "margin"
    action: str
    choice: Literal["drain", "weakness", "context", "boost", "skip"]
    margin: int
    winner: str | None
    character: str | None = None
    name: str | None = None
    value: int | None = None
    capped: bool = False
    out: bool = False
    conflict: Conflict | None = None

    @property
    def stays_when_undone(self) -> bool:
        return self.name is None


@frozen
class ContextEntry(Act):
    kind: Literal["context"] = "context"
    before: ContextView | None
    after: ContextView | None


@frozen
class TroubleEntry(Act):
    kind: Literal["trouble"] = "trouble"
    character: str
    weakness: str

    @property
    def stays_when_undone(self) -> bool:
        return not self.note


@frozen
class ConcedeEntry(Act):
    kind: Literal["concede"] = "concede"
    character: str
    conflict: Conflict | None = None

    @property
    def stays_when_undone(self) -> bool:
        return True


@frozen
class AdjustEntry(Act):
    """`note` holds the reason. The fields after `character` are null unless they changed."""

    kind: Literal["adjust"] = "adjust"
    character: str
    out: bool | None
    absent: bool | None
    on_stage: bool | None = None
    full_ardeur: int | None = None
    conflict: Conflict | None = None

    @property
    def stays_when_undone(self) -> bool:
        return not self.note


@frozen
class VictoryEntry(Act):
    """The game master has declared the scene won."""

    kind: Literal["victory"] = "victory"
    conflict: Conflict = "won"


@frozen
class RuleEntry(Act):
    kind: Literal["rule"] = "rule"
    rule: RuleName
    value: bool | int

    @property
    def stays_when_undone(self) -> bool:
        return True


@frozen
class AdventureEntry(Act):
    """The adventure has ended, and each PC gained `xp`. `to_keep` names those who must choose
    three weaknesses.
    """

    kind: Literal["adventure"] = "adventure"
    xp: int
    refill: bool
    to_keep: tuple[str, ...]

    @property
    def stays_when_undone(self) -> bool:
        return True


@frozen
class ExperienceEntry(Act):
    """A PC put `xp` on a line or, with `kept`, turned its other weaknesses into that much."""

    kind: Literal["experience"] = "experience"
    character: str
    xp: int
    kept: tuple[str, ...] = ()
    edits: tuple[SheetEdit, ...]

    @property
    def stays_when_undone(self) -> bool:
        return True
