"""The story's pages in a long campaign, against a short one."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import chain, count, islice
from tempfile import TemporaryDirectory

from benchmarks._measure import Comparison, side_by_side
from benchmarks.isolation import serving
from benchmarks.journal import CAST, SCENE, store
from paravent.service import Service
from paravent.systems import referee
from paravent.table.commands import EndSession, LoadSheets, Narrate
from paravent.table.journal import Entry, replay
from paravent.table.seat import Seat
from paravent.table.state import Table
from tests.postgres import Cluster, find_pg_ctl

SHORT, LONG = 500, 50_000
SCENES_A_SESSION = 10
SEARCHES = {"a word said once": "œillet 1x", "a word of every scene": "garde", "no word": "zzz"}


def run() -> Iterator[Comparison]:
    entries = list(islice(campaign(), LONG))
    with TemporaryDirectory() as folder:
        yield from measure("SQLite", f"{folder}/tables.db", entries)
    if find_pg_ctl() is None:
        print("  PostgreSQL was left out: sudo apt-get install postgresql")
        return
    with Cluster(durable=True) as cluster:
        yield from measure("PostgreSQL", cluster.new_database(), entries)


def campaign() -> Iterator[Entry]:
    table, gm = Table(system="ardeur"), Seat(table="", id="", role="gm")
    sessions = (
        (*SCENE * SCENES_A_SESSION, Narrate(text=f"Un œillet, le {n}x."), EndSession())
        for n in count(1)
    )
    for command in chain([LoadSheets(sheets=CAST)], chain.from_iterable(sessions)):
        entry, _answer = referee.decide(table, gm, command, lambda _id: None)
        table = replay(table, entry)
        yield entry


def measure(database: str, location: str, entries: list[Entry]) -> Iterator[Comparison]:
    with closing(Service(location)) as service:
        long, short = (
            service.seats.link(store(service, each), "Isaure")
            for each in (entries, entries[:SHORT])
        )
    with serving(location) as server:
        readers = {each.table: server.client(each.token) for each in (long, short)}

        def get(table: str, path: str) -> None:
            readers[table].get(path.format(table), timeout=None).raise_for_status()

        for work, query in (("first page", ""), ("second session", "?session=2")):
            pages = (partial(get, each.table, "/t/{}/story" + query) for each in (long, short))
            name = f"{database}, the story's {work} at {LONG:,} entries"
            yield Comparison(name, f"at {SHORT}", *side_by_side(*pages, rounds=41), at_most=1.5)
        log = partial(get, long.table, "/api/v1/tables/{}/log")
        for work, words in SEARCHES.items():
            search = partial(get, long.table, f"/api/v1/tables/{{}}/log?q={words}")
            times = side_by_side(search, log, rounds=41)
            yield Comparison(f"{database}, a search for {work}", "a page of the log", *times, 5)
