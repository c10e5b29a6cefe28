import json
import re
import socket
from contextlib import ExitStack
from itertools import count

import pytest

from paravent.cli import main
from paravent.cli.commands.serve import serve
from paravent.service.tables import TABLES_PER_VISITOR
from paravent.web.live.hub import STREAMS_PER_SEAT
from tests.hosting.club import MANUAL, following, running, through
from tests.serving import PATIENCE, ForkedServer, InProcessServer, Seat

SITE = "https://jdr.example.org"
_addresses = (f"192.0.2.{n}" for n in count(1))  # only ever written in a header


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    """Behind a proxy and open to visitors, all of it set by the environment."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PARAVENT_PUBLIC_URL", f"{SITE}/")
        patch.setenv("PARAVENT_TRUST_PROXY", "127.0.0.0/8 ::1")
        patch.setenv("PARAVENT_VISITOR_TABLES", "100")
        patch.setenv("PARAVENT_PORT", "1")  # the option wins
        server = ForkedServer(str(tmp_path_factory.mktemp("club") / "tables.db"))
    with running(server):
        yield server


@pytest.fixture(scope="module")
def laptop(tmp_path_factory):
    """With no proxy, and room for as many tables as one visitor may create."""
    location = str(tmp_path_factory.mktemp("laptop") / "tables.db")
    with running(ForkedServer(location, "--visitor-tables", str(TABLES_PER_VISITOR))) as server:
        yield server


def create(server, address, name="Chez nous"):
    visitor = server.client(**{"X-Forwarded-For": address})
    return visitor.post("/api/v1/tables", json={"name": name, "system": "2d6"})


def test_links_use_the_public_url_and_cookies_are_secure(club):
    gm = club.table()

    page = gm.http.get(f"/t/{gm.table}/seats", headers={"Host": "elsewhere.example"}).text

    assert f"{SITE}/j/{gm.get('/seats')['invitation']}" in page
    assert "elsewhere.example" not in page
    for path in (gm.path, f"/host/{club.host_token}"):
        assert "; Secure" in club.client().get(path).headers.get_list("set-cookie")[0]


def test_a_hosted_table_gives_no_advice_about_wi_fi(club, laptop):
    for server, advised in ((club, False), (laptop, True)):
        gm = server.table()
        for screen, advice in (("", "/seats#help"), ("/seats", "same Wi-Fi")):
            page = gm.http.get(f"/t/{gm.table}{screen}").raise_for_status().text
            assert (advice in page) == advised


def test_revoking_host_links_also_shuts_their_browsers_out_of_the_tables_they_made(tmp_path):
    location = str(tmp_path / "tables.db")
    with running(InProcessServer(location)) as before:
        gm, browser = before.table(), before.client()
        for path in (f"/host/{before.host_token}", gm.path):
            browser.get(path, follow_redirects=True).raise_for_status()

    with running(ForkedServer(location, "--revoke-host-links")) as after:
        assert browser.get(f"{after.url}/t/{gm.table}").status_code == 401
        assert through(after, gm).get()["seat"]["role"] == "gm"


def test_each_visitor_behind_a_trusted_proxy_has_a_rate_limit_of_their_own(club):
    eager, other = next(_addresses), next(_addresses)

    statuses = [create(club, eager).status_code for _ in range(TABLES_PER_VISITOR + 1)]

    assert statuses == [200] * TABLES_PER_VISITOR + [429]
    assert create(club, other).status_code == 200


def test_visitors_never_see_each_others_tables(club):
    mine, theirs = (
        Seat(club, create(club, next(_addresses), name).json()) for name in ("Mienne", "Leur")
    )

    home = club.client(Cookie=f"paravent-gm-{mine.table}={mine.token}").get("/").text

    assert (mine.table in home, theirs.table in home) == (True, False)
    assert mine.table not in club.client().get("/").text
    assert club.client().get("/api/v1/tables").status_code == 401
    assert mine.http.get("/api/v1/tables").status_code == 403
    assert mine.http.get(theirs.api).status_code == 403
    assert create(club, next(_addresses), "Leur").status_code == 200  # a name gives nothing away


def test_forwarded_headers_count_for_nothing_unless_the_proxy_is_trusted(laptop):
    answers = [create(laptop, next(_addresses)) for _ in range(TABLES_PER_VISITOR + 1)]
    entered = laptop.client(**{"X-Forwarded-Proto": "https"}).get(answers[0].json()["path"])

    assert [answer.status_code for answer in answers] == [200] * TABLES_PER_VISITOR + [429]
    assert "Secure" not in entered.headers["set-cookie"]


def test_visitors_tables_are_capped_and_the_hosts_are_not(location):
    with running(InProcessServer(location, visitor_tables=1)) as server:
        first = Seat(server, create(server, "").json())

        assert "no room" in create(server, "").json()["error"]["message"]
        server.table()
        first.http.delete(first.api).raise_for_status()
        assert create(server, "").status_code == 200


def test_a_seats_oldest_stream_gives_way_beyond_the_cap(laptop):
    gm = laptop.table()
    with ExitStack() as stack:
        oldest, *others = [stack.enter_context(following(gm)) for _ in range(STREAMS_PER_SEAT + 1)]
        gm.do("start_scene", title="La foule")

        assert oldest.ending() == "replaced"
        for stream in others:
            stream.until_scene("La foule")


def test_a_client_that_stops_reading_holds_up_nobody_and_is_not_queued_for(laptop):
    gm, updates = laptop.table("ravine.yaml"), 60
    for _ in range(20):  # so that each update weighs 200 kB, and fills the system's buffers
        gm.do("roll", character="Sarana", attribute="Force", reason="a" * 10_000)
    with socket.socket() as asleep, following(through(laptop, gm)) as awake:
        asleep.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 32_768)
        asleep.settimeout(PATIENCE)
        asleep.connect(("127.0.0.1", laptop.port))
        request = f"GET {gm.api}/events HTTP/1.0\r\nAuthorization: Bearer {gm.token}\r\n\r\n"
        asleep.sendall(request.encode())

        for n in range(updates):
            gm.http.patch(gm.api, json={"name": f"Veille {n}"}).raise_for_status()
            awake.until(lambda event, n=n: event["table"]["name"] == f"Veille {n}")

        with asleep.makefile("rb") as lines:
            events = (json.loads(line[6:]) for line in lines if line.startswith(b"data: "))
            names = (event["table"]["name"] for event in events)
            backlog = list(iter(names.__next__, f"Veille {updates - 1}"))
    assert len(backlog) < updates / 2


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("--public-url", "jdr.example.org"),
        ("--public-url", f"{SITE}/paravent"),
        ("--public-url", f"{SITE}:https"),
        ("--workers", "65"),
        ("--visitor-tables", "dix"),
        ("--trust-proxy", "localhost"),
        ("--trust-proxy", "127.0.0.1,::1"),
    ],
)
def test_a_setting_that_could_not_work_is_refused_in_one_sentence(
    option, value, capsys, monkeypatch
):
    monkeypatch.setattr("paravent.web.running.run", lambda *_: pytest.fail("it was served"))

    status = main(["serve", "--host", "127.0.0.1", "--port", "0", "--no-browser", option, value])

    said = capsys.readouterr().err
    assert status != 0
    assert option in said
    assert value in said
    assert "Traceback" not in said


def test_the_manual_lists_every_option_with_its_variable():
    listed = dict(re.findall(r"^\| `(--[\w-]+)` \| `?(\w*)", MANUAL, re.MULTILINE))
    options = {option.opts[0]: option.envvar or "" for option in serve.params}
    options["--lang"] = "LANG"

    assert listed == {name: options[name] for name in options.keys() - {"--json", "-h"}}
