"""What a table leaves on paper or in a file: its story, its sheets and its rules.

All but the rules grow with the table, so their answers are made by `service.heavy`.
"""

from asyncio import to_thread
from collections.abc import Callable
from typing import TypeVarTuple

from fastapi import APIRouter
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from paravent.core.i18n import _, speaking
from paravent.core.refusal import Refusal
from paravent.documents import csv_bytes, write_csv, write_yaml
from paravent.service import Service
from paravent.systems.sheet_export import sheets_of
from paravent.table.seat import Seat
from paravent.web.context import server_of
from paravent.web.routes.api.routing import attachment
from paravent.web.routes.table_pages import asked_screen, page_html, table_page
from paravent.web.screens import charts
from paravent.web.screens.screen_context import Screen
from paravent.wording.chronicle import chapters, chronicle_markdown, passage
from paravent.wording.ledger import ledger_rows
from paravent.wording.rules_aid import BOOK, rules_aid

Arguments = TypeVarTuple("Arguments")

router = APIRouter()


@router.get("/t/{table}/chronicle")
async def chronicle(
    request: Request, table: str, secrets: bool = False, start: str | None = None
) -> Response:
    """A long story takes several pages. `start` is the entry at which this one begins."""
    return await _document(request, table, "chronicle", _chronicle_page, secrets, start)


def _chronicle_page(service: Service, screen: Screen, secrets: bool, start: str | None) -> Response:
    part = service.play.story(_reader(screen, secrets), start)
    page = page_html(
        service,
        screen,
        "documents/chronicle.html",
        story=chapters(part.entries),
        passage=passage,
        secrets=secrets,
        scenes=part.scenes if start or part.rest else {},
        rest=part.rest,
    )
    return HTMLResponse(page)


@router.get("/t/{table}/chronicle.md")
async def chronicle_file(request: Request, table: str, secrets: bool = False) -> Response:
    return await _document(request, table, "chronicle", _chronicle_markdown, secrets)


def _chronicle_markdown(service: Service, screen: Screen, secrets: bool) -> Response:
    entries = service.play.read_through(_reader(screen, secrets))
    table = service.tables.summary(screen.seat).name
    name = _("chronicle with secrets") if secrets else _("chronicle")
    return _file(table, f"{name}.md", "text/markdown", chronicle_markdown(table, entries))


@router.get("/t/{table}/ledger.csv")
async def ledger_file(request: Request, table: str) -> Response:
    return await _document(request, table, "ledger", _ledger)


def _ledger(service: Service, screen: Screen) -> Response:
    table = service.tables.summary(screen.seat)
    if table.system != "ardeur":
        raise Refusal("not_found", "There is nothing at this address.")
    rows = ledger_rows(service.play.read_through(screen.seat), gm=screen.seat.is_gm)
    return _file(table.name, "ardeur.csv", "text/csv", csv_bytes(rows))


@router.get("/t/{table}/sheets.yaml")
async def sheets_as_yaml(request: Request, table: str) -> Response:
    return await _document(request, table, "sheets", _sheets, "yaml")


@router.get("/t/{table}/sheets.csv")
async def sheets_as_csv(request: Request, table: str) -> Response:
    return await _document(request, table, "sheets", _sheets, "csv")


def _sheets(service: Service, screen: Screen, suffix: str) -> Response:
    screen.seat.must_be_gm()
    view = service.play.view(screen.seat)
    name, sheets = _("sheets") + f".{suffix}", sheets_of(view)
    if suffix == "csv":
        return _file(view.name, name, "text/csv", write_csv(sheets))
    return _file(view.name, name, "application/yaml", write_yaml(sheets))


@router.get("/t/{table}/print")
async def printable_sheets(request: Request, table: str, npcs: bool = False) -> Response:
    """NPCs only when asked for: the pile is handed round."""
    return await _document(request, table, "print", _printable, npcs)


def _printable(service: Service, screen: Screen, npcs: bool) -> Response:
    cast = [
        each
        for each in service.play.view(screen.seat).characters
        if (each.id == screen.character if screen.character else npcs or not each.npc)
    ]
    if screen.character is not None and not cast:
        raise Refusal("not_found", "There is nothing at this address.")
    return HTMLResponse(
        page_html(service, screen, "documents/print.html", cast=cast, charts=charts)
    )


@router.get("/t/{table}/rules")
def rules(request: Request, table: str) -> Response:
    screen = asked_screen(request, table, "rules")
    return table_page(
        request, screen, "documents/rules.html", rules_aid=rules_aid, BOOK=BOOK, charts=charts
    )


async def _document(
    request: Request,
    table: str,
    name: str,
    work: Callable[[Service, Screen, *Arguments], Response],
    *arguments: *Arguments,
) -> Response:
    service = server_of(request).service
    screen = await to_thread(asked_screen, request, table, name)
    small = await to_thread(service.tables.is_small, screen.seat)
    with speaking(screen.language):
        return await service.heavy.run(table, work, screen, *arguments, small=small)


def _reader(screen: Screen, secrets: bool) -> Seat:
    """The game master reads as a spectator unless asking otherwise: a chronicle gets passed on."""
    if secrets:
        screen.seat.must_be_gm()
    return screen.seat.as_spectator() if screen.seat.is_gm and not secrets else screen.seat


def _file(table: str, name: str, media_type: str, content: str | bytes) -> Response:
    return Response(content, media_type=media_type, headers=attachment(f"{table} - {name}"))
