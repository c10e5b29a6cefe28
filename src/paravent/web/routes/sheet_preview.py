"""Importing sheets from a page: a preview that can be corrected, then the import itself.

Nothing is kept between requests. Each one brings the corrections so far, as JSON, then the file.
"""

from asyncio import to_thread
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import TypeAdapter
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from paravent.core import limits
from paravent.core.names import fold
from paravent.core.refusal import Refusal
from paravent.documents.judging import KINDS
from paravent.documents.reading import review_sheets
from paravent.documents.review import Corrections, Draft
from paravent.service import Service
from paravent.service.heavy_work import SMALL_FILE
from paravent.systems.ardeur.views import ArdeurCharacter
from paravent.systems.roll_under.views import RollUnderCharacter
from paravent.table.commands import LoadSheets
from paravent.table.entries import SheetEdit, SheetEntry
from paravent.table.seat import Seat
from paravent.web.access import seat_of
from paravent.web.bodies import JsonBody, read_body
from paravent.web.context import server_of
from paravent.web.screens.rendering import templates

router = APIRouter()

_CORRECTIONS: JsonBody[Corrections] = JsonBody(TypeAdapter(Corrections))
_FileStart = Annotated[int, Query(ge=0, le=limits.REQUEST_BYTES)]


@dataclass(frozen=True)
class Card:
    """A draft, beside the character of that name if the table has one."""

    draft: Draft
    present: ArdeurCharacter | RollUnderCharacter | None
    edits: list[SheetEdit]

    @property
    def stays_npc(self) -> bool:
        """A file never turns an NPC into a PC."""
        return bool(self.present and self.present.npc)

    @property
    def public(self) -> bool:
        return not (self.draft.npc or self.stays_npc)

    @property
    def keeps_other_balance(self) -> bool:
        present, given = self.present, self.draft.ardeur
        return isinstance(present, ArdeurCharacter) and given not in (None, present.ardeur)

    def kept_notes(self, kind: str) -> str:
        """Those written in play, less what the file repeats."""
        given = {n for line in self.draft.lines if line.kind == kind for n in line.name.split("\n")}
        written = (getattr(self.present, kind, "") or "").split("\n")
        return "\n".join(note for note in written if note not in given).strip()


@router.post("/t/{table}/sheets/preview")
async def preview_sheets(
    request: Request, table: str, name: str = "", start: _FileStart = 0
) -> Response:
    return HTMLResponse(await _with_file(request, table, name, start, _preview))


@router.post("/t/{table}/sheets/import")
async def import_sheets(
    request: Request, table: str, name: str = "", start: _FileStart = 0
) -> Response:
    await _with_file(request, table, name, start, _import)
    return Response(status_code=204)


async def _with_file(
    request: Request,
    table: str,
    name: str,
    start: int,
    work: Callable[[Service, Seat, bytes, str, Corrections], str | None],
) -> str | None:
    gm = await to_thread(seat_of, request, table)
    gm.must_be_gm()
    body = await read_body(request, start + limits.SHEET_BYTES)
    corrections, content = _CORRECTIONS.parse(body[:start] or b"{}"), body[start:]
    heavy, small = server_of(request).service.heavy, len(content) <= SMALL_FILE
    return await heavy.run(table, work, gm, content, name, corrections, small=small)


def _preview(service: Service, gm: Seat, content: bytes, name: str, asked: Corrections) -> str:
    table = service.play.view(gm)
    review = review_sheets(content, name, table.system, asked)
    faults, entry = list(review.faults), None
    if not faults:
        try:
            entry = service.play.preview(gm, LoadSheets(sheets=review.reading.sheets))
        except Refusal as refusal:
            faults += [] if refusal.code == "nothing_to_do" else [refusal]
    edits = defaultdict(list)
    for edit in entry.edits if isinstance(entry, SheetEntry) else ():
        edits[fold(edit.character)].append(edit)
    cast = {fold(character.name): character for character in table.characters}
    kept = [draft for draft in review.drafts if not draft.dropped]
    return templates.get_template("sheet_import/preview.html").render(
        table=table,
        review=review,
        asked=asked,
        faults=faults,
        entry=entry,
        cards=[Card(draft, cast.get(fold(draft.name)), edits[fold(draft.name)]) for draft in kept],
        kinds=KINDS[table.system],
    )


def _import(service: Service, gm: Seat, content: bytes, name: str, asked: Corrections) -> None:
    review = review_sheets(content, name, service.tables.summary(gm).system, asked)
    if review.faults:
        raise review.faults[0]
    try:
        service.play.do(gm, LoadSheets(sheets=review.reading.sheets), None)
    except Refusal as refusal:
        if refusal.code != "nothing_to_do":  # as it is when sent again after a lost answer
            raise
