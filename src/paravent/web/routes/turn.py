"""What the table awaits from one seat, for a tab that nobody is looking at."""

from fastapi import APIRouter
from starlette.requests import Request
from starlette.responses import Response

from paravent.systems.referee import own_waits
from paravent.table.turns import own_turn
from paravent.web import access
from paravent.web.bodies import json_response
from paravent.web.context import server_of
from paravent.web.screens.rendering import speaking_to

router = APIRouter()


@router.get("/t/{table}/turn")
def turn(request: Request, table: str) -> Response:
    seated = access.seated(request, table)
    view = server_of(request).service.play.view(seated.seat)
    with speaking_to(request, seated.language):
        return json_response(own_turn(own_waits(view)))
