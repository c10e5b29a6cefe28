"""Rules A35 and A38."""

from paravent.systems.ardeur.commands import Bid, EndAdventure, OpenAction, PassHand, SpendXp
from paravent.systems.roll_under.commands import AskRoll
from paravent.systems.roll_under.moves import ask_everyone
from paravent.table.commands import Adjust, StartScene, Undo


def xp(party):
    return {each.name: each.xp for each in party.gm.view.characters if not each.npc}


def test_a_pc_who_is_away_is_asked_nothing_and_earns_nothing(camp):
    camp.gm.do(StartScene(title="Un", absent=("Raoul",)))
    camp.gm.do(Adjust(character="Raoul", away=True))

    for command in (
        OpenAction(character="Raoul"),
        Bid(character="Marcel", against="Raoul"),
        PassHand(to="Raoul"),
    ):
        assert camp.gm.is_refused(command) == "not_allowed"
    camp.gm.do(StartScene(title="Deux"))
    camp.gm.do(EndAdventure())

    assert (camp.ardeur("Raoul"), xp(camp)["Raoul"], camp.gm.sheet("Raoul").away) == (6, 0, True)


def test_leaving_ends_what_waited_for_that_pc_and_undo_brings_it_back(camp):
    camp.gm.do(PassHand(to="Raoul"))
    camp["Marcel"].bids("Marcel: Bagarre", against="Raoul")
    before = camp.gm.view

    camp.gm.do(Adjust(character="Raoul", away=True))
    assert (camp.gm.action.opponent, camp.gm.view.hand.holder) == (None, None)

    camp.gm.do(Undo())
    assert (camp.gm.view.pending, camp.gm.view.hand) == (before.pending, before.hand)


def test_in_2d6_everyone_means_those_who_are_here(ravine):
    ravine.gm.do(AskRoll(character="Sarana", attribute="Force"))
    ravine.gm.do(Adjust(character="Sarana", away=True))

    asked = {
        id for each in ask_everyone(ravine.gm.view).options for id in each.command["characters"]
    }
    assert ravine.gm.sheet("Sarana").id not in asked
    assert ravine.gm.view.pending == ()
    assert ravine.gm.is_refused(Adjust(character="Sarana", by=1)) == "wrong_system"


def test_experience_can_differ_and_be_given_or_taken_at_any_time(camp):
    camp.gm.do(EndAdventure(xp=1, awards={"Marcel": 3, "Ysé": 0}))
    camp.gm.do(Adjust(character="Raoul", xp=2, reason="Un hiver d'étude"))

    assert xp(camp) == {"Chevalier": 1, "Marcel": 3, "Raoul": 3, "Ysé": 0}
    assert camp.gm.is_refused(Adjust(character="Chevalier", xp=-2)) == "not_enough_experience"


def test_a_point_can_be_taken_back_with_its_raise_until_the_next_scene(camp):
    knight, spend = camp["Chevalier"], {"character": "Chevalier", "item": "Château"}
    camp.gm.do(EndAdventure(xp=2))
    knight.do(SpendXp(**spend, by=2))
    assert knight.sheet("Chevalier").themes["Château"] == 2

    knight.do(SpendXp(**spend, by=-1))
    assert (knight.sheet("Chevalier").themes["Château"], xp(camp)["Chevalier"]) == (1, 1)

    camp.gm.do(StartScene(title="La suite"))
    assert knight.is_refused(SpendXp(**spend, by=-1)) == "not_allowed"
