"""Sitting down from Discord, where a user's id stands for a token."""

from paravent.core.names import check_name
from paravent.core.refusal import Refusal
from paravent.service.seats import joining, requests, seating
from paravent.service.seats.links import Link, new_link, no_such_seat
from paravent.service.state_cache import OpenTable, StateCache
from paravent.storage import seat_rows
from paravent.storage.seat_rows import Grant
from paravent.table.seat import Seat


class DiscordSeats:
    def __init__(self, cache: StateCache) -> None:
        self._cache = cache

    def seat_of(self, table_id: str, user: str) -> Seat | None:
        with self._cache.reading(table_id) as table:
            return _seat_of(table, user)

    def vacancies(self, table_id: str) -> joining.Invitation:
        with self._cache.reading(table_id) as table:
            return joining.invitation_to(table)

    def take(self, table_id: str, user: str, name: str, character: str) -> Seat:
        """A free character is theirs at once. For a taken one, or a second, the GM is asked."""
        with self._cache.writing(table_id) as table:
            wanted, seat = seating.player_character(table, character).id, _seat_of(table, user)
            if seat and any(map(seat.plays, seating.player_characters(table))):
                if wanted in seat.characters:
                    return seat
                raise Refusal(
                    "not_allowed", "You already have a character: the GM can give you another."
                )
            if seat is None:
                seat = seating.new_seat(table, "spectator", _name(name))
                seat_rows.set_discord_user(table.connection, seat, user)
            if seating.holder(table, wanted):
                requests.queue(table, seat, wanted)
                return seat
            return seating.give(table, seat, [wanted])

    def link(self, seat: Seat, character: str) -> Link:
        """For that player's phone."""
        with self._cache.writing(seat.table) as table:
            if character not in (seat := seating.current(table, seat)).characters:
                raise no_such_seat()
            part = seating.playing_only(table, seat, character)
            return new_link(table.connection, part, Grant(character))


def _seat_of(table: OpenTable, user: str) -> Seat | None:
    seated = seat_rows.at_table(table.connection, table.stored.id)
    return next((each.seat for each in seated if each.discord_user == user), None)


def _name(shown: str) -> str | None:
    """Discord allows names that we do not."""
    try:
        return check_name(shown)
    except Refusal:
        return None
