"""An application of the stand-in: its routes, its gateway, and the taps that it is sent."""

import asyncio
import re
import secrets
import threading
import time
from dataclasses import dataclass, field
from itertools import count
from queue import Queue

from tests.discord_standin.channels import Message, error, fault_in, size
from tests.serving import PATIENCE

GUILD, WHEN, DEADLINE = "200", "2026-01-01T00:00:00+00:00", 3


def user_object(id, name, **more):
    return {"id": id, "username": name, "discriminator": "0", "avatar": None, **more}


@dataclass
class Interaction:
    """It is `over` once its private `answer` is written, or its `form` is open."""

    message: Message
    from_a_form: bool
    at: float = field(default_factory=time.monotonic)
    answer: Message | None = None
    form: dict | None = None
    acknowledged: threading.Event = field(default_factory=threading.Event)
    over: threading.Event = field(default_factory=threading.Event)


class Bot:
    """`lacks` holds the permissions that it was not given, and `logins` the gateway's opcodes.

    While it has an `outage`, that is the answer to its edits, and `missed` gets an item for each.
    """

    def __init__(self, channel):
        self.channel, self.id = channel, channel.id[::-1].rstrip("0") + "7" * 15
        self.token = f"MTAw.{secrets.token_hex(3)}.s3cret-Bot_token"
        self.lacks, self.installed, self.logins, self.forgets = set(), True, [], False
        self.interactions, self._numbers = {}, count(1)
        self.follow_ups, self.outage, self.missed = Queue(), None, Queue()
        self.connected, self._socket = threading.Event(), None
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        self._runner, self._gateway = self._run(self._serve())

    def close(self):
        self._run(self._runner.cleanup())
        self._loop.call_soon_threadsafe(self._loop.stop)

    def install(self, gm):
        settings = {"token": self.token, "channel": self.channel.id}
        gm.http.put(f"{gm.api}/bot", json=settings).raise_for_status()
        assert self.connected.wait(PATIENCE)

    @property
    def card(self):
        return self.channel.messages[0]

    def drop(self, code=4000):
        self.connected.clear()
        self._run(self._socket.close(code=code))

    def route(self, method, path, headers, body, files):
        me = user_object(self.id, "Paravent", bot=True)
        application = {"id": self.id, "name": "Mon paravent", "description": "", "icon": None}
        application |= {"bot_public": True, "bot_require_code_grant": False, "owner": me}
        limit = {"total": 1000, "remaining": 999, "reset_after": 1, "max_concurrency": 1}
        text = {"id": self.channel.id, "type": 0, "name": "jdr", "position": 1}
        known = {
            "/users/@me": me,
            "/applications/@me": application | {"verify_key": "00", "flags": 0},
            "/gateway/bot": {"url": self._gateway, "shards": 1, "session_start_limit": limit},
            "/users/@me/guilds": [{"id": GUILD, "name": "La taverne"}] * self.installed,
            f"/guilds/{GUILD}/channels": [text, {"id": "9", "type": 4, "name": "Salons"}],
        }
        if method == "GET":
            return 200, known[path.removeprefix("/oauth2")], {}
        if tapped := re.fullmatch(r"/(interactions|webhooks)/\d+/([\w-]+)(/.*)?", path):
            interaction = self.interactions[tapped[2]]
            if tapped[1] == "interactions":
                return self._first_answer(interaction, body)
            if not tapped[3]:
                return self._follow_up(interaction, headers, body)
            return self._edit(interaction, headers, body, files)
        channel, message = re.fullmatch(r"/channels/(\d+)/messages/?(\d*)", path).groups()
        if channel != self.channel.id:
            return error(404, 10003)
        if "view" in self.lacks:
            return error(403, 50001)
        if message and (outage := self.outage):
            self.missed.put(body)
            return outage
        if message:
            return self.channel.change(message, {}, headers, body)
        if "send" in self.lacks or (files and "attach" in self.lacks):
            return error(403, 50013)
        return self.channel.execute({}, headers, body, files)

    def _refused(self, why, status=400, code=50035):
        self.channel.violations.append(why)
        return error(status, code)

    def _first_answer(self, interaction, body):
        if time.monotonic() - interaction.at > DEADLINE:
            return self._refused("answered late", 404, 10062)
        if interaction.acknowledged.is_set():
            return self._refused("answered twice", 400, 40060)
        if body["type"] == 9:
            form = body["data"]
            labels = [form["title"], *(each["label"] for each in form["components"])]
            too_large = (
                len(labels) > 6 or max(map(size, labels)) > 45 or len(form["custom_id"]) > 100
            )
            if interaction.from_a_form or too_large:
                return self._refused("form")
            interaction.form = form
            interaction.over.set()
        elif body["type"] == 6:
            interaction.answer = interaction.message
        else:
            interaction.answer = Message("", set(), private=body["data"]["flags"] == 1 << 6)
        interaction.acknowledged.set()
        return 204, "", {}

    def _follow_up(self, interaction, headers, body):
        if not (interaction.acknowledged.is_set() and body["flags"] & 1 << 6):
            return self._refused("a follow-up that is early, or not private")
        if fault := fault_in(headers, body | {"flags": body["flags"] ^ 1 << 6}, ()):
            return self._refused(fault)
        self.follow_ups.put(body["content"])
        return 200, {"id": "1"}, {}

    def _edit(self, interaction, headers, body, files):
        if not (answer := interaction.answer) or not answer.private:
            return self._refused("an answer that is not private")
        if fault := fault_in(headers, body, files):
            return self._refused(fault)
        answer.content, answer.components, answer.files = body["content"], body["components"], files
        interaction.over.set()
        return 200, {"id": answer.id}, {}

    def send(self, user, message, data, channel=None):
        """A tap on `message` or, if `data` has components, a form that is submitted."""
        number, channel = next(self._numbers), channel or self.channel.id
        token = f"{self.id}-{number}"
        self.interactions[token] = Interaction(message, from_a_form="components" in data)
        member = {"user": user_object(user.id, user.name), "roles": [], "joined_at": WHEN}
        member |= {"deaf": False, "mute": False, "flags": 0, "permissions": "0"}
        tapped = {"id": message.id, "channel_id": channel, "content": message.content, "type": 0}
        tapped |= {"author": user_object(self.id, "Paravent"), "flags": message.private << 6}
        tapped |= {"timestamp": WHEN, "edited_timestamp": None, "tts": False, "pinned": False}
        tapped |= {key: [] for key in ("mentions", "mention_roles", "attachments", "embeds")}
        event = {"id": str(number), "application_id": self.id, "token": token, "version": 1}
        event |= {"type": 5 if "components" in data else 3, "data": data, "locale": user.locale}
        event |= {"guild_id": GUILD, "channel_id": channel, "member": member, "context": 0}
        event |= {"channel": {"id": channel, "type": 0, "name": "jdr", "position": 0}}
        event |= {"message": tapped | {"mention_everyone": False}, "entitlements": []}
        event |= {"authorizing_integration_owners": {"0": GUILD}, "attachment_size_limit": 10**7}
        self._run(self._dispatch("INTERACTION_CREATE", event))
        return self.interactions[token]

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(PATIENCE)

    async def _serve(self):
        from aiohttp import web  # slow to import, and most tests have no bot

        async def session(request):
            await (socket := web.WebSocketResponse()).prepare(request)
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
            async for frame in socket:
                await self._hear(socket, frame.json())
            if socket is self._socket:
                self.connected.clear()
            return socket

        app = web.Application()
        app.router.add_get("/", session)
        await (runner := web.AppRunner(app, shutdown_timeout=0.1)).setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        return runner, f"ws://127.0.0.1:{runner.addresses[0][1]}/"

    async def _hear(self, socket, frame):
        if frame["op"] == 1:
            return await socket.send_json({"op": 11})
        self.logins.append({2: "identify", 6: "resume"}[frame["op"]])
        if frame["d"]["token"] != self.token:
            return await socket.close(code=4004)
        if frame["op"] == 6 and self.forgets:
            return await socket.send_json({"op": 9, "d": False})
        if frame["d"].get("intents"):
            self.channel.violations.append("intents")
        self._socket = socket
        ready = {"v": 10, "user": user_object(self.id, "Paravent"), "guilds": [], "session_id": "s"}
        ready |= {"resume_gateway_url": self._gateway, "application": {"id": self.id, "flags": 0}}
        await self._dispatch(*(("READY", ready) if frame["op"] == 2 else ("RESUMED", {})))
        return self.connected.set()

    async def _dispatch(self, name, data):
        await self._socket.send_json({"op": 0, "t": name, "s": next(self._numbers), "d": data})
