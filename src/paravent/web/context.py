"""What the routes of one server process share."""

from dataclasses import dataclass

from starlette.requests import Request

from paravent.discord.api import Api
from paravent.service import Service
from paravent.web.live.hub import Hub
from paravent.web.remote.public_address import PublicAddress
from paravent.web.settings import Settings


@dataclass(frozen=True)
class ServerContext:
    settings: Settings
    service: Service
    hub: Hub
    public_address: PublicAddress
    discord: Api


def server_of(request: Request) -> ServerContext:
    server: ServerContext = request.app.state.server
    return server
