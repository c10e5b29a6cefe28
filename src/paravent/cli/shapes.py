"""The JSON that commands answer with. Programs rely on these keys, so they never change."""

from typing import Literal, TypedDict

TargetKind = Literal["difficulty", "opposition"]


class RollShape(TypedDict):
    outcome: str
    score: int
    mode: str
    dice: list[int]
    kept: list[int]
    entered: bool
    character: str | None
    attribute: str | None


class LineShape(TypedDict):
    kind: str
    name: str
    value: int
    cost: int


class SideShape(TypedDict):
    name: str
    npc: bool
    score: int
    cost: int
    ardeur: int | None  # None: an NPC's, which players may not know
    lines: list[LineShape]
    dropped: list[LineShape]
    description: str


class MovementShape(TypedDict):
    character: str
    amount: int
    cause: str
    item: str
    capped: bool


class ActionShape(TypedDict):
    outcome: str
    target: int | None
    target_kind: TargetKind | None
    winner: str
    margin: int
    context_offer: int | None
    actor: SideShape
    opponent: SideShape | None
    movements: list[MovementShape]


class AttributesShape(TypedDict):
    name: str
    attributes: dict[str, int]


class OddsShape(TypedDict):
    odds: dict[str, dict[str, dict[str, str]]]  # by mode, score and outcome: "4/9"
    characters: list[AttributesShape]


class ReachShape(TypedDict):
    cost: int
    score: int
    lines: list[LineShape]


class PricesShape(TypedDict):
    name: str
    ardeur: int
    best: list[ReachShape]  # for 0 ardeur, for 1, and so on


class CostsShape(TypedDict):
    costs: dict[str, int | None]  # the actor's, by difficulty
    actor: PricesShape
    opponent: PricesShape | None
