"""The manual's own set-up: two processes on PostgreSQL, behind nginx, with HTTPS."""

import shutil
import socket
import subprocess
from contextlib import ExitStack, suppress

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from paravent.core import limits
from tests.conftest import require
from tests.hosting.club import PATIENCE, eventually, kill, printed, running
from tests.serving import PARAVENT, SHEETS, ForkedServer

FRAME = """
daemon off;
master_process off;
pid {folder}/pid;
events {{}}
http {{
    gzip on;
    access_log {folder}/access.log;
    client_body_temp_path {folder}/body;
    proxy_temp_path {folder}/proxy;
    fastcgi_temp_path {folder}/fastcgi;
    uwsgi_temp_path {folder}/uwsgi;
    scgi_temp_path {folder}/scgi;
    {site}
}}
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Site:
    def __init__(self, stack, folder, location):
        self.folder, port = folder, free_port()
        self.url = f"https://127.0.0.1:{port}"
        options = ("--public-url", self.url, "--trust-proxy", "127.0.0.1")
        self.servers = [
            stack.enter_context(running(ForkedServer(location, *options))) for _ in range(2)
        ]
        self.http = httpx.Client(base_url=self.url, verify=False, trust_env=False, timeout=PATIENCE)
        self._certify()
        self._configure(port)
        nginx = subprocess.Popen(
            [require("nginx"), "-c", folder / "nginx.conf", "-e", folder / "error.log"]
        )
        stack.callback(nginx.wait)
        stack.callback(nginx.terminate)
        eventually(self.answers)

    def answers(self):
        with suppress(httpx.ConnectError):
            return self.http.get("/healthz").status_code == 200
        return False

    def logs(self):
        return "".join(log.read_text() for log in self.folder.glob("*.log"))

    def _certify(self):
        command = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=paravent"
        command += " -keyout privkey.pem -out fullchain.pem"
        subprocess.run(command.split(), cwd=self.folder, check=True, capture_output=True)

    def _configure(self, port):
        site = printed("nginx")
        for theirs, ours in {
            "listen 443 ": f"listen 127.0.0.1:{port} ",
            "listen 80;": f"listen 127.0.0.1:{free_port()};",
            ":8626 ": f":{self.servers[0].port} ",
            ":8627 ": f":{self.servers[1].port} ",
            "/etc/ssl/paravent": str(self.folder),
            "/var/log/nginx": str(self.folder),
        }.items():
            assert theirs in site
            site = site.replace(theirs, ours)
        (self.folder / "nginx.conf").write_text(FRAME.format(folder=self.folder, site=site))


@pytest.fixture
def site(postgres, tmp_path_factory):
    require("nginx")
    with ExitStack() as stack:
        yield Site(stack, tmp_path_factory.mktemp("nginx"), postgres.new_database())


def test_uploads_meet_paravents_limits_and_not_nginxs(site):
    gm = site.servers[0].table()
    sheets = (SHEETS / "camp.yaml").read_bytes().replace(b"Marcel", b"Marius")

    def upload(path, content, token):
        return site.http.post(path, content=content, headers={"Authorization": f"Bearer {token}"})

    archive = gm.http.get(f"{gm.api}/archive").content + b"\n" * 8 * limits.MEGABYTE
    imported = upload("/api/v1/archives?name=Copie", archive, site.servers[0].host_token)
    too_large = upload(f"{gm.api}/sheets", sheets.ljust(limits.SHEET_BYTES + 1), gm.token)

    assert imported.status_code == 200
    assert too_large.json()["error"]["code"] == "too_large"


def test_a_table_in_real_browsers_outlives_either_process_and_no_token_is_logged(site):
    gm = site.servers[0].table("ravine.yaml")
    code, host_token = gm.get("/seats")["invitation"], site.servers[0].host_token
    secret_paths = [gm.path, f"/host/{host_token}", f"/j/{code}", f"/j?code={code}"]
    secret_paths.append(f"/api/v1/invitations/{code}")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=require("chromium"),
            args=["--disable-background-networking", "--disable-component-update"],
        )
        screen, phone = (
            browser.new_page(locale="en-GB", ignore_https_errors=True) for _ in range(2)
        )
        for page in (screen, phone):
            page.set_default_timeout(PATIENCE * 1000)
        screen.goto(site.url + gm.path)
        phone.goto(f"{site.url}/j/{code}")
        phone.get_by_role("button", name="Sarana").click()
        phone.wait_for_url("**/t/*")

        def roll_and_see(rolls):
            phone.get_by_role("radio", name="Force").check()
            phone.get_by_role("button", name="Roll", exact=True).click()
            for page in (screen, phone):
                expect(page.locator("#log .roll-entry")).to_have_count(
                    rolls, timeout=PATIENCE * 1000
                )

        roll_and_see(1)
        # After the first loss both streams are on the other process, which is lost in its turn.
        for rolls, server in enumerate(site.servers, 2):
            kill(server)
            roll_and_see(rolls)
            if server is site.servers[0]:
                server.start()
        assert {cookie["secure"] for cookie in phone.context.cookies()} == {True}
        browser.close()

    assert [entry["kind"] for entry in gm.get("/log")["entries"]].count("roll") == 3
    kill(site.servers[0])  # nginx's error log quotes the requests that it could not pass on
    assert site.http.get("/healthz").status_code == 502
    for answer in map(site.http.get, secret_paths):
        # Or the browser would quote the address when it asks for the error page's icon.
        assert (answer.status_code, answer.headers["referrer-policy"]) == (502, "no-referrer")
    eventually(lambda: 'request: "GET /healthz' in site.logs())
    assert f"/t/{gm.table}/live/play" in site.logs()
    assert [secret for secret in (gm.token, host_token, code) if secret in site.logs()] == []
    assert "/seat/" not in site.logs()


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
def test_systemd_finds_no_fault_in_the_unit(tmp_path):
    unit = tmp_path / "paravent@8626.service"
    unit.write_text(printed("ini").replace("/opt/paravent/bin/paravent", str(PARAVENT)))

    verdict = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)

    assert (verdict.returncode, "paravent@" in verdict.stderr) == (0, False), verdict.stderr
