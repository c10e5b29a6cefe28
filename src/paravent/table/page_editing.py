"""Writing pages. It is no act of play: it is not logged, and undo passes over it."""

from dataclasses import replace

from paravent.core import limits
from paravent.core.i18n import Phrase
from paravent.core.names import check_name
from paravent.core.refusal import Refusal
from paravent.core.scores import Scores
from paravent.table import scenario_commands as commands
from paravent.table.commands import EditNotepad
from paravent.table.entries import PagesEntry
from paravent.table.pages import NOTEPAD, Page, in_order, title_of
from paravent.table.seat import GM_ONLY
from paravent.table.sheet_editing import edited_text, wrong_system
from paravent.table.staging import check_npc
from paravent.table.state import Table
from paravent.table.transaction import Transaction, new_id


def page_named(table: Table, id: str) -> Page:
    """The notepad is there before anything is written in it."""
    page = table.get(Page, id) or (Page(id=NOTEPAD) if id == NOTEPAD else None)
    if page is None:
        raise Refusal("unknown_name", "This page is no longer in the scenario.")
    return page


def check_page_count(count: int) -> None:
    limits.check_count(count, limits.PAGES, Phrase("pages"))


def add_page(tx: Transaction, command: commands.AddPage) -> None:
    check_page_count(len(tx.table.all(Page)) + 1)
    page = Page(
        id=new_id(),
        rank=tx.table.next_rank(Page),
        title=check_name(command.title),
        parent=_parent(tx.table, command.parent),
        text=limits.check_text(command.text, limits.PAGE_LENGTH),
    )
    tx.put(page)
    tx.pending_id = page.id


def edit_page(tx: Transaction, command: commands.EditPage) -> None:
    page = page_named(tx.table, command.page)
    text = edited_text(page.text, command.text, command.text_was, limits.PAGE_LENGTH)
    page = replace(page, text=text)
    if command.title is not None:
        page = replace(page, title=check_name(command.title))
    if command.cast is not None:
        cast = (check_npc(tx.seat.names(tx.table, each)).id for each in command.cast)
        page = replace(page, cast=tuple(dict.fromkeys(cast)))
    if command.contexts is not None:
        if command.contexts and tx.table.system != "ardeur":
            raise wrong_system(tx.table)
        limits.check_context_count(len(command.contexts))
        page = replace(page, contexts=dict(Scores("contexts", command.contexts, limits.CONTEXT)))
    tx.put(page)
    tx.pending_id = page.id


def edit_notepad(tx: Transaction, command: EditNotepad) -> None:
    edit_page(tx, commands.EditPage(page=NOTEPAD, text=command.text, text_was=command.text_was))
    tx.pending_id = None


def move_page(tx: Transaction, command: commands.MovePage) -> None:
    page, parent = page_named(tx.table, command.page), _parent(tx.table, command.parent)
    if parent in [each.id for each in _with_those_under(tx.table, page)]:
        raise Refusal("not_allowed", "A page cannot go under itself: choose another place.")
    following = None if command.before is None else page_named(tx.table, command.before)
    rank = following.rank if following else tx.table.next_rank(Page)
    later = (p for p in tx.table.all(Page) if p.parent == parent and p.rank >= rank)
    tx.put(*(replace(each, rank=each.rank + 1) for each in later))
    tx.put(replace(page, parent=parent, rank=rank))
    tx.pending_id = page.id


def remove_page(tx: Transaction, command: commands.RemovePage) -> None:
    """This one is an act, so that undo brings the pages back."""
    page = page_named(tx.table, command.page)
    removed = _with_those_under(tx.table, page)
    for each in removed:
        tx.drop(each)
    tx.log_act(PagesEntry(title=title_of(page), removed=len(removed)), audience=GM_ONLY)


def _parent(table: Table, id: str | None) -> str | None:
    return page_named(table, id).id if id else None


def _with_those_under(table: Table, top: Page) -> list[Page]:
    found = {top.id: top}
    for page, _depth in in_order(table):
        if page.parent in found:
            found[page.id] = page
    return list(found.values())
