"""Placing the composer, where a bid is made, on a screen."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from paravent.ardeur import LineKind
from paravent.systems.ardeur.moves.bidding_moves import BidMove, Opponent, last_lines, lead_needed
from paravent.systems.ardeur.moves.offers import Offer, ardeur_to_commit, offers
from paravent.systems.ardeur.views import ActionView, ArdeurCharacter, ArdeurView
from paravent.table.moves import Move
from paravent.web.live.regions import region
from paravent.web.screens.bid_chips import Targets, targets
from paravent.web.screens.rendering import macros


class Answer(NamedTuple):
    """What an NPC can answer with at once, with its last bid `chosen`. `lead` beats its score."""

    npc: Opponent
    lines: list[Offer]
    ardeur: int
    lead: int


class Composer(NamedTuple):
    """`recall` is an NPC's last bid, by the names that static/fields.js gives to its chips."""

    move: BidMove
    action: ActionView | None
    npc: bool
    gm: bool
    asked_for: bool
    answers: list[Answer]
    recall: dict[str, bool]
    targets: Targets | None
    scene: str


def to_draw(moves: Iterable[Move], asked: str | None) -> BidMove | None:
    """The bid in the action that was asked for, or else the first that is not in yet."""
    bids = [move for move in moves if isinstance(move, BidMove)]
    named = [move for move in bids if asked and move.about == asked]
    return next(iter(named + [move for move in bids if move.kind == "bid"]), None)


def action_of(table: ArdeurView, move: Move) -> ActionView | None:
    return next((action for action in table.pending if action.id == move.about), None)


def between_actions(moves: Iterable[Move]) -> dict[str, Move]:
    """A character's own moves that go with no action, by kind."""
    own = (move for move in moves if move.about is None and not isinstance(move, BidMove))
    return {move.kind: move for move in own if move.options and move.kind != "pass_hand"}


def placed(table: ArdeurView, move: BidMove, asked: str | None, fought: Sequence[str] = ()) -> str:
    me, gm = table.character(move.character or ""), table.seat.is_gm
    foes = (
        [each for each in move.opponents if each.near] if gm and not (me.npc or move.about) else []
    )
    drawn = Composer(
        move=move,
        action=action_of(table, move),
        npc=me.npc,
        gm=gm,
        asked_for=bool(asked and move.about == asked),
        answers=[answer for foe in foes if (answer := _answer(table, me, foe)).lines],
        targets=targets(move, fought, gm=gm),
        scene=table.scene or "",
        recall={
            f"{line.field}{'[]' * line.listed} {'on' if line.sends is True else line.sends}": True
            for line in last_lines(me, move.lines, move.ardeur)
        },
    )
    return region("composer", macros("ardeur/composer.html").composer, drawn)


def _answer(table: ArdeurView, me: ArdeurCharacter, foe: Opponent) -> Answer:
    """Only lines that simply add up: any other answer is made in an action that waits."""
    npc = table.character(foe.id)
    ardeur, lines = ardeur_to_commit(npc, None), offers(table, npc, None, ())
    last = last_lines(npc, lines, ardeur)
    usual = (LineKind.THEME, LineKind.TRAIT, LineKind.TOOL)
    plain = [
        replace(line, chosen=line in last)
        for line in lines
        if not line.unavailable and npc.ardeur is not None
        if line.kind in usual or (line in last and line.value > 0)
    ]
    return Answer(foe, plain, ardeur, lead_needed(me, npc))
