"""The loops that a server runs by itself, and ending a task for certain."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

Loop = Callable[[], Awaitable[None]]

# In seconds.
FIRST_PAUSE, LONGEST_PAUSE = 1.0, 60
TIME_TO_END = 1.0

_log = logging.getLogger("uvicorn.error")


@contextmanager
def running(*loops: Loop) -> Iterator[None]:
    """Each loop runs for as long as the block does."""
    tasks = [asyncio.create_task(_keep_running(loop)) for loop in loops]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()


async def _keep_running(loop: Loop) -> None:
    """Nobody awaits a loop, so one error would otherwise stop the backups, say, without a word."""
    pause = FIRST_PAUSE
    while True:
        try:
            return await loop()
        except Exception:
            _log.exception("a background task failed, and will start again")
        await asyncio.sleep(pause)
        pause = min(2 * pause, LONGEST_PAUSE)


async def end(task: asyncio.Task[None]) -> None:
    """Cancel it until it has ended.

    Once is not enough: discord.py misses a cancellation that comes just as its connection breaks,
    and goes on reconnecting.
    """
    while task.cancel():
        await asyncio.wait([task], timeout=TIME_TO_END)
