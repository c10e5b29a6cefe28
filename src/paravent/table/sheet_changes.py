"""Logging how sheets changed.

The players' version compares the sheets as they see them, so it cannot hold a secret.
"""

from collections.abc import Iterator
from functools import partial

from paravent.core.refusal import Refusal
from paravent.table.characters import CharacterRecord
from paravent.table.entries import ContextEdit, SheetEdit, SheetEntry
from paravent.table.seat import EVERYONE, GM_ONLY
from paravent.table.state import Table
from paravent.table.transaction import Transaction
from paravent.table.visible_sheets import VisibleSheet, visible_sheet


def nothing_changes() -> Refusal:
    return Refusal("nothing_to_do", "That would change nothing.")


def sheet_edits(tx: Transaction) -> tuple[SheetEdit, ...]:
    """The changes so far, as the game master sees them."""
    return tuple(_edits(tx.before, tx.table, gm=True)) if tx.touched(CharacterRecord) else ()


def log_sheet_changes(
    tx: Transaction, contexts: tuple[ContextEdit, ...] = (), kept: tuple[SheetEdit, ...] = ()
) -> None:
    """`kept` tells the game master of the lines that a file was not allowed to lower."""
    edits = sheet_edits(tx) + kept
    if not edits and not contexts:
        raise nothing_changes()
    public = tuple(e for e in _edits(tx.before, tx.table, gm=False) if not _only_hides(tx.table, e))
    tx.log_act(
        SheetEntry(edits=edits, contexts=contexts),
        public=SheetEntry(edits=public, contexts=contexts),
        audience=EVERYONE if public or contexts else GM_ONLY,
    )


def _only_hides(table: Table, edit: SheetEdit) -> bool:
    """What goes out of the players' view has neither left the story nor been lost."""
    character = table.get(CharacterRecord, edit.character_id)
    if character is None:
        return False
    if edit.before and not edit.after:
        return any(item.id == edit.before.id for item in character.items)
    return edit.change == "left"


def _edits(then: Table, now: Table, *, gm: bool) -> Iterator[SheetEdit]:
    def sheets(table: Table) -> dict[str, VisibleSheet]:
        seen = (visible_sheet(table, each, gm=gm) for each in table.all(CharacterRecord))
        return {sheet.id: sheet for sheet in seen if sheet}

    before, after = sheets(then), sheets(now)
    for id, sheet in (before | after).items():
        edit = partial(SheetEdit, character=sheet.name, character_id=id)
        if id not in before or id not in after:
            yield edit(change="joined" if id in after else "left")
        elif described := list(_described(before[id], sheet)):
            yield from described
        elif before[id] != sheet or (gm and _record(then, id) != _record(now, id)):
            yield edit(change="edited")  # a field that has no words of its own still counts


def _record(table: Table, id: str) -> CharacterRecord:
    return table.one(CharacterRecord, id)


def _described(old: VisibleSheet, new: VisibleSheet) -> Iterator[SheetEdit]:
    edit = partial(SheetEdit, character=new.name, character_id=new.id)
    if old.name != new.name:
        yield edit(change="renamed", former_name=old.name)
    if old.npc != new.npc:
        yield edit(change="became_npc" if new.npc else "became_pc")
        return  # its lines did not change: they only came into view, or left it
    if old.shown != new.shown:
        yield edit(change="shown" if new.shown else "hidden")
    if old.notes != new.notes:
        yield edit(change="notes")
    if old.secret_notes != new.secret_notes:
        yield edit(change="secret_notes")
    if old.items != new.items:
        before, after = ({item.id: item for item in sheet.items} for sheet in (old, new))
        for id in before | after:
            if before.get(id) != after.get(id):
                yield edit(change="line", before=before.get(id), after=after.get(id))
