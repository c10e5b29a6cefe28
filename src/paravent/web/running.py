"""Taking a port, and running uvicorn on it."""

import errno
import multiprocessing
import os
import signal
import socket
import sys
import threading
from contextlib import suppress
from functools import partial

import uvicorn
from fastapi import FastAPI
from uvicorn.supervisors import Multiprocess

from paravent.core.refusal import Refusal, excerpt
from paravent.web.app import create_app
from paravent.web.http_protocol import BoundedProtocol
from paravent.web.settings import Settings

_PORTS_TRIED = 1000  # Hyper-V reserves ports by the hundred, often several hundreds in a row
_UNACKNOWLEDGED_MILLISECONDS = 60_000


def listen(host: str, port: int, *, or_next: bool) -> socket.socket:
    """A listening socket on `port` or, with `or_next`, on the first free one from there."""
    for candidate in range(port, min(port + (_PORTS_TRIED if or_next else 1), 65536)):
        try:
            return _listener(host, candidate)
        except (OSError, UnicodeError) as error:
            if not _is_taken(error):
                raise Refusal(
                    "cannot_serve",
                    "This machine cannot listen on {host}, port {port}: check --host and --port.",
                    host=excerpt(host),
                    port=candidate,
                ) from None
    raise Refusal("cannot_serve", "Port {port} is taken: choose another with --port.", port=port)


def _is_taken(error: Exception) -> bool:
    """Windows answers "access denied", its error 10013, for a port that Hyper-V reserves."""
    reserved = sys.platform == "win32" and isinstance(error, PermissionError)
    return reserved or getattr(error, "errno", None) == errno.EADDRINUSE


def _listener(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family, backlog=2048)
    # Connections inherit these: events leave at once, and a client that stops reading is dropped.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if option := getattr(socket, "TCP_USER_TIMEOUT", None):
        with suppress(OSError):
            listener.setsockopt(socket.IPPROTO_TCP, option, _UNACKNOWLEDGED_MILLISECONDS)
    return listener


def run(settings: Settings, listener: socket.socket) -> None:
    """Serve until Ctrl-C or SIGTERM."""
    allow_many_streams()
    config = uvicorn.Config(
        partial(_supervised_app, settings),
        factory=True,
        # With h11 and asyncio's own loop, a command and its six polls cost a tenth more.
        http=BoundedProtocol,
        loop="paravent.web.windows_loop:WindowsLoop" if sys.platform == "win32" else "auto",
        ws="none",
        workers=settings.workers,
        proxy_headers=bool(settings.trusted_proxies),
        forwarded_allow_ips=list(settings.trusted_proxies),
        access_log=False,  # the path of a link holds its token
        log_level="warning",
        use_colors=False,
        server_header=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=1,
        timeout_worker_healthcheck=60,  # or a worker that is slow to start is killed, for ever
    )
    with suppress(KeyboardInterrupt):
        if settings.workers > 1:
            Multiprocess(config, sockets=[listener]).run()
        else:
            uvicorn.Server(config).run(sockets=[listener])


def _supervised_app(settings: Settings) -> FastAPI:
    app = create_app(settings)
    # A command gives up the interpreter at each query, and would wait 5 ms for it each time while
    # another table computes: during a large undo, that doubles the others' worst wait.
    sys.setswitchinterval(0.0005)
    threading.Thread(target=_stop_with_supervisor, daemon=True).start()
    return app


def _stop_with_supervisor() -> None:
    """A worker left on its own would hold the port, with nobody to stop or replace it."""
    if supervisor := multiprocessing.parent_process():
        supervisor.join()
        os.kill(os.getpid(), signal.SIGTERM)


def allow_many_streams() -> None:
    """Each stream is an open file, and many systems start a program with room for 256 or 1,024."""
    if os.name == "posix":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 10_240 if hard == resource.RLIM_INFINITY else hard
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
