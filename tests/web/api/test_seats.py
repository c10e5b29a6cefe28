"""Invitations, the game master's say over seats, streams, and a browser's cookies."""

import subprocess

import pytest

from paravent.service.seats import WRONG_GUESSES
from paravent.web.live.hub import STREAMS_PER_SEAT
from tests.serving import PARAVENT, Seat
from tests.web.api.reading import names, refusal, sheet
from tests.web.pages.live_screen import LiveScreen

FORCE = {"character": "Sarana", "attribute": "Force"}
REVOKED = ["event: end", 'data: {"reason":"revoked"}']


def invitation_of(gm):
    return f"/api/v1/invitations/{gm.get('/seats')['invitation']}"


def guest_of(gm):
    [guest] = [seat for seat in gm.get("/seats")["seats"] if seat["role"] != "gm"]
    return f"{gm.api}/seats/{guest['id']}"


def test_an_invitation_offers_each_pc_once_and_tells_of_no_npc(server, camp):
    visitor, invitation = server.client(), invitation_of(camp)

    marcel = Seat(server, visitor.post(invitation, json={"character": "marcel"}).json())

    offered = visitor.get(invitation).json()["characters"]
    assert names(offered) == ["Chevalier", "Marcel", "Raoul", "Ysé"]
    assert [each["free"] for each in offered] == [True, False, True, True]
    assert marcel.get()["seat"] == {"role": "player", "characters": [offered[1]["id"]]}
    assert refusal(visitor.post(invitation, json={"character": "Marcel"})) == (409, "not_allowed")
    assert refusal(visitor.post(invitation, json={"character": "Espion"})) == (422, "unknown_name")


def test_renewing_the_invitation_ends_the_old_one_and_keeps_those_seated(server, ravine):
    visitor = server.client(**{"X-Forwarded-For": "192.0.2.1"})
    old, seated = invitation_of(ravine), ravine.spectator()

    new = ravine.http.post(f"{ravine.api}/invitation").json()["invitation"]

    assert refusal(visitor.get(old)) == (404, "not_found")
    assert visitor.get(f"/api/v1/invitations/{new}").json()["table"] == seated.get()["id"]


@pytest.mark.parametrize(
    ("guesser", "same", "neighbour"),
    [("192.0.2.2", "192.0.2.2", "192.0.2.3"), ("2001:db8::1", "2001:db8::2", "2001:db8:1::1")],
)
def test_wrong_guesses_are_limited_by_address_and_neither_joining_nor_play_is(
    server, ravine, guesser, same, neighbour
):
    def at(address, token=None):
        return server.client(token, **{"X-Forwarded-For": address})

    wrong = "/api/v1/invitations/bababa-bababa-bababa"
    guesses = [at(guesser).get(wrong) for _ in range(WRONG_GUESSES)]

    assert set(map(refusal, guesses)) == {(404, "not_found")}
    assert refusal(at(same).get(wrong)) == (429, "too_many_requests")
    assert refusal(at(same).post(wrong, json={})) == (429, "too_many_requests")
    page = at(same).get("/j/bababa-bababa-bababa", headers={"Accept": "text/html"})
    for refused in (page, at(same).get(wrong)):
        assert 0 < int(refused.headers["Retry-After"]) <= 600
    assert refusal(at(neighbour).get(wrong)) == (404, "not_found")
    assert at(guesser).post(invitation_of(ravine), json={}).status_code == 200
    player = at(guesser, ravine.player("Sarana").token)
    for _ in range(WRONG_GUESSES + 1):
        player.post(f"{ravine.api}/commands", json={"type": "roll", **FORCE}).raise_for_status()


def test_a_revoked_seat_loses_its_stream_its_tokens_and_its_character(server, ravine, follow):
    player, second_token = ravine.player("Sarana"), ravine.player("Sarana")
    player.do("roll", **FORCE, key="once")
    stream = follow(player)

    ravine.http.delete(guest_of(ravine)).raise_for_status()

    assert stream.rest() == REVOKED
    assert refusal(player.send("roll", **FORCE, key="once")) == (401, "unauthorized")
    assert refusal(second_token.http.get(f"{ravine.api}/events")) == (401, "unauthorized")
    assert server.client().get(invitation_of(ravine)).json()["characters"][0]["free"]


def test_a_seat_given_another_character_loses_the_secrets_of_the_first(ravine, follow):
    player = ravine.player("Sarana")
    private = player.do("roll", **FORCE, visibility="private")
    stream = follow(player)
    assert private in stream.events[0]["log"]["entries"]

    ravine.http.put(guest_of(ravine), json={"characters": ["Maëlle"]}).raise_for_status()

    event = stream.next()
    assert event["table"]["seat"]["characters"] == [sheet(event["table"], "Maëlle")["id"]]
    assert private not in event["log"]["entries"]
    assert refusal(player.send("roll", **FORCE)) == (403, "not_allowed")

    ravine.http.put(guest_of(ravine), json={"characters": []}).raise_for_status()
    assert stream.next()["table"]["seat"] == {"role": "spectator", "characters": []}


def test_the_game_master_sees_who_is_connected(ravine, follow):
    def wait_until(connected):
        screen = LiveScreen(ravine.http, f"/t/{ravine.table}/live/seats")
        while ravine.get("/seats")["seats"][1]["connected"] != connected:
            screen.next()

    player = ravine.player("Sarana")
    assert ravine.get("/seats")["seats"][1]["connected"] is False
    stream = follow(player)
    wait_until(connected=True)
    stream.close()
    wait_until(connected=False)


def test_renaming_a_table_reaches_its_streams_and_deleting_it_ends_them(ravine, follow):
    stream = follow(ravine.player("Sarana"))

    ravine.http.patch(ravine.api, json={"name": "Le ravin perdu"})
    assert stream.next()["table"]["name"] == "Le ravin perdu"
    ravine.http.delete(ravine.api)

    assert stream.rest() == REVOKED
    assert refusal(ravine.http.get(ravine.api)) == (401, "unauthorized")


def test_a_seats_oldest_stream_gives_way_to_one_too_many(ravine, follow):
    oldest, *_others = [follow(ravine) for _ in range(STREAMS_PER_SEAT + 1)]

    assert oldest.rest() == ["event: end", 'data: {"reason":"replaced"}']


def test_a_change_from_the_command_line_reaches_a_stream(server, ravine, follow):
    stream = follow(ravine.player("Sarana"))
    roll = [PARAVENT, "roll", "Sarana", "Force", "--dice", "5,1", "--table", ravine.table]

    subprocess.run([*roll, "--db", server.location], check=True, capture_output=True)

    assert stream.next()["log"]["entries"][-1]["dice"] == [5, 1]


def test_the_log_is_read_page_by_page_from_the_latest(ravine):
    rolls = [ravine.do("roll", score=score) for score in (1, 2, 3)]

    latest = ravine.get("/log?limit=2")
    earlier = ravine.get(f"/log?limit=2&before={latest['older']}")

    assert latest["entries"] == rolls[1:]
    assert (earlier["entries"][-1], earlier["older"]) == (rolls[0], None)


@pytest.mark.parametrize("who", ["host", "gm", "player"])
def test_a_cookie_reads_but_acts_only_with_the_header_of_our_own_pages(server, ravine, who):
    links = {"host": f"/host/{server.host_token}", "gm": ravine.path}
    browser, roll = server.client(), {"type": "roll", **FORCE}
    entered = browser.get(links.get(who) or ravine.player("Sarana").path)
    assert "HttpOnly" in entered.headers["set-cookie"]
    assert "SameSite=lax" in entered.headers["set-cookie"]
    before = browser.get(f"{ravine.api}/log").raise_for_status().json()

    forged = [
        browser.post(f"{ravine.api}/commands", json=roll),
        browser.post(f"{ravine.api}/sheets", content=b"name\nAude\n"),
        browser.post(f"{ravine.api}/invitation"),
        browser.delete(ravine.api),
    ]

    assert set(map(refusal, forged)) == {(403, "not_allowed")}
    assert browser.get(f"{ravine.api}/log").json() == before
    own = browser.post(f"{ravine.api}/commands", json=roll, headers={"Paravent-Page": "1"})
    assert own.json()["kind"] == "roll"


def test_the_hosts_cookie_creates_no_table_for_another_site(server):
    browser = server.client()
    browser.get(f"/host/{server.host_token}")

    created = browser.post("/api/v1/tables", json={"name": "Forged", "system": "2d6"})
    imported = browser.post("/api/v1/archives", content=b"{}")

    assert refusal(created) == refusal(imported) == (403, "not_allowed")


def test_another_site_is_never_allowed_to_send_that_header(server, ravine):
    asking = {"Origin": "http://elsewhere.test", "Access-Control-Request-Method": "POST"}

    preflight = server.client(**asking).options(f"{ravine.api}/commands")

    assert preflight.status_code == 405
    assert not [name for name in preflight.headers if name.startswith("access-control")]
