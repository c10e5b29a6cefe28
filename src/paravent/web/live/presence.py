"""Telling the database which seats have a page or a stream open on this process."""

import asyncio
import time
from collections import Counter

from paravent.core.refusal import Refusal
from paravent.service.seats import Seats
from paravent.table.seat import Seat

# In seconds.
_CHECK, _RENEWAL = 0.5, 20


class Presence:
    def __init__(self, seats: Seats) -> None:
        self._seats = seats
        self._open = Counter[Seat]()
        self._shown_away: set[str] = set()
        self._moved = False

    def came(self, seat: Seat) -> None:
        self._open[seat] += 1
        self._moved = True

    def left(self, seat: Seat) -> None:
        self._open[seat] -= 1
        if not self._open[seat]:
            del self._open[seat]
        self._moved = True

    def shown_away(self, seat: Seat) -> None:
        """This seat is here but is stored as gone, perhaps because it left another process."""
        self._shown_away.add(seat.id)
        self._moved = True

    async def report_for_ever(self) -> None:
        """In batches, so that a seat going from one page to the next is not shown as leaving."""
        reported: dict[str, Seat] = {}
        renewal = 0.0
        while True:
            await asyncio.sleep(_CHECK)
            now = time.monotonic()
            renewing = now >= renewal
            if not (self._moved or renewing):
                continue
            here = {seat.id: seat for seat in self._open}
            away, self._shown_away, self._moved = self._shown_away, set(), False
            came = [seat for id, seat in here.items() if id not in reported or id in away]
            left = [seat for id, seat in reported.items() if id not in here]
            if not (came or left or (renewing and here)):
                continue
            try:
                await asyncio.to_thread(
                    self._seats.report_presence,
                    list(here.values()) if renewing else came,
                    seconds=_RENEWAL * 2.5,
                    came=came,
                    left=left,
                )
            except Refusal:  # the database is away
                self._moved = True
                continue
            reported = here
            if renewing:
                renewal = time.monotonic() + _RENEWAL
