"""What a private link opens, and what ends with it."""

import pytest

from paravent.systems.roll_under.commands import Roll
from tests.table.party import Participant, refusal_of

WEBHOOK = "https://discord.com/api/webhooks/1/secret"


@pytest.fixture
def opened(seats):
    return lambda token: seats.opened_by(token).seat


def test_revoking_a_link_revokes_all_that_it_made_and_nothing_else(camp, seats, opened):
    host, relays = camp.gm.seat, camp.service.relays
    seats.revoke(host, camp["Ysé"].seat.id)
    lent, spared = seats.link(host), seats.link(host, "Marcel")
    child = seats.link(opened(lent.token))
    grandchild = seats.link(opened(child.token))
    players = [seats.link(opened(child.token), name) for name in ("Marcel", "Ysé")]
    browsers = [seats.enter(link.token)[1] for link in players]
    relays.start(opened(grandchild.token), WEBHOOK, "fr")

    seats.revoke(host, opened(lent.token).id)

    for token in [*(link.token for link in (lent, child, grandchild, *players)), *browsers]:
        assert refusal_of(opened, token).code == "unauthorized"
    assert not relays.status(host).on
    assert opened(spared.token) == camp["Marcel"].seat
    camp.invitation = seats.roster(host).invitation
    assert camp.join("Ysé")


def test_a_link_cannot_revoke_the_one_that_it_was_made_from(camp, seats, opened):
    creator = opened(seats.link(camp.gm.seat).token)
    lent = opened(seats.link(opened(seats.link(creator).token)).token)

    assert refusal_of(seats.revoke, lent, creator.id).code == "not_allowed"


@pytest.mark.parametrize("made_first", [True, False])
def test_a_link_for_one_character_gives_no_other_of_that_seat(ravine, seats, opened, made_first):
    gm, (mine, other, *_) = ravine.gm.seat, ravine.players
    earlier = seats.link(gm, mine)
    seats.assign(gm, ravine[mine].seat.id, [mine, other])
    link = earlier if made_first else seats.link(gm, mine)
    private = Roll(character=other, attribute="Force", visibility="private", intent="Trahir")
    ravine[mine].do(private)

    for token in (link.token, seats.enter(link.token)[1]):
        holder = Participant(ravine, opened(token))
        assert not holder.can_read("Trahir")
        assert holder.is_refused(private) == "not_allowed"
        assert holder.do(Roll(character=mine, attribute="Force"))
    assert [each.name for each in seats.roster(gm).seats if mine in each.name] == [
        f"{mine}, {other}"
    ]


@pytest.mark.parametrize("end", ["revoke", "assign"])
def test_such_a_link_ends_with_the_seat_or_with_its_character(camp, seats, opened, end):
    gm, seat = camp.gm.seat, camp["Marcel"].seat
    seats.assign(gm, seat.id, ["Marcel", "Raoul"])
    browser = seats.enter(seats.link(gm, "Raoul").token)[1]

    seats.revoke(gm, seat.id) if end == "revoke" else seats.assign(gm, seat.id, ["Marcel"])

    assert refusal_of(opened, browser).code == "unauthorized"
