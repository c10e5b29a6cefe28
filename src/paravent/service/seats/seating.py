"""Finding, adding and changing the seats of an open table."""

from collections.abc import Iterable
from dataclasses import replace

from paravent.core.i18n import Language, Phrase
from paravent.core.names import check_name
from paravent.core.refusal import Refusal
from paravent.service.seats.links import no_such_seat
from paravent.service.state_cache import OpenTable
from paravent.storage import request_rows, seat_rows
from paravent.table.characters import CharacterRecord
from paravent.table.seat import Role, Seat
from paravent.table.state import find
from paravent.table.transaction import new_id

SEATS_OF_A_ROLE = 600  # counted apart, so that a crowd of watchers keeps no player out


def all_seats(table: OpenTable) -> list[Seat]:
    """The first is the one that came with the table: the host's, and the command line's."""
    return [each.seat for each in seat_rows.at_table(table.connection, table.stored.id)]


def current(table: OpenTable, seat: Seat) -> Seat:
    """The seat as it stands in this transaction: it may just have been changed or revoked."""
    if found := seat_rows.get(table.connection, seat.id):
        return found.seat
    raise no_such_seat()


def player_characters(table: OpenTable) -> list[CharacterRecord]:
    return [each for each in table.state.all(CharacterRecord) if not each.npc]


def player_character(table: OpenTable, reference: str) -> CharacterRecord:
    return find(reference, player_characters(table), Phrase("the players' characters"))


def holder(table: OpenTable, character: str) -> Seat | None:
    return next((seat for seat in all_seats(table) if character in seat.characters), None)


def new_seat(
    table: OpenTable, role: Role, name: str | None = None, language: Language | None = None
) -> Seat:
    if sum(seat.role == role for seat in all_seats(table)) >= SEATS_OF_A_ROLE:
        raise Refusal("not_allowed", "This table is full: ask the game master to remove a seat.")
    seat = Seat(table=table.stored.id, id=new_id(), role=role)
    seat_rows.add(table.connection, seat, language, None if name is None else check_name(name))
    table.touch()
    return seat


def give(table: OpenTable, seat: Seat, characters: Iterable[str]) -> Seat:
    """The seat plays exactly these. They leave any other seat, and their links to it end."""
    given = frozenset(characters)
    for other in all_seats(table):
        if other.id != seat.id and other.characters & given:
            _hold(table, other, other.characters - given)
    seat_rows.end_links(table.connection, given, besides=seat)
    if given:
        request_rows.remove(table.connection, seat)
    table.touch()
    return _hold(table, seat, given)


def _hold(table: OpenTable, seat: Seat, characters: frozenset[str]) -> Seat:
    seat = replace(seat, role="player" if characters else "spectator", characters=characters)
    seat_rows.change(table.connection, seat)
    return seat
