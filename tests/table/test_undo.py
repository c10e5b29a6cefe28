import pytest

from paravent.systems.ardeur.commands import (
    AddContext,
    Concede,
    Resolve,
    SetRule,
    SpendMargin,
    TakeWeakness,
)
from paravent.systems.roll_under.commands import Roll
from paravent.table.commands import (
    AddCharacter,
    Adjust,
    EditCharacter,
    EditItem,
    Redo,
    RemoveCharacter,
    StartScene,
    Undo,
)
from tests.table.party import movements, names


def test_undo_takes_back_every_kind_of_act_latest_first_and_redo_restores_them(camp):
    def table():
        view = camp.gm.view
        return view.characters, view.context_items, view.margins, view.scene, view.rules

    states = [table()]
    camp.duel("Raoul: Bagarre + poings d'acier", "Marcel: Bagarre")
    states.append(table())
    for act in (
        TakeWeakness(name="nez cassé"),
        EditItem(character="Marcel", item="tabouret", value=3),
        AddContext(name="barricade", paid={"Marcel": 2}),
        Concede(character="Ysé"),
        StartScene(title="Le gué", absent=("Raoul",), clear_contexts=True),
        SetRule(rule="open_bids", value=True),
        RemoveCharacter(character="Chevalier"),
        AddCharacter(name="Chevalier"),
    ):
        camp.gm.do(act)
        states.append(table())

    for earlier in reversed(states[:-1]):
        camp.gm.do(Undo())
        assert table() == earlier
    assert camp.gm.is_refused(Undo()) == "nothing_to_do"
    for later in states[1:]:
        camp.gm.do(Redo())
        assert table() == later
    assert camp.gm.is_refused(Redo()) == "nothing_to_do"


def test_undo_passes_over_the_steps_of_a_pending_action(camp):
    camp.gm.do(Adjust(character="Raoul", by=1))
    camp["Marcel"].bids("Marcel: Bagarre + tabouret")

    camp.gm.do(Undo())

    assert (camp.ardeur("Raoul"), camp.gm.action.actor.ready) == (6, True)


def test_undoing_the_gift_that_backed_a_bid_sends_the_bid_back(camp):
    camp.gm.do(Adjust(character="Ysé", by=1))
    camp["Ysé"].bids("Ysé: Forêt + arc d'if + pied léger")

    camp.gm.do(Undo())

    assert camp["Ysé"].action.actor.bid.returned.reason == "too_costly"


@pytest.mark.parametrize("way", [Undo, Redo])
def test_the_button_names_its_target_and_is_refused_once_that_has_changed(ravine, way):
    rolls = [ravine.gm.do(Roll(score=3)).id for _ in range(3)]
    ravine.gm.do(Undo())
    ravine.gm.do(Undo())
    assert (ravine.gm.view.undo.id, ravine.gm.view.redo.id) == (rolls[0], rolls[1])

    ravine.gm.do(Redo(entry=rolls[1]))

    assert ravine.gm.is_refused(way(entry=rolls[way is Redo])) == "out_of_date"
    assert (ravine["Sarana"].view.undo, ravine["Sarana"].view.redo) == (None, None)


def test_an_undone_result_is_refunded_and_struck_out_and_waits_again(camp):
    action = camp["Marcel"].bids("Marcel: Bagarre + tabouret")
    camp.gm.do(Resolve(action=action, difficulty=9))

    assert movements(camp.gm.do(Undo())) == [("Marcel", 1, "undo")]
    assert (camp.spectator.log[-2].undone, camp.gm.action.reopened) == (True, True)
    again = camp.gm.do(Resolve(action=action, difficulty=1))
    assert (again.outcome, names(again.actor.lines)) == ("success", ["Bagarre", "tabouret"])


def test_undoing_a_drain_gives_the_margin_back_to_its_winner(camp):
    camp.duel("Raoul: Bagarre", "Espion: Discrétion")
    camp["Raoul"].do(SpendMargin(choice="drain"))

    camp.gm.do(Undo())

    assert camp["Raoul"].do(SpendMargin(choice="context", name="alerte")).value == 1
    assert camp.ardeur("Espion") == 6


def test_redo_gives_the_same_dice_until_a_new_act_is_settled(ravine):
    roll = ravine["Sarana"].do(Roll(character="Sarana", attribute="Force", advantage=True))
    ravine.gm.do(Undo())

    assert ravine.gm.do(Redo()).target == roll
    assert roll in ravine.spectator.log

    ravine.gm.do(Undo())
    ravine.gm.do(Roll(score=3))
    assert ravine.gm.is_refused(Redo()) == "nothing_to_do"


def test_an_older_mistake_is_adjusted_with_a_reason_and_no_past_result_changes(camp):
    result = camp.act("Marcel: Bagarre + tabouret", difficulty=3)

    camp.gm.do(EditItem(character="Marcel", item="tabouret", name="banc", value=9))
    camp.gm.do(EditCharacter(character="Marcel", name="Gros Marcel"))
    camp.gm.do(Adjust(character="Gros Marcel", by=1, reason="Payé en trop."))

    told = camp.spectator.log[-1]
    assert (told.note, movements(told)) == ("Payé en trop.", [("Gros Marcel", 1, "adjustment")])
    assert result in camp.spectator.log
