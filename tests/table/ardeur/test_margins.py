"""Rules A16 to A19."""

from functools import partial

import pytest

from paravent.systems.ardeur.commands import EditContext, SpendMargin, TakeDrain, TakeWeakness
from paravent.systems.ardeur.resolving import UNSPENT_MARGINS
from paravent.table.commands import (
    AddCharacter,
    Adjust,
    Cancel,
    EditItem,
    RemoveCharacter,
    StartScene,
)
from tests.table.party import movements

DRAIN = SpendMargin(choice="drain")


def raoul_wins_by_3(camp):
    return camp.duel("Raoul: Bagarre + poings d'acier", "Marcel: Bagarre")


def test_a_drain_takes_the_margin_from_the_loser_and_nobody_receives_it(camp):
    raoul_wins_by_3(camp)

    camp["Raoul"].do(DRAIN)
    assert camp["Marcel"].view.margins[0].drained.name == "Marcel"
    drain = camp["Marcel"].do(TakeDrain())

    assert movements(drain) == [("Marcel", -3, "drain")]
    assert camp.ardeur("Raoul", "Marcel") == (5, 3)


def test_a_margin_is_spent_once_and_by_its_winner(camp):
    raoul_wins_by_3(camp)
    table_overturned = SpendMargin(choice="context", name="table renversée")

    assert camp["Marcel"].is_refused(table_overturned) == "not_allowed"
    camp["Raoul"].do(table_overturned)

    assert camp.spectator.view.contexts["table renversée"] == 3
    assert camp["Raoul"].is_refused(DRAIN) == "nothing_to_do"


def test_a_winner_who_chose_to_drain_has_no_second_choice_unless_the_gm_cancels(camp):
    action = raoul_wins_by_3(camp).id
    boost = SpendMargin(choice="boost", name="nuit noire")
    camp["Raoul"].do(DRAIN)

    assert camp["Raoul"].is_refused(boost) == "not_allowed"
    camp.gm.do(Cancel(action=action))
    camp["Raoul"].do(boost)

    assert (camp.gm.view.contexts["nuit noire"], camp.ardeur("Marcel")) == (3, 6)


def test_only_the_drained_player_chooses_and_only_once_drained(camp):
    raoul_wins_by_3(camp)
    assert camp["Marcel"].is_refused(TakeWeakness(name="vexé")) == "not_allowed"

    camp["Raoul"].do(DRAIN)

    assert camp["Raoul"].is_refused(TakeDrain()) == "not_allowed"
    assert camp["Raoul"].is_refused(TakeDrain(character="Marcel")) == "not_allowed"


def test_after_a_tie_the_gm_names_who_is_drained(camp):
    camp.duel("Marcel: Bagarre + tabouret", "Raoul: Bagarre")

    assert camp["Marcel"].is_refused(DRAIN) == "not_allowed"
    assert camp.gm.is_refused(DRAIN) == "ambiguous_name"
    camp.gm.do(SpendMargin(choice="drain", character="Raoul"))
    camp["Raoul"].do(TakeDrain())

    assert camp.ardeur("Marcel", "Raoul") == (5, 3)


def test_a_margin_of_0_can_only_boost(camp):
    assert camp.duel("Chevalier: Guerre", "Espion: Discrétion").margin == 0
    knight = camp["Chevalier"]

    assert knight.is_refused(DRAIN) == "not_allowed"
    assert knight.is_refused(SpendMargin(choice="context", name="alerte")) == "not_allowed"
    assert knight.do(SpendMargin(choice="boost", name="pluie battante")).value == 2


def test_against_a_difficulty_or_between_tied_npcs_the_margin_is_only_narrated(camp):
    camp.gm.do(AddCharacter(name="Garde", npc=True, themes={"Guet": 2}))

    assert camp.act("Raoul: Bagarre", difficulty=1).margin == 2
    assert camp.duel("Espion: Discrétion", "Garde: Guet").outcome == "tie"
    assert camp.gm.is_refused(DRAIN) == "nothing_to_do"


def test_a_pc_may_take_a_weakness_worth_the_margin_in_place_of_a_drain(camp):
    raoul_wins_by_3(camp)
    camp["Raoul"].do(DRAIN)

    assert camp["Marcel"].is_refused(TakeWeakness(name="Ivrogne")) == "duplicate_name"
    camp["Marcel"].do(TakeWeakness(name="nez cassé"))

    assert camp.spectator.sheet("Marcel").weaknesses["nez cassé"] == -3
    assert (camp.ardeur("Marcel"), camp.gm.view.margins) == (6, ())


def test_an_npc_has_no_such_choice(camp):
    camp.duel("Raoul: Bagarre", "Espion: Discrétion")

    assert camp.gm.is_refused(TakeWeakness(name="boiteux")) == "not_allowed"


def test_the_gm_answers_the_drain_that_waits_and_not_a_later_margin(camp):
    raoul_wins_by_3(camp)
    camp["Raoul"].do(DRAIN)
    camp.duel("Ysé: Forêt", "Chevalier: Guerre")

    assert camp.gm.do(TakeDrain()).character == "Marcel"


def test_a_player_of_two_drained_characters_says_which_one_answers(stored_camp):
    both = stored_camp["Marcel"]
    stored_camp.service.seats.assign(stored_camp.gm.seat, both.seat.id, ["Marcel", "Chevalier"])
    for loser in ("Marcel: Bagarre", "Chevalier: Guerre"):
        stored_camp.duel("Raoul: Bagarre", loser)
        stored_camp["Raoul"].do(DRAIN)

    both.do(TakeDrain(character="Marcel"))

    assert stored_camp.ardeur("Marcel", "Chevalier") == (5, 6)


def test_a_pc_drained_to_0_plays_on_but_drained_of_more_is_out_until_the_scene_ends(camp):
    camp.duel("Raoul: Bagarre", "Ysé: Chasse")
    camp.gm.do(Adjust(character="Ysé", by=1))
    assert not camp.gm.do(TakeDrain()).out
    assert camp.ardeur("Ysé") == 0

    camp.duel("Raoul: Bagarre", "Ysé: Chasse")
    assert camp.gm.do(TakeDrain()).out
    camp.gm.do(Adjust(character="Ysé", by=2))
    assert camp["Ysé"].cannot_bid("Ysé: Forêt") == "not_allowed"

    camp.gm.do(StartScene(title="Le lendemain"))
    assert camp["Ysé"].bids("Ysé: Forêt")


def test_an_npc_drained_to_0_is_out_across_scenes_until_it_is_given_ardeur(camp):
    camp.gm.do(Adjust(character="Espion", by=-5))
    camp.duel("Raoul: Bagarre", "Espion: Discrétion")

    camp["Raoul"].do(DRAIN)
    camp.gm.do(StartScene(title="Le lendemain"))
    assert camp.gm.cannot_bid("Espion: Discrétion") == "not_allowed"

    camp.gm.do(Adjust(character="Espion", by=1))
    assert not camp.gm.sheet("Espion").out


def test_an_npc_at_0_is_out_after_an_action_that_it_lost_and_not_one_that_it_won(camp):
    camp.gm.do(Adjust(character="Espion", by=-5))

    assert camp.duel("Espion: Discrétion + pas vu pas pris", "Raoul: Bagarre").out == ()
    assert camp.duel("Espion: Discrétion", "Raoul: Bagarre").out == ("Espion",)
    assert (camp.gm.sheet("Espion").out, camp["Raoul"].log[-1].out) == (True, ("Espion",))


def test_the_gm_puts_anyone_out_and_brings_them_back(camp):
    camp["Marcel"].bids("Marcel: Bagarre")

    camp.gm.do(Adjust(character="Marcel", out=True))
    assert camp["Marcel"].action.actor.bid.returned.reason == "out"
    camp.gm.do(Adjust(character="Marcel", out=False))
    camp["Marcel"].bids("Marcel: Bagarre")

    assert camp.gm.action.actor.ready


def test_an_unspent_margin_blocks_nothing_and_lapses_with_the_scene(camp):
    first = raoul_wins_by_3(camp).id
    raoul_wins_by_3(camp)
    camp["Raoul"].do(SpendMargin(choice="drain", action=first))
    assert len(camp.gm.view.margins) == 2

    camp.gm.do(StartScene(title="Le lendemain"))

    assert camp["Raoul"].is_refused(DRAIN) == "nothing_to_do"
    assert camp["Marcel"].is_refused(TakeDrain()) == "nothing_to_do"


LEAVING = pytest.mark.parametrize("leave", [RemoveCharacter, partial(Adjust, away=True)])


@LEAVING
def test_a_margin_lapses_when_its_winner_leaves(camp, leave):
    raoul_wins_by_3(camp)
    camp["Raoul"].do(DRAIN)

    camp.gm.do(leave(character="Raoul"))

    assert camp.gm.view.margins == ()


@LEAVING
def test_a_margin_whose_loser_leaves_drains_nobody_but_still_buys_a_context(camp, leave):
    raoul_wins_by_3(camp)
    camp["Raoul"].do(DRAIN)

    camp.gm.do(leave(character="Marcel"))

    assert camp["Raoul"].is_refused(DRAIN) == "not_allowed"
    assert camp["Raoul"].do(SpendMargin(choice="context", name="Le champ libre")).value == 3


def test_only_the_latest_unspent_margins_are_kept(camp):
    duels = [camp.duel("Raoul: Bagarre", "Ysé: Chasse").id for _ in range(UNSPENT_MARGINS + 1)]

    assert [margin.action for margin in camp.gm.view.margins] == duels[1:]


def test_what_a_margin_creates_stops_at_the_limit_and_says_so(camp):
    camp.gm.do(EditItem(character="Raoul", item="Bagarre", value=99))
    camp.gm.do(EditItem(character="Raoul", item="poings d'acier", value=99))
    camp.gm.do(EditContext(context="nuit noire", value=99))

    for spending, value in [
        (SpendMargin(choice="context", name="carnage"), 99),
        (SpendMargin(choice="boost", name="nuit noire"), 99),
        (TakeWeakness(name="brisé"), -99),
    ]:
        camp.duel("Raoul: Bagarre + poings d'acier", "Marcel: Bagarre")
        spent = camp.gm.do(spending)
        assert (spent.value, spent.capped) == (value, True)
