import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from paravent.cli.framework.terminal import Ink, width
from tests.cli.running import CAMP, installed

HOSTILE = "a\x1b[2J\x1b]0;titre\x07\x9b31m\x08\u202eb"


def controls(text):
    return set(text) & set(HOSTILE) - set("a[2J]0;titre31mb")


def test_control_characters_in_users_text_never_reach_the_terminal(paravent, sheet_file):
    notes = sheet_file({"name": "A", "notes": HOSTILE}).removeprefix("--sheets=")
    commands = [
        ["act", "Ysé", "--difficulty=1", "--say", HOSTILE, CAMP],
        ["act", HOSTILE, "--difficulty=1", CAMP],
        ["roll", "4", f"--{HOSTILE}"],
        ["roll", "4", "--dice", HOSTILE + "\udcff"],
        ["sheets", HOSTILE],
        ["sheets", notes],
        [HOSTILE],
    ]

    for args in commands + [[*args, "--json"] for args in commands]:
        run = paravent(*args)
        assert "[2J" in run.out + run.err and not controls(run.out + run.err), args


def test_json_gives_users_text_back_unchanged(paravent):
    answer = paravent.json("act", "Ysé", "--difficulty=1", "--say", HOSTILE, CAMP)

    assert answer["actor"]["description"] == HOSTILE


def test_markup_and_braces_in_a_name_stay_text(paravent, sheet_file):
    name = "<b>{x}</b> %s [red]"

    run = paravent("act", name, "--difficulty=0", sheet_file({"name": name, "ardeur": 1}))

    assert f"{name} succeeds" in run.out


def test_wide_and_combining_letters_keep_columns_straight():
    assert width(["侍", Ink("q\u0303", "red")]) == 3


@pytest.mark.parametrize(
    ("env", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False), ({"TERM": "dumb"}, False)]
)
def test_colour_follows_the_terminal_and_no_color(env, coloured):
    pty = pytest.importorskip("pty")
    screen, terminal = pty.openpty()

    installed("roll", "4", env={"TERM": "xterm"} | env, stdout=terminal)

    shown = os.read(screen, 10_000)
    os.close(screen), os.close(terminal)
    assert (b"\x1b[" in shown) == coloured


@pytest.mark.parametrize(
    ("encoding", "words"), [("ascii", "Succes partiel"), ("cp1252", "Succès partiel")]
)
def test_a_terminal_without_unicode_still_gets_its_dice(encoding, words):
    run = installed("roll", "4", "--dice=5,1", "--lang=fr", env={"PYTHONIOENCODING": encoding})

    shown = run.stdout.decode(encoding)
    assert words in shown and "|   o   |" in shown and "?" not in shown


def test_help_refusals_and_json_survive_an_ascii_terminal():
    env = {"PYTHONIOENCODING": "ascii", "LANGUAGE": "fr"}

    assert b"Resoudre une action" in installed("--help", env=env).stdout
    assert b"doit etre" in installed("roll", "7", env=env).stderr
    assert (
        "être" in json.loads(installed("roll", "7", "--json", env=env).stdout)["error"]["message"]
    )


@pytest.mark.parametrize("args", [["odds"], ["--help"], ["roll", "7", "--json"]])
def test_a_closed_pipe_ends_the_command_quietly(args):
    reader, writer = os.pipe()
    os.close(reader)

    run = installed(*args, stdout=writer)

    os.close(writer)
    assert (run.returncode, run.stderr) == (1, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_gets_one_sentence():
    with Path("/dev/full").open("w") as full:
        run = installed("odds", "--lang=en", stdout=full)

    assert (run.returncode, run.stderr.count(b"\n")) == (1, 1)
    assert run.stderr.startswith(b"The answer could not be written")


def test_a_bare_roll_loads_no_library_but_click():
    script = (
        "import sys; before = set(sys.modules); from paravent.cli import main; main(['roll', '4']);"
        "print(*set(sys.modules) - before, file=sys.stderr)"
    )

    loaded = (
        subprocess.run([sys.executable, "-c", script], capture_output=True).stderr.decode().split()
    )

    packages = {name.partition(".")[0] for name in loaded}
    assert packages - sys.stdlib_module_names == {"click", "paravent"}
    assert not {
        "paravent.ardeur",
        "paravent.documents",
        "paravent.table",
        "paravent.storage",
    } & set(loaded)
