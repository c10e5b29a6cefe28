"""The evening of tests/play/test_evening.py, played in a server's own database."""

from contextlib import closing

from paravent.service import Service
from tests.serving import Seat
from tests.table import test_evening
from tests.table.party import CAMP, Party


def played_evening(server):
    """Gives the game master's seat."""
    with closing(Service(server.location)) as service:
        camp = Party(service, CAMP)
        test_evening.test_an_evening_from_five_seats_gives_every_balance_refusal_and_view(camp)
    return Seat(server, {"table": camp.id, "token": server.host_token, "path": None})
