"""What players read of masked NPCs: an alias for a name, and values with no names."""

from collections.abc import Iterable
from typing import NamedTuple

from paravent.core.i18n import Phrase
from paravent.core.refusal import Refusal
from paravent.table.characters import CharacterRecord, Mask
from paravent.table.state import Table


class Masks(NamedTuple):
    """The aliases by id and by true name, and the ids of the lines that players know even so."""

    by_id: dict[str, str]
    by_name: dict[str, str]
    known: frozenset[str]

    def name(self, name: str, id: str | None = None) -> str:
        return self.by_id.get(id, name) if id else self.by_name.get(name, name)

    def names(self, names: Iterable[str]) -> tuple[str, ...]:
        return tuple(map(self.name, names))


def masks_of(*tables: Table) -> Masks | None:
    """None if nobody is masked."""
    by_id, by_name, known = {}, {}, set[str]()
    for table in tables:
        for mask in table.all(Mask):
            npc = table.get(CharacterRecord, mask.id)
            by_id[mask.id] = by_name[npc.name if npc else mask.name or ""] = mask.alias
            known.update(item.id for item in (npc.items if npc else ()) if item.known)
    return Masks(by_id, by_name, frozenset(known)) if by_id else None


def mask_refusal(refusal: Refusal, masks: Masks) -> None:
    """What the player typed is left alone, or the answer would tell that it is a true name."""
    _mask_phrase(refusal.phrase, masks)


def _mask_phrase(phrase: Phrase, masks: Masks) -> None:
    for key, value in phrase.values.items():
        if isinstance(value, Phrase):
            _mask_phrase(value, masks)
        elif key in ("character", "opponent") and isinstance(value, str):
            phrase.values[key] = masks.name(value)
