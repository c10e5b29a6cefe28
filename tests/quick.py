"""`pytest --quick` leaves out what needs a browser, PostgreSQL or a second process.

No test is marked. Most are known beforehand by their fixtures or their folder; any other is
skipped when it asks for a program or starts a Python process.

PYTEST_DONT_REWRITE
"""

import multiprocessing.process
import subprocess
import sys
from pathlib import Path

import pytest

SLOW_FIXTURES = {"browser", "postgres", "private_postgres"}
END_TO_END = [Path(__file__).with_name(folder) for folder in ("browser", "hosting")]

is_on = False


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help=__doc__.splitlines()[0])


def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        config.hook.pytest_deselected(items=list(filter(_is_slow, items)))
        items[:] = [item for item in items if not _is_slow(item)]


def pytest_ignore_collect(collection_path, config):
    return (config.getoption("quick") and collection_path in END_TO_END) or None


def _is_slow(item):
    parameters = item.callspec.params if hasattr(item, "callspec") else {}
    database = parameters.get("location") or parameters.get("service")
    return database == "postgresql" or not SLOW_FIXTURES.isdisjoint(item.fixturenames)


def pytest_configure(config):
    global is_on
    if is_on := config.getoption("quick"):
        config.option.reportchars = "fE"


@pytest.fixture(scope="session", autouse=True)
def no_second_process_when_quick():
    # Not at the top: xdist would import the whole service before it even starts its workers.
    from paravent.service.heavy_work import HeavyWork

    with pytest.MonkeyPatch.context() as patch:
        if is_on:
            patch.setattr(subprocess.Popen, "__init__", _start_unless_python)
            patch.setattr(multiprocessing.process.BaseProcess, "start", lambda _process: skip())
            # A server's thread cannot skip a test: its heavy work stays in this process.
            do = HeavyWork._do
            patch.setattr(HeavyWork, "_do", lambda self, job, _small: do(self, job, True))
        yield


def _start_unless_python(process, args, *others, _start=subprocess.Popen.__init__, **options):
    """Not at any process: libraries run the system's own tools, to find a DLL for instance."""
    if Path(args[0]).parent == Path(sys.executable).parent:
        skip()
    _start(process, args, *others, **options)


@pytest.fixture
def child_process():
    """For a test in which the server starts a process, since its thread cannot skip."""
    if is_on:
        skip()


def skip():
    pytest.skip("not one of the quick tests")
