"""Putting an adventure on a table, for the first time or again.

Whatever the game master has changed since the last load stays, and so does what was played.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from hashlib import blake2b
from typing import TypeVar

from paravent.core import limits
from paravent.core.i18n import LANGUAGES, _, speaking
from paravent.core.names import check_name, fold
from paravent.core.page_drafts import PageDraft
from paravent.core.scores import Scores
from paravent.core.sheets import Sheets
from paravent.table.characters import CharacterRecord
from paravent.table.described import Arrive, Described, keyed, lines_of, maximums_of
from paravent.table.entries import PagesEntry
from paravent.table.page_editing import check_page_count, page_named
from paravent.table.pages import NOTEPAD, Adventure, Loaded, LoadedNpc, Page, Played, title_of
from paravent.table.scenario_commands import LoadPage, LoadScenario
from paravent.table.seat import GM_ONLY
from paravent.table.sheet_changes import nothing_changes
from paravent.table.sheet_editing import wrong_system
from paravent.table.transaction import Transaction, new_id

T = TypeVar("T")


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


def load_page(arrive: Arrive, tx: Transaction, command: LoadPage) -> None:
    page, before, now = page_named(tx.table, command.page), command.sheets_were, command.sheets
    if {before.system, now.system} != {tx.table.system}:
        raise wrong_system(tx.table)
    known = Adventure(
        id=page.id, npcs=_npcs_of(tx, page, before, now), counters=maximums_of(before)
    )
    described = Described(tx, arrive, known, now.characters)
    joined = described.load(page.id, now)
    old, new = _contexts(before), _contexts(now)
    contexts = {name: n for name, n in page.contexts.items() if name in new or name not in old}
    contexts |= {name: n for name, n in new.items() if old.get(name) != n}
    tx.put(replace(page, cast=tuple(dict.fromkeys((*page.cast, *joined))), contexts=contexts))
    if not tx.entry().changes:
        raise nothing_changes()
    title = title_of(page)
    told = PagesEntry(title=title, changed=(title,), npcs=tuple(described.changed))
    tx.log_act(told, audience=GM_ONLY)


def _npcs_of(tx: Transaction, page: Page, before: Sheets, now: Sheets) -> dict[str, LoadedNpc]:
    """Which of the page's NPCs each stat block stands for, even one that was added by hand."""
    cast = (tx.table.get(CharacterRecord, id) for id in page.cast)
    free = {fold(npc.name): npc.id for npc in cast if npc}
    former, npcs = dict(keyed(before.characters)), {}
    for key, sheet in (dict(keyed(now.characters)) | former).items():
        numbered = re.compile(rf"{re.escape(fold(sheet.name))}( \d+)?")
        id = free.pop(min(filter(numbered.fullmatch, free), default=""), "")
        # A block that has not changed and has no NPC is one that the game master removed.
        if key in former and (id or sheet in now.characters):
            npcs[key] = LoadedNpc(id=id, lines=lines_of(sheet), alias=sheet.alias, page=page.id)
        elif id:
            npcs[key] = LoadedNpc(id=id, lines={}, page=page.id)
    return npcs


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
        _follow_retitled(former, drafts)
        ranks = self._ranks(drafts, former)
        sheets = (sheet for draft in drafts for sheet in draft.sheets.characters)
        described = Described(tx, self._arrive, adventure, sheets)
        above: list[tuple[int, str]] = []
        pages = []
        for heading, draft in zip(_headings(drafts), drafts, strict=True):
            above = [each for each in above if each[0] < draft.level]
            given = Loaded(
                adventure=adventure.id,
                heading=heading,
                parent=above[-1][1] if above else None,
                title=check_name(draft.title),
                text=_digest(draft.text),
                contexts=_contexts(draft.sheets),
            )
            page = former.pop(heading, None) or self._new_page(draft, at_the_top=not above)
            page = self._merged(page, given, limits.check_text(draft.text, limits.PAGE_LENGTH))
            rank, cast = ranks.get(heading, page.rank), described.load(page.id, draft.sheets)
            pages.append(replace(page, rank=rank, cast=tuple(dict.fromkeys((*page.cast, *cast)))))
            above.append((draft.level, page.id))
        tx.put(described.known, *pages)
        self._npcs += described.changed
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


def _headings(drafts: list[PageDraft]) -> Iterator[str]:
    """What tells each page from the others of its file: its title, and its turn among namesakes."""
    seen: Counter[str] = Counter()
    for title in (fold(draft.title) for draft in drafts):
        seen[title] += 1
        yield f"{title} {seen[title]}"


def _follow_retitled(former: dict[str, Page], drafts: list[PageDraft]) -> None:
    """A page whose heading alone has changed is the same page."""
    texts = dict(zip(_headings(drafts), (draft.text for draft in drafts), strict=True))
    gone = {
        p.loaded.text: heading for heading, p in former.items() if p.loaded and heading not in texts
    }
    for heading, text in texts.items():
        if text and heading not in former and (old := gone.pop(_digest(text), None)):
            former[heading] = former.pop(old)


def _contexts(sheets: Sheets) -> dict[str, int]:
    return dict(Scores("contexts", getattr(sheets, "contexts", {}), limits.CONTEXT))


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
