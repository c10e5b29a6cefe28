"""Work that would hold up play: reading files, documents made from a whole log, archives.

Python runs one thread at a time, so it goes to child processes, which start when first needed.
Each table has one piece of work under way at most, and the tables take turns.
"""

import asyncio
import os
import signal
import threading
from collections import Counter, defaultdict
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar, TypeVarTuple

from paravent.core.i18n import Language, current_language, speaking
from paravent.core.refusal import Refusal

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

    from paravent.service import Service

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

AT_ONCE = 2
IN_LINE_FOR_A_TABLE, IN_LINE = 8, 64
SMALL_FILE = 16_000  # bytes of a sheet file that are read sooner than a child starts
_IDLE_SECONDS = 300  # after which the children give their memory back
_RETRY_SECONDS = 5


class HeavyWork:
    def __init__(self, service: "Service", open_again: Callable[[], "Service"]) -> None:
        self._service = service
        self._open_again = open_again
        self._threads = ThreadPoolExecutor(AT_ONCE, "heavy-work")
        self._in_line: Counter[str] = Counter()
        self._turns: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._children: _Children | None = None
        self._starting = threading.Lock()
        self._idle: asyncio.TimerHandle | None = None

    async def run(
        self,
        table: str,
        work: Callable[["Service", *Arguments], T],
        *arguments: *Arguments,
        small: bool = False,
    ) -> T:
        """`work(service, *arguments)`, in the table's turn and in the caller's language.

        `work` is a module's own function, and its arguments and its result can be pickled. Work
        that is `small` waits its turn like any other, but stays in this process. The host's own
        work has "" for a table.
        """
        if self._in_line[table] >= IN_LINE_FOR_A_TABLE or self._in_line.total() >= IN_LINE:
            raise Refusal(
                "too_many_requests",
                "The server is already preparing many files and documents: try again in a moment.",
                retry_after=_RETRY_SECONDS,
            )
        loop, job = asyncio.get_running_loop(), _Job(work, arguments, current_language())
        self._in_line[table] += 1
        try:
            async with self._turns[table]:
                result: T = await loop.run_in_executor(self._threads, self._do, job, small)
                return result
        finally:
            self._in_line[table] -= 1
            if not self._in_line[table]:
                del self._in_line[table], self._turns[table]
            if self._idle:
                self._idle.cancel()
            self._idle = loop.call_later(_IDLE_SECONDS, self._stop_if_idle)

    def close(self) -> None:
        """Work under way is cut short."""
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._stop(self._children)

    def _do(self, job: "_Job", small: bool) -> Any:
        if small:
            return job.do(self._service)
        with self._starting:
            children = self._children = self._children or _Children()
        try:
            result = children.pool.submit(_do_in_child, job, self._open_again).result()
        except BrokenExecutor:
            self._stop(children)
            raise Refusal(
                "cannot_serve",
                "The server could not finish this, perhaps for lack of memory: try again later.",
                retry_after=_RETRY_SECONDS,
            ) from None
        if isinstance(result, _Refused):
            raise result.refusal()
        return result

    def _stop_if_idle(self) -> None:
        if not self._in_line:
            self._stop(self._children)

    def _stop(self, children: "_Children | None") -> None:
        with self._starting:
            if children and children is self._children:
                self._children = None
                children.stop()


@dataclass(frozen=True)
class _Job:
    work: Callable[..., Any]
    arguments: tuple[Any, ...]
    language: Language

    def do(self, service: "Service") -> Any:
        with speaking(self.language):
            return self.work(service, *self.arguments)


class _Refused:
    """A refusal on its way back. Pickle would call its class with the wrong arguments."""

    def __init__(self, refusal: Refusal) -> None:
        self._parts = type(refusal), refusal.args, vars(refusal)

    def refusal(self) -> Refusal:
        kind, args, fields = self._parts
        refusal = kind.__new__(kind, *args)
        vars(refusal).update(fields)
        return refusal


class _Children:
    """They end when our end of the pipe closes, which it does even if this process is killed."""

    def __init__(self) -> None:
        from concurrent.futures import ProcessPoolExecutor
        from multiprocessing import get_context

        context = get_context("spawn")  # the only method on Windows, and safe among threads
        theirs, self._ours = context.Pipe(duplex=False)
        self.pool = ProcessPoolExecutor(AT_ONCE, context, _start_child, (theirs,))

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


def _do_in_child(job: _Job, open_again: Callable[[], "Service"]) -> Any:
    try:
        with closing(open_again()) as service:
            return job.do(service)
    except Refusal as refusal:
        return _Refused(refusal)
