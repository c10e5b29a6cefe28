"""Importing sheets from a page: the game master's, or the one that a guest proposes."""

from asyncio import to_thread
from dataclasses import fields, replace

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from paravent.core import limits
from paravent.core.refusal import Refusal
from paravent.documents.drafts import Review
from paravent.documents.sheet_judging import KINDS
from paravent.documents.sheet_reading import review_sheets
from paravent.service import Service
from paravent.systems.referee import View
from paravent.table.commands import AddCharacter, LoadSheets
from paravent.table.seat import Seat
from paravent.table.sheet_loading import known_scores
from paravent.web import access
from paravent.web.bodies import json_response
from paravent.web.context import server_of
from paravent.web.routes.corrected_files import CorrectedFile, FileStart, with_file
from paravent.web.routes.join_page import seated_to_wait
from paravent.web.screens import sheet_cards
from paravent.web.screens.rendering import templates

router = APIRouter()


@router.post("/t/{table}/sheets/preview")
async def preview(request: Request, table: str, name: str = "", start: FileStart = 0) -> Response:
    gm = await to_thread(access.gm_of, request, table)
    return HTMLResponse(await with_file(request, gm, name, start, limits.SHEET_BYTES, _preview))


@router.post("/t/{table}/sheets/import")
async def import_(request: Request, table: str, name: str = "", start: FileStart = 0) -> Response:
    gm = await to_thread(access.gm_of, request, table)
    await with_file(request, gm, name, start, limits.SHEET_BYTES, _import)
    return json_response({"path": f"/t/{table}"})


@router.post("/j/{code}/sheets/preview")
async def preview_own(
    request: Request, code: str, name: str = "", start: FileStart = 0
) -> Response:
    guest = await to_thread(_invited, request, code)
    return HTMLResponse(await with_file(request, guest, name, start, limits.SHEET_BYTES, _preview))


@router.post("/j/{code}/sheets/import")
async def propose(request: Request, code: str, name: str = "", start: FileStart = 0) -> Response:
    guest = await to_thread(_invited, request, code)
    sheet = await with_file(request, guest, name, start, limits.SHEET_BYTES, _proposed)
    return await seated_to_wait(request, code, sheet)


def _invited(request: Request, code: str) -> Seat:
    access.check_own_page(request)
    invitation = server_of(request).service.seats.invitation(code, access.address_of(request))
    return Seat(table=invitation.table, id="", role="spectator")


def _reviewed(table: View, file: CorrectedFile) -> Review:
    review = review_sheets(
        *file[:2], table.system, file.corrections, known_scores(table.characters)
    )
    count = len(review.reading.sheets.characters)
    if not (table.seat.is_gm or review.faults or count == 1):
        review.faults.append(
            Refusal("bad_sheet", "Keep one character: this text has {n} of them.", n=count)
        )
    return review


def _preview(service: Service, seat: Seat, file: CorrectedFile) -> str:
    table = service.play.view(seat)
    review = _reviewed(table, file)
    faults, entry = list(review.faults), None
    if seat.is_gm and not faults:
        try:
            entry = service.play.preview(seat, LoadSheets(sheets=review.reading.sheets))
        except Refusal as refusal:
            faults += [] if refusal.code == "nothing_to_do" else [refusal]
    cards = sheet_cards.cards_of(review.drafts, table, entry)
    return templates.get_template("sheet_import/preview.html").render(
        table=table,
        gm=seat.is_gm,
        review=review,
        asked=file.corrections,
        faults=faults,
        entry=entry,
        cards=cards if seat.is_gm else [replace(card, present=None) for card in cards],
        kinds=KINDS[table.system],
    )


def _sound(service: Service, seat: Seat, file: CorrectedFile) -> Review:
    review = _reviewed(service.play.view(seat), file)
    if review.faults:
        raise review.faults[0]
    return review


def _import(service: Service, gm: Seat, file: CorrectedFile) -> None:
    sheets = _sound(service, gm, file).reading.sheets
    try:
        service.play.do(gm, LoadSheets(sheets=sheets))
    except Refusal as refusal:
        if refusal.code != "nothing_to_do":  # the same import may be sent again after a lost answer
            raise


def _proposed(service: Service, guest: Seat, file: CorrectedFile) -> AddCharacter:
    [sheet] = _sound(service, guest, file).reading.sheets.characters
    known = {each.name for each in fields(AddCharacter)} - {"alias", "secret_notes"}
    # A player's notes are already for that player and the game master alone.
    notes = "\n".join(filter(None, (sheet.notes, sheet.secret_notes)))
    given = {key: value for key, value in vars(sheet).items() if key in known}
    return replace(AddCharacter(**given), notes=notes)
