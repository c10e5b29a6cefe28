"""What the host does to the whole server: backing it up, restoring it, and stopping it."""

import signal
from asyncio import to_thread
from contextlib import AsyncExitStack, ExitStack
from datetime import date
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Query
from starlette.background import BackgroundTask
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.types import Receive, Scope, Send

from paravent.core import limits
from paravent.core.refusal import Refusal
from paravent.service import backups
from paravent.web import access
from paravent.web.bodies import json_response
from paravent.web.context import server_of
from paravent.web.routes.api.routing import attachment
from paravent.web.screens.rendering import page
from paravent.web.settings import Settings
from paravent.web.uploads import uploaded

router = APIRouter(prefix="/server")

_BACKUP_BYTES = 100_000 * limits.MEGABYTE  # in effect no limit, so that any backup can be restored


def can_quit(settings: Settings) -> bool:
    """A hosted server is stopped by whatever started it: its host could not start it again."""
    return settings.workers == 1 and settings.public_url is None


@router.get("/backup")
async def back_up(request: Request) -> Response:
    await to_thread(access.must_be_host, request)
    service = server_of(request).service
    with ExitStack() as stack:
        file = stack.enter_context(service.scratch()) / "backup.db"
        await service.heavy.run("", backups.back_up, file, small=_is_small(service.database.file))
        return _Download(file, stack.pop_all())


@router.get("/backups/{name}")
async def show_automatic_backup(request: Request, name: str) -> Response:
    await to_thread(access.must_be_host, request)
    service = server_of(request).service
    file = await to_thread(backups.automatic_file, service, name)
    tables = await service.heavy.run("", backups.contents, file, small=_is_small(file))
    listed = await to_thread(backups.automatic, service)
    backup = next((each for each in listed if each.name == name), None)
    return page(request, "desktop/backup.html", name=name, backup=backup, tables=tables)


@router.post("/restore")
async def restore(
    request: Request,
    table: Annotated[list[str], Query(default_factory=list)],
    backup: str | None = None,
    preview: bool = False,
) -> Response:
    """From the body, or from the automatic `backup` of that name. A `preview` only lists."""
    await to_thread(access.must_be_host, request)
    service = server_of(request).service
    async with AsyncExitStack() as stack:
        if backup is None:
            file = await stack.enter_async_context(uploaded(request, _BACKUP_BYTES))
        else:
            file = await to_thread(backups.automatic_file, service, backup)
        small = _is_small(file)
        if preview:
            tables = await service.heavy.run("", backups.contents, file, small=small)
            return page(request, "desktop/choice.html", name=backup, tables=tables)
        count = await service.heavy.run("", backups.restore, file, table, small=small)
    return json_response({"path": f"/?restored={count}"})


class _Download(FileResponse):
    """Its file is removed however the download ends."""

    def __init__(self, file: Path, removal: ExitStack) -> None:
        name = f"paravent-{date.today()}.db"
        super().__init__(file, headers=attachment(name), media_type="application/vnd.sqlite3")
        self._removal = removal

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with self._removal:
            await super().__call__(scope, receive, send)


def _is_small(database: Path | None) -> bool:
    return database is not None and database.stat().st_size < limits.MEGABYTE


@router.post("/quit")
def quit_(request: Request) -> Response:
    access.must_be_host(request)
    if not can_quit(server_of(request).settings):
        raise Refusal("not_allowed", "A hosted server is stopped on the machine that runs it.")
    return Response(status_code=204, background=BackgroundTask(_interrupt))


async def _interrupt() -> None:
    signal.raise_signal(signal.SIGINT)  # as Ctrl-C does, so that streams end in good order
