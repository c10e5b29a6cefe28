"""Whole sheets, as a file or a form gives them, put on a table. Each system adds its own part."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from paravent.core import limits
from paravent.core.i18n import Phrase
from paravent.core.names import check_name, check_unique, fold, free_name
from paravent.core.scores import Scores
from paravent.core.sheets import ArdeurSheet, RollUnderSheet, Sheet, Sheets, WithCounters, line_key
from paravent.table import counters
from paravent.table.character_view import CharacterView
from paravent.table.characters import (
    ITEM_KINDS,
    SPANS,
    CharacterRecord,
    Item,
    ItemKind,
    Shown,
    colours,
    free_colour,
    is_shown,
)
from paravent.table.commands import AddCharacter
from paravent.table.entries import SheetEdit, SheetEntry
from paravent.table.sheet_editing import set_alias, wrong_system
from paravent.table.state import Table
from paravent.table.transaction import Transaction, new_id

AnySheet = Sheet | AddCharacter

SHEET_KEYS: dict[ItemKind, str] = {
    "attribute": "attributes",
    "theme": "themes",
    "trait": "traits",
    "tool": "tools",
    "weakness": "weaknesses",
    "patron": "patron",
}


def create_character(tx: Transaction, sheet: AnySheet) -> CharacterRecord:
    name = check_name(sheet.name)
    cast = tx.table.all(CharacterRecord)
    if isinstance(sheet, AddCharacter) and sheet.numbered:
        name = free_name(name, (other.name for other in cast))
    check_unique(name, (other.name for other in cast))
    limits.check_character_count(len(cast) + 1)
    blank = CharacterRecord(
        id=new_id(),
        rank=tx.table.next_rank(CharacterRecord),
        name=name,
        colour=None if sheet.npc else free_colour(colours(tx.table).values()),
        away=isinstance(sheet, Sheet) and sheet.away and not sheet.npc,
    )
    character = fill_in(tx, blank, sheet)
    set_alias(tx, character, sheet.alias)
    return character


def character_of(table: Table, sheet: AnySheet) -> CharacterRecord | None:
    """The character of the table that a sheet would update."""
    name = fold(check_name(sheet.name))
    return next((each for each in table.all(CharacterRecord) if fold(each.name) == name), None)


def known_scores(characters: Iterable[CharacterView]) -> set[str]:
    """The attributes or the themes of a table, which help to read a file."""
    return {i.name for each in characters for i in each.items if i.kind in ("attribute", "theme")}


def newly_visible(entry: object, sheets: Sheets) -> list[str]:
    """The PCs that this load of these sheets has brought to the table."""
    edits = entry.edits if isinstance(entry, SheetEntry) else ()
    joined = {edit.character for edit in edits if edit.change == "joined"}
    return [each.name for each in sheets.characters if each.name in joined and not each.npc]


def load_character(tx: Transaction, sheet: AnySheet) -> CharacterRecord:
    known = character_of(tx.table, sheet)
    if known is None:
        return create_character(tx, sheet)
    if sheet.npc and not known.npc:
        tx.put(Shown(id=known.id))
    character = fill_in(tx, known, sheet)
    if not is_shown(tx.table, character):  # an older file must not mask again one who was unmasked
        set_alias(tx, character, sheet.alias or None)
    return character


def keep_raises(
    tx: Transaction, before: CharacterRecord, *, has_played: bool
) -> tuple[SheetEdit, ...]:
    """Gives back what an older file took from the lines that experience had raised."""
    loaded = tx.table.one(CharacterRecord, before.id)
    earlier = {item.id: item for item in before.items}
    items, kept = [], []
    for item in loaded.items:
        old = earlier.get(item.id, item)
        if abs(item.value) < abs(old.value) and (has_played if old.raised is None else old.raised):
            edit = SheetEdit(character=loaded.name, character_id=loaded.id, change="kept")
            kept.append(replace(edit, before=item, after=old))
            item = old
        items.append(item)
    if kept:
        tx.put(replace(loaded, items=tuple(items)))
    return tuple(kept)


def fill_in(tx: Transaction, character: CharacterRecord, sheet: AnySheet) -> CharacterRecord:
    """Only ever adds: a file without the NPC column or without a line gives nothing away."""
    items = {(item.kind, fold(item.name)): item for item in character.items}
    for line in _lines(sheet):
        if line.kind not in ITEM_KINDS[tx.table.system]:
            raise wrong_system(tx.table)
        key = line.kind, fold(line.name)
        if line.kind == "patron":  # there is one at most, so a new one replaces the last
            items = {at: item for at, item in items.items() if at[0] != "patron" or at == key}
        held = items.get(key)
        items[key] = replace(held, value=line.value) if held else line
    limits.check_item_count(len(items))
    filled = replace(
        character,
        npc=character.npc or sheet.npc,
        notes=_merged(character.notes, sheet.notes),
        secret_notes=_merged(character.secret_notes, sheet.secret_notes),
        items=tuple(items.values()),
    )
    tx.put(filled)
    given = sheet if isinstance(sheet, Sheet) else WithCounters(counters=sheet.counters)
    counters.load(tx, filled.id, given)
    return filled


def _lines(sheet: AnySheet) -> Iterator[Item]:
    for kind, key in SHEET_KEYS.items():
        given: Mapping[str, int] = getattr(sheet, key, {})
        limits.check_item_count(len(given))
        if kind == "patron":
            limits.check_patron_count(len(given))
        for name, value in Scores(key, given, SPANS[kind]).items():
            line = Item(id=new_id(), kind=kind, name=name, value=value, raised=False)
            yield _as_played(line, sheet) if isinstance(sheet, ArdeurSheet) else line
    if isinstance(sheet, RollUnderSheet):
        limits.check_item_count(len(sheet.consequences))
        for name in sheet.consequences:
            yield Item(id=new_id(), kind="consequence", name=check_name(name), value=0)
        limits.check_count(len(sheet.conditions), limits.COUNTERS, Phrase("conditions"))
        for name, effect in sheet.conditions.items():
            limits.MODIFIER.check(effect.modifier)
            yield Item(
                id=new_id(), kind="consequence", name=check_name(name), value=0, effect=effect
            )


def _as_played(line: Item, sheet: ArdeurSheet) -> Item:
    """The line with what a saved file remembers of play."""
    known = line.kind == "weakness" and fold(line.name) in map(fold, sheet.known_weaknesses)
    saved = sheet.saved_xp.get(line_key(sheet, line.kind, line.name), 0)
    return (
        replace(line, known=known, xp=limits.EXPERIENCE_HELD.check(saved))
        if known or saved
        else line
    )


def _merged(written: str, loaded: str) -> str:
    """Notes written in play, then those lines of a file's notes that they lack."""
    loaded = limits.check_text(loaded)
    if not written.strip():
        return loaded or written
    known = {" ".join(line.split()) for line in written.splitlines()} | {""}
    added = [line for line in loaded.splitlines() if " ".join(line.split()) not in known]
    return limits.check_text("\n".join([written.rstrip("\n"), *added])) if added else written
