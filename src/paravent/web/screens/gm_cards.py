"""Laying out an Ardeur table for its game master. Nothing here decides a result."""

from collections.abc import Container
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple

from paravent.ardeur import LineKind
from paravent.systems import referee
from paravent.systems.ardeur.entries import LineView
from paravent.systems.ardeur.moves import bidding_moves, ruling_moves
from paravent.systems.ardeur.moves.forecast import Forecast, dice_to_throw
from paravent.systems.ardeur.moves.ruling_moves import ResolveMove
from paravent.systems.ardeur.views import ActionView, ArdeurView, SideView
from paravent.table.moves import Move, Option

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
    away: bool
    alias: str | None
    portrait: str | None


class Cast(NamedTuple):
    pcs: list[Row]
    on_stage: list[Row]
    off_stage: list[Row]

    @property
    def folds(self) -> bool:
        return len(self.off_stage) > _FEW_NPCS


class Bidder(NamedTuple):
    """A side of an action, with the game master's moves on it. `score` is as it would count.

    `theme` is the name of the one that it was asked to use, until it bids.
    """

    side: SideView
    colour: int | None
    theme: str | None
    score: int | None
    on_lines: Move
    dice: tuple[Option, ...]
    answers: list[Option]

    @property
    def lines(self) -> list[LineView]:
        return ruling_moves.own_lines(self.side)

    @property
    def cost(self) -> int:
        """What its bid would pay."""
        set_aside = self.side.bid.set_aside if self.side.bid else ()
        return sum(line.cost for line in self.lines if line.id not in set_aside)

    @property
    def throws(self) -> list[str]:
        return dice_to_throw(self.side)

    def ruling(self, kind: str, line: LineView) -> Option | None:
        return next((o for o in self.on_lines.of(kind) if o.command["lines"] == [line.id]), None)


class Pending(NamedTuple):
    """`mine` says that it waits for the game master."""

    action: ActionView
    bidders: list[Bidder]
    resolution: ResolveMove | None
    announcement: Move
    mine: bool

    @property
    def is_bare(self) -> bool:
        """A theme alone against a difficulty."""
        [bidder, *others] = self.bidders
        kinds = {line.kind for line in bidder.lines}
        return not (others or bidder.throws) and kinds <= {LineKind.THEME}


def in_charge(table: ArdeurView) -> ArdeurView:
    """While the secrets are hidden, the game master has a spectator's view and the same moves."""
    return table if table.seat.is_gm else replace(table, seat=replace(table.seat, role="gm"))


def cast(table: ArdeurView) -> Cast:
    rows, fields = Cast([], [], []), attrgetter(*Row._fields)
    for c in (each for each in table.characters if each.on_stage or not each.put_away):
        place = rows.pcs if not c.npc else rows.on_stage if c.on_stage else rows.off_stage
        place.append(Row._make(fields(c)))
    return rows


def waiting(table: ArdeurView, seated: Container[str]) -> set[str]:
    """The ids of what waits for the game master, who also plays the PCs that are not `seated`."""
    waits = (w for w in referee.waits(table) if not (w.character_id and w.character_id in seated))
    return {wait.id for wait in waits} | {mishap.id for mishap in table.mishaps}


def pending(table: ArdeurView, mine: Container[str], opened: str | None) -> list[Pending]:
    """The few actions to draw in full, oldest first: the game master's own go before others."""
    by_urgency = sorted(table.pending, key=lambda a: (a.id != opened, a.id not in mine))
    chosen = {action.id for action in by_urgency[:_ACTIONS_IN_FULL]}
    return [
        _pending(table, a, a.id in mine, a.id == opened) for a in table.pending if a.id in chosen
    ]


def _pending(table: ArdeurView, action: ActionView, mine: bool, opened: bool) -> Pending:
    resolution = ruling_moves.resolution(table, action)
    forecast = resolution.forecast if resolution else None
    bidders = [_bidder(table, action, side, forecast, opened) for side in action.sides]
    return Pending(action, bidders, resolution, ruling_moves.announcement(action), mine)


def _bidder(
    table: ArdeurView, action: ActionView, side: SideView, forecast: Forecast | None, opened: bool
) -> Bidder:
    id = side.character_id
    bid = None if side.ready else bidding_moves.bid_in(table, action, id)
    named = bid.lines_of(LineKind.THEME) if bid and not side.bid else []
    dice = ruling_moves.gm_dice(table, action, side)
    scores = forecast.scores if forecast else None
    return Bidder(
        side=side,
        colour=table.character(id).colour,
        theme=next((line.name for line in named if line.chosen), None),
        score=scores[id] if scores else side.bid.score if side.bid else None,
        on_lines=ruling_moves.on_lines(table, action, side),
        dice=dice.options if opened or not side.npc else tuple(dice.of("die_off")),
        answers=bid.of("again", "trait") if bid else [],
    )
