"""The stand-in's HTTP side, and its fixtures."""

import json
import os
import re
import threading
from email.parser import BytesParser
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest

from tests.discord_standin.bots import Bot
from tests.discord_standin.channels import DROP, HANG, TOKEN, Channel, error
from tests.serving import PATIENCE


class _Handler(BaseHTTPRequestHandler):
    def answer(self):
        url = urlsplit(self.path)
        self.server.paths.append(url.path)
        path, query = url.path.removeprefix("/api/v10"), dict(parse_qsl(url.query))
        answer = self.server.route(self.command, path, query, self.headers, *self.body())
        if answer == HANG:
            self.server.released.wait(PATIENCE)
        elif answer != DROP:
            status, content, headers = answer
            is_text = isinstance(content, str)
            self.send_response(status)
            self.send_header("Content-Type", "text/html" if is_text else "application/json")
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write((content if is_text else json.dumps(content)).encode())

    def body(self):
        """Its JSON, and its files."""
        sent, kind = (
            self.rfile.read(int(self.headers["Content-Length"] or 0)),
            self.headers["Content-Type"],
        )
        if not sent or kind == "application/json":
            return json.loads(sent or "null"), []
        form = BytesParser().parsebytes(f"Content-Type: {kind}\r\n\r\n".encode() + sent)
        payload, *files = (part.get_payload(decode=True) for part in form.get_payload())
        return json.loads(payload), files

    do_GET = do_POST = do_PATCH = do_DELETE = answer  # noqa: N815

    def log_message(self, *_arguments):
        pass


class Discord(ThreadingHTTPServer):
    """`paths` holds all that it was asked for."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.channels, self.bots, self.paths, self.released = {}, [], [], threading.Event()

    def start(self):
        """Gives its address."""
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return f"http://127.0.0.1:{self.server_port}"

    def new_channel(self):
        channel = Channel(str(10**17 + len(self.channels)))
        self.channels[channel.id] = channel
        return channel

    def route(self, method, path, query, headers, body, files):
        for bot in self.bots:
            if headers["Authorization"] == f"Bot {bot.token}" or f"/{bot.id}-" in path:
                return bot.route(method, path, headers, body, files)
        hook = re.fullmatch(r"/webhooks/(\d+)/([\w-]+)(?:/messages/(\d+))?", path)
        if not hook:
            return error(401, 0)
        if not (channel := self.channels.get(hook[1])):
            return error(404, 10015)
        if hook[2] != TOKEN:
            return error(401, 50027)
        if hook[3]:
            return channel.change(hook[3], query, headers, body)
        if query.get("wait") != "true":
            channel.violations.append("wait")
        return channel.execute(query, headers, body, files)


@pytest.fixture(scope="session", autouse=True)
def discord():
    """Every server of the run, in this process or another, calls this one."""
    with Discord() as server:
        os.environ["PARAVENT_DISCORD_URL"] = server.start()
        yield server
        server.shutdown()


@pytest.fixture
def channel(discord):
    discord.released = threading.Event()
    channel = discord.new_channel()
    channel.released = discord.released
    yield channel
    channel.released.set()
    assert channel.violations == []


@pytest.fixture
def bot(discord, channel):
    """An application whose bot is in the server of `channel`."""
    discord.bots.append(bot := Bot(channel))
    yield bot
    bot.close()
    discord.bots.remove(bot)
