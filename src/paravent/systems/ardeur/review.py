"""Keeping what is pending true to the table, after any command, undo included."""

from dataclasses import replace

from paravent.ardeur import LineKind
from paravent.core.refusal import Refusal
from paravent.systems.ardeur import judging, offered_lines, patrons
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
from paravent.table.characters import CharacterRecord, Glimpsed, is_met, is_shown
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
    for action in tx.table.all(Action):
        _review_sides(tx, action)
    _drop_orphans(tx)
    everything = bool(tx.touched(Context) or tx.touched(TableRules))
    kinds = (Action, CharacterRecord, Purse, PatronCalls)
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

    if checked != action:
        tx.put(checked)


def send_back_from_foes(tx: Transaction, only: str | None = None) -> None:
    """A18: the NPCs leave the stage, all of them or the one of that id."""
    for action in tx.table.all(Action):
        sheets = (tx.table.one(CharacterRecord, side.character) for side in action.sides)
        if leaving := {each.id for each in sheets if each.npc and only in (None, each.id)}:
            _send_back(tx, action, leaving, Returned(reason="opponent_gone"))


def _review_sides(tx: Transaction, action: Action) -> None:
    """A18: no action waits on a character who is gone, hidden or out."""
    gone, out = set(), set()
    for side in action.sides:
        character = tx.table.get(CharacterRecord, side.character)
        if (
            character is None
            or character.away
            or not (action.secret or is_shown(tx.table, character))
        ):
            gone.add(side.character)
        # A PC's bid that faces nobody goes back to its own player instead.
        elif tx.table.one(Purse, character.id).out and (
            action.opponent or character.npc or not side.offer
        ):
            out.add(character.id)
    if gone or out:
        returned = Returned(reason="opponent_gone" if gone else "opponent_out")
        _send_back(tx, action, gone | out, returned)


def _send_back(tx: Transaction, action: Action, leaving: set[str], why: Returned) -> None:
    """A PC's bid on the other side goes back, facing nobody. Without one, the action is over."""
    for side in action.sides:
        stays = side.character not in leaving
        if stays and side.offer and not tx.table.one(CharacterRecord, side.character).npc:
            intent = action.intent if side is action.actor else ""
            alone = replace(side, returned=why, validated=None)
            tx.put(replace(action, actor=alone, opponent=None, called=False, intent=intent))
            return
    tx.drop(action)


def _drop_orphans(tx: Transaction) -> None:
    table = tx.table
    acting = {side.character for a in table.all(Action) if not a.secret for side in a.sides}
    for glimpsed in table.all(Glimpsed):
        if glimpsed.id not in acting:
            tx.drop(glimpsed)
    for hand in table.all(Hand):
        holder = table.get(CharacterRecord, hand.holder or "")
        if hand.holder and (holder is None or holder.npc or holder.away):
            tx.put(replace(hand, holder=None))
    for margin in table.all(Margin):
        _review_margin(tx, margin)
    for drain in table.all(Drain):
        victim = table.get(CharacterRecord, drain.character)
        can_lose = victim and not (victim.away or table.one(Purse, victim.id).out)
        if not (can_lose and tx.table.get(Margin, drain.id)):
            tx.drop(drain)
    for trouble in table.all(Trouble):
        character = table.get(CharacterRecord, trouble.character)
        there = character and not (character.npc or character.away)
        if not (character and there and any(i.id == trouble.weakness for i in character.items)):
            tx.drop(trouble)


def _review_margin(tx: Transaction, margin: Margin) -> None:
    """A margin goes with its winner. It outlasts a loser, since it can still buy a context."""
    table = tx.table

    def is_known(id: str) -> bool:
        """Everyone sees a margin, so it cannot name an NPC that has been hidden again."""
        character = table.get(CharacterRecord, id)
        return character is not None and is_met(table, character)

    winner, losers = margin.winner, tuple(filter(is_known, margin.losers))
    if winner and (not is_known(winner) or table.one(CharacterRecord, winner).away):
        tx.drop(margin)
    elif losers != margin.losers:
        tx.put(replace(margin, losers=losers))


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
        judging.check_legal(table, action, side, offer)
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
