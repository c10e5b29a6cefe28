"""Speed that people feel: in Chromium, with a phone's processor slowed four times."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import cycle
from statistics import median
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import httpx

from benchmarks._measure import Comparison, side_by_side
from benchmarks.club import Figure, start_bare_route
from benchmarks.isolation import serving
from tests.browser.devices import Device, chromium
from tests.conftest import require
from tests.serving import Seat, Server

RESULTS, SLOWED = 31, 4
NPCS, MET = 300, 150
PLAYERS = ("Azalaïs", "Aldric", "Perrin")
# A task that is posted from an animation frame runs once that frame is painted.
WATCH = """() => {
  const newest = () => document.querySelector("[id^=entry-]")?.id;
  const before = newest();
  window.painted = new Promise((done) => {
    const observer = new MutationObserver(() => {
      if (newest() === before) return;
      observer.disconnect();
      const now = () => done(performance.timeOrigin + performance.now());
      requestAnimationFrame(() => setTimeout(now));
    });
    observer.observe(document.body, { childList: true, subtree: true });
  });
}"""

Act = Callable[[], object]


def run() -> Iterator[Comparison | Figure]:
    with TemporaryDirectory() as folder, ExitStack() as stack:
        yield start_up(f"{folder}/start.db")
        server = stack.enter_context(serving(f"{folder}/tables.db"))
        browser = stack.enter_context(chromium(require("chromium")))
        first, crowded = first_evening(server), mid_campaign(server)
        yield first_load(Device(browser, server, phone=True), crowded)

        def screen(gm: Seat, *, phone: bool) -> tuple[Device, Act]:
            link = gm.player(PLAYERS[0]) if phone else gm
            return Device(browser, server, phone=phone).open(link.path), result_at(gm)

        port = start_bare_route(stack, f"{folder}/bare.db")[1]
        client = httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60)
        client.get("/t/1")  # it waits until the server is up
        bare = Device(browser, SimpleNamespace(port=port), phone=True).open("/t/1")
        least, phone, phone_crowded = paints(
            (bare, lambda: client.post("/api/v1/tables/1/commands")),
            screen(first, phone=True),
            screen(crowded, phone=True),
            slowed=SLOWED,
        )
        yield Comparison("from a result to its paint, on a phone", "a bare page", phone, least, 3)
        yield Comparison(f"with {NPCS} NPCs", "a first evening", phone_crowded, phone, 1.2)
        times = paints(screen(crowded, phone=False), screen(first, phone=False), slowed=1)
        yield Comparison("the same on the GM's laptop", "a first evening", *times, 1.2)


def result_at(gm: Seat) -> Act:
    players = cycle(PLAYERS)
    return lambda: gm.do("act", character=next(players), bid={"theme": "Ville"}, difficulty=2)


def first_evening(server: Server) -> Seat:
    gm = server.table("abbaye.yaml")
    gm.do("edit_character", character="Routiers", shown=True)
    gm.do("start_scene", title="Le gué", cast=["Routiers"])
    act = result_at(gm)
    for _ in range(20):
        act()
    return gm


def mid_campaign(server: Server) -> Seat:
    gm = first_evening(server)
    for n in range(NPCS - 12):
        gm.do("add_character", name=f"Villageois {n}", npc=True, traits={"têtu": 3, "rusé": 2})
        if n < MET - 1:
            gm.do("edit_character", character=f"Villageois {n}", shown=True)
    act = result_at(gm)
    for _ in range(20):
        act()
    return gm


def paints(*screens: tuple[Device, Act], slowed: int) -> list[float]:
    """For each, the median seconds from sending a command to the frame that shows its result."""
    sessions = [device.context.new_cdp_session(device.page) for device, _act in screens]
    turns: list[list[float]] = [[] for _ in screens]
    for _ in range(RESULTS):
        for (device, act), session, times in zip(screens, sessions, turns, strict=True):
            # Slowing keeps a core busy, so only the page that is being timed is slowed.
            session.send("Emulation.setCPUThrottlingRate", {"rate": slowed})
            device.page.evaluate(WATCH)
            start = time.time()
            act()
            times.append(device.page.evaluate("painted") / 1000 - start)
            session.send("Emulation.setCPUThrottlingRate", {"rate": 1})
            time.sleep(0.1)
    for device, _act in screens:
        device.context.close()
    return [median(times) for times in turns]


def first_load(phone: Device, gm: Seat) -> Figure:
    weights, network = [], phone.context.new_cdp_session(phone.page)
    network.send("Network.enable")
    network.on("Network.loadingFinished", lambda done: weights.append(done["encodedDataLength"]))
    phone.open(gm.player(PLAYERS[0]).path)
    gm.do("narrate", text="Des cris dans les roseaux.")
    phone.sees("Des cris")
    phone.context.close()
    size = sum(weights) / 1000
    return Figure(f"a phone's first load in mid-campaign: {size:.0f} kB (target: 100)", size <= 100)


def start_up(location: str) -> Comparison:
    """The tables exist already, as on any evening but the first."""
    servers = []

    def serve() -> None:
        servers.append(Server(location))
        servers[-1].host.get("/").raise_for_status()

    libraries = [sys.executable, "-c", "import fastapi, uvicorn, sqlalchemy, jinja2"]
    try:
        times = side_by_side(serve, lambda: subprocess.run(libraries, check=True), rounds=7)
    finally:
        for each in servers:
            each.stop()
    return Comparison("from serve to the first page", "importing its libraries", *times, 1.5)
