"""A club's evening on loopback: 200 tables of 6 seats, and 50 commands a second in all."""

import asyncio
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import psutil

from benchmarks._measure import Comparison
from benchmarks.club.crowd import Crowd
from benchmarks.club.evenings import REAL_SIZE, Table, set_up
from paravent.service import Service
from paravent.storage import table_rows
from paravent.web.running import allow_many_streams, listen
from tests.postgres import Cluster, find_pg_ctl
from tests.serving import Server

TABLES, FEW_TABLES, RATE = 200, 20, 50
TURNS, COMMANDS_A_TURN = 5, 150
RUSH, AT_ONCE = 600, 8


@dataclass(frozen=True)
class Figure:
    text: str
    met: bool = True

    def __str__(self) -> str:
        return f"  {self.text}{'' if self.met else '  MISSED'}"


@dataclass
class Trial:
    name: str
    crowd: Crowd
    processes: list[psutil.Process]
    latencies: list[float] = field(default_factory=list)
    busy: float = 0

    async def take_turn(self, rate: float) -> None:
        before = self._processor_time()
        self.latencies += await self.crowd.play(COMMANDS_A_TURN, rate)
        self.busy += self._processor_time() - before

    def _processor_time(self) -> float:
        return sum(sum(each.cpu_times()[:2]) for each in self.processes)

    def megabytes(self) -> float:
        return sum(each.memory_info().rss for each in self.processes) / 1e6

    def kilobytes_a_command(self) -> float:
        parties = self.crowd.parties
        received = sum(each.received for each in parties)
        return received / sum(each.acknowledged for each in parties) / 1e3

    def processor_a_command(self) -> float:
        return self.busy / len(self.latencies)

    def summary(self) -> Figure:
        return Figure(
            f"{self.name}: median {median(self.latencies) * 1e3:.1f} ms, "
            f"p99 {quantiles(self.latencies, n=100)[-1] * 1e3:.1f} ms, {self.megabytes():.0f} MB; "
            f"a command takes {self.processor_a_command() * 1e3:.1f} ms of processor "
            f"and sends {self.kilobytes_a_command():.1f} kB"
        )


def run() -> Iterator[Comparison | Figure]:
    allow_many_streams()
    with TemporaryDirectory() as folder:
        seed = f"{folder}/seed"
        tables = set_up(seed, TABLES)
        yield from asyncio.run(on_sqlite(tables, copied(seed, f"{folder}/many"), folder))
        if find_pg_ctl() is None:
            print("  PostgreSQL was left out: sudo apt-get install postgresql")
            return
        with Cluster(durable=True) as cluster:
            yield from asyncio.run(on_postgres(tables, copied(seed, cluster.new_database())))


def copied(source: str, target: str) -> str:
    with closing(Service(source)) as service:
        service.tables.copy_to(target)
    return target


async def on_sqlite(tables: list[Table], many: str, folder: str) -> list[Comparison | Figure]:
    few, real, bare = (f"{folder}/{name}" for name in ("few", "real", "bare"))
    before = journal_lengths(many)
    with ExitStack() as stack:
        trials = baseline, club, small, real_size = (
            bare_route(stack, tables, bare),
            paravent(stack, f"SQLite, {TABLES} tables", tables, many),
            paravent(stack, f"SQLite, {FEW_TABLES} tables", set_up(few, FEW_TABLES), few),
            paravent(
                stack, f"SQLite, {TABLES} of real size", set_up(real, TABLES, [REAL_SIZE]), real
            ),
        )
        await take_turns(*trials)
        rate = await club.crowd.rush(RUSH, AT_ONCE)
        ours, theirs, fewer = (median(each.latencies) for each in (club, baseline, small))
        memory = club.megabytes() / baseline.megabytes()
        sent, sent_real = club.kilobytes_a_command(), real_size.kilobytes_a_command()
        work, least = club.processor_a_command(), baseline.processor_a_command()
        return [
            *(trial.summary() for trial in trials),
            Figure(f"a command sends six seats {sent:.1f} kB (target: 20 at most)", sent <= 20),
            Figure(f"at real size, {sent_real:.1f} kB (target: 20 at most)", sent_real <= 20),
            Comparison("processor a command", "a bare route", work, least, at_most=4.5),
            Comparison(
                "at real size", "small tables", real_size.processor_a_command(), work, at_most=1.3
            ),
            Comparison("median latency", "a bare route", ours, theirs, at_most=3.6),
            Comparison(f"with {TABLES} tables", f"with {FEW_TABLES}", ours, fewer, at_most=1.5),
            Figure(f"memory: {memory:.2f} of the bare route's (target: 2.40)", memory <= 2.4),
            Figure(f"one process saturates at {rate:.0f} commands a second"),
            audit(club.crowd, before, journal_lengths(many)),
        ]


async def on_postgres(tables: list[Table], location: str) -> list[Figure]:
    before = journal_lengths(location)
    with ExitStack() as stack:
        name = f"PostgreSQL, two processes, {TABLES} tables"
        club = paravent(stack, name, tables, location, processes=2)
        await take_turns(club)
        rate = await club.crowd.rush(RUSH, AT_ONCE)
        return [
            club.summary(),
            Figure(f"the two saturate at {rate:.0f} commands a second"),
            audit(club.crowd, before, journal_lengths(location)),
        ]


async def take_turns(*trials: Trial, rate: float = RATE) -> None:
    """So that whatever else the machine does falls on all of them."""
    for trial in trials:
        await trial.crowd.sit()
    for _ in range(TURNS):
        for trial in trials:
            await trial.take_turn(rate)


def paravent(
    stack: ExitStack, name: str, tables: list[Table], location: str, processes: int = 1
) -> Trial:
    servers = []
    for _ in range(processes):
        servers.append(Server(location))
        stack.callback(servers[-1].stop)
    crowd = Crowd(tables, [server.port for server in servers])
    stack.callback(crowd.leave)
    return Trial(name, crowd, [psutil.Process(server.process.pid) for server in servers])


def start_bare_route(stack: ExitStack, file: str) -> tuple[psutil.Process, int]:
    listener = stack.enter_context(listen("127.0.0.1", 0, or_next=False))
    command = [sys.executable, Path(__file__).with_name("baseline.py"), file]
    process = subprocess.Popen([*command, str(listener.fileno())], pass_fds=[listener.fileno()])
    stack.callback(process.wait)
    stack.callback(process.kill)
    return psutil.Process(process.pid), listener.getsockname()[1]


def bare_route(stack: ExitStack, tables: list[Table], file: str) -> Trial:
    process, port = start_bare_route(stack, file)
    crowd = Crowd(tables, [port])
    stack.callback(crowd.leave)
    return Trial(f"a bare route, {len(tables)} tables", crowd, [process])


def journal_lengths(location: str) -> dict[str, int]:
    with closing(Service(location)) as service, service.database.reading() as connection:
        return {table.id: table.head for table in table_rows.every(connection)}


def audit(crowd: Crowd, before: dict[str, int], after: dict[str, int]) -> Figure:
    """Each command is one entry. One that some screen never showed has already stopped the run."""
    sent = {party.table.id: party.acknowledged for party in crowd.parties}
    astray = sum(abs(after[id] - before[id] - count) for id, count in sent.items())
    return Figure(f"lost or doubled: {astray} of {sum(sent.values())} commands", not astray)
