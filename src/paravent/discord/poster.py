"""Posts each table's story in the background. Play never waits for it, nor calls it."""

import asyncio
import logging
from asyncio import to_thread
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

from paravent.core.i18n import speaking
from paravent.core.refusal import Refusal
from paravent.discord import api, channel
from paravent.discord.api import Api, Reply
from paravent.discord.taps import digest
from paravent.service import Service, background
from paravent.service.relays import Fault, Key, Post, Relay
from paravent.table.seat import Seat
from paravent.table.story.messages import Message

# In seconds.
LOOK_EVERY = 0.5
FIRST_RETRY, LONGEST_RETRY = 1, 60
LEASE = 2 * api.PATIENCE  # so a message has been answered or given up before another's turn
LAST_WORD = 2  # at shutdown, for a message on its way, which would otherwise be posted again

_FAILURES_UNTOLD = 2  # the game master is not troubled with a hiccup
_LEFT_OUT = ("skipped", "no_images")  # these faults stay told when the next message passes
_log = logging.getLogger("uvicorn.error")


class Poster:
    """Every process runs one. A lease in the database gives each channel to one at a time."""

    def __init__(self, service: Service, discord: Api) -> None:
        self._service, self._relays = service, service.relays
        self._discord = discord
        self._posting: dict[Key, asyncio.Task[None]] = {}
        self._failures = Counter[Key]()
        self._stopping = False

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        with background.running(self._watch):
            yield
        self._stopping = True
        with suppress(TimeoutError):
            await asyncio.wait_for(asyncio.gather(*self._posting.values()), LAST_WORD)

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(LOOK_EVERY)
            with suppress(Refusal):  # the database is away
                for key in set(await to_thread(self._relays.behind)) - self._posting.keys():
                    self._posting[key] = asyncio.create_task(self._post_for(key))

    async def _post_for(self, key: Key) -> None:
        """After a fault the lease is left to run out, which spaces the tries."""
        try:
            if relay := await to_thread(self._relays.claim, key, LEASE):
                await self._catch_up(relay)
        except Refusal:
            pass  # the table is gone, or the database is away
        except Exception:
            _log.exception("table %s could not be posted to Discord", key.table_id)
        finally:
            del self._posting[key]

    async def _catch_up(self, relay: Relay) -> None:
        """Post until nothing is left or there is a reason to wait, then give the lease back."""
        wait, language = 0.0, relay.language
        posts: list[Post] = []
        with suppress(asyncio.CancelledError):  # at shutdown: the next start need not wait
            while not (wait or self._stopping or relay.fault == "stopped"):
                if not posts:
                    language, posts = await to_thread(self._relays.next_posts, relay)
                post = posts.pop(0)
                if not (post.message or post.to_delete):
                    relay = _past(relay, post)
                    break
                with speaking(language):
                    reply = await self._send(relay, post)
                relay, wait, over = self._after(relay, post, reply)
                posted = reply.body.get("id") if isinstance(reply.body, dict) else None
                done = post if over else None
                if not await to_thread(self._relays.save, relay, LEASE, done, posted):
                    return
        # The wait is stored, so that it binds the other processes and outlasts a restart.
        await to_thread(self._relays.save, relay, wait)

    async def _send(self, relay: Relay, post: Post) -> Reply:
        hook, _mark, query = relay.secret.partition("?")
        path = f"/channels/{relay.channel}" if relay.channel else f"/webhooks/{hook}"
        token = relay.secret if relay.channel else None
        if post.message is None:
            thread = "" if token else query.removeprefix("wait=true").replace("&", "?", 1)
            path += f"/messages/{post.to_delete}{thread}"
            return await self._discord.send("DELETE", path, token=token)
        body = api.message(post.message.content, post.message.mentions)
        if token:
            # Sent again after a lost answer, a message with the same nonce is not posted twice.
            cursor = post.then.sequence, post.then.part, sorted(post.then.awaited), post.entry
            body |= {"nonce": digest([relay.table, *cursor], 24), "enforce_nonce": True}
            body |= {"components": channel.buttons(relay.table, post.message)}
        images = await to_thread(self._images, relay, post.message)
        if post.message.image and not images:
            return Reply("done")
        path += "/messages" if token else f"?{query}"
        return await self._discord.send("POST", path, body, token=token, images=images)

    def _images(self, relay: Relay, message: Message) -> list[bytes]:
        """None if it has been taken back meanwhile."""
        spectator = Seat(table=relay.table, id="", role="spectator")
        return self._service.scenarios.images(spectator, [message.image] if message.image else [])

    def _after(self, relay: Relay, post: Post, reply: Reply) -> tuple[Relay, float, bool]:
        """Where the relay stands after this reply, how long to wait, and if the post is over."""
        failures, fault = self._failures.pop(relay.key, 0), _fault(relay, post, reply)
        if reply.verdict == "limited":
            return relay, reply.wait, False
        if fault is None:
            return _past(relay, post), reply.wait, True
        if fault in _LEFT_OUT:
            return replace(relay, cursor=post.then, fault=fault), reply.wait, True
        if fault == "stopped":
            return replace(relay, fault=fault), 0, False
        self._failures[relay.key] = failures + 1
        if fault == "locked_out" or failures >= _FAILURES_UNTOLD:
            relay = replace(relay, fault=fault)
        return (
            relay,
            max(reply.wait, min(FIRST_RETRY * 2 ** min(failures, 9), LONGEST_RETRY)),
            False,
        )


def _fault(relay: Relay, post: Post, reply: Reply) -> Fault | None:
    if reply.verdict == "done" or reply.code == api.UNKNOWN_MESSAGE:  # someone has deleted it
        return None
    if reply.verdict == "bad_message":
        return "skipped"
    if reply.verdict == "denied" and relay.kind == "bot":
        has_image = post.message and post.message.image
        return "no_images" if has_image and reply.code == api.LACKS_PERMISSION else "locked_out"
    return "unreachable" if reply.verdict == "failed" else "stopped"


def _past(relay: Relay, post: Post) -> Relay:
    return replace(relay, cursor=post.then, fault=relay.fault if relay.fault in _LEFT_OUT else None)
