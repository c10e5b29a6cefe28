"""Heavy work waits its table's turn, is refused past the bound, and runs in another process."""

import asyncio
import os
import queue
import threading
from contextlib import closing

import psutil
import pytest

from paravent.core.i18n import current_language, speaking
from paravent.core.refusal import Forbidden, Refusal
from paravent.service import Service, heavy_work
from paravent.table.seat import Seat
from tests.serving import PATIENCE


@pytest.fixture
def service(tmp_path):
    with closing(Service(str(tmp_path / "tables.db"))) as service:
        yield service


def test_tables_take_turns_and_one_that_asks_too_much_is_refused_at_once(service, monkeypatch):
    monkeypatch.setattr(heavy_work, "IN_LINE", heavy_work.IN_LINE_FOR_A_TABLE + 2)
    started, go = queue.Queue(), threading.Semaphore(0)

    def work(_service, table):
        started.put(table)
        assert go.acquire(timeout=PATIENCE)

    def ask(table):
        return asyncio.create_task(service.heavy.run(table, work, table, small=True))

    async def next_started():
        return await asyncio.to_thread(started.get, timeout=PATIENCE)

    async def refusal_for(table):
        with pytest.raises(Refusal) as refused:
            await ask(table)
        return refused.value.code, refused.value.parameters["retry_after"] > 0

    async def scenario():
        asked = [ask("greedy") for _ in range(heavy_work.IN_LINE_FOR_A_TABLE)]
        assert await refusal_for("greedy") == ("too_many_requests", True)
        asked += [ask("second"), ask("third")]
        assert {await next_started() for _ in range(3)} == {"greedy", "second", "third"}
        assert await refusal_for("fourth") == ("too_many_requests", True)
        assert started.empty()
        go.release(len(asked) + 1)
        await asyncio.gather(*asked)
        await ask("greedy")

    asyncio.run(scenario())


def whereabouts(service):
    return os.getpid(), service.database.place, current_language()


def delete_as_spectator(service):
    service.tables.delete(Seat(table="", id="", role="spectator"))


def run_out_of_memory(_service):
    os._exit(137)


@pytest.mark.slow
def test_work_runs_in_a_child_which_is_replaced_if_it_dies_and_ends_with_the_service(service):
    async def scenario():
        assert (await service.heavy.run("", whereabouts, small=True))[0] == os.getpid()
        with pytest.raises(Refusal, match="lack of memory"):
            await service.heavy.run("", run_out_of_memory)
        with pytest.raises(Forbidden, match="game master"):
            await service.heavy.run("", delete_as_spectator)
        with speaking("fr"):
            return await service.heavy.run("", whereabouts)

    child, place, language = asyncio.run(scenario())

    assert (child != os.getpid(), place, language) == (True, service.database.place, "fr")
    service.close()
    assert not psutil.pid_exists(child)
