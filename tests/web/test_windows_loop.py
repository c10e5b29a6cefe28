"""The loop runs on any system. The trial of the Windows bundle checks it on Windows' sockets."""

import asyncio
import errno
import selectors
import socket
from contextlib import ExitStack

from paravent.web import windows_loop
from paravent.web.windows_loop import WindowsLoop


def test_more_sockets_than_one_select_takes_are_all_heard(monkeypatch):
    select = selectors.SelectSelector.select

    def as_on_windows(selector, timeout=None):
        assert len(selector.get_map()) <= 4, "too many file descriptors in select()"
        return select(selector, timeout)

    monkeypatch.setattr(selectors.SelectSelector, "select", as_on_windows)
    monkeypatch.setattr(windows_loop, "SOCKETS_PER_SELECT", 4)

    async def hear(pairs):
        loop = asyncio.get_running_loop()
        waiting = [asyncio.create_task(loop.sock_recv(ours, 1)) for ours, _theirs in pairs]
        await asyncio.sleep(0)  # every socket is now being watched
        heard = []
        for number in reversed(range(len(pairs))):
            pairs[number][1].send(bytes([number]))
            heard += await waiting[number]
        return heard

    with ExitStack() as sockets, asyncio.Runner(loop_factory=WindowsLoop) as runner:
        pairs = [list(map(sockets.enter_context, socket.socketpair())) for _ in range(10)]
        for ours, _theirs in pairs:
            ours.setblocking(False)
        assert runner.run(hear(pairs)) == [9, 8, 7, 6, 5, 4, 3, 2, 1, 0]


def test_a_reset_is_not_logged_and_a_fault_is(caplog):
    with asyncio.Runner(loop_factory=WindowsLoop) as runner:
        for error in (ConnectionResetError(), OSError(errno.ENOTCONN, "10057"), KeyError()):
            runner.get_loop().call_exception_handler({"message": repr(error), "exception": error})

    assert caplog.messages == ["KeyError()"]
