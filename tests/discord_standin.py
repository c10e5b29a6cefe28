"""A stand-in for Discord's "Execute Webhook", on loopback. No test ever calls the real one.

It holds to discord/discord-api-docs: the route, the limits, the errors and who gets notified.
"""

import json
import os
import re
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest

from tests.serving import PATIENCE

TOKEN = "s3cret-Webhook_token"
HANG, DROP = "no answer until the test ends", "the message is kept, but the answer is lost"


def error(status, code):
    return status, {"message": "Refused", "code": code}, {}


def limited(seconds):
    body = {"message": "You are being rate limited.", "retry_after": seconds, "global": False}
    return 429, body, {"Retry-After": str(int(seconds) + 1), "X-RateLimit-Scope": "user"}


@dataclass
class Message:
    content: str
    notified: set
    thread: str | None


@dataclass
class Channel:
    """`script` holds the next answers. `violations` are requests that Discord would turn down."""

    id: str
    messages: list = field(default_factory=list)
    calls: list = field(default_factory=list)  # the time of each
    script: list = field(default_factory=list)
    violations: list = field(default_factory=list)
    bucket: tuple = (1000, 1.0)  # so many messages, in so many seconds
    released: threading.Event = field(default_factory=threading.Event)
    _changed: threading.Condition = field(default_factory=threading.Condition)
    _window: tuple = (0, 0.0)  # messages left, until when
    _not_before: float = 0

    @property
    def url(self):
        return f"https://discord.com/api/webhooks/{self.id}/{TOKEN}"

    @property
    def text(self):
        """All that was posted, as a reader sees the escapes."""
        posted = "\n".join(each.content for each in self.messages)
        return "".join(re.split(r"\\([^\w\s]|_)", posted))

    @property
    def story(self):
        """Its lines, but those that say who is awaited."""
        told = (each.content for each in self.messages if not each.content.startswith("⏳"))
        return "\n".join(told).splitlines()

    @staticmethod
    def chronicle(gm, since, language="en"):
        """The lines of the chronicle that a spectator reads, from the line `since`."""
        path, headers = f"/t/{gm.table}/chronicle.md", {"Accept-Language": language}
        text = gm.spectator().http.get(path, headers=headers).raise_for_status().text
        return [line.rstrip() for line in text[text.index(since) :].splitlines() if line.strip()]

    def follow(self, gm, url=None):
        gm.http.put(f"{gm.api}/relay", json={"url": url or self.url}).raise_for_status()

    def until(self, wanted):
        """Wait for some text, or for a function to come true."""
        condition = wanted if callable(wanted) else lambda: wanted in self.text
        with self._changed:
            assert self._changed.wait_for(condition, PATIENCE), self.text

    def execute(self, query, headers, body):
        with self._changed:
            self._changed.notify_all()
            self.calls.append(now := time.monotonic())
            if now < self._not_before:
                self.violations.append("did not wait")
                return limited(self._not_before - now)
            if fault := _fault(query, headers, body):
                self.violations.append(fault)
                return error(400, 50035)
            answer = self.script.pop(0) if self.script else None
            if answer in (None, DROP):
                self.messages.append(
                    Message(body["content"], _notified(body), query.get("thread_id"))
                )
            elif answer[0] == 429:
                self._not_before = now + answer[1]["retry_after"]
            return answer or (200, {"id": str(len(self.messages))}, self._spend(now))

    def _spend(self, now):
        size, seconds = self.bucket
        left, reset = self._window if now < self._window[1] else (size, now + seconds)
        self._window = left - 1, reset
        self._not_before = reset if left == 1 else 0
        return {
            "X-RateLimit-Remaining": str(left - 1),
            "X-RateLimit-Reset-After": f"{reset - now + 0.001:.3f}",
        }


def _fault(query, headers, body):
    content, allowed = body.get("content", ""), body.get("allowed_mentions", {})
    checks = {
        "wait": query.get("wait") == "true",
        "user agent": re.match(r"DiscordBot \(.+, .+\)", headers["User-Agent"]),
        "content type": headers["Content-Type"] == "application/json",
        "length": content.strip() and len(content.encode("utf-16-le")) // 2 <= 2000,
        "mentions": not ("users" in allowed.get("parse", ()) and allowed.get("users")),
        "count of mentions": len(allowed.get("users", ())) <= 100,
        "flags": not body.get("flags", 0) & ~(1 << 2 | 1 << 12),
    }
    return next((name for name, passed in checks.items() if not passed), None)


def _notified(body):
    """Escapes are not counted on: the documentation promises nothing of them."""
    content = body["content"].replace("\\", "")
    allowed = body.get("allowed_mentions", {"parse": ["users"]})
    parsed, users = allowed.get("parse", ()), set(re.findall(r"<@!?(\d+)>", content))
    notified = users if "users" in parsed else users & set(allowed.get("users", ()))
    for kind, pattern in {"roles": r"<@&\d+>", "everyone": "@everyone|@here"}.items():
        notified |= set(re.findall(pattern, content) if kind in parsed else ())
    return notified


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        url = urlsplit(self.path)
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.paths.append(url.path)
        route = re.fullmatch(r"/api/v10/webhooks/(\d+)/([\w-]+)", url.path)
        channel = route and self.server.channels.get(route[1])
        if not channel:
            answer = error(404, 10015)
        elif route[2] != TOKEN:
            answer = error(401, 50027)
        else:
            answer = channel.execute(dict(parse_qsl(url.query)), self.headers, body)
        if answer == HANG:
            channel.released.wait(PATIENCE)
        elif answer != DROP:
            status, content, headers = answer
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(
                (content if isinstance(content, str) else json.dumps(content)).encode()
            )

    def log_message(self, *_arguments):
        pass


class Discord(ThreadingHTTPServer):
    """`paths` holds all that it was asked for."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.channels, self.paths = {}, []

    def new_channel(self):
        channel = Channel(str(10**17 + len(self.channels)))
        self.channels[channel.id] = channel
        return channel


@pytest.fixture(scope="session", autouse=True)
def discord():
    """Every server of the run, in this process or another, calls this one."""
    with Discord() as server:
        os.environ["PARAVENT_DISCORD_URL"] = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def channel(discord):
    channel = discord.new_channel()
    yield channel
    channel.released.set()
    assert channel.violations == []
