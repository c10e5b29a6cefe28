"""Asking the game master for a character that is taken, and proposing a new one."""

import pytest

from paravent.service.seats import Guest
from paravent.service.seats.requests import WAITING_AT_A_TABLE
from paravent.table.commands import AddCharacter, EditCharacter
from tests.table.party import refusal_of

KEY = "0123456789abcdef"
AUDE = AddCharacter(name="Aude", themes={"Combat": 2}, traits={"têtue": 2})


@pytest.fixture
def ask(camp, seats):
    """Gives the asker's token."""
    return lambda wish, **guest: (
        seats.requests.ask(camp.invitation, "here", wish, Guest(**guest)).token
    )


@pytest.fixture
def waiting(camp, seats):
    return lambda: seats.roster(camp.gm.seat).requests


def played(camp, token):
    seat = camp.service.seats.opened_by(token).seat
    return [each.name for each in camp.gm.view.characters if each.id in seat.characters]


def test_a_granted_claim_moves_the_character_and_leaves_no_empty_seat(camp, seats, ask, waiting):
    before = len(seats.roster(camp.gm.seat).seats)
    token = ask("Marcel", key=KEY)
    ask("Marcel", key=KEY)
    [request] = waiting()
    assert (request.name, played(camp, token)) == ("Marcel", [])

    for _retry in range(2):
        seats.requests.grant(camp.gm.seat, request.id, key=KEY)

    assert (played(camp, token), waiting()) == (["Marcel"], ())
    assert len(seats.roster(camp.gm.seat).seats) == before
    assert refusal_of(camp["Marcel"].bids, "Marcel: Bagarre").code == "unauthorized"


def test_a_declined_request_changes_nothing_and_its_asker_is_told(camp, seats, ask, waiting):
    asker = seats.opened_by(ask("Marcel")).seat
    [request] = waiting()

    seats.requests.decline(camp.gm.seat, request.id)

    assert (seats.requests.made_by(asker).declined, waiting()) == (True, ())
    assert refusal_of(seats.requests.grant, camp.gm.seat, request.id).code == "not_found"
    assert camp["Marcel"].bids("Marcel: Bagarre")


def test_only_the_gm_answers(camp, seats, ask, waiting):
    asker = seats.opened_by(ask(AUDE)).seat

    for answer in (seats.requests.grant, seats.requests.decline):
        assert refusal_of(answer, asker, waiting()[0].id).code == "not_allowed"


def test_an_accepted_sheet_is_a_pc_with_the_tables_ardeur(camp, seats, ask, waiting):
    token = ask(AddCharacter(name=" Aude ", npc=True, ardeur=999, themes={"Combat": 2}))
    assert camp.gm.sheet("Aude") is None

    seats.requests.grant(camp.gm.seat, waiting()[0].id)

    aude = camp.gm.sheet("Aude")
    assert (aude.npc, aude.ardeur, aude.themes) == (False, 6, {"Combat": 2})
    assert played(camp, token) == ["Aude"]


def test_the_gm_cannot_accept_a_sheet_that_changed_since_they_read_it(camp, seats, ask, waiting):
    token = ask(AUDE)
    [read] = waiting()

    ask(AddCharacter(name="Aude", themes={"Combat": 9}), tokens={camp.id: token})

    assert refusal_of(seats.requests.grant, camp.gm.seat, read.id).code == "not_found"
    assert [each.sheet.themes for each in waiting()] == [{"Combat": 9}]


def test_only_the_gm_learns_that_a_hidden_npc_has_the_proposed_name(camp, seats, ask, waiting):
    token = ask(AddCharacter(name="espion"))
    [request] = waiting()

    assert request.name_taken
    assert not seats.requests.made_by(seats.opened_by(token).seat).name_taken
    assert "Espion" not in str(refusal_of(ask, "Espio"))
    assert refusal_of(seats.requests.grant, camp.gm.seat, request.id).code == "duplicate_name"
    seats.requests.grant(camp.gm.seat, request.id, "Le guetteur")
    assert played(camp, token) == ["Le guetteur"]


@pytest.mark.parametrize(
    ("sheet", "code"),
    [
        ({"name": "marcel"}, "duplicate_name"),
        ({"name": "Aude", "secret_notes": "Traîtresse."}, "bad_sheet"),
        ({"name": " "}, "bad_value"),
        ({"name": "Aude", "traits": {"forte": 100}}, "out_of_range"),
        ({"name": "Aude", "attributes": {"Force": 3}}, "wrong_system"),
    ],
)
def test_a_faulty_sheet_is_refused_at_once_and_takes_no_seat(camp, seats, ask, sheet, code):
    before = seats.roster(camp.gm.seat)

    assert refusal_of(ask, AddCharacter(**sheet)).code == code
    assert seats.roster(camp.gm.seat) == before


def test_a_claim_lapses_when_its_character_becomes_an_npc(camp, ask, waiting):
    ask("Marcel")

    camp.gm.do(EditCharacter(character="Marcel", npc=True))

    assert waiting() == ()


def test_the_queue_is_bounded_and_outlasts_the_invitation(camp, seats, ask, waiting):
    for _ in range(WAITING_AT_A_TABLE):
        ask(AUDE)
    assert refusal_of(ask, AUDE).code == "not_allowed"

    seats.renew_invitation(camp.gm.seat)

    assert [each.sheet.traits for each in waiting()] == [AUDE.traits] * WAITING_AT_A_TABLE
