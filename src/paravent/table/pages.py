"""The game master's private pages: those of a scenario, and the notepad."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import field
from typing import ClassVar, Literal

from paravent.core.frozen import frozen
from paravent.core.i18n import _
from paravent.core.names import check_name
from paravent.core.sheets import System
from paravent.table.characters import CharacterRecord
from paravent.table.state import Edited, Record, Table

NOTEPAD = "notepad"


@frozen
class Loaded:
    """What a file last gave a page, to tell the game master's own edits. `text` is a digest."""

    adventure: str
    heading: str
    parent: str | None
    title: str
    text: str
    contexts: dict[str, int]


@frozen
class Page(Edited):
    """Its `text` is Markdown, and its `cast` holds the ids of NPCs. The notepad has no `title`."""

    TEXTS: ClassVar[tuple[str, ...]] = ("text",)

    record: Literal["page"] = "page"
    title: str = ""
    parent: str | None = None
    text: str = ""
    cast: tuple[str, ...] = ()
    contexts: dict[str, int] = field(default_factory=dict)
    loaded: Loaded | None = None

    def check(self, system: System) -> None:
        for name in filter(None, (self.title, *self.contexts)):
            check_name(name)


@frozen
class Played(Record):
    """A scene was started from the page of this id."""

    record: Literal["played"] = "played"


@frozen
class LoadedNpc:
    """The character that a stat block became, and what its text last gave it."""

    id: str
    lines: dict[str, int]
    alias: str | None = None
    page: str | None = None


@frozen
class Adventure(Record):
    """What the file with this top heading has brought so far. Names are folded."""

    record: Literal["adventure"] = "adventure"
    npcs: dict[str, LoadedNpc] = field(default_factory=dict)
    counters: dict[str, int | None] = field(default_factory=dict)  # with their maximums


@frozen
class Notepad(Record):
    """The notepad as formats 1 and 2 stored it. It is read as a page."""

    record: Literal["notepad"] = "notepad"
    id: str = NOTEPAD
    text: str = ""


def as_read_today(record: Record) -> Record:
    return Page(id=NOTEPAD, text=record.text) if isinstance(record, Notepad) else record


@frozen
class PageView:
    """`cast` holds ids, and `depth` is 0 for a page that is under no other."""

    id: str
    title: str
    parent: str | None
    depth: int
    text: str
    cast: tuple[str, ...]
    contexts: dict[str, int]
    played: bool


def in_order(table: Table) -> Iterator[tuple[Page, int]]:
    """Each page with its depth, before those under it. One whose parent is gone is at the top."""
    children: dict[str | None, list[Page]] = defaultdict(list)
    for page in table.all(Page):
        children[page.parent if table.get(Page, page.parent or "") else None].append(page)
    waiting = [(page, 0) for page in reversed(children.pop(None, []))]
    while waiting or children:
        # An undo can bring back a page under one that was since moved under it.
        waiting = waiting or [(page, 0) for page in reversed(children.pop(next(iter(children))))]
        page, depth = waiting.pop()
        yield page, depth
        waiting += ((each, depth + 1) for each in reversed(children.pop(page.id, [])))


def title_of(page: Page) -> str:
    return page.title or _("Notepad")


def page_view(table: Table, page: Page, depth: int) -> PageView:
    cast = (table.get(CharacterRecord, id) for id in page.cast)
    return PageView(
        id=page.id,
        title=title_of(page),
        parent=page.parent if depth else None,
        depth=depth,
        text=page.text,
        cast=tuple(each.id for each in cast if each and each.npc),
        contexts=page.contexts,
        played=table.get(Played, page.id) is not None,
    )


def notepad_of(table: Table) -> str:
    page = table.get(Page, NOTEPAD)
    return page.text if page else ""


def pages_of(table: Table) -> Table:
    """The table with its pages alone. It is quick to compare, and equal until a page changes."""
    kinds = (kind for kind in (Page, Played) if kind in table.records)
    return Table(system=table.system, records={kind: table.records[kind] for kind in kinds})
