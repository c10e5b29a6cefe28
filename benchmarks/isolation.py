"""What one table's heaviest work costs another, and the memory that a 200 MB import takes."""

import json
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

import psutil

from benchmarks._measure import Comparison
from benchmarks.club import Figure
from benchmarks.club.evenings import REAL_SIZE
from paravent.core.limits import ARCHIVE_BYTES, MEGABYTE
from paravent.documents import read_sheet_file
from paravent.service import Service
from paravent.storage import codec
from paravent.storage.archive import write_archive
from paravent.systems import referee
from paravent.table.commands import Adjust, StartScene
from paravent.table.journal import Entry, replay
from paravent.table.pending import PENDING_LIMIT
from paravent.table.seat import Seat as TableSeat
from paravent.table.state import Table
from tests.postgres import Cluster, find_pg_ctl
from tests.serving import SHEETS, Server

AT_MOST = 10
SECONDS = 10  # of each work, and of rest before it
PAUSE = 0.02  # between the quiet table's commands
ADDED_MEGABYTES = 100


@dataclass
class Row:
    name: str
    work: Callable[[], object]  # done again and again


def run() -> Iterator[Comparison | Figure]:
    with TemporaryDirectory() as folder:
        with serving(f"{folder}/tables.db") as server:
            for row in (previews, undos, chronicles, pending_actions, pending_bids):
                yield disturbance(server, row(server))
            yield from importing(server, Path(folder) / "archive.json")
        if find_pg_ctl() is None:
            print("  PostgreSQL was left out: sudo apt-get install postgresql")
            return
        with Cluster(durable=True) as cluster, serving(cluster.new_database()) as server:
            row = chronicles(server)
            yield disturbance(server, Row(f"{row.name}, on PostgreSQL", row.work))


@contextmanager
def serving(location: str) -> Iterator[Server]:
    server = Server(location)
    try:
        yield server
    finally:
        server.stop()


def disturbance(server: Server, row: Row, seconds: float = SECONDS) -> Comparison:
    quiet, steps = server.table(), cycle((1, -1))

    def p99_while(going_on: Callable[[], bool]) -> float:
        latencies = []
        while going_on():
            start = time.perf_counter()
            quiet.do("adjust", character="Marcel", by=next(steps), key=secrets.token_hex())
            latencies.append(time.perf_counter() - start)
            time.sleep(PAUSE)
        return quantiles(latencies, n=100, method="inclusive")[-1]

    def keep_working() -> None:
        end = time.monotonic() + seconds
        row.work()
        while time.monotonic() < end:
            row.work()

    end = time.monotonic() + SECONDS
    at_rest = p99_while(lambda: time.monotonic() < end)
    with ThreadPoolExecutor(1) as thread:
        working = thread.submit(keep_working)
        during = p99_while(lambda: not working.done())
        working.result()
    return Comparison(f"p99 during {row.name}", "at rest", during, at_rest, at_most=AT_MOST)


def at_once(count: int, request: Callable[[], object]) -> None:
    with ThreadPoolExecutor(count) as threads:
        for each in [threads.submit(request) for _ in range(count)]:
            each.result()


def previews(server: Server) -> Row:
    gm = server.table()
    themes = "".join(f"      t{n}: 1\n" for n in range(100))
    cast = "".join(f"  - name: P{n}\n    themes:\n{themes}" for n in range(75))
    content = f"system: ardeur\ncharacters:\n{cast}".encode()

    def preview() -> None:
        address = f"/t/{gm.table}/sheets/preview?name=cast.yaml"
        gm.http.post(address, content=content).raise_for_status()

    return Row(f"six previews of {len(content) // 1000} kB", lambda: at_once(6, preview))


def undos(server: Server) -> Row:
    gm = server.table()
    themes = {f"a theme with a rather long name, no. {n}": 1 for n in range(190)}
    cast = [{"name": f"P{n}", "themes": themes} for n in range(490)]
    content = json.dumps({"system": "ardeur", "characters": cast}).encode()
    gm.http.post(f"{gm.api}/sheets?name=cast.json", content=content).raise_for_status()
    name = f"Undo and Redo of a {len(content) / MEGABYTE:.1f} MB load"
    return Row(name, lambda: (gm.do("undo"), gm.do("redo")))


def chronicles(server: Server) -> Row:
    entries = map(codec.JSON.entry.dump_json, islice(campaign(), 15_000))
    with closing(Service(server.location)) as service:
        gm = service.tables.import_(b"".join(write_archive("Long", "ardeur", entries, ())))
        link = service.seats.link(gm)
    reader = server.client(link.token)
    pages = cycle(("story/cast", "chronicle.md"))

    def read() -> None:
        reader.get(f"/t/{link.table}/{next(pages)}", timeout=None).raise_for_status()

    return Row("eight documents from 15,000 entries", lambda: at_once(8, read))


def pending_actions(server: Server) -> Row:
    gm = server.table()
    for n in range(120):
        gm.do("add_character", name=f"P{n}")
        gm.do("open_action", character=f"P{n}")
    steps = cycle((1, -1))

    def play() -> None:
        gm.do("adjust", character="Marcel", by=next(steps))
        gm.http.get(f"/t/{gm.table}").raise_for_status()

    return Row("commands and pages with 120 pending actions", play)


def pending_bids(server: Server) -> Row:
    gm = server.table("abbaye.yaml")
    for name, lines in REAL_SIZE.players.items():
        for _ in range(PENDING_LIMIT):
            gm.do("bid", character=name, theme=lines["theme"])
    steps = cycle((1, -1))

    def play() -> None:
        gm.do("adjust", character="Aldric", by=next(steps))
        gm.http.get(f"/t/{gm.table}").raise_for_status()

    return Row("commands and pages with 100 pending bids, at real size", play)


def importing(server: Server, file: Path) -> Iterator[Comparison | Figure]:
    def entries() -> Iterator[bytes]:
        room = ARCHIVE_BYTES - MEGABYTE
        for text in map(codec.JSON.entry.dump_json, campaign()):
            if (room := room - len(text)) < 0:
                return
            yield text

    def send() -> None:
        with file.open("rb") as content:
            server.host.post("/api/v1/archives", content=content, timeout=None).raise_for_status()

    with file.open("wb") as archive:
        archive.writelines(write_archive("Large", "ardeur", entries(), ()))
    server.stop()
    server.start()  # so that the child processes count as added
    server.table().do("adjust", character="Marcel", by=1)  # what play itself loads does not
    name = f"an import of {file.stat().st_size / MEGABYTE:.0f} MB"
    with memory_of(psutil.Process(server.process.pid)) as samples:
        yield disturbance(server, Row(name, send), seconds=0)
    added = (max(samples) - samples[0]) / MEGABYTE
    yield Figure(
        f"{name} adds {added:.0f} MB, child processes included (target: {ADDED_MEGABYTES})",
        added <= ADDED_MEGABYTES,
    )


@contextmanager
def memory_of(process: psutil.Process) -> Iterator[list[int]]:
    samples, done = [], threading.Event()

    def sample() -> None:
        while not done.wait(0.1):
            family = [process, *process.children(recursive=True)]
            samples.append(sum(each.memory_info().rss for each in family))

    thread = threading.Thread(target=sample)
    thread.start()
    try:
        yield samples
    finally:
        done.set()
        thread.join()


def campaign() -> Iterator[Entry]:
    """An endless journal: scenes of a hundred entries, each with a paragraph."""
    gm, sheets = TableSeat(table="", id="", role="gm"), read_sheet_file(SHEETS / "camp.yaml").sheets
    [entry], table = referee.opening_entries(gm, sheets), Table(system="ardeur")
    gifts = [
        Adjust(character="Marcel", by=by, reason="Une longue histoire. " * 50) for by in (1, -1)
    ]
    for command in cycle([StartScene(title="Une scène"), *gifts * 50]):
        yield entry
        table = replay(table, entry)
        entry, _answer = referee.decide(table, gm, command, lambda _id: None)
