"""Bringing an adventure in through a preview, and taking it out on paper or as a file."""

from asyncio import to_thread

from fastapi import APIRouter
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from paravent.core import limits
from paravent.core.i18n import _
from paravent.core.refusal import Refusal
from paravent.documents.sheet_judging import KINDS
from paravent.service import Service, scenario_work
from paravent.table.scenario_commands import LoadScenario
from paravent.table.seat import Seat
from paravent.web import access
from paravent.web.bodies import json_response
from paravent.web.context import server_of
from paravent.web.routes.corrected_files import CorrectedFile, FileStart, with_file
from paravent.web.routes.downloads import heavy_document
from paravent.web.routes.table_pages import asked_screen, table_page
from paravent.web.screens.documents import File
from paravent.web.screens.rendering import templates
from paravent.web.screens.screen_context import Screen
from paravent.web.screens.sheet_cards import Card
from paravent.web.screens.whole_pages import page_html

router = APIRouter()


@router.get("/t/{table}/scenario")
def scenario(request: Request, table: str) -> Response:
    screen = asked_screen(request, table, "scenario")
    pages = server_of(request).service.scenarios.pages(screen.seat)
    tops = [each for each in pages if not each.depth]
    return table_page(request, screen, "scenario/index.html", tops=tops)


@router.get("/t/{table}/scenario.md")
async def download(request: Request, table: str) -> Response:
    return await heavy_document(request, table, "scenario", _file)


@router.get("/t/{table}/scenario/print")
async def printable(request: Request, table: str) -> Response:
    """With `?page=`, that page and those under it."""
    return await heavy_document(request, table, "scenario", _printable)


@router.post("/t/{table}/scenario/preview")
async def preview(request: Request, table: str, name: str = "", start: FileStart = 0) -> Response:
    gm = await to_thread(access.gm_of, request, table)
    return HTMLResponse(await with_file(request, gm, name, start, limits.SCENARIO_BYTES, _preview))


@router.post("/t/{table}/scenario/import")
async def import_(request: Request, table: str, name: str = "", start: FileStart = 0) -> Response:
    gm = await to_thread(access.gm_of, request, table)
    page = await with_file(request, gm, name, start, limits.SCENARIO_BYTES, _import)
    server_of(request).hub.changed(table)
    return json_response({"path": f"/t/{table}?page={page}"})


def _file(service: Service, screen: Screen) -> File:
    name = f"{service.tables.summary(screen.seat).name} - " + _("scenario") + ".md"
    return File(name, "text/markdown", scenario_work.markdown(service, screen.seat))


def _printable(service: Service, screen: Screen) -> str:
    pages = service.scenarios.pages(screen.seat)
    chosen = {each.id for each in pages if screen.page in (None, each.id)}
    for each in pages:
        chosen |= {each.id} if each.parent in chosen else set()
    printed = [each for each in pages if each.id in chosen]
    return page_html(service, screen, "scenario/print.html", printed=printed)


def _preview(service: Service, gm: Seat, file: CorrectedFile) -> str:
    table, reading = service.play.view(gm), scenario_work.read(service, gm, *file)
    entry = fault = None
    try:
        entry = service.play.preview(gm, LoadScenario(pages=reading.scenario.pages))
    except Refusal as refusal:
        fault = None if refusal.code == "nothing_to_do" else refusal
    return templates.get_template("scenario/preview.html").render(
        table=table,
        reading=reading,
        entry=entry,
        fault=fault,
        cards=[Card(draft) for draft in reading.drafts if not draft.dropped],
        kinds=KINDS[table.system],
    )


def _import(service: Service, gm: Seat, file: CorrectedFile) -> str:
    """Gives the id of the adventure's first page."""
    read = scenario_work.read(service, gm, *file).scenario
    try:
        service.scenarios.load(gm, read)
    except Refusal as refusal:
        if refusal.code != "nothing_to_do":  # the same import may be sent again after a lost answer
            raise
    pages = service.scenarios.pages(gm)
    return next((each.id for each in pages if each.title == read.pages[0].title), "")
