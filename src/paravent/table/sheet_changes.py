"""Logging how sheets changed.

The players' version compares the sheets as they see them, so it cannot hold a secret.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from paravent.core.refusal import Refusal
from paravent.table import counters
from paravent.table.character_view import CharacterView
from paravent.table.characters import THE_TABLE, CharacterRecord, Counters, Mask, Shown
from paravent.table.entries import ContextEdit, SheetEdit, SheetEntry
from paravent.table.seat import EVERYONE, GM_ONLY, SPECTATOR, Seat
from paravent.table.state import Table
from paravent.table.transaction import Transaction

_GM = replace(SPECTATOR, role="gm")


def nothing_changes() -> Refusal:
    return Refusal("nothing_to_do", "That would change nothing.")


def sheet_edits(tx: Transaction) -> tuple[SheetEdit, ...]:
    """The changes so far to the lines of sheets, as the game master sees them."""
    return tuple(edit for edit in _edits_for(tx, _GM) if edit.change == "line")


def log_sheet_changes(
    tx: Transaction, contexts: tuple[ContextEdit, ...] = (), kept: tuple[SheetEdit, ...] = ()
) -> None:
    """`kept` tells the game master of the lines that a file was not allowed to lower."""
    edits = _edits_for(tx, _GM) + kept
    counted, counted_aloud = (tuple(counters.changes(tx, THE_TABLE, gm=gm)) for gm in (True, False))
    if not (edits or contexts or counted):
        raise nothing_changes()
    audience, heard = EVERYONE, _edits_for(tx, SPECTATOR)
    if not (heard or contexts or counted_aloud):
        # Only its own player learns that a PC's notes were edited.
        pc = edits[0].character_id if edits else ""
        heard = _edits_for(tx, replace(SPECTATOR, role="player", characters=frozenset({pc})))
        audience = pc if heard else GM_ONLY
    tx.log_act(
        SheetEntry(edits=edits, contexts=contexts, counters=counted),
        public=SheetEntry(edits=heard, contexts=contexts, counters=counted_aloud),
        audience=audience,
    )


def _edits_for(tx: Transaction, seat: Seat) -> tuple[SheetEdit, ...]:
    if not any(map(tx.touched, (CharacterRecord, Shown, Mask, Counters))):
        return ()
    edits = _edits(tx.before, tx.table, seat)
    return tuple(edit for edit in edits if seat.is_gm or not _only_hides(tx.table, edit))


def _only_hides(table: Table, edit: SheetEdit) -> bool:
    """What goes out of the players' view has neither left the story nor been lost."""
    character = table.get(CharacterRecord, edit.character_id)
    if character is None:
        return False
    if edit.change in ("renamed", "edited") and table.get(Mask, character.id):
        return True
    if edit.before and not edit.after:
        return any(item.id == edit.before.id for item in character.items)
    return edit.change == "left"


def _edits(then: Table, now: Table, seat: Seat) -> Iterator[SheetEdit]:
    def sheets(table: Table) -> dict[str, CharacterView]:
        seen = (seat.sees(table, each) for each in table.all(CharacterRecord))
        return {sheet.id: sheet for sheet in seen if sheet}

    before, after = sheets(then), sheets(now)
    for id, sheet in (before | after).items():
        edit = partial(SheetEdit, character=sheet.name, character_id=id)
        if id not in before or id not in after:
            yield edit(change="joined" if id in after else "left")
        elif described := list(_described(before[id], sheet)):
            yield from described
        elif before[id] != sheet or (seat.is_gm and _record(then, id) != _record(now, id)):
            yield edit(change="edited")  # a field that has no words of its own still counts


def _record(table: Table, id: str) -> CharacterRecord:
    return table.one(CharacterRecord, id)


def _described(old: CharacterView, new: CharacterView) -> Iterator[SheetEdit]:
    edit = partial(SheetEdit, character=new.name, character_id=new.id)
    if old.name != new.name:
        yield edit(change="renamed", former_name=old.name)
    if old.npc != new.npc:
        yield edit(change="became_npc" if new.npc else "became_pc")
        return  # its lines did not change: they only came into view, or left it
    if old.shown != new.shown:
        yield edit(change="shown" if new.shown else "hidden")
    if old.alias != new.alias:
        yield edit(change="masked")
    if old.away != new.away:
        yield edit(change="away" if new.away else "back")
    if old.notes != new.notes:
        yield edit(change="notes")
    if old.secret_notes != new.secret_notes:
        yield edit(change="secret_notes")
    if old.items != new.items:
        before, after = ({item.id: item for item in sheet.items} for sheet in (old, new))
        for id in before | after:
            if before.get(id) != after.get(id):
                yield edit(change="line", before=before.get(id), after=after.get(id))
