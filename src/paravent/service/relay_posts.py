"""What a table's Discord channel has yet to hear. It gets what a spectator sees, and no more."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from paravent.service.state_cache import OpenTable
from paravent.storage import relay_rows
from paravent.storage.relay_rows import CALL, Cursor, Relay
from paravent.storage.seat_rows import StoredSeat
from paravent.systems import referee
from paravent.table.entries import RecallEntry
from paravent.table.journal import MarkedEntry
from paravent.table.moves import Wait
from paravent.table.seat import EVERYONE, Seat
from paravent.table.story import messages
from paravent.table.story.messages import Message
from paravent.table.turns import key_of

_CALLED_AT_ONCE = 12  # their names and mentions fit in one message


@dataclass(frozen=True, slots=True)
class Post:
    """A `message` to post about an `entry`, or the id of one `to_delete`, or else nothing.

    The cursor goes to `then` once that is done.
    """

    then: Cursor
    message: Message | None = None
    to_delete: str | None = None
    entry: str | None = None


def next_posts(table: OpenTable, relay: Relay, seated: list[StoredSeat]) -> list[Post]:
    """The unposted messages of the next entry. Once all are posted, the calls to add or delete."""
    if told := _next_entry(table, relay):
        return told
    awaited = _awaited(table)
    return _settled(table, relay, awaited) or [_next_turn(table, relay.cursor, awaited, seated)]


def _next_entry(table: OpenTable, relay: Relay) -> list[Post]:
    """The cursor stays on an entry until the next look, so that its last message is not lost."""
    cursor = relay.cursor
    for logged in table.journal.following(cursor.sequence):
        withdrawn = [a.entry for a in logged.entry.amendments if a.after.audience != EVERYONE]
        if withdrawn and (posted := relay_rows.posts_of(table.connection, relay.key, withdrawn)):
            return [Post(cursor, to_delete=message, entry=entry) for entry, message in posted]
        if left := list(_messages(table, logged))[cursor.part :]:
            parts = enumerate(left, cursor.part + 1)
            return [Post(replace(cursor, part=n), told, entry=id) for n, (id, told) in parts]
        cursor = replace(cursor, sequence=cursor.sequence + 1, part=0)
    return []


def _messages(table: OpenTable, logged: MarkedEntry) -> Iterator[tuple[str, Message]]:
    """Each with the id of the entry whose withdrawal would take it away."""
    entry = logged.entry
    yield from _as_written(table, logged)
    for amendment in entry.amendments:
        before, after = amendment.before, amendment.after
        changed = table.journal.find(amendment.entry) if after.audience == EVERYONE else None
        if changed is None or changed.marks.audience != EVERYONE:
            continue
        is_back = isinstance(entry.told, RecallEntry) and before.audience != EVERYONE
        if is_back:
            yield from _as_written(table, changed)
        elif after.note != before.note:
            noted = messages.note_messages(changed.read(table.state, gm=False), after.note)
            yield from ((amendment.entry, each) for each in noted)


def _as_written(table: OpenTable, logged: MarkedEntry) -> Iterator[tuple[str, Message]]:
    """The entry as it first read, however late it is posted: unless an undo has made it secret."""
    entry = logged.entry
    if entry.audience == logged.marks.audience == EVERYONE:
        told = MarkedEntry(entry=entry, marks=entry.first_marks).read(table.state, gm=False)
        yield from ((entry.id, each) for each in messages.entry_messages(told))


def _awaited(table: OpenTable) -> dict[str, Wait]:
    spectator = Seat(table=table.stored.id, id="", role="spectator")
    view = referee.view(table.state, table.stored.name, spectator, table.journal.find)
    return {key_of(wait): wait for wait in referee.calls(view)}


def _settled(table: OpenTable, relay: Relay, awaited: dict[str, Wait]) -> list[Post]:
    """A call goes once nothing in it waits, as from the screens: it may have been a mistake."""
    if relay.cursor.awaited <= awaited.keys():
        return []
    return [
        Post(relay.cursor, to_delete=message, entry=call)
        for call, message in relay_rows.calls_of(table.connection, relay.key)
        if awaited.keys().isdisjoint(call.split())
    ]


def _next_turn(
    table: OpenTable, cursor: Cursor, awaited: dict[str, Wait], seated: list[StoredSeat]
) -> Post:
    told = cursor.awaited.intersection(awaited)
    untold = [wait for key, wait in awaited.items() if key not in told]
    if not untold:
        return Post(Cursor(sequence=table.stored.head, awaited=told))
    first = untold[0]
    alike = [wait for wait in untold if (wait.kind, wait.intent) == (first.kind, first.intent)]
    del alike[_CALLED_AT_ONCE:]
    typed = relay_rows.discord_ids_at(table.connection, table.stored.id)
    called = {wait.character_id for wait in alike}
    users = (s.discord_user or typed.get(s.seat.id) for s in seated if s.seat.characters & called)
    message = messages.turn_message(alike, sorted({user for user in users if user}))
    keys = list(map(key_of, alike))
    return Post(replace(cursor, awaited=told.union(keys)), message, entry=CALL + " ".join(keys))
