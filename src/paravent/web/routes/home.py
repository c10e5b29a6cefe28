"""The home page: the tables that this browser may open, and starting a new one."""

from fastapi import APIRouter
from starlette.requests import Request
from starlette.responses import Response

from paravent.core.names import fold, free_name
from paravent.service import backups, examples
from paravent.web import access
from paravent.web.context import server_of
from paravent.web.routes import hosting
from paravent.web.screens.rendering import page

router = APIRouter()
router.include_router(hosting.router)


@router.get("/")
def home(request: Request, restored: int = 0, deleted: bool = False) -> Response:
    server, host = server_of(request), access.is_host(request)
    if host:
        tables = server.service.tables.every()
    else:
        held = (access.seated_if_any(request, id) for id in access.tables_in_cookies(request))
        summaries = (server.service.tables.summary(each.seat) for each in held if each)
        tables = sorted(summaries, key=lambda table: fold(table.name))
    taken, file = [table.name for table in tables], server.service.database.file
    automatic = backups.automatic(server.service) if host else []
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
        just_deleted=deleted,
        place=server.service.database.place if host else None,
        backups=automatic,
        deleted=_deleted(automatic, {table.id for table in tables}),
        kept=backups.KEPT,
        visitors_days=server.settings.visitor_days,
        can_restore=file is not None,
        can_quit=hosting.can_quit(server.settings),
    )


def _deleted(
    newest_first: list[backups.AutomaticBackup], present: set[str]
) -> list[backups.AutomaticBackup]:
    """The latest backup of each deleted table that has not been brought back."""
    latest: dict[str, backups.AutomaticBackup] = {}
    for each in newest_first:
        if each.table and each.table[0] not in present:
            latest.setdefault(each.table[0], each)
    return list(latest.values())
