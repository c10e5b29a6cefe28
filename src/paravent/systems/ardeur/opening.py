"""Opening an action, and saying what it faces."""

from dataclasses import replace

from paravent.ardeur.resolution import own_opponent
from paravent.core import limits
from paravent.core.refusal import Refusal
from paravent.systems.ardeur import commands
from paravent.systems.ardeur.actions import (
    actions_seen,
    awaiting,
    check_in_play,
    named_theme,
    pending_action,
    side_in,
)
from paravent.systems.ardeur.gm_dice import impose_dice
from paravent.systems.ardeur.placing import enter, suggest
from paravent.systems.ardeur.state import Action, PendingSide, Target, rules_of
from paravent.table import pending
from paravent.table.characters import CharacterRecord, Glimpsed, is_shown
from paravent.table.narration import check_intent
from paravent.table.sheet_changes import nothing_changes
from paravent.table.transaction import Transaction, new_id


def open_action(tx: Transaction, command: commands.OpenAction) -> None:
    calling = command.bid is None or command.ask
    staging = (command.difficulty, command.opposition, command.opponent_bid, command.theme)
    character = tx.seat.acts_as(tx.table, command.character)
    if calling or command.secret or command.hidden or any(each is not None for each in staging):
        tx.seat.must_be_gm()
    if command.ask and command.secret:
        raise Refusal(
            "not_allowed", "No player sees a secret action: enter the bid yourself, or ask openly."
        )
    if command.bid and command.against and not tx.seat.is_gm:
        # Two players who name each other at the same instant are in one duel.
        against = tx.seat.names(tx.table, command.against).id
        if (duel := awaiting(tx, character, against)) and duel.actor.character == against:
            tx.pending_id = duel.id
            duel = replace(duel, intent=duel.intent or check_intent(command.intent))
            enter(tx, duel, side_in(duel, character), command.bid)
            return
    begin(tx, command, theme=command.theme, hidden=command.hidden, ask=command.ask)


def begin(
    tx: Transaction,
    opening: commands.Opening,
    *,
    theme: str | None = None,
    hidden: bool = False,
    ask: bool = False,
) -> Action:
    table = tx.table
    character = tx.seat.acts_as(table, opening.character)
    check_in_play(table, character)
    started = sum(a.actor.character == character.id for a in actions_seen(table, tx.seat))
    pending.check_room(character, started)
    theme_id = None if theme is None else named_theme(table, character.id, theme)
    action = Action(
        id=new_id(),
        rank=table.next_rank(Action),
        actor=PendingSide(character=character.id, theme=theme_id),
        hidden=hidden,
        secret=opening.secret,
        sealed=not rules_of(table).open_bids,
        called=opening.bid is None or ask,
        intent=check_intent(opening.intent),
    )
    action = face(tx, action, opening)
    if opening.opponent_bid is not None and action.opponent is None:
        raise Refusal("bad_value", "The opponent's bid needs an opponent: name one.")
    tx.put(action)
    if opening.bid is not None:
        action = (suggest if ask else enter)(tx, action, action.actor, opening.bid)
    if opening.opponent_bid is not None and action.opponent:
        action = enter(tx, action, action.opponent, opening.opponent_bid)
    tx.pending_id = action.id
    return action


def face(tx: Transaction, action: Action, facing: commands.Facing) -> Action:
    """The action against what `facing` names, if it names anything."""
    match facing.against, facing.difficulty, facing.opposition:
        case None, None, None:
            pass
        case None, int(value), None:
            target = Target(kind="difficulty", value=limits.DIFFICULTY.check(value))
            action = replace(action, opponent=None, target=target)
        case None, None, int(value):
            target = Target(kind="opposition", value=limits.OPPOSITION.check(value))
            action = replace(action, opponent=None, target=target)
        case str(reference), None, None:
            opponent = tx.seat.names(tx.table, reference)
            if opponent.id == action.actor.character:
                raise own_opponent(opponent.name)
            check_in_play(tx.table, opponent)
            if action.hidden and not action.secret and not is_shown(tx.table, opponent):
                raise Refusal(
                    "not_allowed",
                    "A duel would show {character} to the players. To keep the secret, give a "
                    "number as the opposition. Otherwise, do not hide the opposition.",
                    character=opponent.name,
                )
            side = action.side_of(opponent.id) or PendingSide(character=opponent.id)
            action = replace(action, opponent=side, target=None)
        case _:
            raise Refusal(
                "bad_value", "An action faces a difficulty, an opposition or an opponent: give one."
            )
    if not action.secret:
        for side in action.sides:
            if not is_shown(tx.table, tx.table.one(CharacterRecord, side.character)):
                tx.put(Glimpsed(id=side.character))
    return action


def edit_action(tx: Transaction, command: commands.EditAction) -> None:
    action = pending_action(tx, command.action)
    hidden = action.hidden if command.hidden is None else command.hidden
    edited = face(tx, replace(action, hidden=hidden), command)
    if command.intent is not None:
        edited = replace(edited, intent=check_intent(command.intent))
    if (command.aura, command.displeasure, command.supernatural) != (None, None, None):
        character = tx.seat.names(tx.table, command.character or action.actor.character)
        edited = impose_dice(tx, edited, character, command)
    if edited == action:
        raise nothing_changes()
    tx.put(edited)
