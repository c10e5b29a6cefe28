from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Barrier

import pytest

from tests.hosting.club import eventually, following, running, through
from tests.serving import ForkedServer


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def pair(request, tmp_path_factory):
    """Two processes, started at the same instant on a database that has never been used."""
    if request.param == "sqlite":
        location = str(tmp_path_factory.mktemp("pair") / "tables.db")
    else:
        location = request.getfixturevalue("postgres").new_database()
    with ExitStack() as stack, ThreadPoolExecutor() as pool:
        yield list(
            pool.map(lambda _: stack.enter_context(running(ForkedServer(location))), range(2))
        )


def is_connected(gm, role):
    return next(seat["connected"] for seat in gm.get("/seats")["seats"] if seat["role"] == role)


def test_processes_that_start_together_set_up_one_database(pair):
    one, other = pair

    # A second migration would have failed, or wiped the link that the first had stored.
    assert one.client(other.host_token).get("/api/v1/tables").status_code == 200
    assert other.client(one.host_token).get("/api/v1/tables").status_code == 200


def test_players_on_different_processes_play_together(pair):
    gm = pair[0].table("ravine.yaml")
    sarana = through(pair[1], gm.player("Sarana"))

    with following(gm) as screen, following(sarana) as phone:
        gm.do("ask_roll", character="Sarana", attribute="Force")
        (ask,) = phone.until(lambda event: event["table"]["pending"])["table"]["pending"]
        roll = sarana.do("roll", ask=ask["id"])

        assert screen.until(lambda event: roll in event["log"]["entries"])["table"]["pending"] == []


def test_two_processes_racing_for_a_last_point_of_ardeur_spend_it_once(pair):
    start = Barrier(2)

    def buy(seat):
        start.wait()
        return seat.send("add_context", name=f"feu {seat.server.port}", paid={"Ysé": 1})

    for _ in range(5):
        gm = pair[0].table()
        with ThreadPoolExecutor() as pool:
            won, lost = sorted(
                pool.map(buy, [gm, through(pair[1], gm)]), key=lambda answer: answer.status_code
            )

        assert (won.status_code, lost.json()["error"]["code"]) == (200, "not_enough_ardeur")
        table = gm.get()
        assert [each["ardeur"] for each in table["characters"] if each["name"] == "Ysé"] == [0]
        assert sum(name.startswith("feu") for name in table["contexts"]) == 1


def test_one_command_sent_to_both_processes_at_once_acts_once(pair):
    gm = pair[0].table("ravine.yaml")

    def roll(seat):
        return seat.send("roll", key="once", character="Sarana", attribute="Force").json()

    with ThreadPoolExecutor() as pool:
        first, *others = pool.map(roll, [through(server, gm) for server in pair * 2])

    assert others == [first] * 3
    assert [entry for entry in gm.get("/log")["entries"] if entry["kind"] == "roll"] == [first]


def test_a_seat_revoked_on_one_process_loses_its_stream_on_the_other(pair):
    gm = pair[0].table()
    marcel = through(pair[1], gm.player("Marcel"))
    (seat,) = [each["id"] for each in gm.get("/seats")["seats"] if each["role"] == "player"]

    with following(marcel) as phone:
        gm.http.delete(f"{gm.api}/seats/{seat}").raise_for_status()

        assert phone.ending() == "revoked"
    assert marcel.http.get(marcel.api).status_code == 401


def test_the_gm_sees_a_player_come_and_go_on_another_process(pair):
    gm = pair[0].table()
    marcel = through(pair[1], gm.player("Marcel"))
    assert not is_connected(gm, "player")

    with following(marcel):
        eventually(lambda: is_connected(gm, "player"))
    eventually(lambda: not is_connected(gm, "player"))


def test_a_player_who_leaves_one_process_but_not_the_other_is_still_there(pair):
    gm = pair[0].table()
    marcel, witness = gm.player("Marcel"), gm.spectator()

    with following(through(pair[1], marcel)):
        eventually(lambda: is_connected(gm, "player"))
        with following(marcel), following(witness):
            eventually(lambda: is_connected(gm, "spectator"))
        eventually(lambda: not is_connected(gm, "spectator"))  # so both departures are reported

        eventually(lambda: is_connected(gm, "player"), seconds=10)  # before any routine renewal
