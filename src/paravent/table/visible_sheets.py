"""What a seat may know of a sheet. A field of a record stays hidden until it is listed here."""

from functools import lru_cache

from paravent.core.frozen import frozen
from paravent.table.characters import CharacterRecord, Item, ItemKind, is_shown
from paravent.table.entries import ItemView
from paravent.table.state import Table


@frozen
class VisibleSheet:
    """`scores` repeats `items` by kind and by name."""

    id: str
    name: str
    npc: bool
    shown: bool
    notes: str
    secret_notes: str | None
    items: tuple[ItemView, ...]
    scores: dict[ItemKind, dict[str, int]]


def visible_sheet(table: Table, character: CharacterRecord, *, gm: bool) -> VisibleSheet | None:
    shown = is_shown(table, character)
    return _sheet(character, shown, gm) if gm or shown else None


def whole_sheet(table: Table, id: str) -> VisibleSheet:
    character = table.one(CharacterRecord, id)
    return _sheet(character, is_shown(table, character), True)


@lru_cache(maxsize=8192)  # each update shows every sheet to every seat, and few sheets change
def _sheet(character: CharacterRecord, shown: bool, gm: bool) -> VisibleSheet:
    is_open = gm or not character.npc
    items = tuple(item_view(i, with_xp=is_open) for i in character.items if is_open or i.known)
    scores: dict[ItemKind, dict[str, int]] = {}
    for item in items:
        scores.setdefault(item.kind, {})[item.name] = item.value
    return VisibleSheet(
        id=character.id,
        name=character.name,
        npc=character.npc,
        shown=shown,
        notes=character.notes if is_open else "",
        secret_notes=character.secret_notes if gm else None,
        items=items,
        scores=scores,
    )


def item_view(item: Item, *, with_xp: bool = True) -> ItemView:
    return ItemView(
        id=item.id,
        kind=item.kind,
        name=item.name,
        value=item.value,
        known=item.known,
        xp=item.xp if with_xp else 0,
    )
