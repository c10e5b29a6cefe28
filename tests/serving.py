"""Servers on loopback, and a client that speaks to one with one token."""

import asyncio
import json
import logging
import subprocess
import sys
import threading
import time
from contextlib import closing
from functools import cache
from pathlib import Path

import httpx
from pydantic_core import to_jsonable_python

from paravent.documents import read_sheet_file
from tests.forking import ForkedCommand

PARAVENT = Path(sys.executable).with_name("paravent")
SHEETS = Path(__file__).parent / "cases" / "sheets"
EXPEDITION = "../scenarios/expedition.txt"
PATIENCE = 60  # seconds: only a failing test waits so long, so it can allow for a busy machine


class Server:
    """A real `paravent serve`, in a process of its own."""

    def __init__(self, location, *options, port=0, stderr=None):
        self.location, self.options, self.port, self.stderr = location, options, port, stderr
        self.start()

    def start(self):
        """Starting again takes the same port, as a host's restart would."""
        command = [PARAVENT, "serve", "--json", "--no-browser", "--host", "127.0.0.1"]
        command += ["--port", str(self.port), "--db", self.location, "--lang", "en", *self.options]
        self.process = self._launch(command)
        printed = b""
        while not printed.endswith(b"}\n"):
            line = self.process.stdout.readline()
            assert line, "the server did not start"
            printed += line
        started = json.loads(printed)
        self._connect(started["port"], started["token"])

    def _launch(self, command):
        return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=self.stderr)

    def _connect(self, port, host_token):
        self.port, self.host_token = port, host_token
        self.url = f"http://127.0.0.1:{self.port}"
        self.host = self.client(self.host_token)
        assert self.host.get("/healthz").status_code == 200

    @property
    def is_running(self):
        return self.process.returncode is None

    def stop(self):
        self.process.terminate()
        self.process.communicate(timeout=PATIENCE)

    def client(self, token=None, **headers):
        if token:
            headers["Authorization"] = f"Bearer {token}"
        # No certificates to load: that would take longer than most tests.
        return httpx.Client(
            base_url=self.url, headers=headers, timeout=PATIENCE, trust_env=False, verify=False
        )

    def table(self, sheets="camp.yaml", name=None):
        """A new table with the characters of a sample file, from its game master's seat."""
        system = _sample(sheets)["system"]
        new = {"name": name or f"Table {time.monotonic_ns()}", "system": system}
        gm = Seat(self, self.host.post("/api/v1/tables", json=new).raise_for_status().json())
        gm.do("load_sheets", sheets=_sample(sheets))
        return gm


@cache
def _sample(name):
    """Read once: reading YAML takes longer than the rest of most tests."""
    return to_jsonable_python(read_sheet_file(SHEETS / name).sheets)


class ForkedServer(Server):
    """The same command in a process of its own, which is spared the two seconds of its imports."""

    def _launch(self, command):
        return ForkedCommand(command[1:], self.stderr)


class InProcessServer(Server):
    """The same application in a thread of the tests' process, which starts many times faster.

    It keeps a socket, since the clients that call an application directly cannot follow a stream.
    `settings` are fields of `Settings`. `errors` holds what it logged as an error.
    With `cached`, browsers keep the static files, and do not ask about each of them at every page.
    """

    def __init__(self, location, *, cached=False, **settings):
        self.location, self.port, self.errors, self._cached = location, 0, [], cached
        self._settings = {"host": "127.0.0.1", "language": "en", **settings}
        self.start()

    def start(self):
        # Slow to import, and most tests serve nothing.
        import uvicorn

        from paravent.service import Service
        from paravent.web.app import create_app
        from paravent.web.running import listen
        from paravent.web.settings import Settings

        with closing(Service(self.location)) as service:
            token = service.seats.host_token()
        listener = listen("127.0.0.1", self.port, or_next=False)
        port = listener.getsockname()[1]
        settings = Settings(database=self.location, port=port, **self._settings)
        self.app = create_app(settings)
        config = uvicorn.Config(
            _with_cached_files(self.app) if self._cached else self.app,
            proxy_headers=bool(settings.trusted_proxies),
            forwarded_allow_ips=list(settings.trusted_proxies),
            ws="none",
            log_config=None,
            access_log=False,
            server_header=False,
            timeout_keep_alive=75,
            timeout_graceful_shutdown=1,
        )
        self._uvicorn = uvicorn.Server(config)

        def serve():
            with asyncio.Runner(loop_factory=config.get_loop_factory()) as runner:
                runner.run(self._run(listener))

        self._thread = threading.Thread(target=serve, daemon=True)
        self._thread.start()
        self._connect(port, token)

    async def _run(self, listener):
        self._loop = asyncio.get_running_loop()
        handler = logging.Handler(logging.ERROR)
        handler.addFilter(lambda record: record.thread == self._thread.ident)
        handler.emit = lambda record: self.errors.append(handler.format(record))
        logging.root.addHandler(handler)
        try:
            await self._uvicorn.serve([listener])
        finally:
            logging.root.removeHandler(handler)

    @property
    def is_running(self):
        return self._thread.is_alive()

    def stop(self):
        """As a signal would: the streams end first."""
        self._loop.call_soon_threadsafe(self.app.state.server.hub.close)
        self._uvicorn.should_exit = True
        self._thread.join(PATIENCE)
        assert not self._thread.is_alive(), "the server did not stop"


def _with_cached_files(app):
    async def answer(scope, receive, send):
        async def send_cached(message):
            if message.get("status") == 200:
                headers = dict(message["headers"]) | {b"cache-control": b"max-age=3600"}
                message["headers"] = list(headers.items())
            await send(message)

        is_static = scope.get("path", "").startswith("/static/")
        await app(scope, receive, send_cached if is_static else send)

    return answer


class Seat:
    def __init__(self, server, link):
        self.server = server
        self.table, self.token, self.path = link["table"], link["token"], link["path"]
        self.api = f"/api/v1/tables/{self.table}"
        self.http = server.client(self.token)

    def send(self, type, /, key=None, **fields):
        headers = {"Idempotency-Key": key} if key else {}
        return self.http.post(
            f"{self.api}/commands", json={"type": type, **fields}, headers=headers
        )

    def do(self, type, /, **fields):
        response = self.send(type, **fields)
        assert response.status_code == 200, response.text
        return response.json()

    def get(self, path=""):
        return self.http.get(self.api + path).raise_for_status().json()

    def player(self, character):
        link = self.http.post(f"{self.api}/links", json={"character": character})
        return Seat(self.server, link.raise_for_status().json())

    def spectator(self):
        invitation = self.get("/seats")["invitation"]
        link = self.server.client().post(f"/api/v1/invitations/{invitation}", json={})
        return Seat(self.server, link.raise_for_status().json())


class Follower:
    """A seat's open stream. `events` holds those read so far, starting with the first."""

    def __init__(self, seat):
        request = seat.http.build_request("GET", f"{seat.api}/events")
        self.response = seat.http.send(request, stream=True).raise_for_status()
        self._lines = self.response.iter_lines()
        self.events = []
        self.next()

    def next(self):
        """Fails at the first heartbeat, rather than waiting for ever."""
        for line in self._lines:
            assert not line.startswith(":"), "no event came"
            if line.startswith("data: "):
                self.events.append(json.loads(line.removeprefix("data: ")))
                return self.events[-1]
        raise AssertionError("the stream ended")

    def until(self, wanted):
        while not wanted(self.events[-1]):
            self.next()
        return self.events[-1]

    def rest(self):
        """The lines that come before the server ends the stream in good order."""
        lines = []
        for line in filter(None, self._lines):
            assert ": " not in lines, "the stream did not end"  # a heartbeat may be its last word
            lines.append(line)
        return [line for line in lines if line != ": "]

    def close(self):
        self.response.close()
