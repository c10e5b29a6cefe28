import secrets
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select

from paravent.service.seats import WRONG_GUESSES, Guest, seating
from paravent.storage import retries, schema
from tests.table.party import CAMP, refusal_of

KEY = "0123456789abcdef"
WRONG = "bababa-bababa-bababa"


@pytest.fixture
def gm(service):
    return service.tables.create(secrets.token_hex(6), CAMP)


@pytest.fixture
def code(seats, gm):
    return seats.roster(gm).invitation


@pytest.fixture
def room():
    """An address that no other test has guessed from."""
    return secrets.token_hex(6)


def guests(seats, gm):
    return [each.name for each in seats.roster(gm).seats[1:]]


@pytest.mark.parametrize("character", ["Marcel", None])
def test_joining_again_with_the_same_key_gets_the_same_seat(service, seats, gm, code, character):
    def join(_n):
        return seats.join(code, "here", character, Guest(key=KEY))

    with ThreadPoolExecutor(3) as pool:
        links = list(pool.map(join, range(3)))

    assert len({seats.opened_by(link.token).seat for link in links}) == 1
    assert guests(seats, gm) == [character or ""]
    with service.database.reading() as connection:
        tables = (schema.seats, schema.tokens, schema.retries, schema.answers)
        stored = str([connection.execute(select(table)).all() for table in tables])
    assert not [secret for secret in (KEY, *(link.token for link in links)) if secret in stored]


def test_a_key_that_is_short_old_or_another_opens_no_seat(seats, code, monkeypatch):
    def join(character, key):
        return seats.join(code, "here", character, Guest(key=key))

    join("Marcel", KEY[1:])
    join("Raoul", KEY)

    assert refusal_of(join, "Marcel", KEY[1:]).code == "not_allowed"
    assert refusal_of(join, "Marcel", KEY).code == "not_allowed"
    assert refusal_of(join, "Raoul", KEY.upper()).code == "not_allowed"
    later = time.time() + retries.KEPT_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert refusal_of(join, "Raoul", KEY).code == "not_allowed"


def test_a_watcher_who_takes_a_character_leaves_no_empty_seat(seats, gm, code):
    watching = seats.join(code, "here", None, Guest(name="Léa"))
    again = Guest(tokens={gm.table: watching.token})
    seats.join(code, "here", None, again)
    assert guests(seats, gm) == ["Léa"]

    seats.join(code, "here", "Ysé", again)

    assert guests(seats, gm) == ["Ysé"]
    assert seats.opened_by(watching.token).seat.role == "player"


def test_a_crowd_of_watchers_keeps_out_neither_a_player_nor_the_gm(seats, gm, code, monkeypatch):
    monkeypatch.setattr(seating, "SEATS_OF_A_ROLE", 2)
    for _ in range(2):
        seats.join(code, "here", None)

    assert refusal_of(seats.join, code, "here", None).code == "not_allowed"
    assert seats.join(code, "here", "Ysé").table == seats.link(gm).table == gm.table


def test_a_strangers_guesses_do_not_lock_out_the_players_at_that_address(seats, gm, code, room):
    for _ in range(WRONG_GUESSES):
        assert refusal_of(seats.invitation, WRONG, room).code == "not_found"

    refused = refusal_of(seats.invitation, WRONG, room)

    assert refused.code == "too_many_requests"
    assert 0 < refused.parameters["retry_after"] <= 600
    assert seats.join(code, room, "Ysé").table == gm.table
    assert len(code.replace("-", "")) == 18  # what makes guessing hopeless all the same


def test_a_former_invitation_says_so_and_is_no_wrong_guess(seats, gm, code, room):
    seats.renew_invitation(gm)

    said = {str(refusal_of(seats.invitation, code, room)) for _ in range(WRONG_GUESSES + 1)}

    assert said == {"This invitation has been renewed: ask the GM for the new one."}
    assert refusal_of(seats.invitation, WRONG, room).code == "not_found"


def test_the_invitations_of_a_deleted_table_say_so(service, seats, gm, code, room):
    seats.renew_invitation(gm)
    last = seats.roster(gm).invitation

    service.tables.delete(gm)

    said = {str(refusal_of(seats.invitation, each, room)) for each in (code, last)}
    assert said == {"The table of this invitation has been deleted."}


def test_renewing_again_with_the_same_key_renews_once(seats, gm):
    seats.renew_invitation(gm, KEY)
    renewed = seats.roster(gm).invitation

    seats.renew_invitation(gm, KEY)

    assert seats.roster(gm).invitation == renewed
