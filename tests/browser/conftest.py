import pytest

from tests.browser.devices import Device, chromium
from tests.browser.spares import Spares
from tests.conftest import require
from tests.serving import InProcessServer


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    running = InProcessServer(str(tmp_path_factory.mktemp("served") / "tables.db"), cached=True)
    yield running
    running.stop()


@pytest.fixture(scope="package")
def browser():
    """Not for the whole run: Playwright holds the main thread's event loop while it is open."""
    with chromium(require("chromium")) as launched:
        yield launched


@pytest.fixture(scope="package")
def spares(browser):
    return Spares(browser)


@pytest.fixture
def device(browser, spares, server):
    """Opens devices. None may log an error or ask another host for anything.

    With no path the device is brand new, with an empty cache, for a test to set up as it likes.
    """
    opened = []

    def open_device(path, *, phone, **options):
        if path:
            opened.append(spares.take(server, phone=phone, **options))
        else:
            opened.append(Device(browser, server, phone=phone, **options))
        return opened[-1].open(path) if path else opened[-1]

    yield open_device
    faults = [fault for each in opened for fault in each.faults]
    for each in opened:
        spares.give_back(each)
    assert faults == []


@pytest.fixture
def laptop(device):
    return lambda path, **options: device(path, phone=False, **options)


@pytest.fixture
def phone(device):
    return lambda path, **options: device(path, phone=True, **options)


@pytest.fixture
def join(phone):
    """A player scans the invitation and taps a character."""

    def sit_down(table, character):
        player = phone(f"/j/{table.get('/seats')['invitation']}")
        player.press(character)
        player.sees(character, within="#me")
        return player

    return sit_down


@pytest.fixture
def ford(server):
    """The game master's seat, with Routiers on stage."""
    gm = server.table("abbaye.yaml")
    gm.do("edit_character", character="Routiers", shown=True)
    gm.do("start_scene", title="Le gué", cast=["Routiers"])
    return gm
