"""Undo and redo. Each is an entry of its own, which reverses the changes of another."""

from dataclasses import replace
from typing import Literal

from paravent.core.refusal import Refusal
from paravent.table import commands
from paravent.table.characters import CharacterRecord, Mask, Overwritten, Shown, is_met, is_shown
from paravent.table.entries import Act, RecallEntry, SheetEntry
from paravent.table.journal import Amendment, Entry, MarkedEntry, Marks
from paravent.table.seat import EVERYONE, GM_ONLY, NOBODY, SPECTATOR
from paravent.table.state import Edited, History, Pending, Table
from paravent.table.transaction import FindEntry, Transaction


def next_undo(table: Table, find_entry: FindEntry) -> MarkedEntry | None:
    return find_entry(table.history.undo) if table.history.undo else None


def next_redo(table: Table, find_entry: FindEntry) -> MarkedEntry | None:
    """The redo stack holds the undo entries, each of which names the act that it took back."""
    undo = find_entry(table.history.redo) if table.history.redo else None
    return find_entry(undo.entry.amendments[0].entry) if undo else None


def act_of(logged: MarkedEntry, table: Table, *, gm: bool) -> Act:
    told = logged.read(table, gm=gm)
    if not isinstance(told, Act):
        raise LookupError(f"entry {logged.entry.id} is no act")
    return told


def undo(tx: Transaction, command: commands.Undo) -> Act:
    """Gives the act that it took back."""
    act = next_undo(tx.table, tx.find_entry)
    _check_target(act, command.entry)
    if act is None:
        raise Refusal("nothing_to_do", "There is nothing to undo.")
    audience = act.marks.audience
    if audience != NOBODY and not _stays(act, tx.table):
        audience = GM_ONLY
    _reverse(tx, act.entry)
    tx.set_history(History(undo=act.entry.below, redo=tx.id), below=tx.table.history.redo)
    return _recall(tx, act, "undo", replace(act.marks, undone=True, audience=audience))


def redo(tx: Transaction, command: commands.Redo) -> Act:
    """Gives the act that it restored."""
    act = next_redo(tx.table, tx.find_entry)
    _check_target(act, command.entry)
    undoing = tx.find_entry(tx.table.history.redo or "")
    if act is None or undoing is None:
        raise Refusal("nothing_to_do", "There is nothing to redo.")
    audience = undoing.entry.amendments[0].before.audience
    _reverse(tx, undoing.entry)
    tx.set_history(History(undo=act.entry.id, redo=undoing.entry.below), below=None)
    return _recall(tx, act, "redo", replace(act.marks, undone=False, audience=audience))


def _check_target(act: MarkedEntry | None, expected: str | None) -> None:
    if expected is not None and (act is None or expected != act.entry.id):
        raise Refusal(
            "out_of_date", "Something else has happened since: look at the log, then try again."
        )


def _stays(act: MarkedEntry, table: Table) -> bool:
    """Whether the players go on reading it once it is undone. Not if it first showed an NPC."""
    shows = any(isinstance(each.after, Shown) and not each.before for each in act.entry.changes)
    return act_of(act, table, gm=False).stays_when_undone and not shows


def _reverse(tx: Transaction, entry: Entry) -> None:
    """Entries are reversed latest first, so each record goes back to exactly what it was."""
    restored = []
    for change in entry.changes:
        before, after = change.before, change.after
        if isinstance(before or after, Overwritten):
            continue  # the earlier versions of a text are kept, whatever is undone
        record = before or after
        if isinstance(record, Edited) and tx.table.get(type(record), record.id) != after:
            continue
        if before and isinstance(after, Pending) and tx.table.get(type(after), after.id) != after:
            continue  # someone has changed this step since, or called it off
        if before:
            restored.append(before)
        elif after:
            tx.drop(after)
    tx.put(*restored)


def _recall(tx: Transaction, act: MarkedEntry, way: Literal["undo", "redo"], marks: Marks) -> Act:
    back = way == "undo"
    tx.amend(act, marks)
    for amendment in act.entry.amendments:
        _recall_marks(tx, amendment, back=back)
    _hide_those_changed_unseen(tx, act)

    def recalled(*, gm: bool) -> RecallEntry:
        target = replace(act_of(act, tx.table, gm=gm), undone=back)
        movements = tuple(
            replace(moved, amount=-moved.amount if back else moved.amount, cause=way, capped=False)
            for moved in target.movements
        )
        return RecallEntry(kind=way, target=target, movements=movements)

    # An act that leaves the players' screens, or comes back to them, does so without a word.
    audience = marks.audience if marks.audience == act.marks.audience else GM_ONLY
    told = recalled(gm=True)
    tx.log(told, public=recalled(gm=False), audience=audience)
    return told.target


def _recall_marks(tx: Transaction, amendment: Amendment, *, back: bool) -> None:
    """Take back, or restore, a note on a result or its reveal."""
    left, wanted = amendment.after, amendment.before
    if not back:
        left, wanted = wanted, left
    result = tx.find_entry(amendment.entry)
    # Before format 3 a reveal was no act, so undo skips it. The notes before it are still secret.
    if result and result.marks.audience == left.audience:
        tx.amend(result, replace(result.marks, audience=wanted.audience, note=wanted.note))


def _hide_those_changed_unseen(tx: Transaction, act: MarkedEntry) -> None:
    """The players may have seen an NPC since an edit that they knew nothing of.

    Reversing that edit would show them a name or a weakness that was never public.
    """
    told, public = act.entry.told, act.entry.public or act.entry.told
    if not (isinstance(told, SheetEntry) and isinstance(public, SheetEntry)):
        return
    heard = public.edits if act.entry.audience == EVERYONE else ()
    for id in {e.character_id for e in told.edits} - {e.character_id for e in heard}:
        then, now = tx.before.get(CharacterRecord, id), tx.table.get(CharacterRecord, id)
        if not (then and now and is_shown(tx.before, then)):
            continue
        differs = SPECTATOR.sees(tx.before, then) != SPECTATOR.sees(tx.table, now)
        renamed = then.name != now.name and not tx.table.get(Mask, id)
        if renamed or (differs and not is_met(tx.table, now)):
            tx.hide(now)
