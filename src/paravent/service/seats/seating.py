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
    everyone = seat_rows.at_table(table.connection, table.stored.id)
    return [each.seat for each in everyone if not each.part_of]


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
    table: OpenTable,
    role: Role,
    name: str | None = None,
    language: Language | None = None,
    made_by: str | None = None,
) -> Seat:
    if sum(seat.role == role for seat in all_seats(table)) >= SEATS_OF_A_ROLE:
        raise Refusal("not_allowed", "This table is full: ask the game master to remove a seat.")
    seat = Seat(table=table.stored.id, id=new_id(), role=role)
    name = None if name is None else check_name(name)
    seat_rows.add(table.connection, seat, language, name, made_by=made_by)
    table.touch()
    return seat


def give(table: OpenTable, seat: Seat, characters: Iterable[str]) -> Seat:
    """The seat plays exactly these. They leave any other seat, and their links to it end."""
    given = frozenset(characters)
    for other in all_seats(table):
        if other.id != seat.id and other.characters & given:
            _hold(table, other, other.characters - given)
    seat_rows.end_links_for(table.connection, given, besides=seat)
    if given:
        request_rows.remove(table.connection, seat)
    table.touch()
    seat = _hold(table, seat, given)
    _narrow_links(table, seat)
    return seat


def playing_only(table: OpenTable, seat: Seat, character: str) -> Seat:
    """What a link for one character opens: the seat or, if that plays others too, a part of it.

    A part is a seat that the roster does not list. It ends if the seat or its character goes.
    """
    only = frozenset([character])
    if seat.characters == only:
        return seat
    for each in seat_rows.at_table(table.connection, seat.table):
        if (each.part_of, each.seat.characters) == (seat.id, only):
            return each.seat
    part = replace(seat, id=new_id(), characters=only)
    seat_rows.add(table.connection, part, part_of=seat.id)
    return part


def _narrow_links(table: OpenTable, seat: Seat) -> None:
    """A seat that gains a character does not pass it on to the links made for its others.

    A seat's only token is left alone: its holder is the one to whom the character was given.
    """
    grants = seat_rows.grants_at(table.connection, seat)
    if len(grants) > 1:
        for character in seat.characters & {each.character for each in grants}:
            part = playing_only(table, seat, character)
            seat_rows.move_links(table.connection, seat, character, to=part)


def _hold(table: OpenTable, seat: Seat, characters: frozenset[str]) -> Seat:
    seat = replace(seat, role="player" if characters else "spectator", characters=characters)
    seat_rows.change(table.connection, seat)
    return seat
