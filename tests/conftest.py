import gc
import os
import shutil
import sys
from itertools import count

import pytest
from hypothesis import HealthCheck, settings

from tests.postgres import Cluster, find_pg_ctl

pytest_plugins = ["tests.discord_standin.server"]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_configure(config):
    if not hasattr(config, "workerinput"):  # once, and not again in each of xdist's workers
        from hatch_build import compile_french

        compile_french()
    # Containers often forbid bytecode: each process that a test starts would compile it all again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False
    gc.set_threshold(50_000)  # at 700, the default, collecting is a large part of the run


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Besides those that say so, a test is slow if it needs a browser or a second server."""
    for item in items:
        parameters = item.callspec.params.values() if hasattr(item, "callspec") else ()
        if (
            item.path.parent.name in ("browser", "discord", "engines", "hosting")
            or "postgresql" in [each for each in parameters if isinstance(each, str)]
            or {"postgres", "private_postgres"} & set(item.fixturenames)
        ):
            item.add_marker("slow")


def pytest_collection_finish():
    gc.freeze()  # the modules and the tests are here to stay


def require(program, package=None):
    """The path of a program, whose Debian `package` may have another name. Without it the
    test is left out, which in CI is a failure."""
    if program == "postgresql":
        path = find_pg_ctl()
    elif program == "chromium":
        # The same engine without the window around it: a new page costs a quarter as much.
        path = shutil.which("chromium-headless-shell") or shutil.which(program)
    else:
        path = shutil.which(program) or shutil.which(program, path="/usr/sbin")
    if path:
        return path
    package = package or program
    reason = f"Left out the tests that need {program}. To run them: sudo apt-get install {package}"
    leave_out = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
    return leave_out(reason)


@pytest.fixture(scope="session")
def default_databases(tmp_path_factory):
    """Not in `tmp_path`: to make one, pytest lists all those that it has made before."""
    folder = tmp_path_factory.mktemp("default")
    return (str(folder / f"{number}.db") for number in count())


@pytest.fixture(autouse=True)
def away_from_real_tables(monkeypatch, default_databases):
    monkeypatch.setenv("PARAVENT_DB", next(default_databases))
    monkeypatch.delenv("PARAVENT_TABLE", raising=False)


@pytest.fixture(scope="session")
def postgres():
    """The run's cluster, one for each worker. Tests share it: stop only a `private_postgres`."""
    require("postgresql")
    with Cluster() as cluster:
        yield cluster


@pytest.fixture
def private_postgres():
    require("postgresql")
    with Cluster() as cluster:
        yield cluster


@pytest.fixture
def postgres_location(postgres):
    url = postgres.new_database()
    yield url
    postgres.drop_database(url)


@pytest.fixture(params=["sqlite", "postgresql"])
def location(request, tmp_path):
    """A database that has never been used, of each kind in turn."""
    if request.param == "sqlite":
        return str(tmp_path / "tables.db")
    return request.getfixturevalue("postgres_location")


@pytest.fixture
def camp(server):
    """The game master's seat at a new Ardeur table, on the folder's own `server`."""
    return server.table("camp.yaml")


@pytest.fixture
def ravine(server):
    """The game master's seat at a new 2d6 table."""
    return server.table("ravine.yaml")
