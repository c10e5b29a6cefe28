"""Starting, stopping and starting again, on servers that no other test shares."""

import errno
import signal
import socket
from types import SimpleNamespace

import pytest

from paravent.core.refusal import Refusal
from paravent.service.seats import WRONG_GUESSES
from paravent.web import running
from paravent.web.http_protocol import HEADER_BYTES
from tests.serving import ForkedServer, Server
from tests.web.api.reading import everything, refusal, sheet


@pytest.fixture
def start(tmp_path):
    servers = []

    def start(location=str(tmp_path / "tables.db"), kind=ForkedServer, **options):
        servers.append(kind(location, stderr=stderr, **options))
        return servers[-1]

    with (tmp_path / "stderr").open("wb") as stderr:
        yield start
    for server in servers:
        server.process.kill()
        server.process.communicate()


@pytest.mark.slow
def test_a_signal_ends_the_streams_in_good_order_and_a_restart_loses_nothing(
    start, follow, tmp_path
):
    server = start(kind=Server)
    gm = server.table()
    marcel = gm.player("Marcel")
    gm.do("edit_character", character="Marcel", notes="é" * 5000)
    action = marcel.do("bid", character="Marcel", theme="Bagarre")["id"]
    gift = gm.do("adjust", character="Marcel", by=1, key="gift")
    before = everything(gm), everything(marcel)

    def stop_with(number):
        streams = [follow(gm), follow(marcel)]
        server.process.send_signal(number)
        # Cut short by uvicorn's patience running out, a stream would raise instead.
        assert [stream.rest() for stream in streams] == [[], []]
        assert server.process.wait(timeout=20) in (0, -signal.SIGTERM)

    stop_with(signal.SIGTERM)
    server.stop()
    server.start()

    assert gm.do("adjust", character="Marcel", by=1, key="gift") == gift
    assert (everything(gm), everything(marcel)) == before
    assert sheet(gm.get(), "Marcel")["notes"] == "é" * 5000
    assert gm.do("resolve", action=action, difficulty=2)["outcome"] == "success"
    stop_with(signal.SIGINT)
    assert (tmp_path / "stderr").read_text() == ""


@pytest.mark.slow
def test_a_server_passes_a_busy_port_believes_no_proxy_and_writes_down_no_token(
    start, follow, tmp_path
):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        taken = busy.getsockname()[1]
        server = start(kind=Server, port=taken)
    assert server.port > taken
    assert server.client().head("/healthz").status_code == 200

    gm = server.table()
    marcel, browser = gm.player("Marcel"), server.client()
    follow(marcel)
    for path in (f"/host/{server.host_token}", gm.path, marcel.path, f"{marcel.path}/more"):
        browser.get(path)
    marcel.send("undo")
    with socket.create_connection(("127.0.0.1", server.port)) as garbled:
        garbled.sendall(
            f"GET {gm.path} HTTP/1.1\r\nAuthorization Bearer {gm.token}\r\n\r\n".encode()
        )
        assert garbled.recv(12) == b"HTTP/1.1 400"
    for n in range(WRONG_GUESSES + 1):
        guess = browser.get("/api/v1/invitations/x", headers={"X-Forwarded-For": f"192.0.2.{n}"})
    assert refusal(guess) == (429, "too_many_requests")

    server.process.terminate()
    after_the_welcome = server.process.stdout.read()

    written = after_the_welcome + b"".join(each.read_bytes() for each in tmp_path.rglob("*.db*"))
    assert gm.table.encode() in written
    assert [t for t in (server.host_token, gm.token, marcel.token) if t.encode() in written] == []


def test_postgresql_is_never_sent_a_null_character(start, postgres_location):
    server = start(postgres_location)
    gm = server.table()

    answers = [
        server.host.get("/api/v1/tables/%00"),
        server.host.get("/api/v1/invitations/%00"),
        server.host.post("/api/v1/tables", json={"name": "a\0", "system": "2d6"}),
        gm.http.get(f"{gm.api}/log?before=%00"),
        gm.http.delete(f"{gm.api}/seats/%00"),
        gm.send("reveal", entry="\0"),
        gm.send("resolve", action="\0"),
        gm.send("start_scene", title="a\0"),
        gm.send("adjust", character="Marcel", by=1, reason="\0"),
    ]

    assert {refusal(answer)[0] for answer in answers} <= {404, 409, 422}


def test_headers_that_never_end_are_refused_and_a_long_body_is_not(start):
    server = start()

    with socket.create_connection(("127.0.0.1", server.port)) as client:
        client.sendall(b"GET / HTTP/1.1\r\nCookie: ".ljust(HEADER_BYTES + 1, b"a"))
        assert client.recv(12) == b"HTTP/1.1 400"
    padded = b'{"name": "Col", "system": "2d6"}'.ljust(3 * HEADER_BYTES)
    assert server.host.post("/api/v1/tables", content=padded).status_code == 200


def test_on_windows_the_ports_that_hyper_v_reserves_are_passed(monkeypatch):
    def listener(_host, port):
        if port < 8900:
            raise PermissionError(errno.EACCES, "WinError 10013")
        return port

    monkeypatch.setattr(running, "_listener", listener)
    with pytest.raises(Refusal, match="cannot listen"):
        running.listen("127.0.0.1", 8626, or_next=True)

    monkeypatch.setattr(running, "sys", SimpleNamespace(platform="win32"))
    assert running.listen("127.0.0.1", 8626, or_next=True) == 8900
