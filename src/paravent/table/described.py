"""Bringing to the table the NPCs and the counters that pages describe.

Only what a text has changed is applied, so whatever play or the game master changed stays.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from paravent.core.names import check_name, fold, free_name
from paravent.core.sheets import Sheet, Sheets
from paravent.table import counters, sheet_loading
from paravent.table.characters import THE_TABLE, CharacterRecord, Counters, is_shown
from paravent.table.pages import Adventure, LoadedNpc
from paravent.table.sheet_editing import set_alias
from paravent.table.transaction import Transaction

Arrive = Callable[[Transaction, Any], CharacterRecord]
"""Creates a character from a sheet of the table's system."""


class Described:
    """`known` is what the text gave last time, and `sheets` all that it describes now."""

    def __init__(
        self, tx: Transaction, arrive: Arrive, known: Adventure, sheets: Iterable[Sheet]
    ) -> None:
        self._tx, self._arrive = tx, arrive
        self.known = known
        self.changed: list[str] = []  # the names of the NPCs that came or changed
        keys = [key for key, _sheet in keyed(sheets)]
        self._keys = iter(keys)
        self._unnamed = [key for key in known.npcs if key not in keys]

    def load(self, page: str, sheets: Sheets) -> list[str]:
        """Gives the ids of the NPCs that are new to this page. A removed one does not come back."""
        npcs, cast = dict(self.known.npcs), []
        for sheet in sheets.characters:
            key, lines = next(self._keys), lines_of(sheet)
            former = key if key in npcs else self._renamed(lines, page)
            last = npcs.pop(former or "", None)
            id = last.id if last else self._create(sheet)
            if character := self._tx.table.get(CharacterRecord, id):
                if last and character.npc:
                    self._update(character, sheet, last, renamed=former != key)
                cast += [id] * (character.npc and not (last and last.page == page))
            npcs[key] = LoadedNpc(id=id, lines=lines, alias=sheet.alias, page=page)
        self.known = replace(self.known, npcs=npcs, counters=self._load_counters(sheets))
        return cast

    def _renamed(self, lines: dict[str, int], page: str) -> str | None:
        """The former key of an NPC of this page whose name alone has changed."""
        for key in self._unnamed:
            if (self.known.npcs[key].lines, self.known.npcs[key].page) == (lines, page):
                self._unnamed.remove(key)
                return key
        return None

    def _free_name(self, name: str, own: str | None = None) -> str:
        taken = (each.name for each in self._tx.table.all(CharacterRecord) if each.id != own)
        return free_name(check_name(name), taken)

    def _create(self, sheet: Sheet) -> str:
        npc = self._arrive(self._tx, replace(sheet, name=self._free_name(sheet.name), npc=True))
        self.changed.append(npc.name)
        return npc.id

    def _update(
        self, npc: CharacterRecord, sheet: Sheet, last: LoadedNpc, *, renamed: bool
    ) -> None:
        # One that the players know keeps its name: the new one may be a secret.
        if renamed := renamed and not is_shown(self._tx.table, npc):
            self._tx.put(npc := replace(npc, name=self._free_name(sheet.name, npc.id)))
        lines: dict[str, Any] = {
            key: {n: v for n, v in given.items() if last.lines.get(f"{key} {fold(n)}") != v}
            for key, given in _lists(sheet)
        }
        if any(lines.values()):
            sheet_loading.fill_in(self._tx, npc, type(sheet)(name=sheet.name, **lines))
        if masked := bool(sheet.alias and sheet.alias != last.alias):
            set_alias(self._tx, npc, sheet.alias)
        self.changed += [npc.name] * (renamed or masked or any(lines.values()))

    def _load_counters(self, sheets: Sheets) -> dict[str, int | None]:
        last, maximums = self.known.counters, maximums_of(sheets)
        new = {name: n for name, n in sheets.counters.items() if fold(name) not in last}
        counters.load(
            self._tx, THE_TABLE, replace(sheets, counters=new, secret_counters=tuple(new))
        )
        moved = {name: n for name, n in maximums.items() if last.get(name, n) != n}
        if moved and (held := self._tx.table.get(Counters, THE_TABLE)):
            counts = (
                replace(each, maximum=most, value=min(each.value, most or each.value))
                for each in held.counts
                for most in [moved.get(fold(each.name), each.maximum)]
            )
            self._tx.put(replace(held, counts=tuple(counts)))
        return last | maximums


def keyed(sheets: Iterable[Sheet]) -> Iterator[tuple[str, Sheet]]:
    """Each with what tells it from the others: its name, and its turn among namesakes."""
    seen: Counter[str] = Counter()
    for sheet in sheets:
        seen[name := fold(sheet.name)] += 1
        yield f"{name} {seen[name]}", sheet


def lines_of(sheet: Sheet) -> dict[str, int]:
    return {f"{key} {fold(name)}": n for key, given in _lists(sheet) for name, n in given.items()}


def maximums_of(sheets: Sheets) -> dict[str, int | None]:
    return {fold(name): sheets.counter_maximums.get(name) for name in sheets.counters}


def _lists(sheet: Sheet) -> Iterator[tuple[str, Any]]:
    keys = sheet_loading.SHEET_KEYS.values()
    return ((key, getattr(sheet, key)) for key in keys if hasattr(sheet, key))
