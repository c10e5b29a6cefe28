"""What the routes of one server process share."""

from dataclasses import dataclass

from starlette.requests import Request

from paravent.server.live.hub import Hub
from paravent.server.settings import Settings
from paravent.service import Service


@dataclass(frozen=True)
class House:
    settings: Settings
    service: Service
    hub: Hub


def house_of(request: Request) -> House:
    house: House = request.app.state.house
    return house
