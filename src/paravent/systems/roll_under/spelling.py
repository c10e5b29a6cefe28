"""Rule D7: attributes whose names match are one attribute, under its first spelling."""

from collections.abc import Iterable

from paravent.core.names import fold
from paravent.table.character_view import CharacterView
from paravent.table.characters import CharacterRecord, Item, scores_of
from paravent.table.state import Table


def first_spellings(characters: Iterable[CharacterRecord | CharacterView]) -> dict[str, str]:
    """By folded name. The PCs' come first, so that a hidden NPC changes nothing that they see."""
    spellings: dict[str, str] = {}
    for character in sorted(characters, key=lambda each: each.npc):
        for name in scores_of(character.items, "attribute"):
            spellings.setdefault(fold(name), name)
    return spellings


def spelt(table: Table, attribute: Item) -> str:
    """Its name in the log, where only the PCs' spellings may be borrowed."""
    pcs = (each for each in table.all(CharacterRecord) if not each.npc)
    return first_spellings(pcs).get(fold(attribute.name), attribute.name)
