"""Rules A20 to A24, and the table rules."""

import pytest

from paravent.documents import read_sheets
from paravent.systems.ardeur.commands import (
    AddContext,
    AddQuickNpc,
    CauseTrouble,
    Concede,
    OpenAction,
    RemoveContext,
    Resolve,
    SetRule,
    SpendMargin,
)
from paravent.table.commands import AddCharacter, Adjust, Cancel, LoadSheets, StartScene
from tests.table.party import movements, names

DRUNK = CauseTrouble(character="Marcel", weakness="ivrogne")


def test_ardeur_starts_at_6_and_a_new_scene_refills_nothing(camp):
    joined = camp.gm.do(AddCharacter(name="Aude"))
    camp.gm.do(Adjust(character="Marcel", by=20))

    camp.gm.do(StartScene(title="Le gué"))

    assert movements(joined) == [("Aude", 6, "start")]
    assert camp.ardeur("Aude", "Ysé", "Marcel") == (6, 1, 26)


def test_trouble_pays_the_weakness_once_player_and_gm_agree(camp):
    camp["Marcel"].do(CauseTrouble(character="Marcel", weakness="ivrogne", note="Il s'endort."))
    assert (camp.ardeur("Marcel"), camp.gm.view.troubles[0].gain) == (6, 2)

    agreed = camp.gm.do(DRUNK)

    assert (movements(agreed), agreed.note) == ([("Marcel", 2, "trouble")], "Il s'endort.")
    assert camp.gm.view.troubles == ()


def test_trouble_that_the_gm_declines_pays_nothing(camp):
    camp["Marcel"].do(DRUNK)

    camp.gm.do(Cancel(action=camp["Marcel"].do(DRUNK).id))

    assert (camp.ardeur("Marcel"), camp.gm.view.troubles) == (6, ())


def test_conceding_gains_1_and_puts_out_so_it_is_done_once_a_scene(camp):
    conceded = camp["Ysé"].do(Concede(character="Ysé"))

    assert (movements(conceded), camp.gm.sheet("Ysé").out) == ([("Ysé", 1, "concession")], True)
    assert camp["Ysé"].is_refused(Concede(character="Ysé")) == "not_allowed"


def test_conceding_is_no_way_out_of_an_action_or_a_drain(camp):
    camp.gm.do(OpenAction(character="Ysé", difficulty=3))
    camp.duel("Raoul: Bagarre", "Marcel: Bagarre")
    camp["Raoul"].do(SpendMargin(choice="drain"))

    for name in ("Ysé", "Marcel"):
        assert camp[name].is_refused(Concede(character=name)) == "not_allowed"


def test_an_absent_pc_gains_1_when_that_scene_ends(camp):
    camp.gm.do(StartScene(title="Le gué", absent=("Ysé",)))
    camp.gm.do(Adjust(character="Raoul", absent=True))
    assert camp.ardeur("Ysé", "Raoul") == (1, 6)

    scene = camp.gm.do(StartScene(title="Le pont"))

    assert movements(scene) == [("Raoul", 1, "absence"), ("Ysé", 1, "absence")]
    assert movements(camp.gm.do(StartScene(title="La tour"))) == []
    assert camp.gm.is_refused(StartScene(title="La cave", absent=("Espion",))) == "not_allowed"


def test_a_gain_stops_at_999_and_says_so_and_there_is_no_debt(camp):
    camp.gm.do(Adjust(character="Marcel", by=992))

    [gain] = camp.gm.do(DRUNK).movements

    assert (gain.amount, gain.capped, camp.ardeur("Marcel")) == (1, True, 999)
    assert camp.gm.is_refused(Adjust(character="Ysé", by=-2)) == "not_enough_ardeur"


def test_a_bought_context_is_worth_what_was_paid_and_each_payer_uses_it_once_for_free(camp):
    bought = camp.gm.do(AddContext(name="barricade", paid={"Marcel": 2, "Raoul": 1}))

    assert movements(bought) == [("Marcel", -2, "context"), ("Raoul", -1, "context")]
    assert camp.gm.view.contexts["barricade"] == 3
    users = ["Marcel: Bagarre", "Marcel: Bagarre", "Raoul: Bagarre", "Chevalier: Guerre"]
    costs = [camp.act(f"{user} + barricade", difficulty=3).actor.cost for user in users]
    assert costs == [0, 1, 0, 1]


def test_one_free_use_cannot_back_two_pending_bids(camp):
    camp["Ysé"].do(AddContext(name="affût", paid={"Ysé": 1}))

    camp["Ysé"].bids("Ysé: Forêt + affût")

    assert camp["Ysé"].cannot_bid("Ysé: Chasse + affût") == "not_enough_ardeur"


def test_a_player_buys_a_context_with_their_own_uncommitted_ardeur_only(camp):
    yse = camp["Ysé"]
    yse.bids("Ysé: Forêt + arc d'if")

    assert yse.is_refused(AddContext(name="affût", paid={"Ysé": 1})) == "not_enough_ardeur"
    assert yse.is_refused(AddContext(name="affût", paid={"Raoul": 1})) == "not_allowed"
    assert yse.is_refused(AddContext(name="affût", value=1)) == "not_allowed"


def test_a_context_is_public_and_lasts_until_the_gm_removes_or_clears_it(camp):
    assert movements(camp.gm.do(AddContext(name="brume", value=7))) == []
    camp.gm.do(StartScene(title="Le gué"))
    camp.gm.do(RemoveContext(context="nuit noire"))
    assert camp.spectator.view.contexts == {"pluie battante": 1, "brume": 7}

    scene = camp.gm.do(StartScene(title="Le pont", clear_contexts=True))

    assert (scene.cleared_contexts, camp.gm.view.contexts) == (("pluie battante", "brume"), {})


@pytest.mark.parametrize(
    ("level", "traits", "ardeur", "values"),
    [(3, "abcde", 6, [3, 2, 1, 1, 1]), (7, "", 28, [7, 6, 5]), (11, "abcd", 66, [11, 10, 9, 8])],
)
def test_a_quick_npc_follows_from_its_level(camp, level, traits, ardeur, values):
    camp.gm.do(AddQuickNpc(name="Troll", level=level, traits=tuple(traits)))

    troll = camp.gm.sheet("Troll")
    assert (troll.npc, troll.ardeur, troll.themes) == (True, ardeur, {})
    assert list(troll.traits.values()) == values


def test_a_quick_npc_has_a_level_from_3_to_11_and_five_traits_at_most(camp):
    for wrong in ({"level": 2}, {"level": 12}, {"level": 5, "traits": tuple("abcdef")}):
        assert camp.gm.is_refused(AddQuickNpc(name="Troll", **wrong)) == "out_of_range"


def test_the_gm_refills_an_npc_and_no_pc(camp):
    camp.gm.do(AddQuickNpc(name="Troll", level=4, traits=("énorme", "têtu")))
    assert camp.duel("Troll:  + énorme + têtu", "Raoul: Bagarre").actor.score == 7

    assert movements(camp.gm.do(Adjust(character="Troll", refill=True))) == [("Troll", 2, "refill")]
    assert camp.gm.is_refused(Adjust(character="Raoul", refill=True)) == "not_allowed"


def test_an_oath_counts_as_a_trait(camp):
    sworn = b"system: ardeur\ncharacters: [{name: Chevalier, serments: {venger son roi: 3}}]"
    camp.gm.do(LoadSheets(sheets=read_sheets(sworn).sheets))

    assert camp.act("Chevalier: Guerre + venger son roi", difficulty=5).outcome == "success"
    both = "Chevalier: Guerre + venger son roi + tenace"
    assert camp["Chevalier"].cannot_bid(both) == "too_many_bonuses"


def test_the_starting_ardeur_is_for_those_who_join_later_and_its_change_is_logged(camp):
    camp.gm.do(SetRule(rule="starting_ardeur", value=3))
    told = camp.spectator.log[-1]

    camp.gm.do(AddCharacter(name="Aude"))

    assert (told.rule, told.value, camp.ardeur("Aude", "Marcel")) == ("starting_ardeur", 3, (3, 6))


@pytest.mark.parametrize(
    ("rule", "bid"),
    [
        ("several_contexts", "Chevalier: Guerre + nuit noire + pluie battante"),
        ("several_traits_and_tools", "Chevalier: Guerre + œil de lynx + tenace"),
    ],
)
def test_a_table_may_allow_several_of_a_kind_each_paid_and_no_past_result_changes(camp, rule, bid):
    assert camp["Chevalier"].cannot_bid(bid) == "too_many_bonuses"
    camp.gm.do(SetRule(rule=rule, value=True))
    result = camp.act(bid, difficulty=5)
    camp["Chevalier"].bids(bid)

    camp.gm.do(SetRule(rule=rule, value=False))

    assert (result.actor.score, result.actor.cost) == (5, 2)
    assert result in camp.gm.log
    assert camp["Chevalier"].action.actor.bid.returned.reason == "illegal"


def test_with_open_bids_the_initiator_goes_first_and_is_seen(camp):
    camp.gm.do(SetRule(rule="open_bids", value=True))
    action = camp.gm.do(OpenAction(character="Marcel", against="Raoul")).id
    assert camp["Raoul"].cannot_bid("Raoul: Bagarre") == "not_ready"

    camp["Marcel"].bids("Marcel: Bagarre + tabouret")

    assert names(camp["Raoul"].action.actor.bid.lines) == ["Bagarre", "tabouret"]
    assert camp["Raoul"].sheet("Marcel").committed == 1
    camp["Raoul"].bids("Raoul: Bagarre + poings d'acier")
    assert camp.gm.do(Resolve(action=action)).winner == "opponent"


def test_a_table_by_post_wants_its_descriptions_typed(camp):
    stool = "Marcel: Bagarre + tabouret"
    assert camp["Marcel"].cannot_bid(stool, spoken=False) == "description_required"
    camp.gm.do(SetRule(rule="typed_descriptions", value=True))

    assert camp["Marcel"].cannot_bid(stool) == "description_required"
    camp["Marcel"].bids(stool, description="Je le fais tournoyer.")

    assert camp.gm.action.actor.bid.description == "Je le fais tournoyer."


def test_a_table_rule_takes_a_value_of_its_own_kind(camp):
    assert camp.gm.is_refused(SetRule(rule="open_bids", value=1)) == "bad_value"
    assert camp.gm.is_refused(SetRule(rule="starting_ardeur", value=True)) == "out_of_range"
    assert camp.gm.is_refused(SetRule(rule="open_bids", value=False)) == "nothing_to_do"
