"""Opening a table for a seat that only reads."""

from collections.abc import Iterator
from contextlib import contextmanager

from paravent.service.seats.seating import current
from paravent.service.state_cache import OpenTable, StateCache
from paravent.storage.journal_rows import Journal
from paravent.table.seat import Seat


@contextmanager
def reading(cache: StateCache, seat: Seat) -> Iterator[OpenTable]:
    with cache.reading(seat.table) as table:
        if seat.id:  # the game master may look as a player who has no seat yet
            current(table, seat)
        yield table


@contextmanager
def apart(cache: StateCache, seat: Seat) -> Iterator[Journal]:
    """For work that must hold no connection while it computes."""
    with reading(cache, seat) as table:
        stored = table.stored
    with cache.apart(stored) as journal:
        yield journal
