"""The OpenAPI description, and a page for it that needs no internet."""

from typing import Any

from fastapi import APIRouter, FastAPI
from fastapi.openapi.utils import get_openapi
from starlette.requests import Request
from starlette.responses import Response

from paravent import __version__
from paravent.server.bodies import SCHEMAS
from paravent.server.pages.rendering import page

router = APIRouter()


def describe(app: FastAPI) -> None:
    def openapi() -> dict[str, Any]:
        if app.openapi_schema is None:
            described = get_openapi(title="Paravent", version=__version__, routes=app.routes)
            components = described["components"]
            components["schemas"] = dict(sorted((components["schemas"] | SCHEMAS).items()))
            components["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
            app.openapi_schema = described | {"security": [{"token": []}]}
        return app.openapi_schema

    app.openapi = openapi  # type: ignore[method-assign]  # FastAPI's own way to extend it


@router.get("/docs")
def reference(request: Request) -> Response:
    return page(request, "reference.html", api=request.app.openapi())
