"""What a seat can do now at an Ardeur table. It is read from its view, so holds no secret."""

from collections.abc import Iterator
from typing import Literal

from paravent.systems.ardeur.moves import between_actions, bidding_moves, ruling_moves, spending
from paravent.systems.ardeur.views import ArdeurView
from paravent.table.moves import Move, Wait

# Each has several moves, of a hundred lines. The later ones are listed as these are settled.
ACTIONS_LISTED = 50


def moves(view: ArdeurView) -> Iterator[Move]:
    own = [a for a in view.pending if any(view.seat.plays(s.character_id) for s in a.sides)]
    own.sort(key=lambda action: action.lost_its_foe)  # nobody else is waiting for that bid
    for action in own[:ACTIONS_LISTED]:
        for side in action.sides:
            yield from bidding_moves.in_action(view, action, side)
        yield from ruling_moves.rulings(view, action)
    yield from spending.moves(view)
    for character in view.characters:
        if view.seat.plays(character.id) and (
            character.on_stage or not (character.npc or character.away)
        ):
            if opening := bidding_moves.new_bid(view, character):
                yield opening
            yield from between_actions.own_moves(view, character)
    yield between_actions.hand(view)
    yield from between_actions.gm_moves(view)


def waits(view: ArdeurView) -> Iterator[Wait]:
    players = {each.id: each.name for each in view.characters if not each.npc}

    def wait(id: str, kind: Literal["bid", "margin", "drain"], who: str, intent: str = "") -> Wait:
        name = players.get(who)
        return Wait(
            id=id, kind=kind, character_id=who if name else None, character=name, intent=intent
        )

    for action in view.pending:
        awaited = bidding_moves.awaited_sides(action)
        for side in awaited:
            yield wait(action.id, "bid", "" if action.secret else side.character_id, action.intent)
        if not awaited:
            yield Wait(id=action.id, kind="ruling", intent=action.intent)
    for margin in view.margins:
        if margin.drained:
            yield wait(margin.action, "drain", margin.drained.id)
        elif spending.has_a_use(view, margin):
            yield wait(margin.action, "margin", margin.winner.id if margin.winner else "")
    for offer in view.troubles:
        yield Wait(id=offer.id, kind="trouble")


def calls(view: ArdeurView) -> Iterator[Wait]:
    # A margin that is the game master's is often left unspent, and keeps nobody waiting.
    yield from (each for each in waits(view) if each.character_id or each.kind != "margin")
    if view.hand and (holder := view.hand.holder):
        yield Wait(id="hand", kind="hand", character_id=holder.id, character=holder.name)
