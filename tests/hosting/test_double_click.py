"""`paravent` with no command, as the bundled program runs it."""

import io
import json
import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import httpx
import pytest

from paravent.cli import desktop
from paravent.core.refusal import Refusal
from paravent.web import instance
from paravent.web.instance import Instance
from tests.serving import PARAVENT, PATIENCE


@pytest.fixture
def browsed(monkeypatch):
    links = []
    monkeypatch.setenv("PARAVENT_HOST", "127.0.0.1")
    monkeypatch.setenv("PARAVENT_PORT", "0")
    monkeypatch.setenv("LANGUAGE", "fr")
    monkeypatch.setenv("BROWSER", "true")
    monkeypatch.setattr(desktop.webbrowser, "open", links.append)
    monkeypatch.setattr(sys, "argv", ["Paravent"])
    return links


def test_a_second_double_click_opens_the_first_server_and_quitting_frees_it(browsed, capsys):
    with subprocess.Popen([PARAVENT, "--json"], stdout=subprocess.PIPE) as first:
        try:
            url = json.loads(first.stdout.readline())["url"]

            assert desktop.launch() == 0

            assert "déjà ouvert" in capsys.readouterr().out
            [link] = browsed
            assert link.startswith(f"{url}/host/")
            with httpx.Client(trust_env=False, timeout=PATIENCE) as browser:
                browser.get(link)
                browser.post(f"{url}/server/quit", headers={"Paravent-Page": "1"})
            assert first.wait(PATIENCE) == 0
        finally:
            first.kill()
    with closing(Instance(Path(os.environ["PARAVENT_DB"]), 0)) as third:
        assert third.running_port() is None


def test_the_port_of_a_server_that_is_gone_is_never_given(tmp_path, monkeypatch):
    monkeypatch.setattr(instance, "_STARTING_SECONDS", 0)
    gone, starting, late = (Instance(tmp_path / "tables.db", 8626) for _ in range(3))
    assert gone.running_port() is None
    gone.announce(8626)
    gone.close()

    assert starting.running_port() is None
    with pytest.raises(Refusal, match="already starting"):
        late.running_port()
    starting.announce(8627)
    assert late.running_port() == 8627


@pytest.fixture
def damaged():
    Path(os.environ["PARAVENT_DB"]).write_text("not a database, and long enough to be read as one")


def test_a_failure_keeps_its_window_open_until_it_is_read(browsed, damaged, monkeypatch, capsys):
    keyboard = io.StringIO("\nmore")
    keyboard.isatty = lambda: True
    monkeypatch.setattr(sys, "stdin", keyboard)

    assert desktop.launch() == 1

    reason, prompt = capsys.readouterr().err.splitlines()
    assert os.environ["PARAVENT_DB"] in reason
    assert "Appuyez sur Entrée" in prompt
    assert keyboard.read() == "more"


def test_without_a_window_a_failure_is_shown_in_the_browser(browsed, damaged):
    assert desktop.launch() == 1

    [link] = browsed
    shown = Path(url2pathname(urlsplit(link).path))
    assert os.environ["PARAVENT_DB"] in shown.read_text("utf-8-sig")
    shown.unlink()
