"""What the API's routes have in common."""

from collections.abc import Callable
from typing import Any, TypeVar
from urllib.parse import quote

from fastapi import APIRouter
from fastapi.routing import APIRoute
from starlette.requests import Request

from paravent.table.seat import Seat
from paravent.web.access import seat_of
from paravent.web.bodies import JsonBody
from paravent.web.context import server_of
from paravent.web.errors import ErrorAnswer

T = TypeVar("T")

TABLE = "/api/v1/tables/{table}"
# Described by hand: FastAPI would inspect a `Header` parameter's type again at each request.
_KEY_HEADER = {
    "name": "idempotency-key",
    "in": "header",
    "required": False,
    "description": "The same key again acts only once.",
    "schema": {"anyOf": [{"type": "string"}, {"type": "null"}]},
}
KEYED = {"parameters": [_KEY_HEADER]}


class ApiRoute(APIRoute):
    """The schemas of answers and bodies serve only /docs, and would add a sixth to the start."""

    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        self._options = options
        undescribed: dict[str, Any] = {"response_model": None, "responses": None}
        super().__init__(path, endpoint, **options | undescribed)

    def described(self, schemas: dict[str, Any]) -> APIRoute:
        """We parse bodies ourselves, so FastAPI cannot see their types: they go to `schemas`."""
        extra: Any = {
            key: value.described(schemas) if isinstance(value, JsonBody) else value
            for key, value in (self.openapi_extra or {}).items()
        }
        return APIRoute(self.path, self.endpoint, **self._options | {"openapi_extra": extra})


def api_router(tag: str) -> APIRouter:
    refusals: dict[int | str, dict[str, Any]] = {
        "4XX": {"model": ErrorAnswer, "description": "Refused. Nothing has changed."},
        "503": {"model": ErrorAnswer, "description": "The database is away: try again."},
    }
    return APIRouter(
        route_class=ApiRoute,
        tags=[tag],
        responses=refusals,
        generate_unique_id_function=lambda route: route.name,
    )


async def change(request: Request, table: str, act: Callable[[Seat], T]) -> T:
    """Act from the caller's seat, in a worker thread, then tell the table's streams."""
    return await server_of(request).hub.change(table, lambda: act(seat_of(request, table)))


def attachment(name: str) -> dict[str, str]:
    """The header of a download named after a user's words."""
    safe = "".join("-" if each in '/\\:*?"<>|' else each for each in name)
    return {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(safe, safe='')}"}
