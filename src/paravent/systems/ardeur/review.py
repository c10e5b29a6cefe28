"""Keeping what is pending true to the table, after any command, undo included."""

from dataclasses import replace

from paravent.ardeur import LineKind
from paravent.core.refusal import Refusal
from paravent.systems.ardeur import offered_lines, patrons
from paravent.systems.ardeur.state import (
    Action,
    Context,
    Drain,
    Hand,
    Margin,
    Mishap,
    PatronCalls,
    PendingSide,
    Purse,
    Returned,
    TableRules,
    Trouble,
)
from paravent.table import pending
from paravent.table.characters import CharacterRecord, Shown, is_shown
from paravent.table.commands import Cancel
from paravent.table.seat import EVERYONE, GM_ONLY
from paravent.table.state import Table
from paravent.table.transaction import Transaction


def cancel(tx: Transaction, command: Cancel) -> None:
    table, id = tx.table, command.action
    if action := table.get(Action, id):
        tx.drop(action)
        audience = GM_ONLY if action.secret else EVERYONE
        pending.log_cancelled(tx, (side.character for side in action.sides), audience)
    elif step := table.get(Drain, id) or table.get(Trouble, id):
        tx.drop(step)
        pending.log_cancelled(tx, [step.character])
    elif mishap := table.get(Mishap, id):
        tx.drop(mishap)
    else:
        raise pending.no_longer_pending()


def review_pending(tx: Transaction) -> None:
    """Only what the command can have changed is checked again, since the table is locked."""
    _drop_orphans(tx)
    everything = bool(tx.touched(Context) or tx.touched(TableRules))
    kinds = (Action, CharacterRecord, Shown, Purse, PatronCalls)
    touched = {id for kind in kinds for id in tx.touched(kind)}
    concerned: set[str] = set()
    for action in tx.table.all(Action):
        characters = {side.character for side in action.sides}
        if everything or touched & {action.id, *characters}:
            concerned |= characters
            _review(tx, action)
    while short := _first_unaffordable(tx.table, concerned):
        action, side, returned = short
        tx.put(action.with_side(replace(side, returned=returned)))


def _review(tx: Transaction, action: Action) -> None:
    checked = action
    for side in action.sides:
        checked = checked.with_side(_still_legal(tx.table, action, side))
        if not action.secret:
            tx.show(tx.table.one(CharacterRecord, side.character))
    if checked != action:
        tx.put(checked)


def _lose_opponent(tx: Transaction, action: Action) -> None:
    """A side has left the table. A player's bid on the other one goes back, and says why."""
    for side in action.sides:
        if tx.table.get(CharacterRecord, side.character) and side.offer and not side.offer.by_gm:
            alone = replace(side, returned=Returned(reason="opponent_gone"))
            intent = action.intent if side is action.actor else ""
            tx.put(replace(action, actor=alone, opponent=None, called=False, intent=intent))
            return
    tx.drop(action)


def _drop_orphans(tx: Transaction) -> None:
    table = tx.table
    for action in table.all(Action):
        if any(table.get(CharacterRecord, side.character) is None for side in action.sides):
            _lose_opponent(tx, action)
    for hand in table.all(Hand):
        holder = table.get(CharacterRecord, hand.holder or "")
        if hand.holder and (holder is None or holder.npc):
            tx.put(replace(hand, holder=None))
    for margin in table.all(Margin):
        # Everyone sees a margin, so it cannot outlast the hiding of an NPC that it names.
        parties = (table.get(CharacterRecord, id) for id in (margin.winner, *margin.losers) if id)
        if not all(party and is_shown(table, party) for party in parties):
            tx.drop(margin)
    for drain in table.all(Drain):
        if tx.table.get(Margin, drain.id) is None:
            tx.drop(drain)
    for trouble in table.all(Trouble):
        character = table.get(CharacterRecord, trouble.character)
        if not character or character.npc or all(i.id != trouble.weakness for i in character.items):
            tx.drop(trouble)


def _still_legal(table: Table, action: Action, side: PendingSide) -> PendingSide:
    existing = offered_lines.offered_to(table, action, side)
    if (LineKind.THEME, side.theme) not in existing:
        side = replace(side, theme=None)
    left = patrons.dice_left(table, table.one(CharacterRecord, side.character))
    side = replace(side, imposed=tuple(pick for pick in side.imposed if left.get(pick.kind) != 0))
    if side.offer is None:
        return side
    offer = side.offer.with_lines(p for p in side.offer.picks if (p.kind, p.id) in existing)
    if offer != side.offer:
        return replace(side, offer=offer, returned=side.returned or Returned(reason="illegal"))
    if side.returned:
        return side
    if table.one(Purse, side.character).out:
        return replace(side, returned=Returned(reason="out"))
    try:
        offered_lines.check_legal(table, action, side, offer)
    except Refusal:
        return replace(side, returned=Returned(reason="illegal"))
    return side


def _first_unaffordable(
    table: Table, characters: set[str]
) -> tuple[Action, PendingSide, Returned] | None:
    """Older bids keep their ardeur, and their patron's dice, first."""
    balances = {id: table.one(Purse, id).ardeur for id in characters}
    dice = {id: patrons.dice_left(table, table.one(CharacterRecord, id)) for id in characters}
    for action, side, lines in offered_lines.standing_bids(
        table, lambda _, s: s.character in characters
    ):
        balances[side.character] -= offered_lines.total_cost(lines)
        if balances[side.character] < 0:
            return action, side, Returned(reason="too_costly")
        left = dice[side.character]
        for kind in left.keys() & {line.kind for line in lines}:
            left[kind] -= 1
            if left[kind] < 0:
                return action, side, Returned(reason="illegal")
    return None
