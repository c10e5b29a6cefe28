"""Undo and redo. Each is an entry of its own, which reverses the changes of another."""

from dataclasses import replace
from typing import Literal

from paravent.core.refusal import Refusal
from paravent.table import commands
from paravent.table.entries import SheetEntry
from paravent.table.journal import Act, Entry, MarkedEntry, RecallEntry
from paravent.table.seat import GM_ONLY
from paravent.table.state import History, Table
from paravent.table.transaction import FindEntry, Transaction


def next_undo(table: Table, find_entry: FindEntry) -> MarkedEntry | None:
    return find_entry(table.history.undo) if table.history.undo else None


def next_redo(table: Table, find_entry: FindEntry) -> MarkedEntry | None:
    """The redo stack holds the undo entries, each of which names the act that it took back."""
    undo = find_entry(table.history.redo) if table.history.redo else None
    return find_entry(undo.entry.amendments[0].entry) if undo else None


def act_of(logged: MarkedEntry, *, gm: bool) -> Act:
    told = logged.read(gm=gm)
    if not isinstance(told, Act):
        raise LookupError(f"entry {logged.entry.id} is no act")
    return told


def undo(tx: Transaction, command: commands.Undo) -> None:
    act = next_undo(tx.table, tx.find_entry)
    if act is None:
        raise Refusal("nothing_to_do", "There is nothing to undo.")
    _check_target(act, command.entry)
    _reverse(tx, act.entry)
    _log_recall(tx, act, "undo")
    tx.set_history(History(undo=act.entry.below, redo=tx.id), below=tx.table.history.redo)


def redo(tx: Transaction, command: commands.Redo) -> None:
    act = next_redo(tx.table, tx.find_entry)
    undoing = tx.find_entry(tx.table.history.redo or "")
    if act is None or undoing is None:
        raise Refusal("nothing_to_do", "There is nothing to redo.")
    _check_target(act, command.entry)
    _reverse(tx, undoing.entry)
    _log_recall(tx, act, "redo")
    tx.set_history(History(undo=act.entry.id, redo=undoing.entry.below), below=None)


def _check_target(act: MarkedEntry, expected: str | None) -> None:
    if expected is not None and expected != act.entry.id:
        raise Refusal(
            "out_of_date", "Something else has happened since: look at the log, then try again."
        )


def _reverse(tx: Transaction, entry: Entry) -> None:
    """Entries are reversed latest first, so each record goes back to exactly what it was."""
    for change in entry.changes:
        if change.lasting:
            continue
        if change.before:
            tx.put(change.before)
        elif change.after:
            tx.drop(change.after)


def _log_recall(tx: Transaction, act: MarkedEntry, way: Literal["undo", "redo"]) -> None:
    back = way == "undo"
    marks = replace(act.marks, undone=back)
    audience = marks.audience
    if _makes_known(act.entry):
        # It may have shown an NPC by mistake, so the players read of it only while it stands.
        marks, audience = replace(marks, audience=GM_ONLY if back else act.entry.audience), GM_ONLY
    tx.amend(act, marks)
    for amendment in act.entry.amendments:
        noted = tx.find_entry(amendment.entry)
        # Once a result is revealed its note stays: the notes that it had before are still secret.
        if noted and noted.marks.audience == amendment.after.audience:
            note = (amendment.before if back else amendment.after).note
            tx.amend(noted, replace(noted.marks, note=note))

    def recalled(*, gm: bool) -> RecallEntry:
        target = replace(act_of(act, gm=gm), undone=back)
        movements = tuple(
            replace(moved, amount=-moved.amount if back else moved.amount, cause=way, capped=False)
            for moved in target.movements
        )
        return RecallEntry(kind=way, target=target, movements=movements)

    tx.log(recalled(gm=True), public=recalled(gm=False), audience=audience)


def _makes_known(entry: Entry) -> bool:
    public = entry.public or entry.told
    return isinstance(public, SheetEntry) and any(edit.change == "joined" for edit in public.edits)
