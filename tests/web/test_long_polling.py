"""A page asks for changes, one request after another."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from paravent.web.live import hub, poll
from tests.hosting.club import eventually, through
from tests.serving import InProcessServer, Seat

FORCE = {"character": "Sarana", "attribute": "Force"}


def ask(seat, version="", **more):
    answer = seat.http.get(f"/t/{seat.table}/live/play", params={"poll": version, **more})
    return answer.raise_for_status().json()


@pytest.fixture
def waiting():
    """Starts a poll, and gives its future once the server has found nothing to say yet."""
    with ThreadPoolExecutor() as threads:

        def start(seat):
            answer = threads.submit(ask, seat, ask(seat)["version"])
            listeners = seat.server.app.state.server.hub.listeners_at
            eventually(lambda: any(not (e.fresh or e.expiry) for e in listeners(seat.table)))
            return answer

        yield start


def test_a_first_poll_gets_the_whole_screen_and_the_next_only_what_changed(ravine, waiting):
    player = ravine.player("Sarana")
    whole, answer = ask(player), waiting(player)

    ravine.do("roll", **FORCE, reason="Le pont")

    change = answer.result()
    assert "Le pont" in str(change["regions"])
    assert "menu" in whole["regions"].keys() - change["regions"]
    assert change["version"] == ask(player)["version"] != whole["version"]


def test_the_next_poll_of_a_page_is_nobody_elses(ravine):
    player = ravine.player("Sarana")
    version = ask(player)["version"]
    ravine.do("roll", **FORCE, visibility="private", reason="Le pont")
    address = f"/t/{ravine.table}/live/play?poll={version}"

    assert ravine.server.client().get(address).status_code == 401
    assert "Le pont" not in str(ask(ravine.player("Maëlle"), version))
    assert "Le pont" in str(ask(player, version))


def test_a_page_ends_with_its_link_though_its_seat_has_another(ravine, waiting):
    ravine.player("Sarana")
    lent = Seat(ravine.server, ravine.http.post(f"{ravine.api}/links", json={}).json())
    answer = waiting(lent.player("Sarana"))

    link = ravine.get("/seats")["gm_links"][-1]["id"]
    ravine.http.delete(f"{ravine.api}/seats/{link}").raise_for_status()

    assert answer.result() == {"end": "revoked"}


def test_a_page_whose_link_goes_to_a_part_of_its_seat_asks_again(ravine, waiting):
    player, _second_link = ravine.player("Sarana"), ravine.player("Sarana")
    answer, seat = waiting(player), ravine.get("/seats")["seats"][1]["id"]

    both = {"characters": ["Sarana", "Maëlle"]}
    ravine.http.put(f"{ravine.api}/seats/{seat}", json=both).raise_for_status()

    assert answer.result() == {"end": None}
    assert "regions" in ask(player)


def test_a_change_between_two_polls_is_not_missed(ravine):
    player = ravine.player("Sarana")
    version = ask(player)["version"]

    ravine.do("roll", **FORCE, reason="Le pont")

    change, whole = ask(player, version), ask(player)
    assert change["regions"].items() < whole["regions"].items() and "Le pont" in str(change)
    assert ask(player, version) == whole, "a page that lost this answer gets everything"


def test_a_poll_that_does_not_wait_says_at_once_that_nothing_changed(ravine, monkeypatch):
    monkeypatch.setattr(poll, "LONGEST_WAIT", None)

    assert ask(ravine, ask(ravine)["version"], wait=False) == {}


def test_a_secret_neither_answers_a_poll_nor_moves_its_version(ravine, waiting, monkeypatch):
    player = ravine.player("Sarana")
    version, answer = ask(player)["version"], waiting(player)

    ravine.do("roll", **FORCE, visibility="secret")
    assert ask(player)["version"] == version
    with monkeypatch.context() as patch:
        patch.setattr(poll, "LONGEST_WAIT", 0.05)
        assert ask(player, version) == {}
    ravine.do("start_scene", title="Le pont")

    assert "Le pont" in str(answer.result())


def test_a_seat_that_is_revoked_is_told_in_its_poll(ravine, waiting):
    answer = waiting(ravine.player("Sarana"))

    ravine.http.delete(f"{ravine.api}/seats/{ravine.get('/seats')['seats'][1]['id']}")

    assert answer.result() == {"end": "revoked"}


def test_a_seat_is_still_connected_between_two_polls(ravine):
    ask(ravine.player("Sarana"))

    eventually(lambda: ravine.get("/seats")["seats"][1]["connected"])


def test_another_process_takes_up_a_poll_and_ends_the_streams_of_revoked_host_links(
    tmp_path, follow, monkeypatch
):
    monkeypatch.setattr(hub, "HOST_CHECK", 0.02)
    one, other = (InProcessServer(str(tmp_path / "tables.db")) for _ in range(2))
    try:
        gm = one.table("ravine.yaml")
        player = gm.player("Sarana")
        assert ask(player) == ask(through(other, player))
        host = follow(Seat(one, {"table": gm.table, "token": one.host_token, "path": ""}))
        own_link = follow(gm)

        other.app.state.server.service.seats.host_token(revoke_older=True)

        assert host.rest()[-2:] == ["event: end", 'data: {"reason":"revoked"}']
        gm.do("start_scene", title="Le pont")
        own_link.until(lambda event: event["table"]["scene"] == "Le pont")
    finally:
        one.stop()
        other.stop()
