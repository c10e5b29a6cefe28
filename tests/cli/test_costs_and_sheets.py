import json

import pytest

from tests.cli.running import CAMP
from tests.cli.test_cases import as_far_as
from tests.documents.helpers import LAYOUTS
from tests.documents.test_layouts import EXPECTED


def prices(answer):
    assert list(answer["costs"]) == [str(difficulty) for difficulty in range(12)]
    return list(answer["costs"].values())


def test_costs_give_the_least_ardeur_for_each_difficulty(paravent):
    answer = paravent.json("costs", "Chevalier: Guerre", CAMP)

    assert prices(answer) == [0, 0, 0, 1, 1, 2, 2, 3, 3, 4, None, None]


def test_costs_stop_at_the_ardeur_that_the_character_has(paravent):
    assert prices(paravent.json("costs", "Ysé: Forêt", CAMP)) == [0, 0, 0, 0, 1, 1] + [None] * 6


def test_an_unticked_bonus_gives_way_to_the_next_best(paravent):
    without = "--without=lynx", "--without=contexte: nuit", "--without=thème: château"

    best = paravent.json("costs", "Chevalier: Guerre", *without, CAMP)["actor"]["best"][-1]

    assert [line["name"] for line in best["lines"]] == [
        "Guerre",
        "épée",
        "tenace",
        "pluie battante",
    ]


def test_the_cost_table_names_the_bonuses(paravent):
    lines = paravent("costs", "Ysé: Forêt", CAMP, "--lang=fr").out.splitlines()

    assert lines[:3] + lines[6:10] == [
        "Ysé · Forêt 3 · 1 d’ardeur",
        "",
        "  Difficulté     Ardeur  Bonus",
        "   3 habituel         0  sans bonus",
        "   4                  1  arc d'if +2",
        "   5 maîtrisé         1  arc d'if +2",
        "   6                  —  hors de portée",
    ]


def test_two_characters_are_compared_price_by_price_with_each_others_weaknesses(paravent):
    run = paravent(
        "costs", "Ysé: Forêt", "--against=Marcel: Bagarre", "--without=arc", "--without=nuit", CAMP
    )

    assert run.out.splitlines()[3:8] == [
        "  Ardeur  Ysé             Marcel",
        "       0   3               2",
        "       1   5  ivrogne +2   4  fort comme un bœuf +2",
        "       2                   5  tabouret +1",
        "       3                   6  pluie battante +1",
    ]


@pytest.mark.parametrize(
    ("args", "code"),
    [
        (["Ysé: Forêt + arc"], "bad_bid"),
        (["Marcel - ivrogne"], "bad_bid"),
        (["Ysé: arc"], "unknown_name"),
        (["Ysé: Forêt", "--without=tabouret"], "unknown_name"),
        (["Ysé: Forêt", "--against=Ysé"], "not_allowed"),
    ],
)
def test_costs_take_a_bare_theme_and_bonuses_that_exist(paravent, args, code):
    assert paravent.refusal("costs", *args, CAMP)[0] == code


def test_sheets_show_what_was_read(paravent):
    lines = paravent("sheets", "sheets/camp.yaml", "--lang=fr").out.splitlines()

    assert lines[2:9] + lines[-2:] == [
        "Chevalier · 6 d’ardeur",
        "  Thèmes      Guerre 2, Château 1",
        "  Traits      œil de lynx +2, tenace +1",
        "  Outils      épée +2",
        "  Faiblesses  orgueilleux −2",
        "",
        "Espion · PNJ · 6 d’ardeur",
        "Contextes",
        "  nuit noire +2, pluie battante +1",
    ]


def test_sheets_in_json_are_the_sheet_shape_and_the_warnings(paravent):
    read = paravent.json("sheets", "sheets/ravine.yaml")

    assert (read["system"], read["warnings"]) == ("2d6", [])
    assert read["characters"][0] == {
        "name": "Sarana",
        "npc": False,
        "attributes": {"Force": 4, "Dextérité": 3, "Esprit": 2},
        "notes": "",
        "secret_notes": "",
    }


def test_warnings_are_shown_wherever_a_file_is_read_and_never_spoil_the_json(paravent, tmp_path):
    path = tmp_path / "table.csv"
    path.write_text("nom;joueur;Force\nSarana;Jeanne;4\n")

    [warning] = paravent.json("sheets", path)["warnings"]

    assert warning in " ".join(paravent("sheets", path).out.split())
    assert paravent.json("roll", "Sarana", "Force", "--sheets", path)["score"] == 4
    assert paravent("roll", "Sarana", "Force", "--sheets", path).err == f"Warning: {warning}\n"


def test_a_file_that_names_no_system_is_read_for_the_one_asked_for(paravent, tmp_path):
    path = tmp_path / "table.csv"
    path.write_text("nom;Guerre\nAude;2\n")

    assert paravent.json("sheets", path, "--system=ardeur")["system"] == "ardeur"
    assert paravent.json("act", "Aude: Guerre", "--difficulty=1", "--sheets", path)["margin"] == 1


def test_a_fault_in_a_file_is_refused_with_its_line(paravent):
    code, message = paravent.refusal("sheets", "sheets/bad/misspelt-key.yaml")

    assert code == "bad_sheet" and message.startswith("Line ")


def test_npc_reads_every_character_of_a_file_as_an_npc(paravent, tmp_path):
    (file := tmp_path / "gardes.txt").write_text("Odon\nForce 4\nSecret : dort\n\nGui\nForce 2")

    read = json.loads(paravent("sheets", str(file), "--npc", "--json").out)

    assert [sheet["npc"] for sheet in read["characters"]] == [True, True]
    assert "Secret dort" in " ".join(paravent("sheets", str(file)).out.split())


@pytest.mark.parametrize("name", EXPECTED)
def test_each_layout_gives_its_right_reading(paravent, name):
    options, right = EXPECTED[name]["options"], EXPECTED[name]["right"]

    read = json.loads(paravent("sheets", str(LAYOUTS / name), *options, "--json").out)

    for sheet in (each for each in (*right["characters"], *read["characters"]) if "notes" in each):
        sheet["notes"] = sheet["notes"].replace(" :", ":")
    pairs = zip(right["characters"], read["characters"], strict=True)
    assert [as_far_as(*pair) for pair in pairs] == right["characters"]


def test_load_takes_npc_too(paravent, tmp_path):
    (file := tmp_path / "garde.txt").write_text("Odon\nForce 4")
    paravent("new", "Gué", "--system", "2d6")

    paravent("load", str(file), "--npc", "--table", "Gué")

    assert json.loads(paravent("sheets", "--table", "Gué", "--json").out)["characters"][0]["npc"]


def test_sheets_names_the_npcs_whose_ardeur_is_defaulted(paravent, tmp_path):
    rows = "Nom;Ardeur;Thèmes\nAude;;Duel 3\nOdon (PNJ);;Duel 2\nGui (PNJ);0;Duel 1"
    (file := tmp_path / "camp.csv").write_text(rows, encoding="utf-8")

    (warning,) = json.loads(paravent("sheets", str(file), "--json").out)["warnings"]

    assert warning.endswith("by default: Odon")
