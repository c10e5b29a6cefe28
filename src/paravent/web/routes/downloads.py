"""What a table leaves on paper or in a file: its story, its sheets and its rules.

All but the rules grow with the table, so their answers are made by `service.heavy`.
"""

from asyncio import to_thread
from collections.abc import Callable
from typing import TypeVarTuple

from fastapi import APIRouter
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from paravent.core.i18n import speaking
from paravent.service import Service
from paravent.web.context import server_of
from paravent.web.routes.api.routing import attachment
from paravent.web.routes.table_pages import asked_screen
from paravent.web.screens import documents
from paravent.web.screens.screen_context import Screen

Arguments = TypeVarTuple("Arguments")

router = APIRouter()


@router.get("/t/{table}/chronicle.md")
async def chronicle_file(request: Request, table: str, secrets: bool = False) -> Response:
    return await heavy_document(request, table, "chronicle", documents.chronicle_file, secrets)


@router.get("/t/{table}/ledger.csv")
async def ledger_file(request: Request, table: str, secrets: bool = False) -> Response:
    return await heavy_document(request, table, "ledger", documents.ledger_file, secrets)


@router.get("/t/{table}/sheets.yaml")
async def sheets_as_yaml(request: Request, table: str) -> Response:
    return await heavy_document(request, table, "sheets", documents.sheets_file, "yaml")


@router.get("/t/{table}/sheets.csv")
async def sheets_as_csv(request: Request, table: str) -> Response:
    return await heavy_document(request, table, "sheets", documents.sheets_file, "csv")


@router.get("/t/{table}/print")
async def printable_sheets(request: Request, table: str, npcs: bool = False) -> Response:
    return await heavy_document(request, table, "print", documents.printable_sheets, npcs)


@router.get("/t/{table}/rules")
def rules(request: Request, table: str) -> Response:
    screen = asked_screen(request, table, "rules")
    return HTMLResponse(documents.rules_page(server_of(request).service, screen))


async def heavy_document(
    request: Request,
    table: str,
    name: str,
    work: Callable[[Service, Screen, *Arguments], str | documents.File],
    *arguments: *Arguments,
) -> Response:
    service = server_of(request).service
    screen = await to_thread(asked_screen, request, table, name)
    small = await to_thread(service.tables.is_small, screen.seat)
    with speaking(screen.language):
        made = await service.heavy.run(table, work, screen, *arguments, small=small)
    if isinstance(made, str):
        return HTMLResponse(made)
    return Response(made.content, media_type=made.media_type, headers=attachment(made.name))
