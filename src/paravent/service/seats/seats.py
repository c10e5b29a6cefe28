"""The seats of a table: opening, taking, giving and revoking them."""

import secrets
import time
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager

from paravent.core.i18n import Language
from paravent.core.refusal import Refusal
from paravent.service.seats import joining, links, seating
from paravent.service.seats.codes import invited_to, new_invitation
from paravent.service.seats.discord_seats import DiscordSeats
from paravent.service.seats.joining import Guest, Invitation
from paravent.service.seats.links import Link, new_link
from paravent.service.seats.requests import SeatRequests
from paravent.service.seats.roster import Roster, roster_of
from paravent.service.state_cache import OpenTable, StateCache
from paravent.storage import invitation_rows, relay_rows, retries, seat_rows, table_rows
from paravent.storage.seat_rows import Grant, StoredSeat
from paravent.table.seat import Seat


class Seats:
    def __init__(self, cache: StateCache) -> None:
        self._cache = cache
        self._database = cache.database
        self.requests = SeatRequests(cache)
        self.discord = DiscordSeats(cache)

    def gm(self, table_id: str) -> Seat:
        """The game master's seat, with no token asked: for the command line and the host."""
        return self.hosts_seat(table_id).seat

    def hosts_seat(self, table_id: str) -> StoredSeat:
        with self._cache.reading(table_id) as table:
            return seat_rows.at_table(table.connection, table_id)[0]

    def seen_by(self, gm: Seat, character: str) -> Seat:
        """A seat that sees what this character's player sees, even if it has none yet."""
        with self._managing(gm, writing=False) as table:
            id = seating.player_character(table, character).id
            return seating.holder(table, id) or Seat(
                table=gm.table, id="", role="player", characters=frozenset({id})
            )

    def opened_by(self, token: str) -> StoredSeat:
        with self._database.reading() as connection:
            return links.opened_by(connection, token)

    def why_no_seat(self, table_id: str) -> Refusal:
        with self._database.reading() as connection:
            return links.why_no_seat(connection, table_id, "not_found")

    def enter(self, token: str) -> tuple[Seat, str]:
        """The seat that a browser takes with this link, and the token for it to keep.

        For a character's link that is a new one: the player stays seated if the character moves.
        """
        with self._database.reading() as connection:
            seat = links.opened_by(connection, token, "not_found").seat
            grant = seat_rows.grant_of(connection, token)
        if grant.character is None:
            return seat, token
        with self._cache.writing(seat.table) as table:
            seat = links.opened_by(table.connection, token).seat  # unless it has just been revoked
            if grant.character not in seat.characters:
                raise Refusal(
                    "unauthorized",
                    "The character of this link has left its seat: ask the GM for a new link.",
                )
            return seat, new_link(table.connection, seat, Grant(made_by=grant.made_by)).token

    def link(
        self,
        gm: Seat,
        character: str | None = None,
        name: str | None = None,
        key: str | None = None,
    ) -> Link:
        """A new link for the GM or for that character's player. Older ones stay valid.

        Each of the GM's has a seat of its own, by which it is listed and revoked.
        """
        with self._managing(gm) as table:
            if character is None:
                return new_link(table.connection, _gm_link_seat(table, gm, name, key))
            id = seating.player_character(table, character).id
            seat = seating.holder(table, id) or seating.give(
                table, seating.new_seat(table, "player", name), [id]
            )
            part = seating.playing_only(table, seat, id)
            return new_link(table.connection, part, Grant(id, made_by=gm.id))

    def roster(self, gm: Seat) -> Roster:
        with self._managing(gm, writing=False) as table:
            return roster_of(table, seat_rows.at_table(table.connection, gm.table))

    def assign(self, gm: Seat, seat_id: str, characters: Iterable[str]) -> None:
        """The seat plays exactly these, which leave any other seat. With none, it only watches."""
        with self._managing(gm) as table:
            seat = _seat_at(table, seat_id)
            if seat.is_gm:
                raise _own_seat()
            seating.give(table, seat, [seating.player_character(table, c).id for c in characters])

    def revoke(self, gm: Seat, seat_id: str) -> None:
        """A game master's link takes with it all the links, the webhook and the bot that it made.
        The invitation is renewed too, since whoever held that link knows it.

        The host's seat and the caller's always stay, so that no table loses its last way in.
        """
        with self._managing(gm) as table:
            if seat_id in (gm.id, seating.all_seats(table)[0].id):
                raise _own_seat()
            revoked = _with_its_descendants(table, _seat_at(table, seat_id))
            if any(seat.id == gm.id for seat in revoked):
                raise Refusal(
                    "not_allowed",
                    "Your own link was made from this one, and would end with it: "
                    "revoke it from an older link, or ask the host.",
                )
            for seat in revoked:
                seat_rows.end_links_made_by(table.connection, seat)
                relay_rows.remove_if_made_by(table.connection, seat)
                seat_rows.remove(table.connection, seat)
            if revoked[0].is_gm:
                _renew_invitation(table)
            table.touch()

    def leave(self, seat: Seat) -> None:
        if seat.is_gm:
            raise _own_seat()
        with self._cache.writing(seat.table) as table:
            seat_rows.remove(table.connection, seat)
            table.touch()

    def renew_invitation(self, gm: Seat, key: str | None = None) -> None:
        """Those who are seated stay, and so do the requests that wait for an answer."""
        with self._managing(gm) as table:
            if retries.seat_made(table.connection, f"renew {gm.id}", key):
                return
            retries.keep(table.connection, f"renew {gm.id}", key, gm)
            _renew_invitation(table)

    def invitation(self, code: str, address: str) -> Invitation:
        with self._cache.reading(invited_to(self._database, code, address)) as table:
            return joining.invitation_to(table)

    def join(
        self, code: str, address: str, character: str | None, guest: Guest | None = None
    ) -> Link:
        """Take a free character or, without one, a spectator's seat."""
        with self._cache.writing(invited_to(self._database, code, address)) as table:
            return joining.join(table, guest or Guest(), character)

    def set_language(self, seat: Seat, language: Language) -> None:
        with self._cache.writing(seat.table) as table:
            seat_rows.set_language(table.connection, seat, language)
            table.touch()

    def host_token(self, *, revoke_older: bool = False) -> str:
        token = secrets.token_urlsafe(24)
        with self._database.writing() as connection:
            if revoke_older:
                seat_rows.remove_host_tokens(connection)
            seat_rows.add_host_token(connection, token)
        return token

    def is_host(self, token: str) -> bool:
        with self._database.reading() as connection:
            return seat_rows.is_host_token(connection, token)

    def report_presence(
        self, here: Collection[Seat], *, seconds: float, came: Iterable[Seat], left: Iterable[Seat]
    ) -> None:
        """A server lists the seats that follow from it. They count as connected for `seconds`."""
        with self._database.writing() as connection:
            seat_rows.mark_connected(connection, [seat.id for seat in here], time.time() + seconds)
            gone = [*left, *seat_rows.overdue(connection)]
            seat_rows.mark_connected(connection, [seat.id for seat in gone], None)
        # Table by table: holding seats while waiting for their table could deadlock.
        with self._database.writing() as connection:
            for table in sorted({seat.table for seat in (*came, *gone)}):
                table_rows.touch(connection, table)

    @contextmanager
    def _managing(self, gm: Seat, *, writing: bool = True) -> Iterator[OpenTable]:
        gm.must_be_gm()
        with (self._cache.writing if writing else self._cache.reading)(gm.table) as table:
            seating.current(table, gm)
            yield table


def _gm_link_seat(table: OpenTable, gm: Seat, name: str | None, key: str | None) -> Seat:
    request = f"link {gm.id} {name or ''}"
    seat = retries.seat_made(table.connection, request, key)
    if seat is None:
        language = seat_rows.at_table(table.connection, gm.table)[0].language
        seat = seating.new_seat(table, "gm", name, language, made_by=gm.id)
        retries.keep(table.connection, request, key, seat)
    return seat


def _with_its_descendants(table: OpenTable, first: Seat) -> list[Seat]:
    everyone, found = seat_rows.at_table(table.connection, first.table), [first]
    for maker in found:  # the list grows as it is read
        found += (each.seat for each in everyone if each.made_by == maker.id)
    return found


def _seat_at(table: OpenTable, id: str) -> Seat:
    for seat in seating.all_seats(table):
        if seat.id == id:
            return seat
    raise Refusal("not_found", "That seat is no longer at the table.")


def _own_seat() -> Refusal:
    return Refusal("not_allowed", "The game master's own seat stays as it is.")


def _renew_invitation(table: OpenTable) -> None:
    invitation_rows.retire(table.connection, table.stored)
    table.touch(invitation=new_invitation())
