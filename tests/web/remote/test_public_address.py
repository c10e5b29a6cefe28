"""The host opens the server to the internet, and closes it again."""

import json
import os
import re
import sys
import tarfile
from dataclasses import replace
from pathlib import Path
from subprocess import PIPE, Popen
from urllib.parse import urlsplit

import psutil
import pytest
from starlette.datastructures import State

from paravent.web.remote import cloudflared as finding
from paravent.web.remote import tunnel
from paravent.web.remote.public_address import PublicAddress
from tests.hosting.club import eventually
from tests.serving import InProcessServer
from tests.web.api.reading import message, refusal

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(os.name != "posix", reason="The stand-in is run by its #! line."),
]


class Cloudflared:
    def __init__(self, folder):
        self.folder, self.program = folder, folder / "cloudflared"
        source = Path(__file__).with_name("cloudflared.py").read_text()
        self.program.write_text(f"#!{sys.executable} -S\n{source}")
        self.program.chmod(0o755)
        self.act("well")

    def act(self, mood):
        (self.folder / "mood").write_text(mood)

    @property
    def started(self):
        return json.loads((self.folder / "started").read_text())

    @property
    def origin(self):
        return f"https://run-{self.started[0]}.trycloudflare.com"

    def is_running(self):
        try:
            return psutil.Process(self.started[0]).status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False


@pytest.fixture(autouse=True)
def cloudflared(tmp_path, monkeypatch):
    """Its folder is the whole PATH."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(finding, "program_folder", lambda: tmp_path / "program")
    return Cloudflared(tmp_path)


@pytest.fixture(autouse=True)
def closed_afterwards(server):
    yield
    server.host.delete("/server/address").raise_for_status()


def page(gm, name):
    return gm.server.host.get(f"/t/{gm.table}/{name}").raise_for_status().text


def visitor(server, origin, address):
    """A request as the tunnel hands it over: from 127.0.0.1, with Cloudflare's headers."""
    return server.client(Host=urlsplit(origin).netloc, **{"CF-Connecting-IP": address})


def test_invitations_use_the_tunnel_while_it_is_open(server, camp, cloudflared):
    qr_code = page(camp, "invitation.svg")
    for _twice in range(2):
        server.host.post("/server/tunnel").raise_for_status()
    first = cloudflared.origin

    assert f"--url={server.url}" in cloudflared.started
    assert f"{first}/j/" in page(camp, "seats") and first in page(camp, "remote")
    assert page(camp, "invitation.svg") != qr_code

    server.host.delete("/server/address").raise_for_status()
    assert not cloudflared.is_running()
    assert page(camp, "invitation.svg") == qr_code


def test_a_request_through_it_is_a_strangers_whatever_its_peer(server, camp, cloudflared):
    server.host.post("/server/tunnel").raise_for_status()
    stranger, player = (visitor(server, cloudflared.origin, f"192.0.2.{n}") for n in (71, 72))

    assert camp.table not in stranger.get("/").text
    for path in ("/server/tunnel", "/server/quit", "/api/v1/tables"):
        assert refusal(stranger.post(path, json={"name": "x", "system": "2d6"}))[0] in (401, 403)
    guesses = [stranger.get("/api/v1/invitations/babababababa") for _ in range(12)]
    assert (guesses[-1].status_code, "retry-after" in guesses[-1].headers) == (429, True)
    assert player.get("/api/v1/invitations/babababababa").status_code == 404
    assert player.get(f"/j/{camp.get('/seats')['invitation']}").status_code == 200

    link = camp.player("Marcel").path
    assert "Secure" in player.get(link).headers["set-cookie"]
    assert "Secure" not in server.client().get(link).headers["set-cookie"]


def test_only_the_host_opens_and_closes_it(camp, cloudflared):
    assert refusal(camp.http.post("/server/tunnel"))[0] == 403
    assert refusal(camp.http.put("/server/address", json={"url": "https://a.test"}))[0] == 403
    assert refusal(camp.http.delete("/server/address"))[0] == 403
    assert not (cloudflared.folder / "started").exists()


@pytest.mark.parametrize(
    ("mood", "said"),
    [("offline", "no host"), ("rate-limited", "unmarshal"), ("blocked", "i/o timeout")],
)
def test_a_tunnel_that_does_not_open_says_why(server, camp, cloudflared, monkeypatch, mood, said):
    cloudflared.act(mood)
    if mood == "blocked":  # it never gives up by itself
        monkeypatch.setattr(tunnel.Tunnel, "wait_until_open", _once_it_complains())
        monkeypatch.setattr(tunnel, "PATIENCE", 0)

    answer = server.host.post("/server/tunnel")

    assert refusal(answer) == (422, "cannot_serve") and said in message(answer)
    assert not cloudflared.is_running()
    assert "trycloudflare" not in page(camp, "seats")


def _once_it_complains(wait_until_open=tunnel.Tunnel.wait_until_open):
    def wait(self):
        eventually(lambda: self._complaint)
        wait_until_open(self)

    return wait


def test_the_page_says_when_the_tunnel_has_stopped_by_itself(server, camp, cloudflared):
    server.host.post("/server/tunnel").raise_for_status()

    psutil.Process(cloudflared.started[0]).kill()

    eventually(lambda: "stopped by itself" in page(camp, "remote"))
    assert "trycloudflare" not in page(camp, "seats")


def test_without_cloudflared_the_page_says_where_to_get_it_and_where_to_put_it(
    server, camp, cloudflared
):
    beside = cloudflared.folder / "program"
    beside.mkdir()
    download = cloudflared.program.rename(beside / "download")

    assert "github.com/cloudflare/cloudflared/releases" in page(camp, "remote")
    assert refusal(server.host.post("/server/tunnel")) == (404, "not_found")

    download.rename(beside / finding.download_name()).chmod(0o644)  # as a browser saves it
    assert 'id="open-tunnel"' in page(camp, "remote")


def test_the_download_for_macos_is_unpacked(cloudflared, monkeypatch):
    (beside := cloudflared.folder / "program").mkdir()
    monkeypatch.setattr(finding, "download_name", lambda: "cloudflared-darwin-arm64.tgz")
    with tarfile.open(beside / finding.download_name(), "w:gz") as archive:
        archive.add(cloudflared.program, "cloudflared")

    assert finding.find_cloudflared() == str(beside / "cloudflared")


def test_a_tunnel_that_cloudflare_forgot_is_told_on_the_playing_screen(server, camp, cloudflared):
    server.host.post("/server/tunnel").raise_for_status()

    (cloudflared.folder / "slept").touch()

    eventually(lambda: "stopped by itself" in server.host.get(f"/t/{camp.table}").text)
    assert "trycloudflare" not in page(camp, "seats")
    assert not cloudflared.is_running()


def test_any_other_public_address_is_taken_but_its_headers_are_not_believed(server, camp):
    assert refusal(server.host.put("/server/address", json={"url": "jdr"})) == (422, "bad_value")

    server.host.put("/server/address", json={"url": " https://JDR.test/ "}).raise_for_status()

    assert re.search(r"https://jdr\.test/j/\w", page(camp, "seats"))
    scope = {"client": ("127.0.0.1", 1)}
    headers = {"host": "jdr.test", "cf-connecting-ip": "192.0.2.1"}
    server.app.state.server.public_address.unwrap(scope, headers)
    assert scope == {"client": ("127.0.0.1", 1), "scheme": "https"}


def test_a_hosted_server_keeps_its_own_address(server, camp, monkeypatch):
    context = server.app.state.server
    hosted = replace(context.settings, public_url="https://club.test")
    context = replace(context, settings=hosted, public_address=PublicAddress(hosted))
    with monkeypatch.context() as patch:
        patch.setattr(server.app, "state", State({"server": context}))

        assert refusal(server.host.post("/server/tunnel")) == (409, "not_allowed")
        assert 'data-origin="https://club.test"' in page(camp, "remote")


def test_the_tunnel_ends_with_the_server(tmp_path, cloudflared):
    running = InProcessServer(str(tmp_path / "tables.db"))
    running.host.post("/server/tunnel").raise_for_status()

    running.stop()

    assert not cloudflared.is_running()


HOLD_A_TUNNEL = """
import sys
from paravent.web.remote.tunnel import Tunnel
Tunnel(sys.argv[1], "http://127.0.0.1").wait_until_open()
print("open", flush=True)
input()
"""


def test_it_ends_even_if_the_process_that_opened_it_is_killed(cloudflared):
    command = [sys.executable, "-c", HOLD_A_TUNNEL, cloudflared.program]
    with Popen(command, stdin=PIPE, stdout=PIPE, text=True) as holder:
        assert holder.stdout.readline() == "open\n" and cloudflared.is_running()

        holder.kill()

    eventually(lambda: not cloudflared.is_running())
