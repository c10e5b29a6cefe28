"""The home page: the tables that this browser may open, and starting a new one."""

from fastapi import APIRouter
from starlette.requests import Request
from starlette.responses import Response

from paravent.core.names import fold
from paravent.service import examples
from paravent.service.backups import free_name
from paravent.service.folders import folder_warning
from paravent.web import access
from paravent.web.context import server_of
from paravent.web.routes import hosting
from paravent.web.screens.rendering import page

router = APIRouter()
router.include_router(hosting.router)


@router.get("/")
def home(request: Request, restored: int = 0) -> Response:
    server, host = server_of(request), access.is_host(request)
    if host:
        tables = server.service.tables.every()
    else:
        held = (access.seated_if_any(request, id) for id in access.tables_in_cookies(request))
        summaries = (server.service.tables.summary(each.seat) for each in held if each)
        tables = sorted(summaries, key=lambda table: fold(table.name))
    taken, file = [table.name for table in tables], server.service.database.file
    cap = server.settings.visitor_tables
    return page(
        request,
        "home.html",
        host=host,
        may_create=host or (cap > 0 and server.service.tables.has_room(cap)),
        visitors_cap=cap,
        tables=tables,
        examples={system: free_name(name, taken) for system, name in examples.NAMES.items()},
        restored=restored,
        place=server.service.database.place if host else None,
        folder_warning=folder_warning(file) if host and file else None,
        can_restore=file is not None,
        can_quit=hosting.can_quit(server.settings),
    )
