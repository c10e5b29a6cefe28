"""A table's webhook and bot: setting them, and taking turns to post for them."""

import re
import time
from dataclasses import dataclass

from paravent.core.i18n import Language, speaking
from paravent.core.refusal import Forbidden, Refusal
from paravent.service.relay_posts import Post, next_posts
from paravent.service.seats import current
from paravent.service.state_cache import OpenTable, StateCache
from paravent.storage import relay_rows, seat_rows
from paravent.storage.relay_rows import Cursor, Fault, Key, Kind, Relay
from paravent.table.seat import Seat

__all__ = ["Fault", "Key", "Kind", "Post", "Relay", "RelayStatus", "Relays"]


@dataclass(frozen=True, slots=True)
class RelayStatus:
    """What a seat may know. Only the game master gets the `faults`, and nobody the secrets."""

    on: frozenset[Kind]
    faults: dict[Kind, Fault]
    discord_id: str | None
    may_have_bot: bool


class Relays:
    def __init__(self, cache: StateCache) -> None:
        self._cache = cache
        self._database = cache.database

    def start(
        self,
        gm: Seat,
        secret: str,
        language: Language,
        channel: str | None = None,
        card: str | None = None,
    ) -> None:
        """With a `channel`, `secret` is a bot's token.

        A new channel hears what happens from now on. The same one goes on where it was.
        """
        gm.must_be_gm()
        key = Key(gm.table, "bot" if channel else "webhook")
        with self._cache.writing(gm.table) as table:
            former, maker = relay_rows.get(table.connection, key), current(table, gm)
            if former and (former.channel or former.secret) == (channel or secret):
                same = {"secret": secret, "language": language, "card": card, "busy_until": 0}
                relay_rows.change(table.connection, key, fault=None, poster=None, **same)
            else:
                relay = Relay(
                    table=gm.table,
                    kind=key.kind,
                    secret=secret,
                    language=language,
                    cursor=Cursor(sequence=table.stored.head),
                    channel=channel,
                    card=card,
                )
                relay_rows.add(table.connection, relay, made_by=maker)
            table.touch()

    def remove(self, gm: Seat, kind: Kind = "webhook") -> None:
        gm.must_be_gm()
        with self._cache.writing(gm.table) as table:
            relay_rows.remove(table.connection, Key(gm.table, kind))
            table.touch()

    def bot_of(self, gm: Seat) -> Relay | None:
        """Refuses a table that may have none."""
        gm.must_be_gm()
        with self._cache.reading(gm.table) as table:
            if table.stored.by_visitor:
                raise Forbidden("A visitor's table cannot have a Discord bot.")
            return relay_rows.get(table.connection, Key(gm.table, "bot"))

    def status(self, seat: Seat) -> RelayStatus:
        with self._cache.reading(seat.table) as table:
            connection = table.connection
            return RelayStatus(
                on=frozenset(each.kind for each in relay_rows.at_table(connection, seat.table)),
                faults=relay_rows.faults(connection, seat.table) if seat.is_gm else {},
                discord_id=relay_rows.discord_ids_at(connection, seat.table).get(seat.id),
                may_have_bot=not table.stored.by_visitor,
            )

    def set_discord_id(self, seat: Seat, discord_id: str) -> None:
        """An empty `discord_id` removes the one that the seat had."""
        discord_id = discord_id.strip()
        if not re.fullmatch(r"(?:[1-9][0-9]{14,18})?", discord_id):
            raise Refusal(
                "bad_value",
                "A Discord id is a number of about 18 digits, not a user name: turn on "
                "Discord's developer mode, then copy the id from your profile.",
            )
        with self._cache.writing(seat.table) as table:
            relay_rows.set_discord_id(table.connection, current(table, seat).id, discord_id)

    def behind(self) -> list[Key]:
        with self._database.reading() as connection:
            return relay_rows.behind(connection)

    def claim(self, key: Key, seconds: float) -> Relay | None:
        with self._database.writing() as connection:
            return relay_rows.claim(connection, key, seconds)

    def save(
        self, relay: Relay, seconds: float, done: Post | None = None, posted: str | None = None
    ) -> bool:
        """`posted` is the id of the message that the post just `done` made.

        False once the game master has changed the relay, or another poster has the lease.
        """
        with self._cache.writing(relay.table) as table:
            former = relay_rows.get(table.connection, relay.key)
            if not (former and relay_rows.save(table.connection, relay, seconds)):
                return False
            if done and done.entry and posted:
                relay_rows.note_post(table.connection, relay.key, done.entry, posted)
            elif done and done.entry and done.to_delete:
                relay_rows.forget_post(table.connection, relay.key, done.entry, done.to_delete)
            if former.fault != relay.fault:
                table.touch()
            return True

    def next_posts(self, relay: Relay) -> tuple[Language, list[Post]]:
        with self._cache.reading(relay.table) as table:
            seated = seat_rows.at_table(table.connection, relay.table)
            with speaking(language := _language(table, relay)):
                return language, next_posts(table, relay, seated)

    def language(self, relay: Relay) -> Language:
        with self._cache.reading(relay.table) as table:
            return _language(table, relay)

    def hold_bots(self, listener: str, seconds: float) -> list[Relay]:
        """Those that this process is to keep connected. With no bot, nothing is written."""
        with self._database.reading() as connection:
            held, first_end = relay_rows.bots(connection, listener)
        if first_end is None or (seconds and first_end > time.time() + seconds / 2):
            return held
        with self._database.writing() as connection:
            relay_rows.hold_bots(connection, listener, seconds)
            return relay_rows.bots(connection, listener)[0]

    def note(self, bot: Relay, **values: str | None) -> None:
        """Its `card` or its `fault`, unless it has been replaced meanwhile."""
        with self._cache.writing(bot.table) as table:
            present = relay_rows.get(table.connection, bot.key)
            if present and (present.secret, present.channel) == (bot.secret, bot.channel):
                relay_rows.change(table.connection, bot.key, **values)
                table.touch()


def _language(table: OpenTable, relay: Relay) -> Language:
    """The channel speaks the game master's."""
    seated = seat_rows.at_table(table.connection, relay.table)
    return next((s.language for s in seated if s.seat.is_gm and s.language), relay.language)
