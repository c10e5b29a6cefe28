"""The pages and bots that follow each table from this process, and telling them of changes."""

import asyncio
import logging
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar
from weakref import WeakValueDictionary

from paravent.core.i18n import _
from paravent.core.refusal import Refusal
from paravent.service import Service, background
from paravent.service.changes import Changes
from paravent.web.live.listener import Listener
from paravent.web.live.one_at_a_time import OneAtATime
from paravent.web.live.presence import Presence
from paravent.web.live.regions import Drawings

T = TypeVar("T")

STREAMS_PER_SEAT = 10

# In seconds. PostgreSQL announces changes, so polling it only backs that up.
_POLL_SQLITE, _POLL_POSTGRES = 0.2, 3
_RETRY = 0.5
_LONGEST_TURN = 0.025  # more than an ordinary command takes on a slow machine
HOST_CHECK = 1

_log = logging.getLogger("uvicorn.error")


@dataclass
class _Audience:
    listeners: list[Listener] = field(default_factory=list)
    revision: int | None = None
    stale: bool = False
    refreshing: asyncio.Task[None] | None = None


class _Update(NamedTuple):
    differs: bool
    connected: bool
    moved: bool = False  # its link now opens another seat, so its client must ask again


_Rendering = tuple[int | None, list[tuple[Listener, _Update | None]]]
"""The revision that was read, and what came of it for each listener: None if it is shut out."""


class Hub:
    def __init__(self, service: Service) -> None:
        self._service = service
        self.changes = Changes(service.database)
        self._tables: dict[str, _Audience] = {}
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        # With PostgreSQL, a command spends its time waiting on the network: others may as well run.
        self._commands = OneAtATime(0 if self.changes.can_listen else _LONGEST_TURN)
        self._presence = Presence(service.seats)
        self._closed = threading.Event()
        self.stalled = False  # the database is not answering

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        if self.changes.can_listen:
            loop = asyncio.get_running_loop()
            threading.Thread(target=self._listen, args=[loop], daemon=True).start()
        loops = self._watch_revisions, self._check_hosts, self._presence.report_for_ever
        with background.running(*loops):
            yield
        self.close()

    def close(self) -> None:
        self._closed.set()
        for listener in self._everyone():
            listener.end()

    def subscribe(self, listener: Listener) -> None:
        table = listener.seat.table
        audience = self._tables.setdefault(table, _Audience())
        audience.listeners.append(listener)
        same_seat = [each for each in audience.listeners if each.seat.id == listener.seat.id]
        # The oldest gives way: it is likely that of a phone which lost its network.
        for older in same_seat[:-STREAMS_PER_SEAT]:
            older.end("replaced")
            audience.listeners.remove(older)
        if self._closed.is_set():
            listener.end()
        self.changed(table)
        self._presence.came(listener.seat)

    def unsubscribe(self, listener: Listener) -> None:
        self._presence.left(listener.seat)
        audience = self._tables.get(listener.seat.table)
        if audience and listener in audience.listeners:
            audience.listeners.remove(listener)
            if not audience.listeners:
                del self._tables[listener.seat.table]

    def listeners_at(self, table: str) -> list[Listener]:
        return self._tables[table].listeners if table in self._tables else []

    def changed(self, table: str | None) -> None:
        """Look again at this table, or at all of them, once a change is committed."""
        for id in list(self._tables) if table is None else [table]:
            if audience := self._tables.get(id):
                audience.stale = True
                audience.refreshing = audience.refreshing or asyncio.create_task(
                    self._refresh(id, audience)
                )

    async def change(self, table: str, act: Callable[[], T]) -> T:
        """Act in a worker thread, then draw the table's screens in the same thread.

        A table's changes wait their turn here, so that one busy table cannot take every thread.
        """

        def act_and_render() -> tuple[T, _Rendering | None]:
            result = act()
            with suppress(Exception):  # the act is committed: `changed` will draw again
                return result, self._render(table, known, listeners) if listeners else None
            return result, None

        async with self._turns.setdefault(table, asyncio.Lock()), self._commands.turn():
            audience = self._tables.get(table) or _Audience()
            known, listeners = audience.revision, list(audience.listeners)
            result, rendering = await asyncio.to_thread(act_and_render)
            if rendering:
                self._deliver(audience, rendering)
            else:
                self.changed(table)
        await asyncio.sleep(0)  # let the screens go out before the sender's answer
        return result

    async def _refresh(self, table: str, audience: _Audience) -> None:
        """One at a time for each table, so that a burst of changes costs two reads at most."""
        try:
            while audience.stale and audience.listeners:
                try:
                    async with self._turns.setdefault(table, asyncio.Lock()):
                        audience.stale = False
                        rendering = await asyncio.to_thread(
                            self._render, table, audience.revision, list(audience.listeners)
                        )
                        self._deliver(audience, rendering)
                except Refusal:  # the database is away
                    audience.stale = True
                    await asyncio.sleep(_RETRY)
        except Exception:
            _log.exception("table %s could not be shown", table)
            for listener in audience.listeners:
                listener.end()
        finally:
            audience.refreshing = None

    def _render(self, table: str, known: int | None, listeners: list[Listener]) -> _Rendering:
        def due(revision: int) -> list[Listener]:
            return [listener for listener in listeners if listener.fresh or revision != known]

        try:
            revision, screen_data = self._service.screens.updates(
                table, lambda revision: {listener.seat.id for listener in due(revision)}
            )
        except Refusal as refusal:
            if refusal.code != "not_found":
                raise
            return None, [(listener, None) for listener in listeners]

        drawings: Drawings = {}
        if any(listener.fresh for listener in listeners):
            for listener in listeners:
                listener.feed.share(drawings)

        def update(listener: Listener) -> _Update | None:
            data = screen_data.get(listener.seat.id)
            if data is None or listener.link not in (None, *data.links):
                return None
            if listener.link and data.links[listener.link] != listener.seat.id:
                return _Update(differs=False, connected=True, moved=True)
            listener.reseated = data.seat != listener.seat
            return _Update(listener.feed.update(data, drawings), data.connected)

        return revision, [(listener, update(listener)) for listener in due(revision)]

    def _deliver(self, audience: _Audience, rendering: _Rendering) -> None:
        audience.revision, updates = rendering
        for listener, update in updates:
            if update is None or update.moved:
                listener.end(None if update else "revoked")
                continue
            if update.differs or listener.fresh:
                listener.wake()
            listener.fresh = False
            if not update.connected:
                self._presence.shown_away(listener.seat)

    async def _watch_revisions(self) -> None:
        while True:
            await asyncio.sleep(_POLL_POSTGRES if self.changes.can_listen else _POLL_SQLITE)
            if not (self._tables or self.stalled):
                continue
            try:
                revisions = await asyncio.to_thread(self.changes.revisions, list(self._tables))
            except Refusal as refusal:
                self._note_fault(refusal)
                continue
            self._note_fault(None)
            for table, audience in self._tables.items():
                if revisions.get(table) != audience.revision:
                    self.changed(table)

    def _note_fault(self, fault: Refusal | None) -> None:
        """The log and the pages are told when the database goes, and when it returns."""
        if self.stalled != (fault is not None):
            self.stalled = not self.stalled
            _log.warning("%s", fault or _("The database is answering again."))
            for listener in self._everyone():
                listener.wake()

    async def _check_hosts(self) -> None:
        """Revoking the host's links changes no table, so nothing else would tell us of it."""
        while True:
            await asyncio.sleep(HOST_CHECK)
            hosts = [(each, each.still_host) for each in self._everyone() if each.still_host]
            for listener, still_host in hosts:
                with suppress(Refusal):  # the database is away
                    if not await asyncio.to_thread(still_host):
                        listener.end("revoked")

    def _everyone(self) -> list[Listener]:
        return [each for audience in self._tables.values() for each in audience.listeners]

    def _listen(self, loop: asyncio.AbstractEventLoop) -> None:
        def changed(table: str | None) -> None:
            if not self._closed.is_set():
                loop.call_soon_threadsafe(self.changed, table)

        while not self._closed.is_set():
            with suppress(Refusal):
                self.changes.listen(changed, self._closed.is_set)
            self._closed.wait(_RETRY)
