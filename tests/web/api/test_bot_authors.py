"""The manual's commands and the example bot, run as a bot author would."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
MANUAL = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", MANUAL, re.DOTALL | re.MULTILINE)


@pytest.mark.skipif(
    not (shutil.which("curl") and shutil.which("jq")),
    reason="To run the manual's commands: sudo apt-get install curl jq",
)
def test_the_manual_goes_from_nothing_to_the_results_that_it_shows(server):
    shell = {"PATH": os.environ["PATH"], "URL": server.url, "HOST_TOKEN": server.host_token}

    printed = subprocess.check_output(["sh", "-ec", "".join(blocks("sh"))], env=shell, text=True)

    assert printed == "".join(blocks("json"))


def test_the_manual_names_every_route_and_every_command(openapi):
    body = openapi["paths"]["/api/v1/tables/{table}/commands"]["post"]["requestBody"]
    commands = body["content"]["application/json"]["schema"]["discriminator"]["mapping"]
    routes = [
        f"{method.upper()} {path.replace('/api/v1/tables/{table}', 'T')}"
        for path, methods in openapi["paths"].items()
        for method in methods
    ]

    assert [each for each in [*commands, *routes] if f"`{each}`" not in MANUAL] == []


def example_bot(seat, stdout=subprocess.DEVNULL, stderr=None):
    return subprocess.Popen(
        # Without site-packages, it has only the standard library.
        [sys.executable, "-S", ROOT / "examples" / "bot.py", seat.server.url + seat.api],
        env={"PARAVENT_TOKEN": seat.token, "PYTHONUTF8": "1"},
        stdout=stdout,
        stderr=stderr,
        text=True,
    )


def test_the_example_bot_rolls_when_its_character_is_asked_until_it_is_revoked(ravine, follow):
    def rolls(event):
        return [entry for entry in event["log"]["entries"] if entry["kind"] == "roll"]

    stream = follow(ravine)
    ravine.do("ask_roll", character="Maëlle", attribute="Esprit")
    ravine.do("ask_roll", character="Sarana", attribute="Force")
    bot = example_bot(ravine.player("Sarana"), stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    try:
        stream.until(rolls)
        ravine.do("ask_roll", character="Sarana", attribute="Esprit", advantage=True)
        event = stream.until(lambda event: len(rolls(event)) == 2)
        ravine.http.delete(f"{ravine.api}/seats/{ravine.get('/seats')['seats'][1]['id']}")
        printed, complaint = bot.communicate(timeout=20)
    finally:
        bot.kill()

    made = [(roll["by"], roll["attribute"], roll["mode"]) for roll in rolls(event)]
    assert made == [("player", "Force", "normal"), ("player", "Esprit", "advantage")]
    assert [ask["character"] for ask in event["table"]["pending"]] == ["Maëlle"]
    assert printed.splitlines() == [roll["text"] for roll in rolls(event)]
    assert "ended" in complaint or "revoked" in complaint


@pytest.mark.slow
def test_the_example_bot_withdraws_a_bid_whose_foe_has_fallen(camp, follow):
    camp.do("open_action", character="Chevalier", against="Espion", bid={})
    camp.do("adjust", character="Espion", out=True)
    stream = follow(camp)
    stream.until(lambda event: event["table"]["pending"])

    bot = example_bot(camp.player("Chevalier"))
    try:
        event = stream.until(lambda event: not event["table"]["pending"])
    finally:
        bot.kill()
        bot.wait()

    assert "action" not in [entry["kind"] for entry in event["log"]["entries"]]


def test_two_example_bots_play_a_whole_fight_from_their_moves(camp, follow):
    def is_over(event):
        return any(each["out"] for each in event["table"]["characters"])

    def is_settled(event):
        return not (event["table"]["pending"] or event["table"]["margins"])

    stream = follow(camp)
    bots = [example_bot(seat) for seat in (camp, camp.player("Chevalier"))]
    try:
        for exchange in range(1, 12):
            camp.do("open_action", character="Chevalier", against="Espion")
            event = stream.until(
                lambda event, n=exchange: (
                    is_settled(event)
                    and sum(entry["kind"] == "action" for entry in event["log"]["entries"]) == n
                )
            )
            if is_over(event):
                break
    finally:
        for bot in bots:
            bot.kill()
            bot.wait()

    assert is_over(event)
