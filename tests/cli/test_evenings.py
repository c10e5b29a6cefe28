"""Whole evenings, played with the command, then moved to another database."""

import json
import shlex

import pytest

from tests.cli.running import installed

ARDEUR_EVENING = """
scene "Le péage" --absent Pépin
act "Bastien: Escrime + panache + rapière" --against "Morvan: Escrime + hallebarde" --say "En garde"
margin drain
act "Isaure: Pistage" --difficulty 5 --secret
note "Les traces sont fausses."
trouble Bastien dettes
scene "Le refuge" --clear-contexts
context add embuscade --paid Isaure=2 --paid Oriane=1
character quick Ours 4 --trait griffes
act "Isaure: Pistage + embuscade" --against "Ours: griffes"
margin boost embuscade
act "Ours: griffes" --against "Pépin: Larcin - gourmand"
margin weakness "bras en écharpe"
concede Oriane
scene "Le sommet"
adjust Ours --refill
act "Isaure: Escrime" --against "Bastien: Beau langage"
margin drain Bastien
adjust Isaure --by 3
undo
"""
ROLL_UNDER_EVENING = """
scene "La grève"
roll Anouk Vigueur --dice 5,1
note "cheville tordue" --pin
roll Célestin Astuce --dice 6,6 --secret --note "La carte est fausse."
scene "L'escalier"
roll Margot Adresse --advantage --dice 6,1,1 --private
reveal
roll Théodule Aplomb --dice 6,5
undo
scene "La lanterne"
item remove Anouk cheville
roll Anouk Vigueur --disadvantage --dice 1,2,4
roll 3 --dice 4,4
undo
"""


def test_an_ardeur_evening_leaves_the_balances_that_the_rules_give(col):
    before = {c["name"]: c["ardeur"] for c in col.json("show")["characters"]}
    col.play(ARDEUR_EVENING)

    table = col.json("show")

    assert {c["name"]: c["ardeur"] for c in table["characters"]} == before | {
        "Isaure": 6 - 2,  # her first use of the ambush was free
        "Bastien": 6 - 2 + 1 - 1,
        "Sœur Oriane": 6 - 1 + 1,
        "Pépin": 6 + 1 + 1,
        "Capitaine Morvan": 8 - 1 - 3,
        "La Louve blanche": 10,
        "Ours": 10,
    }
    assert (table["scene"], table["contexts"]) == ("Le sommet", {"embuscade": 4})
    assert col.sheet("Pépin")["weaknesses"]["bras en écharpe"] == -3
    assert not any(character["out"] for character in table["characters"])


def test_a_2d6_evening_shows_a_player_only_what_was_not_secret(phare):
    phare.play(ROLL_UNDER_EVENING)

    def rolls(*args):
        entries = phare.json("log", *args)["entries"]
        return [entry["outcome"] for entry in entries if entry["kind"] == "roll"]

    seen = ["partial_success", "critical_success", "failure", "full_success", "failure"]
    assert rolls("--as", "Célestin") == seen
    assert rolls() == [seen[0], "critical_failure", *seen[1:]]
    assert "fausse" not in phare("chronicle").out
    assert "La carte est fausse." in phare("chronicle", "--secrets").out


@pytest.mark.parametrize(
    ("table", "evening", "player"),
    [("col", ARDEUR_EVENING, "Isaure"), ("phare", ROLL_UNDER_EVENING, "Anouk")],
    ids=["ardeur", "2d6"],
)
def test_an_evening_survives_export_and_import(request, table, evening, player, location):
    gm = request.getfixturevalue(table)
    gm.play(evening)

    gm.play("export --output soir.json")
    gm.json("import", "soir.json", "--db", location)

    for line in ("show", f"show --as {player}", "log --all", f"log --as {player}", "chronicle"):
        before, after = (gm.json(*line.split(), *db) for db in ([], ["--db", location]))
        assert before | {"id": None} == after | {"id": None}
    assert gm.json("redo", "--db", location)["target"] == gm.json("redo")["target"]


@pytest.mark.slow
def test_the_installed_command_remembers_from_one_run_to_the_next(desk):
    def run(line):
        done = installed(*shlex.split(line), "--json", env={"PARAVENT_TABLE": "Col"})
        assert (done.returncode, done.stderr) == (0, b"")
        return json.loads(done.stdout)

    run("new Col --sheets ardeur.yaml")
    run('act "Isaure: Pistage + patiente" --difficulty 5 --spoken')
    run("export --output col.json")
    run("import col.json --db elsewhere.db")

    assert run("show --db elsewhere.db")["characters"][0]["ardeur"] == 5
