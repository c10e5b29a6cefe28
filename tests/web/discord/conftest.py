import asyncio
import threading
from contextlib import closing

import pytest

from paravent.discord import bots, poster
from paravent.discord.api import Api
from paravent.service import Service
from tests.serving import PATIENCE


@pytest.fixture(autouse=True)
def hurried(monkeypatch):
    monkeypatch.setattr(poster, "LOOK_EVERY", 0.02)
    monkeypatch.setattr(poster, "FIRST_RETRY", 0.01)
    monkeypatch.setattr(bots, "LOOK_EVERY", 0.02)


class Posting:
    """The part of a server that posts, with its own connections. A whole one is slow to start."""

    def __init__(self, location):
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=asyncio.run, args=[self._run(location)], daemon=True)
        self._thread.start()

    async def _run(self, location):
        with closing(Service(location)) as service:
            async with poster.Poster(service, discord := Api()).running():
                await asyncio.to_thread(self._stopped.wait)
            await discord.close()

    def stop(self):
        self._stopped.set()
        self._thread.join(PATIENCE)
        assert not self._thread.is_alive(), "the poster did not stop"


@pytest.fixture
def start_posting(caplog):
    started = []

    def start(location):
        started.append(Posting(location))
        return started[-1]

    yield start
    for posting in started:
        posting.stop()
    assert [each for each in caplog.get_records("call") if each.levelname == "ERROR"] == []


@pytest.fixture(autouse=True)
def no_bot_left(request):
    """The server outlives a test, and would go on calling for a bot that the stand-in forgot."""
    tables = [name for name in ("camp", "ravine") if name in request.fixturenames]
    gms = [request.getfixturevalue(name) for name in tables if "bot" in request.fixturenames]
    yield
    for gm in gms:
        gm.http.delete(f"{gm.api}/bot")
