"""Sitting down with an invitation."""

from collections.abc import Mapping
from dataclasses import field

from paravent.core.frozen import frozen
from paravent.core.refusal import Refusal
from paravent.core.sheets import System
from paravent.service.seats import seating
from paravent.service.seats.links import Link, new_link
from paravent.service.state_cache import OpenTable
from paravent.storage import retries, seat_rows
from paravent.table.characters import colours
from paravent.table.seat import Seat


@frozen
class Guest:
    """What a request brings beside the invitation.

    `key` is the same on a retry. `tokens` are those that its browser already holds, by table.
    """

    key: str | None = None
    tokens: Mapping[str, str] = field(default_factory=dict)
    name: str | None = None


@frozen
class Vacancy:
    id: str
    name: str
    colour: int
    free: bool


@frozen
class Invitation:
    """What the holder of an invitation learns before sitting down."""

    table: str
    name: str
    system: System
    characters: tuple[Vacancy, ...]


def invitation_to(table: OpenTable) -> Invitation:
    taken = {id for seat in seating.all_seats(table) for id in seat.characters}
    colour = colours(table.state)
    return Invitation(
        table=table.stored.id,
        name=table.stored.name,
        system=table.stored.system,
        characters=tuple(
            Vacancy(id=each.id, name=each.name, colour=colour[each.id], free=each.id not in taken)
            for each in seating.player_characters(table)
        ),
    )


def join(table: OpenTable, guest: Guest, character: str | None) -> Link:
    request = f"join {table.stored.id} {character or ''}"
    seat = retries.seat_made(table.connection, request, guest.key)
    if seat is None:
        seat = idle_seat(table, guest) if character is None else _take(table, guest, character)
        retries.keep(table.connection, request, guest.key, seat)
    return new_link(table.connection, seat)


def held_seat(table: OpenTable, guest: Guest) -> Seat | None:
    token = guest.tokens.get(table.stored.id)
    held = seat_rows.opened_by(table.connection, token) if token else None
    return held.seat if held and held.seat.table == table.stored.id else None


def idle_seat(table: OpenTable, guest: Guest, *, to_play: bool = False) -> Seat:
    """A new spectator's seat, unless this guest has one already, which would be left empty."""
    held = held_seat(table, guest)
    listed = held in seating.all_seats(table)  # and not a part of another seat
    if (
        held
        and listed
        and not held.is_gm
        and not any(map(held.plays, seating.player_characters(table)))
    ):
        return held
    return seating.new_seat(table, "player" if to_play else "spectator", guest.name)


def _take(table: OpenTable, guest: Guest, character: str) -> Seat:
    wanted = seating.player_character(table, character)
    holder = seating.holder(table, wanted.id)
    if holder is None:
        return seating.give(table, idle_seat(table, guest, to_play=True), [wanted.id])
    if (held := held_seat(table, guest)) and wanted.id in held.characters:
        return held
    raise Refusal(
        "not_allowed",
        "Someone already plays {character}: ask the game master to free that seat.",
        character=wanted.name,
    )
