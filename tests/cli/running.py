"""Run the command as a user would: in this process for speed, or installed, in its own."""

import json
import os
import shlex
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import paravent
from paravent.cli import main
from paravent.service import Service

INSTALLED = str(Path(sys.executable).with_name("paravent"))
EXAMPLES = Path(paravent.__file__).with_name("examples")
CAMP = "--sheets=sheets/camp.yaml"
RAVINE = "--sheets=sheets/ravine.yaml"
LOCALE_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")


class Run(NamedTuple):
    status: int
    out: str
    err: str


class Paravent:
    def __init__(self, capsys, monkeypatch):
        self._capsys = capsys
        for name in LOCALE_VARIABLES:
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("LANG", "en_GB.UTF-8")
        monkeypatch.setenv("COLUMNS", "80")

    def __call__(self, *args):
        """No-break spaces come back as plain ones, which a test can show."""
        status = main([str(arg) for arg in args])
        return Run(status, *(text.replace("\xa0", " ") for text in self._capsys.readouterr()))

    def json(self, *args):
        run = self(*args, "--json")
        assert run.status == 0, run
        return json.loads(run.out)

    def play(self, script):
        """Each line as typed after `paravent`. Gives the last one's JSON."""
        return [self.json(*shlex.split(line)) for line in script.strip().splitlines()][-1]

    def refused(self, line):
        return self.refusal(*shlex.split(line))

    def sheet(self, name, *args):
        return next(c for c in self.json("show", *args)["characters"] if c["name"] == name)

    def refusal(self, *args):
        run = self(*args, "--json")
        error = json.loads(run.out)["error"]
        assert run.status == (2 if error["code"] == "bad_usage" else 1)
        return error["code"], error["message"]


def from_a_page(command, character=None):
    """What only a page or a program does, at the environment's table."""
    with closing(Service(os.environ["PARAVENT_DB"])) as service:
        seat = service.seats.gm(service.tables.find(os.environ["PARAVENT_TABLE"]).id)
        if character:
            seat = service.seats.opened_by(service.seats.link(seat, character).token).seat
        return service.play.do(seat, command)


def installed(*args, env=(), **options):
    inherited = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    return subprocess.run([INSTALLED, *args], env=inherited | dict(env), timeout=120, **options)
