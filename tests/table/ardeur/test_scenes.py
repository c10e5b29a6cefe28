"""Rules A19 to A21 and A32 to A34: the stage, the hand, and what the end of a scene settles."""

import pytest

from paravent.systems.ardeur.commands import (
    AddContext,
    AddToContext,
    Bid,
    Concede,
    DeclareWon,
    EndAdventure,
    PassHand,
    SpendMargin,
    TakeDrain,
)
from paravent.table.commands import Adjust, EditCharacter, RemoveCharacter, StartScene, Undo
from tests.table.party import movements


def on_stage(someone):
    return [each.name for each in someone.view.characters if each.on_stage]


def test_the_players_see_on_stage_only_the_npcs_that_they_know(abbaye):
    abbaye.gm.do(EditCharacter(character="Routiers", shown=True))

    abbaye.gm.do(StartScene(title="Le gué", cast=("Le Noyé", "Routiers")))

    assert on_stage(abbaye.gm) == ["Le Noyé", "Routiers"]
    assert (on_stage(abbaye.spectator), abbaye.spectator.log[-1].cast) == (
        ["Routiers"],
        ("Routiers",),
    )


def test_an_npc_that_acts_comes_on_stage_by_itself_and_is_not_refilled(abbaye):
    abbaye.plays("Routiers: en nombre", difficulty=1)
    abbaye.gm.do(StartScene(title="Plus tard"))
    assert on_stage(abbaye.gm) == []

    abbaye.plays("Routiers: en nombre", difficulty=1)

    assert (on_stage(abbaye.spectator), abbaye.ardeur("Routiers")) == (["Routiers"], 8)


def test_an_npc_is_whole_again_when_brought_on_in_a_later_scene_and_not_in_the_same(abbaye):
    abbaye.gm.do(Adjust(character="Routiers", by=-3))
    abbaye.gm.do(StartScene(title="Le gué", cast=("Routiers",)))
    abbaye.gm.do(Adjust(character="Routiers", on_stage=False, out=True, full_ardeur=12))
    abbaye.gm.do(Adjust(character="Routiers", on_stage=True))
    assert (abbaye.ardeur("Routiers"), abbaye.gm.sheet("Routiers").out) == (7, True)
    abbaye.gm.do(StartScene(title="Le retour"))

    entry = abbaye.gm.do(Adjust(character="Routiers", on_stage=True))

    assert (movements(entry), abbaye.gm.sheet("Routiers").out) == (
        [("Routiers", 5, "refill")],
        False,
    )


def test_a_scene_is_won_when_the_gm_says_so_once_every_foe_is_out_hidden_or_not(abbaye):
    gm, spectator = abbaye.gm, abbaye.spectator
    gm.do(StartScene(title="Le gué", cast=("Le Noyé", "Un chien errant")))
    abbaye.plays("Renaud: Duel", "chien")
    gm.do(TakeDrain())
    assert (spectator.log[-1].out, spectator.view.conflict) == (True, None)
    assert gm.is_refused(DeclareWon()) == "out_of_date"

    gm.do(Adjust(character="Le Noyé", out=True))
    assert (gm.view.can_be_won, spectator.view.can_be_won) == (True, False)
    gm.do(DeclareWon())
    assert spectator.view.conflict == "won"
    gm.do(Undo())
    assert spectator.view.conflict is None


def test_the_scene_is_lost_when_every_pc_present_is_out(camp):
    camp.gm.do(StartScene(title="Le camp", absent=("Ysé", "Raoul")))

    told = [camp[name].do(Concede(character=name)).conflict for name in ("Marcel", "Chevalier")]

    assert told == [None, "lost"]


def test_the_players_learn_that_a_known_npc_is_out_but_not_why(camp):
    camp.gm.do(EditCharacter(character="Espion", shown=True))

    camp.gm.do(Adjust(character="Espion", out=True, by=-2, reason="Il feint la mort."))
    camp.gm.do(Undo())

    [told, _undo] = camp.spectator.log[-2:]
    assert (told.out, told.movements, camp.spectator.can_read("feint")) == (True, (), False)


def test_a_character_who_is_out_cannot_be_challenged(camp):
    camp["Raoul"].do(Concede(character="Raoul"))

    assert camp["Marcel"].is_refused(Bid(character="Marcel", against="Raoul")) == "not_allowed"


@pytest.mark.parametrize("ending", [StartScene(title="L'aube"), EndAdventure()])
def test_a_chosen_drain_is_taken_when_the_scene_ends(camp, ending):
    camp.duel("Raoul: Bagarre", "Marcel: Bagarre")
    camp["Raoul"].do(SpendMargin(choice="drain"))

    camp.gm.do(ending)

    assert (movements(camp.spectator.log[-1]), camp.ardeur("Marcel")) == (
        [("Marcel", -1, "drain")],
        5,
    )


@pytest.mark.parametrize(("secret", "balance"), [(False, 6), (True, 7)])
def test_an_absent_pc_that_acts_in_the_open_gains_nothing_for_sitting_out(camp, secret, balance):
    camp.gm.do(StartScene(title="Le camp", absent=("Raoul",)))
    camp.act("Raoul: Bagarre", difficulty=1, secret=secret)

    camp.gm.do(StartScene(title="L'aube"))

    assert camp.ardeur("Raoul") == balance


@pytest.mark.parametrize("closing", ["used", "scene"])
def test_characters_pay_into_a_context_until_it_is_used_or_the_scene_ends(camp, closing):
    camp["Marcel"].do(AddContext(name="barricade", paid={"Marcel": 1}))
    more = AddToContext(context="barricade", paid={"Raoul": 2})
    camp["Raoul"].do(more)
    assert (camp.gm.view.contexts["barricade"], camp.ardeur("Marcel", "Raoul")) == (3, (5, 4))

    if closing == "used":
        assert camp.act("Marcel: Bagarre + barricade", difficulty=1).actor.cost == 0
    else:
        camp.gm.do(StartScene(title="L'aube"))

    assert camp["Raoul"].is_refused(more) == "not_allowed"
    assert camp.act("Raoul: Bagarre + barricade", difficulty=1).actor.cost == 0


def test_nobody_pays_into_a_declared_context_or_with_anothers_ardeur(camp):
    camp["Marcel"].do(AddContext(name="barricade", paid={"Marcel": 1}))

    for context, paid, code in [
        ("nuit noire", {"Ysé": 1}, "not_allowed"),
        ("barricade", {"Raoul": 1}, "not_allowed"),
        ("barricade", {"Ysé": 2}, "not_enough_ardeur"),
    ]:
        assert camp["Ysé"].is_refused(AddToContext(context=context, paid=paid)) == code


def test_the_hand_goes_round_those_in_play_then_starts_a_new_round(camp):
    camp.gm.do(StartScene(title="Le camp", absent=("Ysé", "Chevalier")))
    assert camp["Marcel"].is_refused(PassHand(to="Marcel")) == "not_allowed"
    camp.gm.do(PassHand(to="Marcel"))
    assert camp["Raoul"].is_refused(PassHand(to="Raoul")) == "not_allowed"

    camp["Marcel"].do(PassHand())
    hand = camp.spectator.view.hand
    assert (hand.holder, hand.round, [each.name for each in hand.to_go]) == (None, 1, ["Raoul"])
    camp.gm.do(PassHand(to="Raoul"))
    camp["Raoul"].do(PassHand(to="Marcel"))

    hand = camp.spectator.view.hand
    assert (hand.holder.name, hand.round, hand.gm_to_go) == ("Marcel", 2, True)
    camp.gm.do(RemoveCharacter(character="Marcel"))
    assert camp.gm.view.hand.holder is None
    camp.gm.do(PassHand(stop=True))
    assert camp.gm.view.hand is None
