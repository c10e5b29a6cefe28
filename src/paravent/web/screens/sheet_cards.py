"""What the preview of an import shows: the file's lines beside the sheets that they would give."""

from collections import defaultdict
from dataclasses import dataclass

from paravent.core.names import fold
from paravent.documents.drafts import Draft
from paravent.systems.referee import View
from paravent.table.character_view import CharacterView
from paravent.table.entries import SheetEdit, SheetEntry

MOST_CARDS, MOST_LINES = 80, 1500  # a larger file is imported whole, and shown in part


@dataclass(frozen=True)
class Card:
    """A draft, beside the character of that name if the table has one."""

    draft: Draft
    present: CharacterView | None = None
    edits: tuple[SheetEdit, ...] = ()

    @property
    def stays_npc(self) -> bool:
        """A file never turns an NPC into a PC."""
        return bool(self.present and self.present.npc)

    @property
    def public(self) -> bool:
        return not (self.draft.npc or self.stays_npc)

    @property
    def keeps_other_balance(self) -> bool:
        held = getattr(self.present, "ardeur", None)
        return held is not None and self.draft.ardeur not in (None, held)


def cards_of(drafts: list[Draft], table: View, entry: object) -> list[Card]:
    """`entry` is what the log would say of the import."""
    edits = defaultdict(list)
    for edit in entry.edits if isinstance(entry, SheetEntry) else ():
        edits[fold(edit.character)].append(edit)
    cast = {fold(character.name): character for character in table.characters}
    return [
        Card(draft, cast.get(fold(draft.name)), tuple(edits[fold(draft.name)]))
        for draft in drafts
        if not draft.dropped
    ]
