"""A long campaign against a short one: play must cost the same, and archives grow linearly."""

import gc
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from itertools import chain, cycle, islice
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks._measure import Comparison, side_by_side
from paravent.core.sheets import ArdeurSheet, ArdeurSheets
from paravent.service import Service
from paravent.service.state_cache import StateCache
from paravent.systems import referee
from paravent.systems.ardeur.commands import ActNow, BidLines, SpendMargin
from paravent.table.commands import Adjust, LoadSheets, StartScene, Undo
from paravent.table.journal import Entry, replay
from paravent.table.seat import Seat
from paravent.table.state import Table
from tests.postgres import Cluster, find_pg_ctl

SHORT, MIDDLING, LONG = 100, 5_000, 50_000
AT_MOST = 1.5

CAST = ArdeurSheets(
    characters=tuple(
        ArdeurSheet(
            name=name,
            npc=name == "Morvan",
            themes={"Escrime": skill, "Pistage": 2},
            traits={"panache": 2, "prudence": 1},
            tools={"rapière": 1},
            weaknesses={"orgueil": -1},
        )
        for skill, name in enumerate(["Morvan", "Isaure", "Bastien", "Anouk", "Gaël"])
    )
)
LUNGE = BidLines(theme="Escrime", traits=("panache",), suffer="orgueil", description="En garde !")
ACTION = ActNow(character="Isaure", bid=LUNGE, difficulty=3)
SCENE = (
    StartScene(title="Le pont"),
    *[ACTION] * 4,
    ActNow(character="Bastien", bid=LUNGE, against="Morvan", opponent_bid=LUNGE),
    SpendMargin(choice="drain"),
    Adjust(character="Morvan", by=2, reason="Il reprend son souffle."),
    Adjust(character="Anouk", by=1),
    Adjust(character="Anouk", by=-1),
)


def run() -> Iterator[Comparison]:
    entries = list(islice(campaign(), LONG))
    gc.freeze()  # or the collector would walk our own copy of the campaign during an import
    gc.collect()
    with TemporaryDirectory() as folder:
        location = str(Path(folder) / "tables.db")
        yield from measure("SQLite", location, entries, archives=True)
    if find_pg_ctl() is None:
        print("  PostgreSQL was left out: sudo apt-get install postgresql")
        return
    with Cluster(durable=True) as cluster:
        yield from measure("PostgreSQL", cluster.new_database(), entries, archives=False)


def campaign() -> Iterator[Entry]:
    """Decided by the referee but not committed one by one, which would take minutes."""
    table, gm = Table(system="ardeur"), Seat(table="", id="", role="gm")
    for command in chain([LoadSheets(sheets=CAST)], cycle(SCENE)):
        entry, _answer = referee.decide(table, gm, command, lambda _id: None)
        table = replay(table, entry)
        yield entry


def measure(
    database: str, location: str, entries: list[Entry], *, archives: bool
) -> Iterator[Comparison]:
    with closing(Service(location)) as service:
        long, short = store(service, entries), store(service, entries[:SHORT])
        if archives:
            yield from transfers(database, service, long, store(service, entries[:MIDDLING]))

        def opening(gm: Seat) -> None:
            with closing(Service(location)) as cold:
                cold.play.view(gm)

        works: dict[str, Callable[[Seat], object]] = {
            "opening a table": opening,
            "the latest page of the log": service.play.log,
            "one action": lambda gm: service.play.do(gm, ACTION),
            "one undo": lambda gm: service.play.do(gm, Undo()),
        }
        for work, call in works.items():
            times = side_by_side(partial(call, long), partial(call, short), rounds=61)
            yield Comparison(
                f"{database}, {work} at {LONG:,} entries", f"at {SHORT}", *times, at_most=AT_MOST
            )


def store(service: Service, entries: list[Entry]) -> Seat:
    gm = service.tables.create(f"{len(entries)} entries", ArdeurSheets())
    with StateCache(service.database).writing(gm.table) as table:
        table.append(entries)
    return gm


def transfers(database: str, service: Service, long: Seat, middling: Seat) -> Iterator[Comparison]:
    """Linear means that an entry costs about the same in both archives."""

    def there_and_back(gm: Seat) -> tuple[float, float]:
        start = perf_counter()
        archive = b"".join(service.tables.export(gm))
        exported = perf_counter()
        copy = service.tables.import_(archive, "copy")
        imported = perf_counter()
        service.tables.delete(copy)
        return exported - start, imported - exported

    before, large, after = map(there_and_back, (middling, long, middling))
    for work, whole, *small in zip(("export", "import"), large, before, after, strict=True):
        yield Comparison(
            f"{database}, {work} of {LONG:,} entries, for each",
            f"of {MIDDLING:,}",
            whole / LONG,
            mean(small) / MIDDLING,
            at_most=AT_MOST,
        )
