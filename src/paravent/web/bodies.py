"""Reading what a request sends, within the limits, and writing JSON back."""

from codecs import BOM_UTF8
from collections.abc import AsyncIterator
from copy import deepcopy
from functools import cached_property
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails, from_json, to_json
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from paravent.core import limits
from paravent.core.i18n import Phrase
from paravent.core.names import unknown
from paravent.core.refusal import Refusal, excerpt

T = TypeVar("T")

_FAULTS_READ = 1000  # listing the 300,000 that fit in one request would stall every table

FILE_BODY = {
    "requestBody": {
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}


def too_large(limit: int) -> Refusal:
    return Refusal(
        "too_large", "This request may weigh {limit} MB at most.", limit=limit // limits.MEGABYTE
    )


def check_length(announced: str | None, limit: int) -> None:
    if announced and announced.isdecimal() and (len(announced) > 12 or int(announced) > limit):
        raise too_large(limit)


async def read_body(request: Request, limit: int = limits.REQUEST_BYTES) -> bytes:
    return b"".join([chunk async for chunk in chunks(request, limit)])


async def chunks(request: Request, limit: int) -> AsyncIterator[bytes]:
    check_length(request.headers.get("content-length"), limit)
    received = 0
    try:
        async for chunk in request.stream():
            if (received := received + len(chunk)) > limit:
                raise too_large(limit)
            yield chunk
    except ClientDisconnect:
        raise Refusal("bad_request", "The request was cut short: send it again.") from None


def json_response(value: object, status: int = 200) -> Response:
    return Response(to_json(value), status, media_type="application/json")


class JsonBody(Generic[T]):
    """Parses strictly. FastAPI takes true for 1 and "4" for 4, and cannot be told otherwise of a
    union such as `Command`.
    """

    def __init__(self, kind: type[T]) -> None:
        self._kind = kind
        self.openapi = {"requestBody": self}  # see routes/api/reference.py

    @cached_property
    def _adapter(self) -> TypeAdapter[T]:
        return TypeAdapter(self._kind)

    @cached_property
    def _schema(self) -> dict[str, Any]:
        return self._adapter.json_schema(ref_template="#/components/schemas/{model}")

    @property
    def _tags(self) -> list[str]:
        return list(self._schema.get("discriminator", {}).get("mapping", {}))

    def described(self, schemas: dict[str, Any]) -> dict[str, Any]:
        """As OpenAPI has it. The types that it names are added to `schemas`."""
        schema = deepcopy(self._schema)
        for name, definition in schema.pop("$defs", {}).items():
            if tags := [key for key, f in definition.get("properties", {}).items() if "const" in f]:
                definition["required"] = [*tags, *definition.get("required", [])]
            schemas[name] = definition
        return {"required": True, "content": {"application/json": {"schema": schema}}}

    def parse(self, body: bytes) -> T:
        body = body.removeprefix(BOM_UTF8)  # as Windows writes a file
        try:
            return self._adapter.validate_json(body, strict=True)
        except ValidationError as error:
            if error.error_count() > _FAULTS_READ:
                raise Refusal(
                    "bad_request", "This body has too many wrong values: see /docs for its form."
                ) from None
            raise self._refusal(error.errors()[0], body) from None

    def _refusal(self, fault: ErrorDetails, body: bytes) -> Refusal:
        path = fault["loc"][1:] if self._tags else fault["loc"]
        written = _as_written(path, from_json(body)) if path else []
        field = excerpt(".".join(written))
        match fault["type"]:
            case "json_invalid" if "recursion" in fault["msg"]:
                return Refusal("too_large", "This JSON is nested too deeply.")
            case "json_invalid":
                return Refusal("bad_request", "The body is not valid JSON in UTF-8.")
            case "union_tag_invalid" if not field:
                said = unknown(fault["ctx"]["tag"], self._tags, Phrase("the types of command"))
                return Refusal("bad_request", "{sentence}", sentence=said)
            case "union_tag_not_found":
                return _missing(*written, fault["ctx"]["discriminator"].strip("'"))
            case "missing" | "missing_argument":
                return _missing(*written, str(path[-1]))
            case "unexpected_keyword_argument":
                return Refusal(
                    "bad_request", "The field “{field}” is unknown here: remove it.", field=field
                )
        if not field:
            return Refusal("bad_request", "The body must be a JSON object.")
        return Refusal(
            "bad_request",
            "The field “{field}” cannot be {value}: see /docs for what it takes.",
            field=field,
            value=excerpt(to_json(fault["input"]).decode()),
        )


def _as_written(path: tuple[str | int, ...], value: object) -> list[str]:
    """The steps of a path that the body has: pydantic also names the branches of unions."""
    steps = []
    for step in path:
        if isinstance(value, list):
            value = dict(enumerate(value))
        if isinstance(value, dict) and step in value:
            value = value[step]
            steps.append(str(step))
    return steps


def _missing(*path: str) -> Refusal:
    return Refusal("bad_request", "The field “{field}” is missing.", field=".".join(path))
