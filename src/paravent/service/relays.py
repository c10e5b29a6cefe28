"""What a table's Discord channel has yet to hear. It gets what a spectator sees, and no more."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from paravent.core.i18n import Language, speaking
from paravent.core.refusal import Refusal
from paravent.service.seats import current
from paravent.service.state_cache import OpenTable, StateCache
from paravent.storage import relay_rows, seat_rows
from paravent.storage.relay_rows import Cursor, Fault, Relay
from paravent.storage.seat_rows import StoredSeat
from paravent.systems import referee
from paravent.table.journal import MarkedEntry
from paravent.table.seat import EVERYONE, Seat
from paravent.table.story import messages
from paravent.table.story.messages import Message
from paravent.table.turns import key_of, turn_words

__all__ = ["Post", "Relay", "RelayStatus", "Relays"]

_CALLED_AT_ONCE = 12  # their names and mentions fit in one message


@dataclass(frozen=True, slots=True)
class Post:
    """The next message, if there is one, and where the cursor goes once it is posted."""

    message: Message | None
    then: Cursor


@dataclass(frozen=True, slots=True)
class RelayStatus:
    """What a seat may know. Only the game master gets the `fault`, and nobody the address."""

    on: bool
    fault: Fault | None
    discord_id: str | None


class Relays:
    def __init__(self, cache: StateCache) -> None:
        self._cache = cache
        self._database = cache.database

    def start(self, gm: Seat, webhook: str, language: Language) -> None:
        """A new webhook hears what happens from now on. The same one goes on where it was."""
        gm.must_be_gm()
        with self._cache.writing(gm.table) as table:
            former = relay_rows.get(table.connection, gm.table)
            if former and former.webhook == webhook:
                relay_rows.resume(table.connection, gm.table, language)
            else:
                cursor = Cursor(sequence=table.stored.head)
                relay = Relay(table=gm.table, webhook=webhook, language=language, cursor=cursor)
                relay_rows.remove(table.connection, gm.table)
                relay_rows.add(table.connection, relay, made_by=current(table, gm))
            table.touch()

    def remove(self, gm: Seat) -> None:
        gm.must_be_gm()
        with self._cache.writing(gm.table) as table:
            relay_rows.remove(table.connection, gm.table)
            table.touch()

    def status(self, seat: Seat) -> RelayStatus:
        with self._database.reading() as connection:
            relay = relay_rows.get(connection, seat.table)
            return RelayStatus(
                on=relay is not None,
                fault=relay.fault if relay and seat.is_gm else None,
                discord_id=relay_rows.discord_ids_at(connection, seat.table).get(seat.id),
            )

    def set_discord_id(self, seat: Seat, discord_id: str) -> None:
        """An empty one takes it back."""
        discord_id = discord_id.strip()
        if not re.fullmatch(r"(?:[1-9][0-9]{14,18})?", discord_id):
            raise Refusal(
                "bad_value",
                "A Discord id is a number of about 18 digits, not a user name: turn on "
                "Discord's developer mode, then copy the id from your profile.",
            )
        with self._cache.writing(seat.table) as table:
            relay_rows.set_discord_id(table.connection, current(table, seat).id, discord_id)

    def behind(self) -> list[str]:
        with self._database.reading() as connection:
            return relay_rows.behind(connection)

    def claim(self, table_id: str, seconds: float) -> Relay | None:
        with self._database.writing() as connection:
            return relay_rows.claim(connection, table_id, seconds)

    def save(self, relay: Relay, seconds: float) -> bool:
        """False once the game master has changed the webhook, or another poster has the lease."""
        with self._cache.writing(relay.table) as table:
            former = relay_rows.get(table.connection, relay.table)
            saved = relay_rows.save(table.connection, relay, seconds)
            if saved and former and former.fault != relay.fault:
                table.touch()
            return saved

    def next_posts(self, relay: Relay) -> list[Post]:
        """What is left of the next entry or, after the last, who is awaited as things stand."""
        with self._cache.reading(relay.table) as table:
            seated = seat_rows.at_table(table.connection, relay.table)
            chosen = (each.language for each in seated if each.seat.is_gm and each.language)
            with speaking(next(chosen, relay.language)):
                cursor = relay.cursor
                return _next_entry(table, cursor) or [_next_turn(table, cursor, seated)]


def _next_entry(table: OpenTable, cursor: Cursor) -> list[Post]:
    """The cursor only leaves an entry at the next look: a relay is behind until all is said."""
    for logged in table.journal.following(cursor.sequence):
        if left := list(_messages(table, logged))[cursor.part :]:
            parts = enumerate(left, cursor.part + 1)
            return [Post(message, replace(cursor, part=part)) for part, message in parts]
        cursor = replace(cursor, sequence=cursor.sequence + 1, part=0)
    return []


def _messages(table: OpenTable, logged: MarkedEntry) -> Iterator[Message]:
    """An entry as it read when it was written, so that a late channel reads like a prompt one."""
    entry = logged.entry
    if entry.audience == logged.marks.audience == EVERYONE:  # an undo can make it secret again
        yield from messages.entry_messages(
            MarkedEntry(entry=entry, marks=entry.first_marks).read(table.state, gm=False)
        )
    for amendment in entry.amendments:
        before, after = amendment.before, amendment.after
        noted = after.audience == EVERYONE and after.note != before.note
        if noted and (result := table.journal.find(amendment.entry)):
            yield from messages.note_messages(result.read(table.state, gm=False), after.note)


def _next_turn(table: OpenTable, cursor: Cursor, seated: list[StoredSeat]) -> Post:
    spectator = Seat(table=table.stored.id, id="", role="spectator")
    view = referee.view(table.state, table.stored.name, spectator, table.journal.find)
    # A margin that is the game master's is often left unspent, and keeps nobody waiting.
    awaited = {key_of(w): w for w in referee.waits(view) if w.character_id or w.kind != "margin"}
    told = cursor.awaited.intersection(awaited)
    untold = [wait for key, wait in awaited.items() if key not in told]
    if not untold:
        return Post(None, Cursor(sequence=table.stored.head, awaited=told))
    first = untold[0]
    alike = [wait for wait in untold if (wait.kind, wait.intent) == (first.kind, first.intent)]
    del alike[_CALLED_AT_ONCE:]
    ids = relay_rows.discord_ids_at(table.connection, table.stored.id)
    called = {wait.character_id for wait in alike}
    mentions = {ids[s.seat.id] for s in seated if s.seat.id in ids and s.seat.characters & called}
    message = messages.turn_message(turn_words(alike), sorted(mentions))
    return Post(message, replace(cursor, awaited=told.union(map(key_of, alike))))
