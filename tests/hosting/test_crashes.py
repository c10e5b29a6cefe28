import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Event

import httpx
import psutil

from tests.hosting.club import eventually, following, kill, running, scenes, through
from tests.serving import PATIENCE, ForkedServer, Server

KILLS, WRITERS, COMMANDS_AT_MOST = 4, 4, 450


class Writer:
    """Sends numbered scenes, each again and again until it is answered."""

    def __init__(self, gm):
        self.gm, self.acknowledged, self.retries = gm, [], 0

    def write(self, over):
        while not over.is_set() and len(self.acknowledged) < COMMANDS_AT_MOST:
            title = f"Acte {len(self.acknowledged)}"
            try:
                self.gm.do("start_scene", key=title, title=title)
                self.acknowledged.append(title)
            except httpx.TransportError:
                self.retries += 1
                over.wait(0.05)


def test_killing_the_server_under_load_loses_nothing_and_doubles_nothing(location):
    with running(ForkedServer(location)) as server, ThreadPoolExecutor(WRITERS) as pool:
        writers, over = [Writer(server.table()) for _ in range(WRITERS)], Event()

        def let_each_write():
            before = [(writer, len(writer.acknowledged)) for writer in writers]
            eventually(lambda: all(len(each.acknowledged) > count + 3 for each, count in before))

        writing = [pool.submit(writer.write, over) for writer in writers]
        try:
            for _ in range(KILLS):
                let_each_write()
                kill(server)
                server.start()
            let_each_write()
        finally:
            over.set()

        for writer, done in zip(writers, writing, strict=True):
            done.result()
            writer.gm.do("start_scene", key="Acte 0", title="Acte 0")  # a very late retry
            assert writer.retries >= KILLS
            assert scenes(writer.gm) == writer.acknowledged


def test_play_goes_on_after_postgresql_restarts(private_postgres, tmp_path):
    location, log = private_postgres.new_database(), tmp_path / "stderr"
    with (
        log.open("w") as stderr,
        running(ForkedServer(location, stderr=stderr)) as one,
        running(ForkedServer(location, stderr=stderr)) as other,
    ):
        gm = one.table()
        with following(through(other, gm.player("Marcel"))) as phone:
            gm.do("start_scene", title="Avant")
            private_postgres.stop()

            refused = gm.send("start_scene", key="k", title="Après")
            assert (refused.status_code, refused.headers["retry-after"]) == (503, "2")
            assert "nothing was lost" in refused.json()["error"]["message"]
            assert str(private_postgres.port) not in refused.text
            assert other.host.get("/healthz").status_code == 503

            private_postgres.start()
            gm.do("start_scene", key="k", title="Après")
            phone.until_scene("Après")

        assert scenes(gm) == ["Avant", "Après"]
        eventually(lambda: listeners(location) == 2)
    assert "cannot be reached" in log.read_text()
    assert "Traceback" not in log.read_text()
    assert private_postgres.password not in log.read_text()


def listeners(location):
    import psycopg

    with psycopg.connect(location) as connection:
        query = "SELECT count(*) FROM pg_stat_activity WHERE query LIKE 'LISTEN %'"
        return connection.execute(query).fetchone()[0]


def test_two_workers_serve_one_table_and_a_dead_one_is_replaced(postgres_location):
    with running(Server(postgres_location, "--workers", "2")) as server:
        gm = server.table()
        eventually(lambda: listeners(postgres_location) == 2)
        family = psutil.Process(server.process.pid).children
        victim, _survivor = [each for each in family() if "spawn_main" in " ".join(each.cmdline())]

        os.kill(victim.pid, signal.SIGKILL)
        # If it dies during a health check, uvicorn waits out that check's whole minute.
        eventually(lambda: victim not in family(), seconds=60 + PATIENCE)

        with following(through(server, gm)) as screen:
            through(server, gm).do("start_scene", title="À un seul")
            screen.until_scene("À un seul")
        eventually(lambda: listeners(postgres_location) == 2)
        workers = family()

    eventually(lambda: not any(map(is_alive, workers)))


def test_workers_do_not_outlive_a_killed_supervisor(postgres_location):
    with running(Server(postgres_location, "--workers", "2")) as server:
        eventually(lambda: listeners(postgres_location) == 2)
        workers = psutil.Process(server.process.pid).children()

        server.process.kill()

        eventually(lambda: not any(map(is_alive, workers)))


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False
