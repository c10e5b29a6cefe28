"""A side enters, changes or withdraws its bid."""

from dataclasses import replace

from paravent.core.refusal import Refusal
from paravent.systems.ardeur import commands
from paravent.systems.ardeur.actions import (
    actions_seen,
    awaiting,
    check_in_play,
    faces,
    pending_action,
    side_in,
)
from paravent.systems.ardeur.opening import begin, face
from paravent.systems.ardeur.placing import enter
from paravent.systems.ardeur.state import Action, PendingSide
from paravent.table.narration import check_intent
from paravent.table.transaction import Transaction


def bid(tx: Transaction, command: commands.Bid) -> None:
    character = tx.seat.acts_as(tx.table, command.character)
    check_in_play(tx.table, character)
    against = command.against and tx.seat.names(tx.table, command.against).id
    if command.action is not None:
        action = pending_action(tx, command.action)
        if against and action.opponent is None and action.target is None and not action.called:
            side_in(action, character)
            action = face(tx, action, commands.Facing(against=against))
        if not faces(action, character, against):
            raise Refusal("not_allowed", "Only the game master can change an action's opponent.")
    elif oldest := awaiting(tx, character, against):
        action = pending_action(tx, oldest.id)
    else:
        opening = commands.Opening(
            character=character.id, against=against, bid=command, intent=command.intent
        )
        begin(tx, opening)
        return
    side = side_in(action, character)
    _check_unlocked(tx, action, side)
    waits_for_actor = not action.sealed and side is not action.actor and not action.actor.standing
    if waits_for_actor and not tx.seat.is_gm:
        raise Refusal("not_ready", "Bids are open at this table: wait for the first one.")
    enter(tx, _with_intent(tx, action, side, check_intent(command.intent)), side, command)


def _with_intent(tx: Transaction, action: Action, side: PendingSide, intent: str) -> Action:
    if intent in ("", action.intent):
        return action
    if action.intent and not (tx.seat.is_gm or (side is action.actor and not action.called)):
        raise Refusal(
            "not_allowed", "This action already has its intent: only who opened it can change that."
        )
    return replace(action, intent=intent)


def withdraw(tx: Transaction, command: commands.Withdraw) -> None:
    character = tx.seat.acts_as(tx.table, command.character)
    actions = (
        actions_seen(tx.table, tx.seat)
        if command.action is None
        else [pending_action(tx, command.action)]
    )
    with_bids = [(a, side) for a in actions if (side := a.side_of(character.id)) and side.offer]
    if not with_bids:
        raise Refusal(
            "nothing_to_do" if command.action is None else "out_of_date",
            "{character} has no bid to withdraw.",
            character=character.name,
        )
    action, side = with_bids[-1]
    _check_unlocked(tx, action, side)
    if side is action.actor and not action.called:
        tx.drop(action)
    else:
        # Its refusals stand, unless they were of the game master's own bid, which may be a secret.
        refused = () if side.offer and side.offer.by_gm else side.refused
        emptied = replace(side, offer=None, returned=None, accepted=(), refused=refused)
        tx.put(action.with_side(emptied))
    tx.pending_id = action.id


def _check_unlocked(tx: Transaction, action: Action, side: PendingSide) -> None:
    if tx.seat.is_gm or not action.is_final(side):
        return
    if action.undone_result:
        raise Refusal(
            "not_allowed", "This action was already played once: its bids stay as they were."
        )
    raise Refusal("not_allowed", "Both bids are in: neither can change before the result.")
