"""What a seat is offered, where the list of moves and the referee once disagreed."""

import pytest

from paravent.core.refusal import Refusal
from paravent.systems import referee
from paravent.systems.ardeur import commands as ardeur
from paravent.table.commands import AddCharacter, AddItem, Adjust, StartScene, Undo

DOG = "Un chien errant"


def move(someone, kind):
    [found] = (each for each in referee.moves(someone.view) if each.kind == kind)
    return found


def offered(someone, kind):
    return [option.kind for option in move(someone, kind).options]


def the_dog_falls_while_perrin_bids_against_it(abbaye):
    abbaye.gm.do(StartScene(title="Le gué", cast=(DOG,)))
    abbaye.gm.writes("Perrin: Amour + leste", against=DOG)
    abbaye.plays("Renaud: Duel", "chien")
    abbaye.gm.do(ardeur.TakeDrain())


def test_a_bid_against_a_foe_who_falls_goes_back_for_free_and_no_further(abbaye):
    the_dog_falls_while_perrin_bids_against_it(abbaye)

    action = abbaye.gm.action
    assert (action.opponent, action.actor.bid.returned.reason) == (None, "opponent_out")
    assert abbaye.gm.sheet("Perrin").committed == 0
    abbaye.gm.do(StartScene(title="Plus loin"))
    assert (abbaye.gm.sheet(DOG).on_stage, abbaye.gm.view.conflict) == (False, None)
    assert abbaye.gm.view.pending == ()
    abbaye.gm.do(Undo())
    assert abbaye.gm.action == action


def test_a_duel_is_answered_before_a_bid_that_lost_its_foe(abbaye):
    the_dog_falls_while_perrin_bids_against_it(abbaye)

    duel = abbaye.gm.writes("Aldric: Medicina", against="Perrin")

    assert referee.moves(abbaye["Perrin"].view)[0].about == duel
    assert abbaye["Perrin"].writes("Perrin: Amour") == duel


def test_nobody_who_is_out_can_be_drained(abbaye):
    abbaye.plays("Renaud: Duel", "chien")
    assert "drain" in offered(abbaye.gm, "spend_margin")
    abbaye.gm.do(Adjust(character=DOG, out=True))

    assert offered(abbaye.gm, "spend_margin") == ["context", "boost", "skip"]
    assert abbaye.gm.is_refused(ardeur.SpendMargin(choice="drain")) == "not_allowed"


def test_an_opposition_leaves_a_margin_to_whoever_won(camp):
    camp.act("Raoul: Bagarre", opposition=1)
    assert offered(camp["Raoul"], "spend_margin")[0] == "context"
    camp["Raoul"].do(ardeur.SpendMargin(choice="skip"))

    camp.act("Raoul: Bagarre", opposition=5)
    assert offered(camp.gm, "spend_margin")[0] == "drain"


def test_the_forecast_sets_aside_an_exploit_that_the_result_will(camp):
    action = camp["Raoul"].bids("Raoul: Bagarre + ivrogne", against="Marcel")
    camp["Marcel"].bids("Marcel: Bagarre + suffer ivrogne")
    forecast = move(camp.gm, "resolve").forecast

    result = camp.gm.do(ardeur.Resolve(action=action))

    assert result.actor.dropped
    assert (forecast.outcome, forecast.margin) == (result.outcome, result.margin)


@pytest.mark.parametrize("open_bids", [True, False])
def test_a_bid_loses_its_exploit_for_those_who_see_the_other_suffer_it(camp, open_bids):
    if open_bids:
        camp.gm.do(ardeur.SetRule(rule="open_bids", value=True))
    action = camp["Raoul"].bids("Raoul: Bagarre + ivrogne", against="Marcel")
    alone = camp["Raoul"].view.pending[0].actor.bid
    camp["Marcel"].bids("Marcel: Bagarre + suffer ivrogne")
    gms, his = (seat.view.pending[0].actor.bid for seat in (camp.gm, camp["Raoul"]))

    result = camp.gm.do(ardeur.Resolve(action=action)).actor

    assert (gms.score, gms.set_aside) == (result.score, (result.dropped[0].id,))
    assert his == (gms if open_bids else alone)


def test_hiding_the_opposition_never_names_a_hidden_npc(camp):
    camp.gm.do(AddCharacter(name="Cachottier", npc=True))
    call = camp.gm.do(ardeur.OpenAction(character="Raoul", difficulty=3, hidden=True)).id

    for command in (
        ardeur.OpenAction(character="Marcel", against="Cachottier", hidden=True),
        ardeur.EditAction(action=call, against="Cachottier"),
    ):
        with pytest.raises(Refusal, match="would show Cachottier"):
            camp.gm.do(command)
    assert "Cachottier" not in repr(camp["Raoul"].view)

    camp.gm.do(ardeur.EditAction(action=call, against="Cachottier", hidden=False))
    assert camp["Raoul"].view.pending[0].opponent.name == "Cachottier"


def test_a_bid_with_dice_can_be_told_its_difficulty(abbaye):
    abbaye.gm.writes("Renaud: Duel + tient + destin")

    assert len(offered(abbaye.gm, "announce")) == 12


def test_a_group_is_neither_bid_nor_raised(camp):
    camp.gm.do(AddItem(character="Raoul", kind="theme", name="Savoirs", value=1))
    camp.gm.do(ardeur.EndAdventure(xp=2))

    assert "Savoirs" not in [line.name for line in move(camp["Raoul"], "bid").lines]
    assert camp["Raoul"].cannot_bid("Raoul: Bagarre + Savoirs") == "not_allowed"
    spend = ardeur.SpendXp(character="Raoul", item="Savoirs")
    assert camp["Raoul"].is_refused(spend) == "not_allowed"


def test_exactly_three_weaknesses_are_kept(camp):
    for name in "ABC":
        camp.gm.do(AddItem(character="Marcel", kind="weakness", name=name, value=-1))
    camp.gm.do(ardeur.EndAdventure())

    keep_one = ardeur.KeepWeaknesses(character="Marcel", weaknesses=("A",))
    assert camp["Marcel"].is_refused(keep_one) == "out_of_range"


def test_what_concerns_a_player_stays_the_same_while_another_bids_and_pays(abbaye):
    aldric, id = abbaye["Aldric"], abbaye.gm.sheet("Aldric").id
    before, ardeur_of_perrin = aldric.view.concerning(id), abbaye.gm.sheet("Perrin").ardeur

    abbaye.gm.writes("Perrin: Amour + leste")
    assert aldric.view.pending
    assert aldric.view.concerning(id) == before

    abbaye.gm.do(ardeur.Resolve(action=abbaye.gm.action.id, difficulty=3))
    assert aldric.sheet("Perrin").ardeur < ardeur_of_perrin
    assert aldric.view.concerning(id) == before
