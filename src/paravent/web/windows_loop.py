"""The event loop to serve with on Windows.

The default one stops listening for good when a client resets its connection before it is accepted
(https://github.com/python/cpython/issues/93821). The selector loop carries on, but by itself it
would crash at 512 sockets, and print a traceback for each reset.
"""

import asyncio
import errno
import selectors
from typing import Any

SOCKETS_PER_SELECT = 500
_POLL_SECONDS = 0.005


class WindowsLoop(asyncio.SelectorEventLoop):
    def __init__(self) -> None:
        super().__init__(_BatchingSelector())

    def default_exception_handler(self, context: dict[str, Any]) -> None:
        error = context.get("exception")
        not_connected = isinstance(error, OSError) and error.errno == errno.ENOTCONN
        if not (not_connected or isinstance(error, ConnectionError)):  # else a client went away
            super().default_exception_handler(context)


class _BatchingSelector(selectors.SelectSelector):
    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        if len(self.get_map()) <= SOCKETS_PER_SELECT:
            return super().select(timeout)
        keys = list(self.get_map().values())
        first, *others = (
            keys[start : start + SOCKETS_PER_SELECT]
            for start in range(0, len(keys), SOCKETS_PER_SELECT)
        )
        ready = [event for batch in others for event in _ready(batch, 0)]
        # Only one batch can be waited on, so the wait is short: the loop soon asks again.
        wait = _POLL_SECONDS if timeout is None else min(timeout, _POLL_SECONDS)
        return ready + _ready(first, 0 if ready else wait)


def _ready(
    keys: list[selectors.SelectorKey], timeout: float
) -> list[tuple[selectors.SelectorKey, int]]:
    with selectors.SelectSelector() as batch:
        for key in keys:
            batch.register(key.fileobj, key.events, key.data)
        return batch.select(timeout)
