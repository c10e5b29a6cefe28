"""Private links: a character's, the game master's, and those of a table that is gone."""

from tests.serving import Seat
from tests.web.api.reading import refusal

KEY = {"Idempotency-Key": "0123456789abcdef"}
PAGE = {"Accept": "text/html"}


def seat_named(gm, name):
    [seat] = [each for each in gm.get("/seats")["seats"] if each["name"] == name]
    return f"{gm.api}/seats/{seat['id']}"


def give(gm, seat, *characters):
    gm.http.put(seat, json={"characters": characters}).raise_for_status()


def played_in(browser, gm):
    table = browser.get(gm.api).raise_for_status().json()
    return [c["name"] for c in table["characters"] if c["id"] in table["seat"]["characters"]]


def test_a_characters_link_ends_when_it_moves_but_its_player_stays_seated(server, camp):
    marcel, raoul, phone = camp.player("Marcel"), camp.player("Raoul"), server.client()
    phone.get(marcel.path)
    first, second = seat_named(camp, "Marcel"), seat_named(camp, "Raoul")

    give(camp, first, "Marcel", "Ysé")
    give(camp, second, "Raoul", "Marcel")

    assert refusal(marcel.http.get(camp.api)) == (401, "unauthorized")
    assert server.client().get(marcel.path).status_code == 401
    assert played_in(phone, camp) == ["Ysé"]
    assert played_in(raoul.http, camp) == ["Marcel", "Raoul"]


def test_a_characters_link_seats_no_browser_as_someone_else(server, camp):
    marcel = camp.player("Marcel")

    give(camp, seat_named(camp, "Marcel"), "Ysé")

    assert "has left its seat" in server.client().get(marcel.path).json()["error"]["message"]


def test_a_seat_that_only_a_moved_link_opened_goes_with_its_stream(camp, follow):
    stream = follow(camp.player("Marcel"))
    camp.player("Raoul")

    give(camp, seat_named(camp, "Raoul"), "Marcel")

    assert stream.rest()[-1] == 'data: {"reason":"revoked"}'
    assert [seat["name"] for seat in camp.get("/seats")["seats"][1:]] == ["Marcel"]


def test_the_gms_links_are_listed_and_a_revoked_one_loses_its_stream(server, camp, follow):
    def ask():
        return camp.http.post(f"{camp.api}/links", json={"name": "Bot"}, headers=KEY).json()

    bot, retried = Seat(server, ask()), Seat(server, ask())
    stream, kept = follow(bot), follow(camp)
    own, listed = camp.get("/seats")["gm_links"]
    assert listed["name"] == "Bot"

    camp.http.delete(f"{camp.api}/seats/{listed['id']}").raise_for_status()

    assert stream.rest()[-1] == 'data: {"reason":"revoked"}'
    assert refusal(bot.send("undo")) == refusal(retried.send("undo")) == (401, "unauthorized")
    assert refusal(camp.http.delete(f"{camp.api}/seats/{own['id']}")) == (409, "not_allowed")
    camp.do("start_scene", title="Le gué")
    assert kept.next()["table"]["scene"] == "Le gué"


def test_the_host_revokes_any_link_and_keeps_the_table(server, camp):
    [link] = camp.get("/seats")["gm_links"]

    server.host.delete(f"{camp.api}/seats/{link['id']}").raise_for_status()

    assert refusal(camp.http.get(camp.api)) == (401, "unauthorized")
    assert server.host.get(f"{camp.api}/seats").json()["gm_links"] == []


def test_every_way_into_a_deleted_table_says_so(server, camp):
    marcel, phone = camp.player("Marcel"), server.client(**PAGE)
    phone.get(marcel.path)

    camp.http.delete(camp.api).raise_for_status()

    for path in (marcel.path, camp.path, f"/t/{camp.table}"):
        for browser in (phone, server.client(**PAGE)):
            page = browser.get(path)
            assert (page.status_code, "has been deleted" in page.text) == (404, True), path
    program = marcel.http.get(camp.api)
    assert (program.status_code, "has been deleted" in program.text) == (401, True)


def test_revoking_a_gms_link_ends_the_invitation_that_it_knew(server, camp):
    camp.http.post(f"{camp.api}/links", json={"name": "tablette"}).raise_for_status()
    seats = camp.get("/seats")
    [link] = [each for each in seats["gm_links"] if each["name"] == "tablette"]

    camp.http.delete(f"{camp.api}/seats/{link['id']}").raise_for_status()

    assert server.client().get(f"/api/v1/invitations/{seats['invitation']}").status_code == 404
