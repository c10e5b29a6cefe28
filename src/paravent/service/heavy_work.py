"""Work that would hold up play: reading files, documents made from a whole log, archives.

Python runs one thread at a time, so it goes to a pool of processes, which starts when first needed.
"""

import asyncio
import os
import signal
import threading
from collections import Counter
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor
from contextlib import closing, suppress
from typing import TYPE_CHECKING, Any, TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

from paravent.core.i18n import Language, current_language, speaking
from paravent.core.refusal import Refusal

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

    from paravent.service import Service

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

AT_ONCE = 2
IN_LINE_FOR_A_TABLE, IN_LINE = 8, 64  # each holds its file in memory
_RETRY_SECONDS = 5


class HeavyWork:
    def __init__(self, service: "Service", open_again: Callable[[], "Service"]) -> None:
        self._service = service
        self._open_again = open_again
        self._in_line: Counter[str] = Counter()
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._children: _Children | None = None

    async def run(
        self,
        table: str,
        work: Callable[["Service", *Arguments], T],
        *arguments: *Arguments,
        small: bool = False,
    ) -> T:
        """`work(service, *arguments)`, in the caller's language, one at a time for each table.

        `work` is a module's own function, and its arguments and its result can be pickled. Work
        that is `small` stays in this process. The host's own work has "" for a table.
        """
        if self._in_line[table] >= IN_LINE_FOR_A_TABLE or self._in_line.total() >= IN_LINE:
            raise Refusal(
                "too_many_requests",
                "The server is already preparing many files and documents: try again in a moment.",
                retry_after=_RETRY_SECONDS,
            )
        self._in_line += Counter([table])
        try:
            async with self._turns.setdefault(table, asyncio.Lock()):
                if small:
                    return await asyncio.to_thread(work, self._service, *arguments)
                result: T = await self._in_a_child(work, arguments)
                return result
        finally:
            self._in_line -= Counter([table])

    def close(self) -> None:
        """Work under way is cut short."""
        children, self._children = self._children, None
        if children:
            children.stop()

    async def _in_a_child(self, work: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        children = self._children = self._children or _Children()
        job = self._open_again, current_language(), work, arguments
        try:
            return await asyncio.wrap_future(children.pool.submit(_do, *job))
        except BrokenExecutor:
            if children is self._children:
                self.close()
            raise Refusal(
                "cannot_serve",
                "The server could not finish this, perhaps for lack of memory: try again later.",
                retry_after=_RETRY_SECONDS,
            ) from None


class _Children:
    """They end when our end of the pipe closes, which it does even if this process is killed."""

    def __init__(self) -> None:
        from concurrent.futures import ProcessPoolExecutor
        from multiprocessing import get_context

        context = get_context("spawn")  # the only method on Windows, and safe among threads
        theirs, self._ours = context.Pipe(duplex=False)
        self.pool: Executor = ProcessPoolExecutor(AT_ONCE, context, _start_child, (theirs,))

    def stop(self) -> None:
        self._ours.close()
        self.pool.shutdown(cancel_futures=True)


def _start_child(parent: "Connection") -> None:
    def end_with_parent() -> None:
        with suppress(EOFError, OSError):
            parent.recv()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then ends us
    threading.Thread(target=end_with_parent, daemon=True).start()


def _do(
    open_again: Callable[[], "Service"],
    language: Language,
    work: Callable[..., Any],
    arguments: tuple[Any, ...],
) -> Any:
    with closing(open_again()) as service, speaking(language):
        return work(service, *arguments)
