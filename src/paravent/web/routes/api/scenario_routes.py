"""The scenario, handouts and images."""

from asyncio import to_thread
from typing import Annotated

from fastapi import Query, Request, Response
from pydantic_core import to_json

from paravent.core import limits
from paravent.core.frozen import frozen
from paravent.documents.formats import is_light
from paravent.documents.images import media_type
from paravent.service import Service, scenario_work
from paravent.systems.referee import Answer
from paravent.table.handouts import HandoutView
from paravent.table.pages import PageView
from paravent.table.seat import Seat
from paravent.web.access import gm_of, request_key, seat_of
from paravent.web.bodies import FILE_BODY, json_response, read_body
from paravent.web.context import server_of
from paravent.web.routes.api.entry_text import worded
from paravent.web.routes.api.routing import KEYED, TABLE, api_router

router = api_router("Scenario")
_FILE = {"type": "string", "format": "binary"}


@frozen
class Pages:
    pages: list[PageView]


@frozen
class ScenarioUpload:
    """`warnings` tell, in the caller's language, what was guessed or left as text."""

    entry: Answer
    warnings: tuple[str, ...]


@frozen
class Handouts:
    handouts: list[HandoutView]


@frozen
class KeptImage:
    """For a `portrait`, or for `![](image:ID)` in a page or a handout."""

    id: str


@router.get(f"{TABLE}/scenario", response_model=Pages)
def show_scenario(request: Request, table: str) -> Response:
    """Game master. The pages in order, each before those under it."""
    pages = server_of(request).service.scenarios.pages(seat_of(request, table))
    return json_response(Pages(pages=pages))


@router.post(f"{TABLE}/scenario", response_model=ScenarioUpload, openapi_extra=FILE_BODY | KEYED)
async def upload_scenario(
    request: Request,
    table: str,
    name: Annotated[str, Query(description="The file's name, for a text with no title.")] = "",
) -> Response:
    """Game master. Reads an adventure in Markdown, docx, odt or PDF, and loads it as one act."""
    gm, server = await to_thread(gm_of, request, table), server_of(request)
    content, key = await read_body(request, limits.SCENARIO_BYTES), request_key(request)
    heavy = server.service.heavy
    upload = await heavy.run(table, _load, gm, content, name, key, small=is_light(content))
    server.hub.changed(table)
    return Response(upload, media_type="application/json")


@router.get(f"{TABLE}/handouts", response_model=Handouts)
def list_handouts(request: Request, table: str) -> Response:
    """Those that this seat has had, oldest first."""
    handouts = server_of(request).service.scenarios.handouts(seat_of(request, table))
    return json_response(Handouts(handouts=handouts))


@router.post(f"{TABLE}/images", response_model=KeptImage, openapi_extra=FILE_BODY)
async def upload_image(request: Request, table: str) -> Response:
    """Game master. Keeps an image, reduced and without its metadata. Nobody sees it yet."""
    gm = await to_thread(gm_of, request, table)
    content = await read_body(request, limits.IMAGE_BYTES)
    id = await server_of(request).service.heavy.run(table, scenario_work.add_image, gm, content)
    return json_response(KeptImage(id=id))


@router.get(
    f"{TABLE}/images/{{image}}",
    response_class=Response,
    responses={200: {"content": {"application/octet-stream": {"schema": _FILE}}}},
)
def show_image(request: Request, table: str, image: str) -> Response:
    """As JPEG or PNG: an image of one of this seat's handouts, or a portrait that it may see."""
    content = server_of(request).service.scenarios.image(seat_of(request, table), image)
    kept = {"Cache-Control": "private, max-age=86400", "Vary": "Cookie, Authorization"}
    return Response(content, media_type=media_type(content), headers=kept)


def _load(service: Service, gm: Seat, content: bytes, name: str, key: str | None) -> bytes:
    reading = scenario_work.read(service, gm, content, name)
    entry = service.scenarios.load(gm, reading.scenario, key)
    return to_json({"entry": worded(entry), "warnings": list(map(str, reading.warnings))})
