"""What a command says of a slip, or of a consequence that the GM may not expect."""

import csv
import shlex
from pathlib import Path

import pytest

DUEL = 'act "Morvan: Autorité" --against Bastien'


def said(paravent, line):
    run = paravent(*shlex.split(line))
    assert run.status == 0, run
    return " ".join((run.out + run.err).split())


def test_a_reveal_is_undone_like_any_act(phare):
    phare.play("roll Anouk Vigueur --secret\nreveal\nundo")

    assert "Vigueur 4" not in said(phare, "log --as Célestin")


def test_an_archive_and_another_file_never_replace_each_other(col):
    assert "replaced" not in said(col, "export --output col.json")
    assert "replaced" in said(col, "export --output col.json")
    before = {name: Path(name).read_bytes() for name in ("ardeur.yaml", "col.json")}

    assert "is not a table's archive" in col.refused("export --output ardeur.yaml")[1]
    assert "is a table's archive" in col.refused("chronicle --output col.json")[1]
    assert {name: Path(name).read_bytes() for name in before} == before


def test_the_gms_ledger_has_no_npc_unless_secrets_are_asked_for(col):
    col.play("adjust Morvan --by 1 --reason complot")

    gm, player = col("ledger", "--secrets"), col("ledger", "--as=Isaure")

    assert "complot" in gm.out and col("ledger").out == player.out
    assert "not both" in col.refused("ledger --secrets --as=Isaure")[1]
    names = {row[2] for row in csv.reader(player.out.splitlines()[1:], delimiter=";")}
    assert (names, player.err) == ({"Isaure", "Bastien", "Sœur Oriane", "Pépin"}, "")


def test_an_older_margin_says_which_action_it_came_from(col):
    col.play(f"{DUEL}\n{DUEL}")

    assert "earlier action" not in said(col, "margin skip")
    assert "earlier action: Capitaine Morvan beats Bastien" in said(col, "margin drain")


@pytest.mark.parametrize("line", ["act Oriane --difficulty 1", "act Morvan --against Oriane"])
def test_acting_ends_an_absence(col, line):
    col.play(f"scene Gué --absent Oriane\n{line}\nscene Col")

    assert col.sheet("Sœur Oriane")["ardeur"] == 6


@pytest.mark.parametrize("option", ["", "--dry-run"])
def test_load_lists_what_it_keeps_and_an_unchanged_file_is_no_failure(col, option):
    col.play("item add Isaure tool arc --value 2\ncharacter add Gaspard")

    answer = said(col, f"load ardeur.yaml {option}")

    assert answer.startswith("Nothing changes")
    assert answer.endswith("Not in the file, and kept Characters Gaspard Isaure arc")
    assert col.play(f"load ardeur.yaml {option}")["edits"] == []
    col.play("item remove Isaure longue-vue")
    assert "Gaspard Isaure arc" in said(col, f"load ardeur.yaml {option}")


def test_no_table_names_the_database(desk):
    assert "vide.db" in said(desk, "tables --db vide.db")


def test_a_link_says_where_its_address_comes_from(col):
    assert "“paravent serve”" in said(col, "link --as Isaure")


@pytest.mark.parametrize(
    "line", ["scene A --absent Anouk", "scene A --clear-contexts", "character add A --tool b=1"]
)
def test_an_option_of_the_other_system_is_refused_by_name(phare, line):
    code, message = phare.refused(line)

    assert code == "wrong_system"
    assert message.startswith(next(word for word in line.split() if word.startswith("--")))


@pytest.mark.parametrize(
    ("bid", "advice"),
    [
        ("Isaure: Pistage -rancunière", "a space on each side"),
        ("Isaure: Pistage-rancun", "a space on each side"),
        ("Isaure: -rancunière", "a space on each side"),
        ("Isaure -rancunière", "a space on each side"),
        ("Isaure Pistage + patiente", "write “Isaure: Pistage”"),
        ("Capitaine Morvan Escrime", "write “Capitaine Morvan: Escrime”"),
    ],
)
def test_a_slip_in_a_bid_is_pointed_out(desk, bid, advice):
    assert advice in desk.refusal("act", bid, "--difficulty=1", "--sheets=ardeur.yaml")[1]


@pytest.mark.parametrize(("label", "level"), [("légendaire", 7), ("Child's play", 2)])
def test_a_difficulty_may_be_given_by_its_label(desk, label, level):
    action = desk.json("act", "Isaure", "--difficulty", label, "--sheets=ardeur.yaml")

    assert action["target"] == level


def test_undo_and_redo_name_the_bonus_of_each_movement(col):
    col.play('act "Bastien: Escrime + panache" --difficulty 1 --spoken')

    assert said(col, "undo").endswith("+1 undone: panache")
    assert said(col, "redo").endswith(": panache")
