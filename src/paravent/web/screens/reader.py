"""The page of the scenario that the game master reads, in the middle of the screen."""

from collections.abc import Sequence
from typing import NamedTuple

from paravent.systems.ardeur.moves import ruling_moves
from paravent.systems.ardeur.views import ArdeurView
from paravent.table import pages as scenario
from paravent.table.pages import NOTEPAD, Page, PageView, Played
from paravent.table.state import Table
from paravent.web.live.regions import region
from paravent.web.screens import markdown, npcs, page_links, people, roll_cards
from paravent.web.screens.rendering import macros
from paravent.web.screens.screen_context import ScreenContext


class Title(NamedTuple):
    id: str
    title: str
    depth: int
    parent: str | None
    played: bool


class Place(NamedTuple):
    """Where a page stands among the others."""

    above: list[Title]
    previous: Title | None
    next: Title | None
    under: list[Title]


def page_of(context: ScreenContext) -> PageView | None:
    """That of the address, or else the scene's, or else the first."""
    pages, asked = context.pages, context.screen.page
    if pages is None:
        return None
    page = (
        pages.get(Page, asked or "")
        or (Page(id=NOTEPAD) if asked == NOTEPAD else None)
        or pages.get(Page, context.table.page or "")
        or next((each for each in pages.all(Page) if each.id != NOTEPAD or each.text), None)
    )
    if page is None:
        return None
    return PageView(
        id=page.id,
        title=scenario.title_of(page),
        parent=page.parent,
        depth=0,
        text=page.text,
        cast=page.cast,
        contexts=page.contexts,
        played=pages.get(Played, page.id) is not None,
    )


def reader(context: ScreenContext, page: PageView | None) -> str:
    if page is None or context.pages is None:
        return ""
    table, pages, panel = context.table, context.pages, context.screen.panel
    parts = macros("gm/reader.html")
    if panel == "contents":
        body = region("contents", _contents, pages, page.id, context.here)
    elif panel == "edit" or (page.id == NOTEPAD and not page.text):
        cast = npcs.in_order(table, page.cast)
        body = region("page-editor", _editor, pages, page, cast, table.system)
    else:
        own = [each for each in table.characters if each.id in page.cast]
        names = tuple((each.id, each.name) for each in table.characters if each.npc)
        attributes = None if isinstance(table, ArdeurView) else roll_cards.attribute_names(table)
        body = region("page-text", _text, pages, page, names, attributes)
        body += region("page-cast", parts.cast_and_contexts, own, page.contexts)
    header = region("page-header", _header, pages, page, panel in ("contents", "edit"))
    return region("reader", parts.reader, page.id, header, body, _use(context, page))


def titles(pages: Table) -> list[Title]:
    return [
        Title(
            page.id,
            scenario.title_of(page),
            depth,
            page.parent if depth else None,
            pages.get(Played, page.id) is not None,
        )
        for page, depth in scenario.in_order(pages)
    ]


def _place(listed: Sequence[Title], id: str) -> Place:
    at = next((n for n, each in enumerate(listed) if each.id == id), len(listed))
    above: list[Title] = []
    for each in reversed(listed[:at] if listed[at:] else ()):
        if each.depth < (above[0] if above else listed[at]).depth:
            above.insert(0, each)
    under = [each for each in listed if each.parent == id]
    return Place(above, listed[at - 1] if at else None, next(iter(listed[at + 1 :]), None), under)


def _header(pages: Table, page: PageView, aside: bool) -> str:
    return macros("gm/reader.html").header(page, _place(titles(pages), page.id), aside)


def _contents(pages: Table, id: str, here: str) -> str:
    return macros("gm/reader.html").contents(titles(pages), id, here)


def _text(
    pages: Table, page: PageView, names: Sequence[tuple[str, str]], attributes: list[str] | None
) -> str:
    listed = titles(pages)
    others = {each.id: each.title for each in listed if each.id != page.id}
    blocks = markdown.blocks(page.text, page_links.finder(page.text, names, others, attributes))
    return macros("gm/reader.html").text(blocks, _place(listed, page.id))


def _editor(pages: Table, page: PageView, cast: list[npcs.Npc], system: str) -> str:
    moves = _ways_to_move(titles(pages), page.id)
    return macros("gm/page_editor.html").editor(page, cast, system, moves)


def _ways_to_move(listed: Sequence[Title], id: str) -> dict[str, tuple[str | None, str | None]]:
    """For each way that is open: the new parent, and the page that this one would precede."""
    by_id = {each.id: each for each in listed}
    if id not in by_id:
        return {}

    def around(page: Title) -> tuple[list[str], list[str | None]]:
        row = [each.id for each in listed if each.parent == page.parent]
        return row[: row.index(page.id)], [*row[row.index(page.id) + 1 :], None]

    parent, (before, after) = by_id[id].parent, around(by_id[id])
    ways: dict[str, tuple[str | None, str | None]] = {}
    if before:
        ways |= {"up": (parent, before[-1]), "in": (before[-1], None)}
    if after[1:]:
        ways["down"] = parent, after[1]
    if parent:
        ways["out"] = by_id[parent].parent, around(by_id[parent])[1][0]
    return ways


def _use(context: ScreenContext, page: PageView) -> str:
    """What to do with the passage, the difficulty, the attribute or the throw that was tapped."""
    table, parts = context.table, macros("gm/uses.html")
    kind, _colon, value = (context.screen.panel or "").partition(":")
    party = people.party(table)
    if kind == "attribute":
        able = [each for each in party if value in getattr(each, "attributes", ())]
        return region("use", parts.attribute, value, able)
    if not (value.isascii() and value.isdigit() and len(value) < 7):
        return ""
    if kind == "show":
        return region("use", _passage, page.text, int(value), party)
    if kind == "difficulty" and isinstance(table, ArdeurView):
        moves = (ruling_moves.resolution(table, action) for action in table.pending)
        waiting = [move for move in moves if move and move.of("difficulty")]
        return region("use", parts.difficulty, int(value), waiting, party)
    return region("use", parts.throw, int(value)) if kind == "throw" else ""


def _passage(text: str, number: int, party: object) -> str:
    block = list(markdown.blocks(text))[number : number + 1]
    return macros("gm/uses.html").passage(block[0], party) if block else ""
