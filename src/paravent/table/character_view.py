"""What a seat may know of a sheet. A field of a record stays hidden until it is listed here."""

from paravent.core.frozen import frozen
from paravent.table.characters import CharacterRecord, Count, Item, Mask, counts_of, is_shown
from paravent.table.state import Table


@frozen
class CharacterView:
    """`items` repeats the sheet's lines with their ids. `shown` is false for a hidden NPC.

    `colour`, from 0 to 7, tells PCs apart on screens. A PC's `notes` are for its player and the
    game master, and `secret_notes` for the game master alone. To a player, the `name` of a masked
    NPC is its alias: only the game master gets `alias`, and `put_away`. `counter_items` repeats
    `counters` with their ids.
    """

    id: str
    name: str
    npc: bool
    shown: bool
    colour: int | None
    notes: str
    secret_notes: str | None
    items: tuple[Item, ...]
    alias: str | None
    portrait: str | None
    away: bool
    put_away: bool
    counters: dict[str, int]
    counter_items: tuple[Count, ...]


def character_view(
    table: Table, character: CharacterRecord, *, gm: bool, own: bool, colour: int | None
) -> CharacterView | None:
    """None for an NPC that is hidden from this seat. `own` says that the seat plays it."""
    shown = is_shown(table, character)
    if not (gm or shown):
        return None
    items = character.items
    if character.npc and not gm:
        items = tuple(
            Item(id=item.id, kind=item.kind, name=item.name, value=item.value, known=True)
            for item in items
            if item.known
        )
    mask = table.get(Mask, character.id)
    counts = counts_of(table, character.id, secret=gm) if gm or not character.npc else ()
    return CharacterView(
        id=character.id,
        name=mask.alias if mask and not gm else character.name,
        alias=mask.alias if mask and gm else None,
        portrait=None if mask and not gm else character.portrait,
        away=character.away,
        put_away=gm and character.put_away,
        counters={count.name: count.value for count in counts},
        counter_items=counts,
        npc=character.npc,
        shown=shown,
        colour=colour,
        notes=character.notes if own else "",
        secret_notes=character.secret_notes if gm else None,
        items=items,
    )
