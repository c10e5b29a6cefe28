"""Editing sheets, line by line. Each system adds its own part around these."""

from dataclasses import replace

from paravent.core import limits
from paravent.core.effects import Effect
from paravent.core.i18n import Phrase
from paravent.core.names import check_name, check_unique
from paravent.core.refusal import Refusal
from paravent.core.scores import signed_for
from paravent.table import commands
from paravent.table.characters import (
    ITEM_KINDS,
    SPANS,
    CharacterRecord,
    Counters,
    Item,
    ItemKind,
    Mask,
    is_shown,
)
from paravent.table.entries import UnmaskEntry
from paravent.table.sheet_changes import log_sheet_changes
from paravent.table.state import Pending, Table, find, is_id
from paravent.table.transaction import Transaction, new_id


def wrong_system(table: Table) -> Refusal:
    return Refusal(
        "wrong_system",
        "That belongs to the other system: use a table of its own, since this one plays {system}.",
        system="2d6" if table.system == "2d6" else "Ardeur",
    )


def edited_text(
    current: str, new: str | None, started_from: str | None, limit: int = limits.TEXT_LENGTH
) -> str:
    """An edit must not erase what someone else wrote while it was being typed."""
    if new is None:
        return current
    new = limits.check_text(new, limit)
    if started_from is not None and current not in (new, limits.check_text(started_from, limit)):
        raise Refusal(
            "out_of_date", "Someone else has changed this text meanwhile: read theirs first."
        )
    return new


def edit_character(tx: Transaction, command: commands.EditCharacter) -> None:
    character = tx.seat.acts_as(tx.table, command.character)
    # Names are the game master's: "already taken" would tell a player of a hidden NPC.
    if command != commands.EditCharacter(
        character=command.character, notes=command.notes, notes_were=command.notes_were
    ):
        tx.seat.must_be_gm()
    if command.name is not None:
        name = check_name(command.name)
        check_unique(name, (c.name for c in tx.table.all(CharacterRecord) if c.id != character.id))
        character = replace(character, name=name)
    character = replace(
        character,
        notes=edited_text(character.notes, command.notes, command.notes_were),
        secret_notes=edited_text(
            character.secret_notes, command.secret_notes, command.secret_notes_were
        ),
    )
    shown = False if command.npc and not character.npc and command.shown is None else command.shown
    if command.npc is not None:
        character = replace(character, npc=command.npc, away=character.away and not command.npc)
    if command.portrait is not None:
        character = replace(character, portrait=_image(command.portrait))
    if command.put_away is not None:
        character = replace(character, put_away=command.put_away and character.npc)
    set_alias(tx, character, command.alias)
    if shown:
        tx.show(character)
    elif shown is not None:
        check_idle(tx, character)
        tx.hide(character)
    tx.put(character)
    log_sheet_changes(tx)


def set_alias(tx: Transaction, character: CharacterRecord, alias: str | None) -> None:
    """None leaves it as it is. Only `unmask` takes a mask off in front of the players."""
    mask = tx.table.get(Mask, character.id)
    if alias and not character.npc:
        raise Refusal("not_allowed", "Only an NPC can be masked.")
    if alias and alias.strip():
        tx.put(Mask(id=character.id, alias=check_name(alias)))
    elif mask and (alias is not None or not character.npc):
        if is_shown(tx.table, character):
            raise Refusal(
                "not_allowed",
                "The players would learn who {character} is: unmask it first.",
                character=character.name,
            )
        tx.drop(mask)


def unmask(tx: Transaction, command: commands.Unmask) -> None:
    npc = tx.seat.names(tx.table, command.character)
    if (mask := tx.table.get(Mask, npc.id)) is None:
        raise Refusal("nothing_to_do", "{character} wears no mask.", character=npc.name)
    tx.drop(mask)
    tx.show(npc)
    tx.log_act(UnmaskEntry(character=npc.name, character_id=npc.id, alias=mask.alias))


def set_away(tx: Transaction, character: CharacterRecord, away: bool) -> None:
    if character.npc:
        raise Refusal(
            "not_allowed", "{character} is an NPC, and has no player.", character=character.name
        )
    tx.put(replace(character, away=away))


def _image(id: str) -> str | None:
    if id and not is_id(id):
        raise Refusal("bad_value", "A portrait is the id of one of the table's images.")
    return id or None


def drop_character(tx: Transaction, character: CharacterRecord) -> None:
    if mask := tx.table.get(Mask, character.id):
        tx.put(replace(mask, name=character.name))
    tx.drop(character)
    tx.drop(Counters(id=character.id))
    tx.hide(character)


def add_item(tx: Transaction, command: commands.AddItem) -> None:
    character = editable(tx, command.character)
    if command.known:
        tx.seat.must_be_gm()
    write_item(tx, character, command.kind, command.name, command.value, known=command.known)
    log_sheet_changes(tx)


def write_item(
    tx: Transaction,
    character: CharacterRecord,
    kind: ItemKind,
    name: str,
    value: int | None,
    *,
    known: bool = False,
    effect: Effect | None = None,
) -> Item:
    if kind not in ITEM_KINDS[tx.table.system]:
        raise wrong_system(tx.table)
    limits.check_item_count(len(character.items) + 1)
    if kind == "patron":
        limits.check_patron_count(len(character.each(kind)) + 1)
    item = Item(
        id=new_id(), kind=kind, name=name, value=_value(kind, value), known=known, raised=False
    )
    item = _checked(replace(item, effect=effect), character)
    tx.put(replace(character, items=(*character.items, item)))
    return item


def edit_item(tx: Transaction, command: commands.EditItem) -> None:
    character = editable(tx, command.character)
    item = _line(character, command.item, command.kind)
    if command.known is not None:
        tx.seat.must_be_gm()
        item = replace(item, known=command.known)
    if command.name is not None:
        item = replace(item, name=command.name)
    if command.value is not None:
        item = replace(item, value=_value(item.kind, command.value))
    put_item(tx, character, _checked(item, character))
    log_sheet_changes(tx)


def put_item(tx: Transaction, character: CharacterRecord, item: Item) -> None:
    items = tuple(item if other.id == item.id else other for other in character.items)
    tx.put(replace(character, items=items))


def remove_item(tx: Transaction, command: commands.RemoveItem) -> None:
    character = editable(tx, command.character)
    item = _line(character, command.item, command.kind)
    if item.effect:
        tx.seat.must_be_gm()
    tx.put(replace(character, items=tuple(i for i in character.items if i.id != item.id)))
    log_sheet_changes(tx)


def editable(tx: Transaction, reference: str) -> CharacterRecord:
    character = tx.seat.acts_as(tx.table, reference)
    if not tx.seat.is_gm:
        check_idle(tx, character)
    return character


def check_idle(tx: Transaction, character: CharacterRecord) -> None:
    if any(record.locks(character.id) for record in tx.table if isinstance(record, Pending)):
        raise Refusal(
            "not_allowed",
            "{character} is in the middle of an action: edit the sheet once it is resolved.",
            character=character.name,
        )


def _line(character: CharacterRecord, reference: str, kind: ItemKind | None) -> Item:
    items = character.each(kind) if kind else character.items
    return find(reference, items, Phrase("the lines of {character}", character=character.name))


def _value(kind: ItemKind, value: int | None) -> int:
    if kind not in SPANS:
        if value:
            raise Refusal("bad_value", "A consequence has no value: give its name alone.")
        return 0
    if value is None:
        raise Refusal("bad_value", "{what} needs a value: give one.", what=SPANS[kind].what)
    return SPANS[kind].check(signed_for(SPANS[kind], value))


def _checked(item: Item, character: CharacterRecord) -> Item:
    if item.known and item.kind != "weakness":
        raise Refusal("bad_value", "Only a weakness can be marked as known to the players.")
    name = check_name(item.name)
    check_unique(name, (other.name for other in character.each(item.kind) if other.id != item.id))
    return replace(item, name=name)
