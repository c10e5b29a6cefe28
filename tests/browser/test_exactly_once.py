"""Whatever a page sends is done exactly once, or is visibly not done, on a failing connection.

Nothing here knows a screen's layout: senders.js finds the controls in each of situations.py. A new
form is covered as soon as one of those situations shows it.
"""

import random
import re
import sqlite3
from collections import defaultdict
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from paravent import web
from paravent.systems import COMMANDS
from tests.browser.devices import Device
from tests.browser.network import Network
from tests.browser.situations import SITUATIONS
from tests.browser.spares import wipe
from tests.serving import InProcessServer

SEED = 1
# After these there is no seat left to send them again from, and the page says so.
LEAVING = {"DELETE /api/v1/tables/…", "DELETE /t/…/seat"}
WHAT_CAN_CHANGE = (
    "id, name, invitation, head FROM game_tables",
    "id, characters FROM seats",
    "id, declined FROM seat_requests",
)
# These may only set a cookie, or make one more token for a seat.
WITHOUT_TRACE = {"POST /language", "PUT /hidden-secrets", "POST /api/v1/tables/…/links"}
SENDERS = (Path(__file__).parent / "senders.js").read_text(encoding="utf-8")


def types_in_the_pages():
    files = (path for kind in ("html", "js") for path in Path(*web.__path__).rglob(f"*.{kind}"))
    source = "\n".join(path.read_text(encoding="utf-8") for path in files)
    types = (each.__dataclass_fields__["type"].default for each in COMMANDS)
    return sorted(name for name in types if re.search(rf'\btype\b.{{0,40}}"{name}"', source))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Its own, since these tests compare the whole database."""
    running = InProcessServer(str(tmp_path_factory.mktemp("once") / "tables.db"), cached=True)
    yield running
    running.stop()


@pytest.fixture(scope="module")
def device(browser, server):
    """One for all the tests: starting a page's process would take longer than most."""
    laptop = Device(browser, server, phone=False)
    yield laptop
    laptop.context.close()


@pytest.fixture
def network(device, server):
    with closing(Network(device, server)) as network:
        yield network
    # A seat or a table that is already gone is refused, which Chromium logs.
    faults, device.faults = device.faults, []
    assert [fault for fault in faults if "status of 404" not in fault] == []


def sit_down(device, server, situation):
    link, path = SITUATIONS[situation](server)
    wipe(device)
    if link:
        cookies = server.client().get(link).cookies.items()
        device.context.add_cookies(
            [{"name": n, "value": v, "url": device.origin} for n, v in cookies]
        )
    device.open(path).page.evaluate(SENDERS)


@pytest.fixture(scope="module")
def senders(device, server):
    """By command type, or else by route: each situation, control and choice that sends it."""
    found = defaultdict(list)
    for situation in SITUATIONS:
        sit_down(device, server, situation)
        for each in device.page.evaluate("senders.survey()"):
            route = re.sub(r"/(tables|t|seats|requests|invitations|j)/[^/]+", r"/\1/…", each["url"])
            kind = each["type"] or f"{each['method']} {route}"
            found[kind].append((situation, each["place"], each["choice"]))
    return found


def everything(server):
    with closing(sqlite3.connect(server.location)) as database:
        return [sorted(database.execute(f"SELECT {rows}"), key=str) for rows in WHAT_CAN_CHANGE]


def is_done_once(device, network, server, kind, candidates):
    """Uses the controls that send this kind, in a seeded order, until the table accepts one."""
    chance = random.Random(f"{SEED} {kind}")
    for situation, *control in chance.sample(candidates, len(candidates)):
        sit_down(device, server, situation)
        before = everything(server)
        network.arrived.clear()

        network.lose_requests()
        device.page.evaluate("(control) => senders.use(...control)", control)
        network.is_waiting()
        if chance.random() < 0.5:
            device.page.reload()
            network.is_waiting()
        assert everything(server) == before

        network.lose_an_answer()
        network.retry()
        network.is_waiting()
        [(key, status)], once = network.arrived, everything(server)
        network.mend_and_reload()

        if status >= 400:
            expect(device.within("#outbox .not-done")).to_be_visible()
            assert everything(server) == before
            continue
        if kind in LEAVING:
            expect(device.within("h1")).to_be_visible()
            expect(device.within("[data-table]")).to_have_count(0)
        else:
            network.is_answered("draft")
            # A new link then asks for its QR code, which changes nothing.
            assert [each for each, _status in network.arrived[:2]] == [key, key]
            expect(device.within("#outbox .not-done, .unsaved")).to_have_count(0)
        assert once != before or kind in WITHOUT_TRACE
        assert everything(server) == once
        return
    raise AssertionError(f"no page of situations.py sends a {kind} that the table accepts")


@pytest.mark.parametrize("kind", types_in_the_pages())
def test_each_type_of_command_is_done_once(device, senders, network, server, kind):
    is_done_once(device, network, server, kind, senders[kind])


def test_joining_and_every_other_request_is_done_once(device, senders, network, server, subtests):
    routes = sorted(kind for kind in senders if " " in kind)
    assert {"POST /api/v1/invitations/…", "POST /api/v1/tables"} < set(routes)

    for route in routes:
        with subtests.test(route):
            is_done_once(device, network, server, route, senders[route])
