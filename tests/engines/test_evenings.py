"""The other two engines: Firefox's, and WebKit, which is every browser's on an iPhone."""

from contextlib import closing

import pytest

from tests.conftest import require
from tests.engines import evenings, webdrivers
from tests.engines.screens import LAPTOP, PHONE
from tests.proxy import Proxy
from tests.serving import InProcessServer


@pytest.fixture
def server(tmp_path):
    running = InProcessServer(str(tmp_path / "tables.db"))
    yield running
    running.stop()
    assert running.errors == []


@pytest.fixture
def proxy(server):
    with closing(Proxy(server.port)) as running:
        yield running


@pytest.fixture(params=["firefox", "webkit"])
def browser(request, proxy, tmp_path):
    if request.param == "firefox":
        launched = webdrivers.firefox(require("firefox-esr"), tmp_path, proxy)
    else:
        programs = require("WebKitWebDriver", "webkit2gtk-driver"), require("Xvfb", "xvfb")
        launched = webdrivers.webkit(*programs, tmp_path, proxy)
    with launched as send:
        yield send


def test_an_evening_of_each_system_is_played_by_taps(server, browser):
    gm, player = webdrivers.Window(browser, "gm", LAPTOP), webdrivers.Window(browser, "pc", PHONE)

    evenings.two_dice(server, gm, player)
    evenings.ardeur(server, gm, player)
