"""What the log tells of Ardeur."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import field, replace
from functools import partial
from typing import ClassVar, Literal, Self

from paravent.ardeur import LineKind, Outcome, Winner
from paravent.ardeur.lines import DICE
from paravent.core.frozen import frozen
from paravent.table.entries import Act, ContextView, ResultEntry, SheetEdit
from paravent.table.masks import Masks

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
    Players get neither the id nor the name of a masked NPC's line.
    """

    id: str
    kind: LineKind
    name: str
    value: int
    cost: int
    faces: tuple[int, ...] = ()


def nameless(
    lines: Iterable[LineView], known: Container[str], *, own: bool, exploited: bool
) -> tuple[LineView, ...]:
    """Those of a bid, less the names that belong to a masked NPC and are not `known`.

    It is masked if it is the bidder's `own` sheet, or the one that is `exploited`.
    """

    def is_hidden(line: LineView) -> bool:
        if line.kind in DICE or line.kind is LineKind.CONTEXT or line.id in known:
            return False
        return exploited if line.kind is LineKind.EXPLOIT else own

    # The id of an inherited theme says which one it is.
    return tuple(replace(line, id="", name="") if is_hidden(line) else line for line in lines)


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

    @property
    def thrown(self) -> tuple[int, ...]:
        again = self.action not in ("", self.id)  # its dice were those of an undone result
        lines = (line for side in self.sides for line in side.lines)
        return () if self.entered or again else tuple(face for line in lines for face in line.faces)

    def renamed(self, names: Mapping[str, str]) -> Self:
        actor, *others = (replace(s, name=names.get(s.character_id, s.name)) for s in self.sides)
        new = {old.name: side.name for old, side in zip(self.sides, (actor, *others), strict=True)}
        out = tuple(new[name] for name in self.out)
        return replace(self, actor=actor, opponent=others[0] if others else None, out=out)

    def masked(self, masks: Masks) -> Self:
        if masks.by_id.keys().isdisjoint(self.names):
            return self

        def masked(side: SideResult) -> SideResult:
            foes = (id for id in self.names if id != side.character_id)
            own, foe = side.character_id in masks.by_id, any(id in masks.by_id for id in foes)
            hide = partial(nameless, known=masks.known, own=own, exploited=foe)
            return replace(
                side, lines=hide(side.lines), dropped=hide(side.dropped), refused=hide(side.refused)
            )

        actor, *others = map(masked, self.sides)
        named = {line.name for side in (actor, *others) for line in side.lines}
        movements = tuple(m if m.item in named else replace(m, item="") for m in self.movements)
        hidden = replace(self, actor=actor, opponent=others[0] if others else None)
        return replace(hidden.renamed(masks.by_id), movements=movements)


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

    NAMES: ClassVar[tuple[str, ...]] = ("winner", "character")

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

    NAMES: ClassVar[tuple[str, ...]] = ("character",)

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
    away: bool | None = None
    xp: int = 0
    conflict: Conflict | None = None

    NAMES: ClassVar[tuple[str, ...]] = ("character",)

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
    """The adventure has ended, and each PC gained `xp`, or else its own in `awards`.

    `to_keep` names those who must choose three weaknesses.
    """

    kind: Literal["adventure"] = "adventure"
    xp: int
    awards: dict[str, int] = field(default_factory=dict)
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
