import json
import re
from fractions import Fraction

import pytest

from paravent import roll_under
from tests.web.pages.reading import ask, ids, read, rows, words


def costs(gm, **query):
    return [row[1:] for row in rows(read(gm, "chances", **query), "by-difficulty")]


def test_only_the_game_master_prepares(camp, ravine):
    guests = [camp.player("Marcel"), camp.spectator(), ravine.player("Sarana")]

    assert [ask(guest, "chances").status_code for guest in guests] == [403] * 3


@pytest.mark.parametrize("mode", ["normal", "advantage", "disadvantage"])
def test_the_chart_and_its_table_give_the_exact_chances(ravine, mode):
    page = read(ravine, "chances")
    chart = page.partition(f'id="odds-{mode}"')[2].partition("</svg>")[0]
    flags = {} if mode == "normal" else {mode: True}
    exact = [p for score in range(1, 7) for p in roll_under.odds(score, **flags).values()]

    cells = [cell for row in rows(page, f"odds-{mode}") for cell in row[1:]]
    widths = list(map(float, re.findall(r'<rect [^>]*width="([\d.]+)"', chart)))

    assert cells == [f"{float(chance):.1%}" if chance else "—" for chance in exact]
    full = sum(widths) / 6
    assert [Fraction(round(w / full * 216), 216) for w in widths] == list(filter(None, exact))


def test_each_character_has_its_chances_in_the_chosen_mode_and_what_cannot_happen_is_said(ravine):
    page = read(ravine, "chances", mode="advantage")

    odon = rows(page, "odds-" + ids(ravine)["Odon l'Ancien"])

    assert odon[0] == ["Force 6", "0.5%", "—", "—", "92.1%", "7.4%"]
    assert "Impossible with an attribute of 6: failure, partial success." in page


def test_each_difficulty_has_its_least_cost_and_its_bonuses(camp):
    knight = costs(camp)

    assert [cost for cost, _bonuses in knight] == list("0001122334——")
    assert knight[2] == ["0", "no bonus needed"]
    assert knight[6] == ["2", "œil de lynx +2, épée +2"]
    assert knight[10] == ["—", "out of reach"]


def test_an_unticked_bonus_is_not_counted_on(camp):
    id = ids(camp)

    knight = costs(camp, theme=id["Château"], without=[id["œil de lynx"], id["nuit noire"]])

    assert knight[7] == ["4", "Guerre +2, épée +2, tenace +1, pluie battante +1"]
    assert knight[8] == ["—", "out of reach"]


def test_costs_follow_the_tables_rules_and_its_balances(camp):
    camp.do("set_rule", rule="several_traits_and_tools", value=True)
    camp.do("set_rule", rule="several_contexts", value=True)
    assert costs(camp)[11][0] == "6"

    camp.do("adjust", character="Chevalier", by=-1)
    assert costs(camp)[11][0] == "—"


def test_a_context_is_free_for_who_bought_it_and_is_kept_when_not_needed(camp):
    camp.do("add_context", name="palissade", paid={"Chevalier": 1})

    assert costs(camp)[2:4] == [["0", "no bonus needed"], ["0", "palissade +1"]]


def test_two_characters_are_compared_price_by_price_and_may_exploit_each_other(camp):
    id = ids(camp)

    page = read(
        camp,
        "chances",
        character=id["Ysé"],
        opponent=id["Marcel"],
        opponent_without=id["nuit noire"],
        without=[id["arc d'if"], id["nuit noire"]],
    )

    assert rows(page, "by-price") == [
        ["0", "3", "2"],
        ["1", "5 ivrogne +2", "4 fort comme un bœuf +2"],
        ["2", "no better", "5 tabouret +1"],
        ["3", "no better", "6 pluie battante +1"],
    ]


def test_an_address_that_names_what_is_gone_still_gives_the_page(camp):
    myself = ids(camp)["Chevalier"]

    assert costs(camp, character="gone", theme="gone", opponent=myself, without="x") == costs(camp)
    assert ask(camp, "chances", mode="sideways").json()["error"]["code"] == "bad_request"


def test_a_table_without_characters_says_so(camp):
    for character in camp.get()["characters"]:
        camp.do("remove_character", character=character["id"])

    assert "There is no character at this table yet." in words(read(camp, "chances"))


def test_a_sheet_of_200_items_is_priced_to_its_last_point(camp):
    traits = {f"trait {n}": 1 for n in range(200)}
    sheets = {"characters": [{"name": "Hydre", "npc": True, "ardeur": 999, "traits": traits}]}
    camp.http.post(f"{camp.api}/sheets", content=json.dumps(sheets)).raise_for_status()
    id = ids(camp)

    page = read(camp, "chances", character=id["Hydre"], opponent=id["Ysé"])

    assert rows(page, "by-price")[-1] == ["201", "202 trait 199 +1", "no better"]


def test_no_theme_holds_for_its_character_and_not_for_the_next_one(camp):
    camp.do("add_character", name="Rat", npc=True)
    id = ids(camp)

    def chosen(**query):
        page = read(camp, "chances", **query)
        return re.search(r'name="theme" value="([^"]*)" checked', page)[1]

    rats = chosen(character=id["Rat"])

    assert chosen(character=id["Raoul"], theme=rats) == chosen(character=id["Raoul"]) != rats
    marcels = f"none-{id['Marcel']}"
    assert chosen(character=id["Marcel"], theme=marcels) == marcels
