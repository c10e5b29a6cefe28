"""Refusals that are sent again or taken back, and bids that the game master suggests."""

import pytest

from paravent.systems import referee
from paravent.systems.ardeur.commands import BidLines, OpenAction, Refuse, Resolve, Validate
from tests.table.party import names

STOOL = "Marcel: Bagarre + tabouret"


@pytest.mark.parametrize("named", [(), ("tabouret",)])
def test_a_refused_line_that_is_sent_again_counts_only_once_it_is_accepted_by_name(camp, named):
    action = camp["Marcel"].bids(STOOL)
    about = {"action": action, "character": "Marcel"}
    camp.gm.do(Refuse(**about, lines=("tabouret",)))
    camp["Marcel"].bids(STOOL)
    camp.gm.do(Validate(**about, lines=named))

    side = camp.gm.do(Resolve(action=action, difficulty=1)).actor

    assert (names(side.lines), side.cost) == (["Bagarre", *named], len(named))


def test_a_refused_line_is_offered_again_for_nothing(camp):
    action = camp["Marcel"].bids(STOOL)
    camp.gm.do(Refuse(action=action, character="Marcel", lines=("tabouret",)))

    [bid] = (each for each in referee.moves(camp["Marcel"].view) if each.kind == "bid")

    [stool] = (line for line in bid.lines if line.name == "tabouret")
    assert (stool.value, stool.remark) == (0, "already refused")


def test_a_bid_that_was_swapped_after_it_was_seen_is_not_resolved(camp):
    action = camp["Marcel"].bids("Marcel: Bagarre")
    seen = camp.gm.action.seen
    camp.gm.do(Validate(action=action, character="Marcel"))
    camp["Marcel"].bids(STOOL, action=action)

    for mark in (None, seen):
        assert camp.gm.is_refused(Resolve(action=action, difficulty=1, seen=mark)) == "out_of_date"
    result = camp.gm.do(Resolve(action=action, difficulty=1, seen=camp.gm.action.seen))
    assert names(result.actor.lines) == ["Bagarre", "tabouret"]


def test_a_mistaken_refusal_in_a_duel_is_taken_back(camp):
    action = camp["Marcel"].bids(STOOL, against="Raoul")
    camp["Raoul"].bids("Raoul: Bagarre")
    about = {"action": action, "character": "Marcel", "lines": ("Bagarre", "tabouret")}
    camp.gm.do(Refuse(**about))

    camp.gm.do(Validate(**about))

    side = camp.gm.do(Resolve(action=action)).actor
    assert (names(side.lines), side.cost, side.refused) == (["Bagarre", "tabouret"], 1, ())


def test_taking_back_the_only_refusal_puts_a_returned_bid_in_again(camp):
    about = {"action": camp["Marcel"].bids(STOOL), "character": "Marcel", "lines": ("tabouret",)}
    camp.gm.do(Refuse(**about))

    camp.gm.do(Validate(**about))

    assert (camp.gm.action.actor.ready, camp.gm.sheet("Marcel").committed) == (True, 1)


def test_what_the_gm_typed_goes_to_the_player_as_a_suggestion_that_commits_nothing(camp):
    typed = BidLines(theme="Bagarre", tools=("tabouret",), description="Il se lève.")

    camp.gm.do(OpenAction(character="Marcel", bid=typed, ask=True, difficulty=3))

    side = camp["Marcel"].action.actor
    assert (names(side.bid.lines), side.bid.description) == (["Bagarre", "tabouret"], "Il se lève.")
    assert (side.ready, side.bid.returned.reason) == (False, "suggested")
    assert camp.gm.sheet("Marcel").committed == 0
    unseen = OpenAction(character="Marcel", bid=BidLines(), ask=True, secret=True)
    assert camp.gm.is_refused(unseen) == "not_allowed"


def test_two_players_who_name_each_other_at_once_are_in_one_duel(camp):
    ids = {
        camp[one].do(OpenAction(character=one, against=other, bid=BidLines(theme="Bagarre"))).id
        for one, other in (("Marcel", "Raoul"), ("Raoul", "Marcel"))
    }

    assert ids == {camp.gm.action.id}
    assert all(side.ready for side in camp.gm.action.sides)
