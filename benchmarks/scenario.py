"""A scenario of 500 pages and 50 images must cost play nothing."""

import asyncio
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from itertools import cycle
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks._measure import Comparison, side_by_side
from benchmarks.club import Figure, Trial, paravent, take_turns
from benchmarks.club.evenings import REAL_SIZE, Table, set_up
from benchmarks.isolation import serving
from tests.serving import Seat, Server
from tests.table.party import picture

TABLES, PAGES, IMAGES = 5, 500, 50
USUAL = Path(__file__).parents[1] / "tests/cases/scenarios/le-sel-des-morts.md"
PAGE = "On y parle bas. Faire causer le passeur est de difficulté 3.\n\n> La brume monte.\n\n" * 12


def run() -> Iterator[Comparison | Figure]:
    with TemporaryDirectory() as folder:
        laden, bare = f"{folder}/laden", f"{folder}/bare"
        tables = set_up(laden, TABLES, [REAL_SIZE])
        with serving(laden) as server:
            for table in tables:
                load(gm_of(server, table))
        trial, without = asyncio.run(play(tables, laden, set_up(bare, TABLES, [REAL_SIZE]), bare))
        work = trial.processor_a_command(), without.processor_a_command()
        yield Comparison("processor a command", "with no scenario", *work, at_most=1.1)
        sent = trial.kilobytes_a_command() / without.kilobytes_a_command()
        yield Figure(f"bytes a command: {sent:.2f} of those with none (target: 1.10)", sent <= 1.1)
        with serving(laden) as server:
            yield from reading(gm_of(server, tables[0]), median(trial.latencies))
            yield importing(server)


def gm_of(server: Server, table: Table) -> Seat:
    return Seat(server, {"table": table.id, "token": server.host_token, "path": ""})


def load(gm: Seat) -> None:
    pictures = (picture((1600, 1200), (n, 90, 90), "JPEG") for n in range(IMAGES))
    images = [gm.http.post(f"{gm.api}/images", content=each).json()["id"] for each in pictures]
    pages = (
        f"{'##' if n % 20 == 1 else '###'} Lieu {n}\n\n{PAGE}Indice n{n}.\n\n"
        + "".join(f"![](image:{id})\n\n" for id in images[n - 1 : n])
        for n in range(1, PAGES)
    )
    text = "# Une campagne\n\n" + "".join(pages)
    gm.http.post(f"{gm.api}/scenario", content=text).raise_for_status()
    assert len(gm.get("/scenario")["pages"]) >= PAGES


async def play(tables: list[Table], laden: str, others: list[Table], bare: str) -> list[Trial]:
    with ExitStack() as stack:
        trials = [paravent(stack, "", tables, laden), paravent(stack, "", others, bare)]
        await take_turns(*trials, rate=25)
        return trials


def reading(gm: Seat, command: float) -> Iterator[Comparison]:
    pages = cycle(page["id"] for page in gm.get("/scenario")["pages"])

    def get(path: str) -> None:
        gm.http.get(f"/t/{gm.table}/{path}").raise_for_status()

    opening, searching = side_by_side(
        lambda: get(f"live/play?wait=false&poll=&page={next(pages)}"),
        partial(get, "story?q=indice n321"),
        rounds=41,
    )
    yield Comparison("opening a page", "a command", opening, command, at_most=3)
    yield Comparison("searching the pages", "a command", searching, command, at_most=3)


def importing(server: Server) -> Comparison:
    """Five of the sample are a published adventure."""
    title, _line, body = USUAL.read_text(encoding="utf-8").partition("\n")
    gm = server.table()

    def load_and_undo(copies: int) -> None:
        text = title + "".join(body.replace("# ", f"# {n}. ") for n in range(copies))
        gm.http.post(f"{gm.api}/scenario", content=text).raise_for_status()
        gm.do("undo")

    times = side_by_side(partial(load_and_undo, 50), partial(load_and_undo, 5), rounds=5)
    return Comparison("importing ten adventures in one file", "one", *times, at_most=12)
