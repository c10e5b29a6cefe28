"""Undo at an Ardeur table: an undone result waits again, most often for the right difficulty."""

from dataclasses import replace

from paravent.systems.ardeur import judging, review
from paravent.systems.ardeur.entries import ActionEntry, AdventureEntry
from paravent.systems.ardeur.state import Action
from paravent.table import undo as shared
from paravent.table.commands import Redo, Undo
from paravent.table.entries import SceneEntry
from paravent.table.transaction import Transaction


def undo(tx: Transaction, command: Undo) -> None:
    if undone_last := shared.next_redo(tx.table, tx.find_entry):
        for action in tx.table.all(Action):
            if action.undone_result == undone_last.entry.id:
                tx.drop(action)
    act = shared.undo(tx, command)
    if isinstance(act, ActionEntry) and (waiting := tx.table.get(Action, act.action or act.id)):
        tx.put(_with_its_dice(waiting, act))


def redo(tx: Transaction, command: Redo) -> None:
    if isinstance(shared.redo(tx, command), SceneEntry | AdventureEntry):
        review.send_back_from_foes(tx)


def _with_its_dice(action: Action, result: ActionEntry) -> Action:
    for side, played in zip(action.sides, result.sides, strict=True):
        action = action.with_side(
            replace(side, thrown={**side.thrown, **judging.faces_thrown(played)})
        )
    return replace(action, undone_result=result.id, entered=result.entered)
