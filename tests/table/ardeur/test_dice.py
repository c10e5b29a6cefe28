"""Rules A25 to A31 at a table: dice are lines of a bid like the others."""

import pytest

from paravent.systems.ardeur.commands import (
    ActNow,
    AddContext,
    Bid,
    BidLines,
    EditAction,
    OpenAction,
    Refuse,
    Resolve,
    Withdraw,
)
from paravent.table.commands import Cancel, EditItem, EndSession, Redo, StartScene, Undo
from tests.table.party import names

RENAUD = "Renaud de Vaux-la-Pierre"


def line(party, character, name):
    return next(item for item in party.gm.sheet(character).items if item.name == name)


def test_fate_moves_the_traits_experience_which_stops_at_0_and_raises_it_at_its_price(abbaye):
    saved = []
    for dice in ((1, 6), (6, 1), (6, 1), (1, 6), (6, 1), (6, 1)):
        abbaye.plays("Aldric: Foi + savant + destin", difficulty=5, dice=dice)
        saved.append(line(abbaye, "Aldric", "savant").xp)

    assert (saved, line(abbaye, "Aldric", "savant").value) == ([0, 1, 2, 1, 2, 0], 3)


def test_thrown_dice_are_stored_and_come_back_the_same_after_undo_and_redo(abbaye):
    result = abbaye.plays("Aldric: Foi + savant + destin + patron", difficulty=5)

    abbaye.gm.do(Undo())
    assert abbaye.gm.sheet("Aldric").patron_calls == 1
    redone = abbaye.gm.do(Redo())

    assert [len(each.faces) for each in result.actor.lines] == [0, 0, 2, 1]
    assert (redone.target.actor, result.entered) == (result.actor, False)
    assert abbaye.gm.sheet("Aldric").patron_calls == 0


def test_a_call_in_a_pending_bid_is_not_there_for_another(abbaye):
    aldric = abbaye["Aldric"]
    aldric.writes("Aldric: Foi + patron")

    again = OpenAction(character="Aldric", bid=BidLines(patron=True))

    assert aldric.is_refused(again) == "not_allowed"
    aldric.do(Withdraw(character="Aldric"))
    assert aldric.do(again).id


def test_each_call_allows_one_displeasure_in_a_later_action_of_the_same_session(abbaye):
    displeased = ActNow(bid=BidLines(written="Renaud: Duel + patron - patron"), difficulty=1)
    assert abbaye.gm.is_refused(displeased) == "not_allowed"
    abbaye.plays("Renaud: Duel + patron", difficulty=1)

    abbaye.gm.do(displeased)

    assert (abbaye.gm.sheet(RENAUD).patron_calls, abbaye.gm.sheet(RENAUD).displeasure) == (0, 1)
    abbaye.gm.do(EndSession())
    assert (abbaye.gm.sheet(RENAUD).patron_calls, abbaye.gm.sheet(RENAUD).displeasure) == (2, 0)


@pytest.mark.parametrize("die", [{"aura": 1}, {"aura": -1}, {"displeasure": True}])
def test_an_aura_and_displeasure_are_the_gms(abbaye, die):
    abbaye.plays("Aldric: Foi + patron", difficulty=1)

    assert abbaye["Aldric"].is_refused(Bid(character="Aldric", **die)) == "not_allowed"


def test_the_gms_dice_stay_in_a_bid_that_its_player_changes(abbaye):
    aldric = abbaye["Aldric"]
    action = abbaye.gm.do(OpenAction(character="Aldric", difficulty=3)).id
    abbaye.gm.do(EditAction(action=action, aura=-1, supernatural=True))

    aldric.writes("Aldric: Foi")
    aldric.do(Withdraw(character="Aldric"))
    aldric.writes("Aldric: Medicina")
    assert names(aldric.action.actor.bid.lines) == ["Medicina", "supernatural", "hostile_aura"]
    abbaye.gm.do(EditAction(action=action, aura=1))
    result = abbaye.gm.do(Resolve(action=action, dice=(4, 2, 3)))

    assert (result.actor.score, result.actor.by_gm, result.entered) == (8, False, True)


def test_refusing_the_trait_takes_fate_with_it_even_in_a_locked_duel(abbaye):
    action = abbaye["Aldric"].writes("Aldric: Foi + savant + destin", against="Perrin")
    abbaye["Perrin"].writes("Perrin: Amour")

    abbaye.gm.do(Refuse(action=action, character="Aldric", lines=("savant",)))

    assert names(abbaye.gm.do(Resolve(action=action)).actor.refused) == ["savant", "fate"]


@pytest.mark.parametrize(("refused", "thrown"), [(("savant",), True), (("savant", "fate"), False)])
def test_fate_comes_back_with_another_trait_unless_it_was_itself_refused(abbaye, refused, thrown):
    action = abbaye["Aldric"].writes("Aldric: Foi + savant + destin")
    abbaye.gm.do(Refuse(action=action, character="Aldric", lines=refused))

    abbaye["Aldric"].writes("Aldric: Foi + ne hausse jamais la voix + destin")

    result = abbaye.gm.do(Resolve(action=action, difficulty=3))
    assert ("fate" in names(result.actor.lines)) == thrown


def test_a_secret_action_takes_no_die_but_an_auras(abbaye):
    assert abbaye.plays("Aldric: Foi - aura", difficulty=1, secret=True, dice=(2,)).actor.score == 1
    for die in ("patron", "surnaturel"):
        bid = BidLines(written=f"Aldric: Foi + {die}")
        assert abbaye.gm.is_refused(ActNow(bid=bid, difficulty=1, secret=True)) == "not_allowed"


def test_wrong_faces_leave_the_action_pending(abbaye):
    action = abbaye["Aldric"].writes("Aldric: Foi + patron")

    assert abbaye.gm.is_refused(Resolve(action=action, difficulty=3, dice=(1, 2))) == "wrong_dice"


@pytest.mark.parametrize(
    "settle",
    [
        lambda mishap: AddContext(name="l'eau se trouble", mishap=mishap.id),
        lambda mishap: Cancel(action=mishap.id),
        lambda _mishap: StartScene(title="Plus tard"),
    ],
    ids=["created", "dismissed", "lapsed"],
)
def test_a_mishap_is_offered_to_the_gm_until_it_is_settled(abbaye, settle):
    abbaye.plays("Azalaïs: Païens + surnaturel", difficulty=1, dice=(2, 2))
    [mishap] = abbaye.gm.view.mishaps

    abbaye.gm.do(AddContext(name="sans rapport", value=mishap.value))
    assert abbaye.gm.view.mishaps == (mishap,)
    abbaye.gm.do(settle(mishap))

    assert (mishap.character, mishap.value, abbaye.gm.view.mishaps) == ("Azalaïs", 3, ())


def test_a_pending_bid_on_an_inherited_theme_follows_its_group(abbaye):
    action = abbaye["Aldric"].writes("Aldric: Medicina")

    abbaye.gm.do(EditItem(character="Aldric", item="Savoirs", value=4))
    assert abbaye.gm.action.actor.bid.score == 4
    abbaye.gm.do(EditItem(character="Aldric", item="Savoirs", name="Combat"))

    assert (abbaye.gm.action.id, abbaye.gm.action.actor.bid.returned.reason) == (action, "illegal")
