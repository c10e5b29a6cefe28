"""What is read aloud, printed or passed on: the story, the ledger and the sheets.

The game master gets the public version of the story and of the ledger, unless asking for `secrets`.
"""

from typing import NamedTuple

from paravent.core.i18n import _
from paravent.core.refusal import Refusal
from paravent.documents import csv_bytes, write_csv, write_yaml
from paravent.service import Service
from paravent.systems.referee import rules_aid
from paravent.systems.sheet_export import sheets_of
from paravent.table.seat import Seat
from paravent.table.story.chronicle import chronicle_markdown, entry_markdown
from paravent.table.story.ledger import ledger_rows
from paravent.web.screens import charts
from paravent.web.screens.screen_context import Screen
from paravent.web.screens.whole_pages import page_html


class File(NamedTuple):
    name: str
    media_type: str
    content: str | bytes


def chronicle_file(service: Service, screen: Screen, secrets: bool) -> File:
    entries = service.play.read_through(reader_of(screen, secrets))
    table = service.tables.summary(screen.seat).name
    name = _("chronicle with secrets") if secrets else _("chronicle")
    return File(f"{table} - {name}.md", "text/markdown", chronicle_markdown(table, entries))


def copied_entry(service: Service, screen: Screen, id: str) -> str:
    """A public result is copied as everyone saw it. A secret one has no such version."""
    entry = service.play.entry(screen.seat, id)
    if entry.visibility == "public":
        entry = service.play.entry(screen.seat.as_spectator(), id)
    return entry_markdown(entry)


def ledger_file(service: Service, screen: Screen, secrets: bool) -> File:
    table, reader = service.tables.summary(screen.seat), reader_of(screen, secrets)
    if table.system != "ardeur":
        raise Refusal("not_found", "There is nothing at this address.")
    rows = ledger_rows(service.play.read_through(reader), gm=reader.is_gm)
    name = _("ardeur with secrets") if secrets else "ardeur"
    return File(f"{table.name} - {name}.csv", "text/csv", csv_bytes(rows))


def sheets_file(service: Service, screen: Screen, suffix: str) -> File:
    screen.seat.must_be_gm()
    view = service.play.view(screen.seat)
    name, sheets = f"{view.name} - " + _("sheets") + f".{suffix}", sheets_of(view)
    if suffix == "csv":
        return File(name, "text/csv", write_csv(sheets))
    return File(name, "application/yaml", write_yaml(sheets))


def printable_sheets(service: Service, screen: Screen, npcs: bool) -> str:
    """NPCs only when asked for, since the printed sheets are handed round."""
    cast = [
        each
        for each in service.play.view(screen.seat).characters
        if (each.id == screen.character if screen.character else npcs or not each.npc)
    ]
    if screen.character is not None and not cast:
        raise Refusal("not_found", "There is nothing at this address.")
    return page_html(service, screen, "documents/print.html", cast=cast, charts=charts)


def rules_page(service: Service, screen: Screen) -> str:
    return page_html(service, screen, "documents/rules.html", rules_aid=rules_aid, charts=charts)


def reader_of(screen: Screen, secrets: bool) -> Seat:
    if secrets:
        screen.seat.must_be_gm()
    return screen.seat.as_spectator() if screen.seat.is_gm and not secrets else screen.seat
