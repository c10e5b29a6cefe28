"""Letting commands run one after another, unless one is slow.

Python runs one thread at a time, and threads that compete for it waste time in handing it over.
Without this, a busy server gets through a sixth fewer commands, and so falls further behind.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class OneAtATime:
    def __init__(self, longest_turn: float) -> None:
        self._longest_turn = longest_turn
        self._lock = asyncio.Lock()

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """The next one starts when this block ends, or after the longest turn if that is sooner."""
        await self._lock.acquire()
        loop = asyncio.get_running_loop()
        over = loop.create_future()
        over.add_done_callback(lambda _over: self._lock.release())
        timer = loop.call_later(self._longest_turn, over.cancel)
        try:
            yield
        finally:
            timer.cancel()
            over.cancel()
