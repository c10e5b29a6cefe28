"""Who gets in. There are no accounts: a seat is a token, and an invitation a short code."""

from paravent.service.seats.codes import WRONG_GUESSES, new_invitation
from paravent.service.seats.joining import Guest, Invitation
from paravent.service.seats.links import Link, no_such_seat
from paravent.service.seats.roster import Roster, SeatRequest, roster_of
from paravent.service.seats.seating import current
from paravent.service.seats.seats import Seats
from paravent.storage.seat_rows import StoredSeat

__all__ = [
    "WRONG_GUESSES",
    "Guest",
    "Invitation",
    "Link",
    "Roster",
    "SeatRequest",
    "Seats",
    "StoredSeat",
    "current",
    "new_invitation",
    "no_such_seat",
    "roster_of",
]
