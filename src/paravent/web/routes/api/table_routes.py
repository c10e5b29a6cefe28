"""Whole tables, and the server's health."""

from asyncio import to_thread
from typing import Annotated, Literal

from fastapi import Header, Query
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from paravent.core import limits
from paravent.core.frozen import frozen
from paravent.core.sheets import System, no_sheets
from paravent.service import archive_work
from paravent.service.examples import create_example
from paravent.service.seats import Link
from paravent.service.tables import SMALL_TABLE, TableSummary, Visitor
from paravent.table.commands import Strict
from paravent.table.seat import Seat
from paravent.web import access
from paravent.web.bodies import FILE_BODY, JsonBody, json_response, read_body
from paravent.web.context import server_of
from paravent.web.routes.api.routing import TABLE, api_router, attachment, change
from paravent.web.uploads import uploaded

router = api_router("Tables")


@frozen
class NewTable(Strict):
    """With `example`, the table starts with the system's example characters and scene."""

    name: str
    system: System
    example: bool = False


@frozen
class NewName(Strict):
    name: str


@frozen
class TableList:
    tables: list[TableSummary]


@frozen
class Health:
    status: Literal["ok"] = "ok"


_CreationKey = Annotated[
    str | None,
    Header(
        description="Random, secret, and of 16 characters or more. "
        "Within 10 minutes, the same request with the same key gives the same table."
    ),
]
_NEW_TABLE = JsonBody(NewTable)
_NEW_NAME = JsonBody(NewName)


@router.get("/healthz", openapi_extra={"security": []})
def check_health(request: Request) -> Health:
    """200 while commands can be stored."""
    server_of(request).service.health.check()
    return Health()


@router.get("/api/v1/tables", response_model=TableList)
def list_tables(request: Request) -> Response:
    """Host. Every table, the most recently played first."""
    access.must_be_host(request)
    return json_response(TableList(tables=server_of(request).service.tables.every()))


@router.post("/api/v1/tables", response_model=Link, openapi_extra=_NEW_TABLE.openapi)
async def create_table(request: Request, idempotency_key: _CreationKey = None) -> Response:
    """Host, or any visitor where the server allows it. Gives the game master's token."""
    gm = await to_thread(_create, request, await read_body(request), idempotency_key)
    return await to_thread(_way_in, request, gm, idempotency_key)


def _create(request: Request, body: bytes, key: str | None) -> Seat:
    server, visitor = server_of(request), None
    if server.settings.visitor_tables and not access.is_host(request):
        visitor = Visitor(address=access.address_of(request), cap=server.settings.visitor_tables)
    else:
        access.must_be_host(request)
    new = _NEW_TABLE.parse(body)
    if new.example:
        gm = create_example(server.service, new.name, new.system, visitor, key)
    else:
        gm = server.service.tables.create(new.name, no_sheets(new.system), visitor, key)
    return gm


def _way_in(request: Request, gm: Seat, key: str | None) -> Response:
    """The host's own browser needs no token, and one that nobody uses is a risk for nothing."""
    if "authorization" not in request.headers and access.is_host(request):
        return json_response({"path": f"/t/{gm.table}"})
    return json_response(server_of(request).service.seats.link(gm, key=key))


@router.patch(TABLE, status_code=204, openapi_extra=_NEW_NAME.openapi)
async def rename_table(request: Request, table: str) -> None:
    """Game master. Renames the table."""
    body, tables = await read_body(request), server_of(request).service.tables
    await change(request, table, lambda gm: tables.rename(gm, _NEW_NAME.parse(body).name))


@router.delete(TABLE, status_code=204)
async def delete_table(request: Request, table: str) -> None:
    """Game master. Deletes the table, its log and its seats. Only a backup brings it back."""
    await change(request, table, server_of(request).service.tables.delete)


@router.get(f"{TABLE}/archive", response_model=dict[str, object])
async def export_table(request: Request, table: str) -> Response:
    """Game master. The whole table as an archive, with its log and without its seats."""
    gm, service = await to_thread(access.seat_of, request, table), server_of(request).service
    gm.must_be_gm()
    small = await to_thread(service.tables.is_small, gm)
    checked = await service.heavy.run(table, archive_work.check, gm, small=small)
    return StreamingResponse(
        service.tables.export_checked(checked),
        media_type="application/json",
        headers=attachment(f"{checked.stored.name}.paravent.json"),
    )


@router.post("/api/v1/archives", response_model=Link, openapi_extra=FILE_BODY)
async def import_table(
    request: Request,
    name: Annotated[str | None, Query(description="In place of the archive's own.")] = None,
) -> Response:
    """Host. Makes a new table from an archive, and gives the game master's token."""
    await to_thread(access.must_be_host, request)
    async with uploaded(request, limits.ARCHIVE_BYTES) as path:
        small = path.stat().st_size < SMALL_TABLE
        heavy = server_of(request).service.heavy
        gm = await heavy.run("", archive_work.import_file, path, name, small=small)
    return await to_thread(_way_in, request, gm, None)
