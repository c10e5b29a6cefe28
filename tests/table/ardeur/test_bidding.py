import pytest

from paravent.systems.ardeur.commands import (
    BidLines,
    EditAction,
    OpenAction,
    Refuse,
    RemoveContext,
    Resolve,
    Validate,
    Withdraw,
)
from paravent.table.commands import Adjust, Cancel, EditItem, RemoveCharacter, RemoveItem
from paravent.table.pending import PENDING_LIMIT
from tests.table.party import movements, names

STOOL = "Marcel: Bagarre + fort comme un bœuf + tabouret"


def test_a_player_opens_and_the_gm_gives_the_difficulty_on_resolving(camp):
    action = camp["Marcel"].bids(STOOL)
    assert camp.gm.is_refused(Resolve(action=action)) == "not_ready"

    result = camp.gm.do(Resolve(action=action, difficulty=7))

    assert (result.id, result.outcome, result.margin) == (action, "failure", 2)
    assert (camp.ardeur("Marcel"), camp.gm.view.pending) == (4, ())
    assert camp.gm.is_refused(Resolve(action=action, difficulty=7)) == "out_of_date"


@pytest.mark.parametrize(("kind", "number"), [("difficulty", 3), ("opposition", 20)])
def test_the_gm_calls_on_a_character_with_an_announced_number(camp, kind, number):
    action = camp.gm.do(OpenAction(character="Ysé", **{kind: number})).id

    assert (camp["Ysé"].action.target_kind, camp["Ysé"].action.target) == (kind, number)
    assert camp.gm.is_refused(Resolve(action=action)) == "not_ready"


def test_a_player_stages_nothing(camp):
    bid = BidLines(theme="Forêt")
    for staging in (
        {},
        {"bid": bid, "difficulty": 0},
        {"bid": bid, "secret": True},
        {"bid": bid, "against": "Raoul", "opponent_bid": BidLines()},
    ):
        assert camp["Ysé"].is_refused(OpenAction(character="Ysé", **staging)) == "not_allowed"


def test_a_theme_that_the_gm_names_is_the_one_to_use(camp):
    assert camp.gm.is_refused(OpenAction(character="Ysé", theme="", bid=BidLines())) == (
        "unknown_name"
    )
    camp.gm.do(OpenAction(character="Ysé", theme="Chasse", difficulty=2))

    assert camp["Ysé"].cannot_bid("Ysé: Forêt") == "not_allowed"
    camp["Ysé"].bids("Ysé:  + arc d'if")

    assert names(camp.gm.action.actor.bid.lines) == ["Chasse", "arc d'if"]


def test_several_actions_wait_oldest_first_and_no_point_backs_two_bids(camp):
    marcel = camp["Marcel"]
    opened = [marcel.bids(STOOL) for _ in range(3)]

    assert [action.id for action in camp.gm.view.pending] == opened
    assert (marcel.sheet("Marcel").ardeur, marcel.sheet("Marcel").committed) == (6, 6)
    assert marcel.cannot_bid("Marcel: Bagarre + tabouret") == "not_enough_ardeur"
    assert marcel.bids("Marcel: Bagarre") not in opened


def test_one_seat_cannot_pile_up_actions_for_ever(camp):
    bare = OpenAction(character="Ysé", bid=BidLines())
    for _ in range(PENDING_LIMIT):
        camp["Ysé"].do(bare)

    assert camp["Ysé"].is_refused(bare) == "out_of_range"


def test_a_bid_is_changed_or_withdrawn_for_free(camp):
    yse = camp["Ysé"]
    action = yse.bids("Ysé: Forêt + arc d'if")

    yse.bids("Ysé: Forêt + nuit noire", action=action)
    assert names(yse.action.actor.bid.lines) == ["Forêt", "nuit noire"]
    yse.do(Withdraw(character="Ysé"))

    assert (yse.view.pending, yse.sheet("Ysé").ardeur, yse.sheet("Ysé").committed) == ((), 1, 0)


def test_withdrawing_from_an_action_that_the_gm_called_leaves_it_waiting(camp):
    camp.gm.do(OpenAction(character="Ysé", difficulty=3))
    camp["Ysé"].bids("Ysé: Forêt")

    camp["Ysé"].do(Withdraw(character="Ysé"))

    assert (camp.gm.action.actor.ready, camp.gm.action.target) == (False, 3)


def test_once_both_bids_of_a_duel_are_in_neither_changes(camp):
    action = camp["Marcel"].bids(STOOL, against="Raoul")
    camp["Raoul"].bids("Raoul: Bagarre")

    for name in ("Marcel", "Raoul"):
        assert camp[name].cannot_bid(f"{name}: Bagarre", action=action) == "not_allowed"
        assert camp[name].is_refused(Withdraw(character=name)) == "not_allowed"


def test_the_gm_accepts_one_line_or_all_and_a_changed_bid_starts_again(camp):
    action = camp["Marcel"].bids(STOOL)

    def accepted():
        bid = camp["Marcel"].action.actor.bid
        return [line.name for line in bid.lines if line.id in bid.accepted]

    camp.gm.do(Validate(action=action, character="Marcel", lines=("tabouret",)))
    assert accepted() == ["tabouret"]
    camp.gm.do(Validate(action=action, character="Marcel"))
    assert accepted() == ["Bagarre", "fort comme un bœuf", "tabouret"]
    camp["Marcel"].bids("Marcel: Bagarre + tabouret", action=action)
    assert accepted() == []
    camp.gm.bids("Marcel: Bagarre + tabouret", action=action)
    assert accepted() == ["Bagarre", "tabouret"]


def test_a_refusal_sends_the_bid_back_with_the_reason_and_the_player_may_keep_the_rest(camp):
    action = camp["Marcel"].bids(STOOL)

    camp.gm.do(Refuse(action=action, character="Marcel", lines=("tabouret",), reason="Il pleut."))

    back = camp["Marcel"].action.actor.bid
    assert (back.returned.note, names(back.refused)) == ("Il pleut.", ["tabouret"])
    assert camp.gm.is_refused(Resolve(action=action, difficulty=4)) == "not_ready"
    camp["Marcel"].bids("Marcel: Bagarre + fort comme un bœuf")
    result = camp.gm.do(Resolve(action=action, difficulty=4))
    assert (result.actor.cost, names(result.actor.refused)) == (1, ["tabouret"])


def test_in_a_duel_with_both_bids_in_a_refused_bonus_drops_and_the_gm_names_the_theme(camp):
    action = camp["Chevalier"].bids("Chevalier: Guerre + épée + tenace", against="Raoul")
    camp["Raoul"].bids("Raoul: Bagarre")

    camp.gm.do(Refuse(action=action, character="Chevalier", lines=("épée",), theme="Château"))
    result = camp.gm.do(Resolve(action=action))

    assert names(result.actor.lines) == ["Château", "tenace"]
    assert (names(result.actor.refused), camp.ardeur("Chevalier")) == (["Guerre", "épée"], 5)


def test_paying_1_and_gaining_1_is_two_movements(camp):
    result = camp.duel("Marcel: Bagarre + soupe au lait", "Raoul: Bagarre + ivrogne")

    assert movements(result) == [
        ("Marcel", -1, "bonus"),
        ("Raoul", -1, "bonus"),
        ("Marcel", 1, "exploited"),
        ("Raoul", 1, "exploited"),
    ]


def test_the_gm_can_bid_for_anyone_and_the_log_says_so(camp):
    action = camp["Marcel"].bids(STOOL, against="Raoul")
    camp.gm.bids("Raoul: Bagarre")

    camp.gm.do(Resolve(action=action))

    told = camp.spectator.log[-1]
    assert (told.actor.by_gm, told.opponent.by_gm) == (False, True)


def test_the_gm_cancels_until_the_result_and_nothing_is_paid(camp):
    action = camp["Marcel"].bids(STOOL, against="Raoul")
    camp["Raoul"].bids("Raoul: Bagarre + poings d'acier")

    camp.gm.do(Cancel(action=action))

    assert camp.spectator.log[-1].characters == ("Marcel", "Raoul")
    assert (camp.gm.view.pending, camp.ardeur("Marcel", "Raoul")) == ((), (6, 6))
    resolved = camp.act(STOOL, difficulty=1).id
    assert camp.gm.is_refused(Cancel(action=resolved)) == "out_of_date"


def test_an_adjustment_takes_committed_ardeur_and_the_newest_bid_goes_back_first(camp):
    for _ in range(2):
        camp["Marcel"].bids(STOOL)

    camp.gm.do(Adjust(character="Marcel", by=-2))
    assert [action.actor.ready for action in camp.gm.view.pending] == [True, True]
    camp.gm.do(Adjust(character="Marcel", by=-1))
    assert [action.actor.ready for action in camp.gm.view.pending] == [True, False]


@pytest.mark.parametrize(
    "loss", [RemoveItem(character="Marcel", item="tabouret"), RemoveContext(context="nuit noire")]
)
def test_a_bid_that_loses_one_of_its_lines_goes_back_to_its_player(camp, loss):
    camp["Marcel"].bids("Marcel: Bagarre + tabouret + nuit noire")

    camp.gm.do(loss)

    bid = camp["Marcel"].action.actor.bid
    assert (bid.returned.reason, len(bid.lines)) == ("illegal", 2)


def test_a_pending_bid_follows_an_edit_that_leaves_it_legal(camp):
    action = camp["Marcel"].bids("Marcel: Bagarre + tabouret")

    camp.gm.do(EditItem(character="Marcel", item="tabouret", name="banc", value=3))

    assert camp.gm.do(Resolve(action=action, difficulty=5)).actor.score == 5


def test_a_player_still_sees_their_bid_after_the_gm_changes_its_opponent(camp):
    action = camp["Marcel"].bids("Marcel: Bagarre + soupe au lait", against="Raoul")
    camp.gm.do(Refuse(action=action, character="Marcel", lines=("soupe au lait",)))

    camp.gm.do(EditAction(action=action, against="Chevalier"))

    assert camp["Marcel"].action.opponent.name == "Chevalier"
    assert names(camp["Marcel"].action.actor.bid.lines) == ["Bagarre"]


def test_a_bid_goes_back_to_its_player_when_the_opponent_leaves_the_table(camp):
    camp["Marcel"].bids(STOOL, against="Raoul")

    camp.gm.do(RemoveCharacter(character="Raoul"))

    action = camp["Marcel"].action
    assert (action.opponent, action.actor.bid.returned.reason) == (None, "opponent_gone")
    assert camp.gm.sheet("Marcel").committed == 0


def test_an_action_is_called_off_when_its_only_bidder_leaves_the_table(camp):
    camp["Marcel"].bids(STOOL, against="Raoul")

    camp.gm.do(RemoveCharacter(character="Marcel"))

    assert camp.gm.view.pending == ()


def test_a_player_edits_their_own_sheet_visibly_but_not_during_an_action(camp):
    sturdier = EditItem(character="Marcel", item="tabouret", value=2)
    action = camp["Raoul"].bids("Raoul: Bagarre", against="Marcel")
    assert camp["Marcel"].is_refused(sturdier) == "not_allowed"
    camp.gm.do(Cancel(action=action))

    assert camp["Raoul"].is_refused(sturdier) == "not_allowed"
    camp["Marcel"].do(sturdier)

    told = camp.spectator.log[-1]
    assert (told.by, told.edits[0].before.value, told.edits[0].after.value) == ("player", 1, 2)
