"""Posts each table's story in the background. Play never waits for it, nor calls it."""

import asyncio
import logging
from asyncio import to_thread
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

from paravent.core.refusal import Refusal
from paravent.discord import webhook
from paravent.service.relays import Post, Relay, Relays

# In seconds.
LOOK_EVERY = 0.5
FIRST_RETRY, LONGEST_RETRY = 1, 60
LEASE = 2 * webhook.PATIENCE  # so a message has been answered or given up before another's turn
LAST_WORD = 2  # at shutdown, for a message on its way, which would otherwise be posted again

_FAILURES_UNTOLD = 2  # the game master is not troubled with a hiccup

_log = logging.getLogger("uvicorn.error")


class Poster:
    """Every process runs one. A lease in the database gives each table to one at a time."""

    def __init__(self, relays: Relays) -> None:
        self._relays = relays
        self._discord = webhook.Client()
        self._posting: dict[str, asyncio.Task[None]] = {}
        self._failures = Counter[str]()
        self._stopping = False

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        watching = asyncio.create_task(self._watch())
        yield
        self._stopping = True
        watching.cancel()
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*self._posting.values()), LAST_WORD)
        await self._discord.close()

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(LOOK_EVERY)
            with suppress(Refusal):  # the database is away
                for table in set(await to_thread(self._relays.behind)) - self._posting.keys():
                    self._posting[table] = asyncio.create_task(self._post_for(table))

    async def _post_for(self, table: str) -> None:
        """After a fault the lease is left to run out, which spaces the tries."""
        try:
            if relay := await to_thread(self._relays.claim, table, LEASE):
                await self._catch_up(relay)
        except Refusal:
            pass  # the table is gone, or the database is away
        except Exception:
            _log.exception("table %s could not be posted to Discord", table)
        finally:
            del self._posting[table]

    async def _catch_up(self, relay: Relay) -> None:
        """Post until nothing is left or there is a reason to wait, then give the lease back."""
        wait = 0.0
        posts: list[Post] = []
        with suppress(asyncio.CancelledError):  # at shutdown: the next start need not wait
            while not (wait or self._stopping or relay.fault == "stopped"):
                post, *posts = posts or await to_thread(self._relays.next_posts, relay)
                if post.message is None:
                    relay = _past(relay, post)
                    break
                reply = await self._discord.post(relay.webhook, post.message)
                relay, wait = self._after(relay, post, reply)
                if not await to_thread(self._relays.save, relay, LEASE):
                    return
        # The wait is stored, so that it binds the other processes and outlasts a restart.
        await to_thread(self._relays.save, relay, wait)

    def _after(self, relay: Relay, post: Post, reply: webhook.Reply) -> tuple[Relay, float]:
        """Where the relay stands after this reply, and how long to wait."""
        failures = self._failures.pop(relay.table, 0)
        match reply.verdict:
            case "posted":
                relay = _past(relay, post)
            case "bad_message":
                relay = replace(relay, cursor=post.then, fault="skipped")
            case "bad_webhook":
                relay = replace(relay, fault="stopped")
            case "failed":
                self._failures[relay.table] = failures + 1
                if failures >= _FAILURES_UNTOLD:
                    relay = replace(relay, fault="unreachable")
                return relay, max(reply.wait, min(FIRST_RETRY * 2**failures, LONGEST_RETRY))
        return relay, reply.wait


def _past(relay: Relay, post: Post) -> Relay:
    """Nothing is late any more, but a message that was left out still is."""
    return replace(relay, cursor=post.then, fault="skipped" if relay.fault == "skipped" else None)
