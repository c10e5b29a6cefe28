"""Keeping what is pending true to the table, after any command, undo included."""

from dataclasses import replace

from paravent.core.refusal import Refusal
from paravent.play import waiting
from paravent.play.ardeur import offers
from paravent.play.ardeur.state import Action, Drain, Margin, Purse, Returned, Side, Trouble
from paravent.play.commands import Cancel
from paravent.play.draft import Draft
from paravent.play.seats import EVERYONE, GM_ONLY
from paravent.play.state import Character, is_shown
from paravent.play.table import Table


def cancel(draft: Draft, command: Cancel) -> None:
    table, id = draft.table, command.action
    if action := table.get(Action, id):
        draft.drop(action)
        audience = GM_ONLY if action.secret else EVERYONE
        waiting.tell_cancelled(draft, (side.character for side in action.sides), audience)
    elif step := table.get(Drain, id) or table.get(Trouble, id):
        draft.drop(step)
        waiting.tell_cancelled(draft, [step.character])
    else:
        raise waiting.no_longer_pending()


def review_pending(draft: Draft) -> None:
    _drop_orphans(draft)
    for action in draft.table.all(Action):
        checked = action
        for side in action.sides:
            checked = checked.with_side(_still_legal(draft.table, action, side))
            if not action.secret:
                draft.bring_on(draft.table.one(Character, side.character))
        if checked != action:
            draft.put(checked)
    while costly := _first_unaffordable(draft.table):
        action, side = costly
        draft.put(action.with_side(replace(side, returned=Returned(reason="too_costly"))))


def _drop_orphans(draft: Draft) -> None:
    table = draft.table
    for action in table.all(Action):
        if any(table.get(Character, side.character) is None for side in action.sides):
            draft.drop(action)
    for margin in table.all(Margin):
        # Everyone sees a margin, so it cannot outlast the hiding of an NPC that it names.
        parties = (table.get(Character, id) for id in (margin.winner, *margin.losers) if id)
        if not all(party and is_shown(table, party) for party in parties):
            draft.drop(margin)
    for drain in table.all(Drain):
        if draft.table.get(Margin, drain.id) is None:
            draft.drop(drain)
    for trouble in table.all(Trouble):
        character = table.get(Character, trouble.character)
        if not character or character.npc or all(i.id != trouble.weakness for i in character.items):
            draft.drop(trouble)


def _still_legal(table: Table, action: Action, side: Side) -> Side:
    existing = offers.sources(table, action)
    if side.theme not in existing:
        side = replace(side, theme=None)
    if side.offer is None:
        return side
    offer = replace(side.offer, picks=tuple(p for p in side.offer.picks if p.id in existing))
    if offer != side.offer:
        return replace(side, offer=offer, returned=side.returned or Returned(reason="illegal"))
    if side.returned:
        return side
    if table.one(Purse, side.character).out:
        return replace(side, returned=Returned(reason="out"))
    try:
        offers.check_legal(table, action, side, offer)
    except Refusal:
        return replace(side, returned=Returned(reason="illegal"))
    return side


def _first_unaffordable(table: Table) -> tuple[Action, Side] | None:
    """Older bids keep their ardeur first."""
    left: dict[str, int] = {}
    for action, side, lines in offers.standing_bids(table, lambda _action, _side: True):
        balance = left.get(side.character, table.one(Purse, side.character).ardeur)
        left[side.character] = balance - offers.cost_of(lines)
        if left[side.character] < 0:
            return action, side
    return None
