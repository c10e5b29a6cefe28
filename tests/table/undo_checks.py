"""Exactly what an undo and its redo may change.

Redo brings back everything but pending steps. A step is called off if the undo took away
something that it is about, unless a player's bid is left in it, and a bid loses the lines that the
undo took away. The hand goes to the game master if its holder is gone. A bid may also go
back to its player, if the undo changed something that it rests on. Nothing else differs.
"""

from dataclasses import replace

from paravent.ardeur.lines import DICE
from paravent.systems.ardeur.inherited_themes import inherited_themes
from paravent.systems.ardeur.patrons import dice_left
from paravent.systems.ardeur.state import (
    Action,
    Context,
    Drain,
    Hand,
    Margin,
    PatronCalls,
    Purse,
    TableRules,
    Trouble,
)
from paravent.systems.roll_under.state import Ask
from paravent.table.characters import CharacterRecord, Overwritten
from paravent.table.state import Pending


def check_undo_then_redo(before, undone, redone):
    """Takes the table's three states. Gives whether any pending step changed."""
    assert settled(redone) == settled(before)
    assert redone.history == before.history
    assert pending(redone) == pending(undone)

    steps, left = pending(before), pending(redone)
    assert left.keys() == {id for id, step in steps.items() if still_has_its_subject(step, undone)}
    for id, step in left.items():
        if isinstance(step, Hand) and step != steps[id]:
            holder = undone.get(CharacterRecord, steps[id].holder)
            assert (holder is None or holder.npc) and step == replace(steps[id], holder=None)
        elif isinstance(step, Action) and len(step.sides) < len(steps[id].sides):
            assert step.actor.returned.reason == "opponent_gone"
            assert not all(undone.get(CharacterRecord, s.character) for s in steps[id].sides)
        elif isinstance(step, Action):
            check_action(steps[id], step, before, undone)
        else:
            assert step == steps[id]
    return left != steps


def settled(table):
    kept = (each for each in table if not isinstance(each, Pending | Overwritten))
    return {(type(each), each.id): each for each in kept}


def pending(table):
    return {each.id: each for each in table if isinstance(each, Pending)}


def still_has_its_subject(step, table):
    match step:
        case Action():
            left = [side for side in step.sides if table.get(CharacterRecord, side.character)]
            return len(left) == len(step.sides) or any(s.offer and not s.offer.by_gm for s in left)
        case Hand():
            return True
        case Drain():
            return table.get(Margin, step.id) is not None
        case Trouble(weakness=item) | Ask(attribute=item):
            sheet = table.get(CharacterRecord, step.character)
            return bool(sheet) and not sheet.npc and item in {each.id for each in sheet.items}
    raise AssertionError(f"say here what undo may do to a {type(step).__name__}")


def check_action(was, now, before, undone):
    sheets = [undone.one(CharacterRecord, side.character) for side in was.sides]
    lines = {each.id for sheet in sheets for each in sheet.items}
    lines |= {each.id for each in undone.all(Context)} | set(DICE)
    lines |= {theme.id for sheet in sheets for theme in inherited_themes(sheet.items)}
    expected = was
    for side in was.sides:
        kept = replace(side, theme=side.theme if side.theme in lines else None)
        left = dice_left(undone, undone.one(CharacterRecord, side.character))
        kept = replace(kept, imposed=tuple(die for die in side.imposed if left.get(die.kind) != 0))
        if side.offer:
            picks = tuple(pick for pick in side.offer.picks if pick.id in lines)
            kept = replace(kept, offer=replace(side.offer, picks=picks))
        returned = now.side_of(side.character).returned
        if side.standing and returned:
            assert returned.reason in reasons_to_return(side, sheets, before, undone)
            kept = replace(kept, returned=returned)
        assert returned or kept.offer == side.offer, "a bid that lost a line must go back"
        expected = expected.with_side(kept)
    assert now == expected


def reasons_to_return(side, sheets, before, undone):
    lines_changed = any(
        list(before.all(kind)) != list(undone.all(kind)) for kind in (Context, TableRules)
    ) or any(sheet != before.get(CharacterRecord, sheet.id) for sheet in sheets)
    had, has = (table.one(Purse, side.character) for table in (before, undone))
    causes = {
        "illegal": lines_changed
        or before.get(PatronCalls, side.character) != undone.get(PatronCalls, side.character),
        "too_costly": lines_changed or has.ardeur < had.ardeur,
        "out": has.out,
    }
    return [reason for reason, holds in causes.items() if holds]
