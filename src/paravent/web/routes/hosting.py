"""What the host does to the whole server: backing it up, restoring it, and stopping it."""

import signal
from asyncio import to_thread
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi import APIRouter
from starlette.background import BackgroundTask
from starlette.requests import Request
from starlette.responses import FileResponse, Response

from paravent.core import limits
from paravent.core.refusal import Refusal
from paravent.service import backups
from paravent.web import access
from paravent.web.bodies import body_in_file, json_response
from paravent.web.context import server_of
from paravent.web.routes.api.routing import attachment
from paravent.web.settings import Settings

router = APIRouter(prefix="/server")

_BACKUP_BYTES = 100_000 * limits.MEGABYTE  # in effect none: whatever is backed up can be restored


def can_quit(settings: Settings) -> bool:
    """A hosted server is stopped by whatever started it: its host could not start it again."""
    return settings.workers == 1 and settings.public_url is None


@router.get("/backup")
async def back_up(request: Request) -> Response:
    await to_thread(access.must_be_host, request)
    service = server_of(request).service
    with service.database.explaining():  # a full disk
        folder = TemporaryDirectory(prefix="paravent-")  # after a failure, it removes itself
    file = Path(folder.name, "backup.db")
    await service.heavy.run("", backups.back_up, file, small=_is_small(service.database.file))
    return FileResponse(
        file,
        media_type="application/vnd.sqlite3",
        headers=attachment(f"paravent-{date.today()}.db"),
        background=BackgroundTask(folder.cleanup),
    )


@router.post("/restore")
async def restore(request: Request) -> Response:
    await to_thread(access.must_be_host, request)
    heavy = server_of(request).service.heavy
    async with body_in_file(request, _BACKUP_BYTES) as file:
        count = await heavy.run("", backups.restore, file, small=_is_small(file))
    return json_response({"path": f"/?restored={count}"})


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
