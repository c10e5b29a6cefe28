"""Putting an adventure on a table, for the first time or again.

Whatever the game master has changed since the last load stays, and so does what was played.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from hashlib import blake2b
from typing import Any, TypeVar

from paravent.core import limits
from paravent.core.i18n import LANGUAGES, _, speaking
from paravent.core.names import check_name, fold, free_name
from paravent.core.scenario import PageDraft
from paravent.core.scores import Scores
from paravent.core.sheets import Sheet
from paravent.table import counters, sheet_loading
from paravent.table.characters import THE_TABLE, CharacterRecord
from paravent.table.entries import PagesEntry
from paravent.table.page_editing import check_page_count
from paravent.table.pages import NOTEPAD, Adventure, Loaded, LoadedNpc, Page, Played
from paravent.table.scenario_commands import LoadScenario
from paravent.table.seat import GM_ONLY
from paravent.table.sheet_changes import nothing_changes
from paravent.table.sheet_editing import wrong_system
from paravent.table.transaction import Transaction, new_id

T = TypeVar("T")
Arrive = Callable[[Transaction, Any], CharacterRecord]
"""Creates a character from a sheet of the table's system."""


def load_scenario(arrive: Arrive, tx: Transaction, command: LoadScenario) -> None:
    if not command.pages:
        raise nothing_changes()
    if any(page.sheets.system != tx.table.system for page in command.pages):
        raise wrong_system(tx.table)
    loading = _Loading(tx, arrive)
    for id, drafts in _adventures(tx, command.pages):
        loading.load(tx.table.get(Adventure, id) or Adventure(id=id), drafts)
    check_page_count(len(tx.table.all(Page)))
    if not tx.entry().changes:
        raise nothing_changes()
    tx.log_act(loading.told(check_name(command.pages[0].title)), audience=GM_ONLY)


def _adventures(
    tx: Transaction, pages: tuple[PageDraft, ...]
) -> Iterator[tuple[str, list[PageDraft]]]:
    """The first heading names the adventure. Another top heading does if the table knows it."""
    id, drafts = _digest(fold(pages[0].title)), [pages[0]]
    for page in pages[1:]:
        own = _digest(fold(page.title))
        if page.level <= drafts[0].level and own != id and tx.table.get(Adventure, own):
            yield id, drafts
            id, drafts = own, []
        drafts.append(page)
    yield id, drafts


class _Loading:
    def __init__(self, tx: Transaction, arrive: Arrive) -> None:
        self._tx, self._arrive = tx, arrive
        self._titles: dict[str, list[str]] = {"added": [], "changed": [], "kept": []}
        self._npcs: list[str] = []
        self._removed = 0

    def told(self, title: str) -> PagesEntry:
        added, changed, kept = map(tuple, self._titles.values())
        return PagesEntry(
            title=title,
            added=added,
            changed=changed,
            kept=kept,
            removed=self._removed,
            npcs=tuple(self._npcs),
        )

    def load(self, adventure: Adventure, drafts: list[PageDraft]) -> None:
        tx = self._tx
        former = {
            page.loaded.heading: page
            for page in tx.table.all(Page)
            if page.loaded and page.loaded.adventure == adventure.id
        }
        ranks = self._ranks(drafts, former)
        above: list[tuple[int, str]] = []
        pages = []
        for heading, draft in zip(_headings(drafts), drafts, strict=True):
            above = [each for each in above if each[0] < draft.level]
            adventure, cast = self._load_sheets(adventure, draft)
            given = Loaded(
                adventure=adventure.id,
                heading=heading,
                parent=above[-1][1] if above else None,
                title=check_name(draft.title),
                text=_digest(draft.text),
                contexts=dict(
                    Scores("contexts", getattr(draft.sheets, "contexts", {}), limits.CONTEXT)
                ),
            )
            page = former.pop(heading, None) or self._new_page(draft, at_the_top=not above)
            page = self._merged(page, given, limits.check_text(draft.text, limits.PAGE_LENGTH))
            rank = ranks.get(heading, page.rank)
            pages.append(replace(page, rank=rank, cast=tuple(dict.fromkeys((*page.cast, *cast)))))
            above.append((draft.level, page.id))
        tx.put(adventure, *pages)
        gone = {page.id for page in former.values()}
        parents = {page.parent for page in tx.table.all(Page) if page.id not in gone}
        for page in former.values():
            if not (_is_edited(page) or tx.table.get(Played, page.id) or page.id in parents):
                tx.drop(page)
                self._removed += 1

    def _ranks(self, drafts: list[PageDraft], former: dict[str, Page]) -> dict[str, int]:
        """A file with new pages sets the order. Otherwise the game master's own stays."""
        headings = list(_headings(drafts))
        if former.keys() >= set(headings):
            return {}
        return {heading: n for n, heading in enumerate(headings, self._tx.table.next_rank(Page))}

    def _new_page(self, draft: PageDraft, *, at_the_top: bool) -> Page:
        if at_the_top and _is_notepad(draft.title):
            return self._tx.table.get(Page, NOTEPAD) or Page(id=NOTEPAD)
        return Page(id=new_id())

    def _merged(self, page: Page, given: Loaded, text: str) -> Page:
        last = page.loaded
        if last is None:
            self._titles["added"].append(given.title)
            last = replace(given, parent=None, title=page.title, text=_digest(""), contexts={})
        elif given != last:
            edited = _digest(page.text) not in (last.text, given.text) and given.text != last.text
            self._titles["kept" if edited else "changed"].append(page.title)
        return replace(
            page,
            loaded=given,
            parent=_newer(page.parent, last.parent, given.parent),
            title=_newer(page.title, last.title, given.title),
            text=text if _digest(page.text) == last.text else page.text,
            contexts=_newer(page.contexts, last.contexts, given.contexts),
        )

    def _load_sheets(self, adventure: Adventure, draft: PageDraft) -> tuple[Adventure, list[str]]:
        """Gives the ids of the page's new NPCs too. One that was removed does not come back."""
        npcs, cast = dict(adventure.npcs), []
        for sheet in draft.sheets.characters:
            key, lines = fold(sheet.name), _lines(sheet)
            if (known := npcs.get(key)) is None:
                cast.append(self._create(sheet))
            elif character := self._tx.table.get(CharacterRecord, known.id):
                self._update(character, sheet, known.lines)
            npcs[key] = LoadedNpc(id=known.id if known else cast[-1], lines=lines)
        new = {n: v for n, v in draft.sheets.counters.items() if fold(n) not in adventure.counters}
        counters.load(
            self._tx, THE_TABLE, replace(draft.sheets, counters=new, secret_counters=tuple(new))
        )
        names = (*adventure.counters, *map(fold, new))
        return replace(adventure, npcs=npcs, counters=names), cast

    def _create(self, sheet: Sheet) -> str:
        taken = (each.name for each in self._tx.table.all(CharacterRecord))
        npc = self._arrive(self._tx, replace(sheet, name=free_name(sheet.name, taken), npc=True))
        self._npcs.append(npc.name)
        return npc.id

    def _update(self, character: CharacterRecord, sheet: Sheet, last: dict[str, int]) -> None:
        """Only the lines that the file has changed, and only on an NPC."""
        changed: dict[str, Any] = {
            key: {n: v for n, v in getattr(sheet, key).items() if last.get(f"{key} {fold(n)}") != v}
            for key in sheet_loading.SHEET_KEYS.values()
            if hasattr(sheet, key)
        }
        if character.npc and any(changed.values()):
            sheet_loading.fill_in(self._tx, character, type(sheet)(name=sheet.name, **changed))
            self._npcs.append(character.name)


def _headings(drafts: list[PageDraft]) -> Iterator[str]:
    """What tells each page from the others of its file: its title, and its turn among namesakes."""
    seen: Counter[str] = Counter()
    for title in (fold(draft.title) for draft in drafts):
        seen[title] += 1
        yield f"{title} {seen[title]}"


def _lines(sheet: Sheet) -> dict[str, int]:
    lists = ((key, getattr(sheet, key, {})) for key in sheet_loading.SHEET_KEYS.values())
    return {f"{key} {fold(name)}": value for key, each in lists for name, value in each.items()}


def _newer(present: T, last_loaded: T, loaded: T) -> T:
    return loaded if present == last_loaded else present


def _is_edited(page: Page) -> bool:
    last = page.loaded
    return last is None or (page.title, _digest(page.text)) != (last.title, last.text)


def _is_notepad(title: str) -> bool:
    for language in LANGUAGES:
        with speaking(language):
            if title == _("Notepad"):
                return True
    return False


def _digest(text: str) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()
