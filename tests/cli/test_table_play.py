import csv
import re
import shlex
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from paravent.systems.ardeur.commands import BidLines, CauseTrouble, OpenAction, SpendMargin
from paravent.systems.referee import Answer, View
from paravent.systems.roll_under.commands import AskRoll
from tests.cli.running import from_a_page

DUEL = 'act "Morvan: Autorité" --against Bastien'


@pytest.mark.parametrize(("line", "kind"), [("show", View), (DUEL, Answer)])
def test_json_is_the_services_answer_as_pydantic_dumps_it(col, line, kind):
    answer, adapter = col.play(line), TypeAdapter(kind)

    assert adapter.dump_python(adapter.validate_python(answer), mode="json") == answer


def test_an_action_at_a_table_answers_as_it_does_on_sheets(col):
    line = 'act "Bastien: Escrime + superst + brouillard - vaniteux" --against "Morvan: Escrime"'

    tried = col(*shlex.split(line), "--sheets=ardeur.yaml").out

    assert col.sheet("Bastien")["ardeur"] == 6  # the typed file won over the environment
    assert col(*shlex.split(line)).out.startswith(tried)


def test_ids_stand_for_names(col):
    isaure = col.sheet("Isaure")
    pistage, *_others, rancuniere, _patron = (item["id"] for item in isaure["items"])

    action = col.json("act", f"{isaure['id']}: {pistage} - {rancuniere}", "--difficulty=1")

    assert (action["actor"]["score"], action["actor"]["ardeur"]) == (1, 8)
    assert col.json("trouble", isaure["id"], rancuniere)["weakness"] == "rancunière"


@pytest.mark.parametrize("order", ["margin --action {} skip", "margin skip --action {}"])
def test_an_earlier_margin_is_spent_by_its_id(col, order):
    first, second = col.play(DUEL)["id"], col.play(DUEL)["id"]

    assert col.play(order.format(first))["action"] == first
    assert [margin["action"] for margin in col.json("show")["margins"]] == [second]


def test_a_secret_action_offers_no_margin_until_or_after_it_is_revealed(col):
    run = col(*shlex.split(DUEL), "--secret")

    assert "drain" not in run.out and "paravent margin" not in run.out
    assert "Morvan" not in col("log", "--as=Bastien").out
    assert col.play("reveal")["target"]["actor"]["name"] == "Capitaine Morvan"
    assert "Morvan" in col("log", "--as=Bastien").out


def test_an_npc_and_its_weakness_reach_the_players_only_when_the_gm_says_so(col):
    assert "Morvan" not in col("show", "--as=Isaure").out

    col.play("character edit Morvan --shown\nitem edit Morvan superst --known")
    seen = col.sheet("Capitaine Morvan", "--as=Isaure")

    assert (seen["ardeur"], seen["themes"], seen["weaknesses"]) == (None, {}, {"superstitieux": -2})
    col.play("character edit Morvan --hidden")
    assert "Morvan" not in col("show", "--as=Isaure").out


def test_a_sheet_is_built_line_by_line_in_either_language(col):
    col.play("""
        character add Gaspard --theme Cuisine=3 --trait lame=1 --weakness bavard=2 --ardeur 4
        item add Gasp outil lame --value 2
        item edit Gasp "tool: lame" --name couperet --value 3
        item edit Gasp bavard --value -1
        item remove Gasp lame
        character edit Gasp --name "Maître Gaspard" --notes Cuistot
    """)

    sheet = col.sheet("Maître Gaspard")

    assert [sheet[key] for key in ("ardeur", "traits", "tools", "weaknesses", "notes")] == [
        4,
        {},
        {"couperet": 3},
        {"bavard": -1},
        "Cuistot",
    ]


def test_costs_follow_the_tables_rules_balances_and_free_contexts(col):
    def costs():
        return col.play('costs "Isaure: Pistage" --without brouillard --without Escrime')["costs"]

    for theme in ("Lieux", "Montagne", "Chasse", "Paysans", "Honneur"):
        col.play(f"item remove Isaure {theme}")
    assert (costs()["6"], costs()["7"]) == (2, None)
    col.play("rule several_traits oui")
    assert costs()["7"] == 3
    col.play("context add embuscade --paid Isaure=5")
    assert (costs()["8"], costs()["10"], costs()["11"]) == (0, 1, None)


def test_odds_list_a_2d6_tables_characters(phare):
    assert phare.json("odds", 5)["characters"][1] == {
        "name": "Célestin",
        "attributes": {"Astuce": 5},
    }


def test_odds_need_no_2d6_table_unless_one_is_typed(col):
    assert col.json("odds", 4)["characters"] == []
    assert col.refused("odds 4 --table Col")[0] == "wrong_system"


def test_show_starts_with_where_the_table_stopped(col):
    col.play(f"scene Péage --absent Pépin\n{DUEL}")
    from_a_page(SpendMargin(choice="drain"))
    from_a_page(CauseTrouble(character="Pépin", weakness="gourmand"), "Pépin")
    bid = BidLines(theme="Pistage", traits=("oreille fine",), spoken=True)
    from_a_page(OpenAction(character="Isaure", bid=bid, against="Sœur Oriane"), "Isaure")

    opening = col("show").out.partition("Themes")[0]

    for words in (
        "Scene: Péage",
        "1 committed to a bid",
        "sitting this scene out",
        "Isaure against Sœur Oriane: waiting for Sœur Oriane",
        "Bastien is to choose between a drain of 3 and a weakness",
        "Pépin offers to get into trouble",
    ):
        assert words in opening


def test_cancel_asks_which_when_several_things_are_waiting(phare):
    first = from_a_page(AskRoll(character="Anouk", attribute="Vigueur")).id
    from_a_page(AskRoll(character="Célestin", attribute="Astuce"))

    assert phare.refused("cancel")[0] == "ambiguous_name"
    assert f"{first}  Anouk is to roll Vigueur" in phare("show").out
    assert phare.play(f"cancel --action {first}")["characters"] == ["Anouk"]
    assert phare.play("cancel")["characters"] == ["Célestin"]


def test_the_log_shows_its_latest_page_and_reveal_looks_past_it(phare):
    secret = phare.play("roll 4 --secret")["id"]
    phare.play("roll 4\n" * 50)

    assert len(phare.json("log")["entries"]) == 50
    assert len(phare.json("log", "--all")["entries"]) == 52
    assert "--all" in phare("log").out
    assert phare.play("reveal")["target"]["id"] == secret


def test_a_note_goes_on_the_latest_result_that_stands_or_on_the_one_named(phare):
    first, second = phare.play("roll 4")["id"], phare.play("roll 4")["id"]
    phare.play("roll 4\nundo")

    assert phare.play("note glisse")["about"] == second
    assert phare.play(f"note tombe --entry {first}")["about"] == first
    assert "[undone]" in phare("log").out


def test_loading_sheets_is_previewed_then_done_as_one_act(col):
    Path("more.csv").write_text("nom;thèmes\nIsaure;Pistage 4\nGaspard;Cuisine 3\n", "utf-8")
    before = col.json("sheets")

    preview = col("load", "more.csv", "--dry-run").out

    assert "Pistage 3 becomes Pistage 4" in preview and "Gaspard joins" in preview
    assert col.json("sheets") == before
    col.play("load more.csv")
    assert col.sheet("Isaure")["themes"] == before["characters"][0]["themes"] | {"Pistage": 4}
    col.play("undo")
    assert col.json("sheets") == before


@pytest.mark.parametrize(
    ("line", "code", "remedy"),
    [
        ("show --table Co", "unknown_name", "“Col”"),
        ("show --as Morvan", "unknown_name", "players' characters"),
        ("roll 4", "wrong_system", "another table"),
        ("act Isaure --difficulty 1 --sheets ardeur.yaml --table Col", "bad_usage", "not both"),
        ("act Isaure --difficulty 1 --sheets ardeur.yaml --secret", "bad_usage", "--table"),
        ("roll 4 --sheets 2d6.yaml --note x", "bad_usage", "--table"),
        ("roll 4 --secret --private", "bad_usage", "not both"),
        ('act "Bastien: panache" --difficulty 1', "description_required", "--say"),
        ("margin drain Isaure", "nothing_to_do", "against someone"),
        ("margin", "bad_usage", "paravent margin --help"),
        ("context add x", "bad_usage", "--value or --paid"),
        ("context add x --paid Isaure", "bad_usage", "then ="),
        ("context add x --paid Isaure=1 --paid isa=2", "duplicate_name", "twice"),
        ("context add x --paid Isaure=7", "not_enough_ardeur", "pay less"),
        ("character add X --theme a=1 --theme a=2", "duplicate_name", "twice"),
        ("character add X --attribute Force=3", "wrong_system", "--attribute is for 2d6"),
        ("character quick X 2", "out_of_range", "3 to 11"),
        ("item add Isaure weapon arc --value 1", "unknown_name", "“tool”"),
        ("item remove Isaure i", "ambiguous_name", "trait: oreille fine"),
        ("adjust Isaure --by lots", "out_of_range", "whole number"),
        ("adjust Isaure --by -7", "not_enough_ardeur", "take less"),
        ("rule open_bids 1", "bad_value", "yes or no"),
        ("rule open_bids", "bad_usage", "new value"),
        ("note x", "nothing_to_do", "no roll"),
        ("note x --entry \udcff", "unknown_name", "no roll"),
        ("reveal", "nothing_to_do", "no secret"),
        ("cancel", "nothing_to_do", "undo"),
        ("undo", "nothing_to_do", "nothing to undo"),
        ("load 2d6.yaml", "bad_sheet", "2d6"),
        ("show --db ''", "bad_usage", "empty"),
    ],
    ids=ascii,
)
def test_a_refusal_names_the_remedy_and_changes_nothing(col, line, code, remedy):
    before = col.json("log")

    refused, message = col.refused(line)

    assert (refused, remedy in message) == (code, True), message
    assert col.json("log") == before


def test_a_table_that_wants_typed_descriptions_does_not_suggest_spoken(col):
    col.play("rule typed yes")

    _code, message = col.refused('act "Bastien: panache" --difficulty 1 --spoken')

    assert "--say" in message and "--spoken" not in message


@pytest.mark.parametrize("name", ['Zoé; la "Rousse"', "=1+1", "<b>Gui</b>"])
def test_a_hostile_name_stays_a_name_everywhere(col, name):
    noise = "\x1b[2J\x1b]0;titre\x07\x9b31m\r=2+2"
    col.json("character", "add", name, "--theme", f"{name}=2", "--notes", noise)
    action = col.json("act", f'"{name}": "{name}"', "--difficulty=2", "--say", noise)
    col.json("note", noise)
    col.json("adjust", name, "--by=1", "--reason", noise)

    shown = {command: col(command).out for command in ("show", "log", "chronicle", "ledger")}

    assert (action["actor"]["name"], action["outcome"]) == (name, "success")
    assert name in shown["show"] and name in shown["log"]
    assert not set("\x1b\x07\x9b") & set("".join(shown.values()))
    assert "<b>" not in shown["chronicle"]
    last = list(csv.reader(shown["ledger"].splitlines(), delimiter=";"))[-1]
    assert last[2:5] == [name.replace("=", "'="), "1", "7"]
    *others, hostile = col.json("sheets")["characters"]
    cleaned = hostile | {"notes": re.sub("[\x1b\x07\x9b]", "�", hostile["notes"])}
    for file, read_back in (("out.csv", cleaned), ("out.yaml", hostile)):
        col.json("sheets", "--output", file)
        assert col.json("sheets", file)["characters"] == [*others, read_back]
