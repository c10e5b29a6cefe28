"""Laying out an Ardeur table for its game master. Nothing here decides a result."""

from collections.abc import Container
from typing import NamedTuple

from paravent.ardeur import LineKind
from paravent.ardeur.dice import dice_of
from paravent.systems import queries
from paravent.systems.ardeur.choices import Choice, bid_choices, bid_fields
from paravent.systems.ardeur.entries import LineView
from paravent.systems.ardeur.offered_lines import GM_ONLY_DICE
from paravent.systems.ardeur.views import ActionView, ArdeurCharacter, ArdeurView, SideView

_FEW_NPCS = 3  # so few off stage are not worth folding away
_ACTIONS_IN_FULL = 6


class Row(NamedTuple):
    """What a list shows of a character. Unlike a whole sheet, it is quick to compare."""

    id: str
    name: str
    colour: int | None
    npc: bool
    shown: bool
    on_stage: bool
    ardeur: int | None
    committed: int | None
    full_ardeur: int | None
    out: bool | None
    absent: bool
    xp: int


class Cast(NamedTuple):
    pcs: list[Row]
    on_stage: list[Row]
    off_stage: list[Row]

    @property
    def folds(self) -> bool:
        return len(self.off_stage) > _FEW_NPCS


class Answer(NamedTuple):
    """A bid that one tap enters for an NPC. `again` marks the one that it made last."""

    lines: tuple[Choice, ...]
    command: dict[str, object]
    again: bool


class Bidder(NamedTuple):
    """A side of an action. `dice` are those that the game master may add, and whether it has.

    `theme` is the name of the one that it was asked to use, until it bids.
    """

    side: SideView
    colour: int | None
    theme: str | None
    dice: dict[LineKind, bool]
    answers: list[Answer]


class Pending(NamedTuple):
    """`mine` says that it waits for the game master."""

    action: ActionView
    bidders: list[Bidder]
    mine: bool


def cast(table: ArdeurView) -> Cast:
    rows = Cast([], [], [])
    for c in table.characters:
        place = rows.pcs if not c.npc else rows.on_stage if c.on_stage else rows.off_stage
        place.append(Row._make(getattr(c, field) for field in Row._fields))
    return rows


def in_play(cast: Cast) -> list[tuple[str, str, int | None]]:
    return [(row.id, row.name, row.colour) for row in cast.pcs if not (row.out or row.absent)]


def waiting(table: ArdeurView, seated: Container[str]) -> set[str]:
    """The ids of what waits for the game master, who also plays the PCs that are not `seated`."""
    waits = (w for w in queries.waits(table) if not (w.character_id and w.character_id in seated))
    return {wait.id for wait in waits} | {mishap.id for mishap in table.mishaps}


def pending(table: ArdeurView, mine: Container[str], opened: str | None) -> list[Pending]:
    """The few actions to draw in full, oldest first: the game master's own go before others."""
    by_urgency = sorted(table.pending, key=lambda a: (a.id != opened, a.id not in mine))
    chosen = {action.id for action in by_urgency[:_ACTIONS_IN_FULL]}
    return [
        Pending(
            action,
            [_bidder(table, action, side, action.id == opened) for side in action.sides],
            action.id in mine,
        )
        for action in table.pending
        if action.id in chosen
    ]


def _bidder(table: ArdeurView, action: ActionView, side: SideView, opened: bool) -> Bidder:
    who = next(each for each in table.characters if each.id == side.character_id)
    held = {*side.imposed, *(line.kind for line in (side.bid.lines if side.bid else ()))}
    offered = {LineKind.AURA, LineKind.HOSTILE_AURA} if opened or not side.npc else set()
    if who.displeasure and not action.secret:
        offered.add(LineKind.DISPLEASURE)
    dice = {kind: kind in held for kind in GM_ONLY_DICE if kind in offered | held}
    answers = _answers(table, action, who) if side.npc and not side.ready else []
    named = bid_choices(table, who.id, action.id).chosen if side.theme and not side.bid else ()
    theme = next((line.name for line in named if line.kind is LineKind.THEME), None)
    return Bidder(side, who.colour, theme, dice, answers)


def _answers(table: ArdeurView, action: ActionView, npc: ArdeurCharacter) -> list[Answer]:
    """Its last bid, then each of its traits if it has no theme to go with them."""
    choices = bid_choices(table, npc.id, action.id)
    bids = [choices.last] if choices.last else []
    if not npc.themes:
        traits = [(line,) for line in choices.of(LineKind.TRAIT) if not line.unavailable]
        bids += [lines for lines in traits if lines != choices.last]
    bid = {"type": "bid", "action": action.id, "character": npc.id}
    return [Answer(lines, bid | bid_fields(lines), lines == choices.last) for lines in bids]


def own_lines(side: SideView) -> list[LineView]:
    """Those of its bid that are to be ruled on: the game master's dice are not."""
    return [line for line in side.bid.lines if line.kind not in GM_ONLY_DICE] if side.bid else []


def dice_to_throw(*sides: SideView) -> list[tuple[LineKind, int]]:
    """Each die's kind and sign, in the order in which real dice are given."""
    bids = (({line.kind for line in s.bid.lines}, s.npc) for s in sides if s.bid)
    return [die for kinds, npc in bids for die in dice_of(kinds, npc=npc)]


def themes_to_name(table: ArdeurView, action: ActionView, side: SideView) -> list[Choice]:
    """Those that could replace this side's theme, the best first."""
    used = {line.id for line in own_lines(side) if line.kind is LineKind.THEME}
    themes = bid_choices(table, side.character_id, action.id).of(LineKind.THEME)
    others = (each for each in themes if each.id not in used and not each.whole_group)
    return sorted(others, key=lambda theme: -theme.value)
