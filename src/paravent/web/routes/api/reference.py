"""The OpenAPI description, and a page for it that needs no internet."""

import json
import re
from typing import Any

from fastapi import APIRouter, FastAPI
from fastapi.openapi.utils import get_openapi
from starlette.requests import Request
from starlette.responses import Response

from paravent import __version__
from paravent.web.routes.api.entry_text import TEXT_SCHEMA
from paravent.web.routes.api.routing import ApiRoute
from paravent.web.screens.rendering import page

router = APIRouter()

# Two types of one name would go by the paths of their modules, which are not public.
_PUBLIC_NAMES = {
    "paravent__ardeur__results__Outcome": "ActionOutcome",
    "paravent__roll_under__rolls__Outcome": "RollOutcome",
}


def describe(app: FastAPI) -> None:
    def openapi() -> dict[str, Any]:
        app.openapi_schema = app.openapi_schema or _description(app)
        return app.openapi_schema

    app.openapi = openapi  # type: ignore[method-assign]  # FastAPI's own way to extend it


def _description(app: FastAPI) -> dict[str, Any]:
    bodies: dict[str, Any] = {}
    routes = [each.described(bodies) for each in app.routes if isinstance(each, ApiRoute)]
    text = json.dumps(get_openapi(title="Paravent", version=__version__, routes=routes))
    for internal, public in _PUBLIC_NAMES.items():
        text = text.replace(internal, public)
    described: dict[str, Any] = json.loads(text, object_hook=_scenes_last)
    answers = described["components"]["schemas"]
    for name, schema in answers.items():
        schema["title"] = name  # generators name their classes after it
        if "properties" in schema:  # an answer has every field, whether or not it has a default
            schema["required"] = list(schema["properties"])
            for field in schema["properties"].values():
                field.pop("default", None)
    for entry in answers["LogPage"]["properties"]["entries"]["items"]["oneOf"]:
        answers[entry["$ref"].rpartition("/")[2]]["properties"]["text"] = TEXT_SCHEMA
    components = {
        "schemas": _named_by(described["paths"], answers | bodies),
        "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
    }
    return described | {"components": components, "security": [{"token": []}]}


def _scenes_last(schema: dict[str, Any]) -> dict[str, Any]:
    """openapi-python-client tries each kind of entry in turn, and trips on a field named `cast`."""
    schema.get("oneOf", []).sort(key=lambda each: each.get("$ref", "").endswith("/SceneEntry"))
    return schema


def _named_by(paths: object, schemas: dict[str, Any]) -> dict[str, Any]:
    """Those that the routes lead to."""
    named: dict[str, Any] = {}
    unread = [paths]
    while unread:
        names = re.findall(r'"#/components/schemas/([^"]+)"', json.dumps(unread.pop()))
        found = {name: schemas[name] for name in names if name not in named}
        named |= found
        unread += found.values()
    return dict(sorted(named.items()))


@router.get("/docs")
def reference(request: Request) -> Response:
    return page(request, "reference.html", api=request.app.openapi())
