"""What a guest asks of the game master: a character that is taken, or a new one.

The guest waits in a watcher's seat, which is given the character if the game master agrees.
"""

from dataclasses import replace

from paravent.core.names import check_name, check_unique
from paravent.core.refusal import Refusal
from paravent.service.seats import seating
from paravent.service.seats.codes import invited_to
from paravent.service.seats.joining import Guest, idle_seat
from paravent.service.seats.links import Link, new_link
from paravent.service.seats.roster import SeatRequest, requests_at, sheet_codec
from paravent.service.state_cache import OpenTable, StateCache
from paravent.storage import request_rows, retries, seat_rows
from paravent.systems import referee
from paravent.table.commands import AddCharacter
from paravent.table.seat import Seat
from paravent.table.state import Table
from paravent.table.transaction import new_id

WAITING_AT_A_TABLE = 12
_LONGEST_SHEET = 100_000  # ample, and anyone with the invitation may send one


class SeatRequests:
    def __init__(self, cache: StateCache) -> None:
        self._cache = cache

    def ask(self, code: str, address: str, wish: str | AddCharacter, guest: Guest) -> Link:
        """Ask for a character, or propose a sheet. It replaces this guest's earlier request."""
        with self._cache.writing(invited_to(self._cache.database, code, address)) as table:
            request = f"ask {table.stored.id} {wish}"
            seat = retries.seat_made(table.connection, request, guest.key)
            if seat is None:
                seat = idle_seat(table, guest)
                queue(table, seat, wish)
                retries.keep(table.connection, request, guest.key, seat)
            return new_link(table.connection, seat)

    def made_by(self, seat: Seat) -> SeatRequest | None:
        with self._cache.reading(seat.table) as table:
            return next((each for each in requests_at(table) if each.seat == seat.id), None)

    def withdraw(self, seat: Seat) -> None:
        with self._cache.writing(seat.table) as table:
            request_rows.remove(table.connection, seat)
            table.touch()

    def grant(self, gm: Seat, id: str, name: str | None = None, key: str | None = None) -> None:
        """Seat the guest. `name` replaces that of a proposed sheet."""
        with self._cache.writing(gm.table) as table:
            seating.current(table, gm).must_be_gm()
            if retries.seat_made(table.connection, f"grant {id}", key):
                return
            retries.keep(table.connection, f"grant {id}", key, gm)
            request = _waiting(table, id)
            [seat] = (each for each in seating.all_seats(table) if each.id == request.seat)
            if request.sheet:
                sheet = replace(request.sheet, name=name or request.name)
                seating.give(table, seat, [_add_character(table, gm, sheet)])
            elif request.character:
                _hand_over(table, request.character, seat)

    def decline(self, gm: Seat, id: str) -> None:
        with self._cache.writing(gm.table) as table:
            seating.current(table, gm).must_be_gm()
            request_rows.decline(table.connection, _waiting(table, id).id)
            table.touch()


def queue(table: OpenTable, seat: Seat, wish: str | AddCharacter) -> None:
    request_rows.remove(table.connection, seat)
    if sum(not each.declined for each in requests_at(table)) >= WAITING_AT_A_TABLE:
        raise Refusal(
            "not_allowed", "The GM has too many requests waiting: ask them to answer some first."
        )
    if isinstance(wish, str):
        character = seating.player_character(table, wish).id
        request_rows.add(table.connection, new_id(), seat, character=character)
    else:
        sheet = sheet_codec().dump_json(_checked(table, seat, wish)).decode()
        if len(sheet) > _LONGEST_SHEET:
            raise Refusal("too_large", "This sheet is too long: shorten its notes.")
        request_rows.add(table.connection, new_id(), seat, sheet=sheet)
    table.touch()


def _checked(table: OpenTable, seat: Seat, sheet: AddCharacter) -> AddCharacter:
    """The sheet is tried on an empty table, so that no refusal can give away a hidden NPC."""
    if sheet.secret_notes:
        raise Refusal("bad_sheet", "Only the GM writes secret notes: take them off this sheet.")
    sheet = replace(sheet, name=check_name(sheet.name), npc=False, ardeur=None, alias="")
    check_unique(sheet.name, (each.name for each in seat.cast(table.state)))
    if table.stored.system == "2d6" and not sheet.attributes:
        raise Refusal("bad_sheet", "This sheet has no attribute: give at least one its value.")
    gm = Seat(table=seat.table, id="", role="gm")
    referee.decide(Table(system=table.stored.system), gm, sheet, lambda _id: None)
    return sheet


def _waiting(table: OpenTable, id: str) -> SeatRequest:
    for each in requests_at(table):
        if each.id == id and not each.declined:
            return each
    raise Refusal("not_found", "That request has already been answered, changed or withdrawn.")


def _add_character(table: OpenTable, gm: Seat, sheet: AddCharacter) -> str:
    entry, _answer = referee.decide(table.state, gm, sheet, table.journal.find)
    table.append([entry])
    return seating.player_character(table, check_name(sheet.name)).id


def _hand_over(table: OpenTable, character: str, seat: Seat) -> None:
    """The former seat is removed if it has no other character: its browser was most likely lost."""
    former, asking = seating.holder(table, character), seat_rows.get(table.connection, seat.id)
    if former and asking and asking.discord_user:
        # From Discord it is the same player on another screen, and the phone keeps its seat.
        shared = seating.playing_only(table, former, character)
        seat_rows.remove(table.connection, seat)
        seat_rows.set_discord_user(table.connection, shared, asking.discord_user)
        table.touch()
        return
    if former and former.characters == {character}:
        seat_rows.remove(table.connection, former)
    seating.give(table, seat, [character])
