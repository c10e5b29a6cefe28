"""A channel of the stand-in: its messages, its limits, its errors, and who gets notified."""

import re
import threading
import time
from dataclasses import dataclass, field
from itertools import count

from tests.serving import PATIENCE

TOKEN = "s3cret-Webhook_token"
_IDS = count(10**18)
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
    thread: str | None = None
    components: list = field(default_factory=list)
    files: list = field(default_factory=list)
    nonce: str | None = None
    id: str = field(default_factory=lambda: str(next(_IDS)))
    private: bool = False


@dataclass
class Channel:
    """`script` holds the next answers. `violations` are requests that Discord would turn down."""

    id: str
    messages: list = field(default_factory=list)
    deleted: list = field(default_factory=list)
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

    def execute(self, query, headers, body, files):
        with self._changed:
            self._changed.notify_all()
            self.calls.append(now := time.monotonic())
            if now < self._not_before:
                self.violations.append("did not wait")
                return limited(self._not_before - now)
            if fault := fault_in(headers, body, files):
                self.violations.append(fault)
                return error(400, 50035)
            answer = self.script.pop(0) if self.script else None
            if answer in (None, DROP):
                posted = self._keep(query, body, files)
            elif answer[0] == 429:
                self._not_before = now + answer[1]["retry_after"]
            return answer or (200, {"id": posted.id}, self._spend(now))

    def _keep(self, query, body, files):
        nonce = body.get("nonce") if body.get("enforce_nonce") else None
        if same := next((each for each in self.messages if nonce and each.nonce == nonce), None):
            return same
        rows, thread = body.get("components", []), query.get("thread_id")
        self.messages.append(Message(body["content"], _notified(body), thread, rows, files, nonce))
        return self.messages[-1]

    def change(self, id, query, headers, body):
        """Edits a message or, with no `body`, deletes it."""
        with self._changed:
            self._changed.notify_all()
            found = [m for m in self.messages if (m.id, m.thread) == (id, query.get("thread_id"))]
            if not found:
                return error(404, 10008)
            if body is None:
                self.messages.remove(found[0])
                self.deleted.append(found[0])
                return 204, "", {}
            if fault := fault_in(headers, body, []):
                self.violations.append(fault)
                return error(400, 50035)
            found[0].content, found[0].components = body["content"], body["components"]
            return 200, {"id": id}, {}

    def _spend(self, now):
        size, seconds = self.bucket
        left, reset = self._window if now < self._window[1] else (size, now + seconds)
        self._window = left - 1, reset
        self._not_before = reset if left == 1 else 0
        return {
            "X-RateLimit-Remaining": str(left - 1),
            "X-RateLimit-Reset-After": f"{reset - now + 0.001:.3f}",
        }


def fault_in(headers, body, files):
    """The first of Discord's rules that this message breaks."""
    content, allowed = body.get("content", ""), body.get("allowed_mentions", {})
    rows = [row["components"] for row in body.get("components", [])]
    parts = [each for row in rows for each in row]
    lists = [each for each in parts if each["type"] == 3]
    options = [option for each in lists for option in each["options"]]
    checks = {
        "user agent": re.match(r"DiscordBot \(.+, .+\)", headers["User-Agent"]),
        "length": (content.strip() or files or rows) and size(content) <= 2000,
        "mentions": not ("users" in allowed.get("parse", ()) and allowed.get("users")),
        "count of mentions": len(allowed.get("users", ())) <= 100,
        "flags": not body.get("flags", 0) & ~(1 << 2 | 1 << 12),
        "nonce": len(body.get("nonce", "")) <= 25,
        "files": len(body.get("attachments", ())) == len(files) <= 10,
        "rows": len(rows) <= 5 and all(0 < len(row) <= 5 for row in rows),
        "a list alone in its row": all(len(r) == 1 for r in rows if r[0]["type"] == 3),
        "custom ids": all(0 < len(each["custom_id"]) <= 100 for each in parts),
        "unique custom ids": len({each["custom_id"] for each in parts}) == len(parts),
        "labels": all(0 < size(each["label"]) <= 80 for each in parts if each["type"] == 2),
        "lists": all(map(_is_sound, lists)),
        "options": all(0 < size(o[key]) <= 100 for o in options for key in o.keys() - {"default"}),
    }
    return next((name for name, passed in checks.items() if not passed), None)


def size(text):
    return len(text.encode("utf-16-le")) // 2


def _is_sound(select):
    options, most = select["options"], select["max_values"]
    distinct = len({each["value"] for each in options}) == len(options)
    chosen = sum(each["default"] for each in options)
    return distinct and max(chosen, 1) <= most <= len(options) <= 25


def _notified(body):
    """Escapes are not counted on: the documentation promises nothing of them."""
    content = body["content"].replace("\\", "")
    allowed = body.get("allowed_mentions", {"parse": ["users"]})
    parsed, users = allowed.get("parse", ()), set(re.findall(r"<@!?(\d+)>", content))
    notified = users if "users" in parsed else users & set(allowed.get("users", ()))
    for kind, pattern in {"roles": r"<@&\d+>", "everyone": "@everyone|@here"}.items():
        notified |= set(re.findall(pattern, content) if kind in parsed else ())
    return notified
