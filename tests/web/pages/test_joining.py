"""The routes of the join page."""

import re

import pytest

from tests.web.api.reading import refusal, sheet
from tests.web.pages.reading import words


@pytest.fixture
def phone(server):
    return server.client(**{"Paravent-Page": "1"})


@pytest.fixture
def door(camp):
    return f"/j/{camp.get('/seats')['invitation']}"


def test_a_pasted_sheet_is_shown_to_both_and_seats_its_player(camp, phone, door):
    text = "Aude (PNJ)\nCombat 2, Forêt 3\nTraits : <b>têtue +2"

    phone.post(f"{door}/sheets/import", content=text).raise_for_status()

    gms_page = camp.http.get(f"/t/{camp.table}/seats").text
    for page in (phone.get(door).text, gms_page):
        assert "Combat 2 Forêt 3" in words(page)
        assert "&lt;b&gt;têtue" in page
    [answer] = re.findall(r'POST (/t/\w+/requests/\w+)"', gms_page)
    assert refusal(phone.post(answer, json={})) == (403, "not_allowed")
    camp.http.post(answer, json={}).raise_for_status()
    assert phone.get(door).headers["location"] == f"/t/{camp.table}"
    assert sheet(camp.get(), "Aude")["npc"] is False


@pytest.mark.parametrize(
    ("body", "refused"),
    [
        ({}, (422, "unknown_name")),
        ({"sheet": {"name": "Aude", "notes": "a" * 200_000}}, (422, "out_of_range")),
        ({"character": "Espion"}, (422, "unknown_name")),
    ],
)
def test_a_faulty_request_is_refused_and_takes_no_seat(camp, phone, door, body, refused):
    assert refusal(phone.post(f"{door}/requests", json=body)) == refused
    assert len(camp.get("/seats")["seats"]) == 1


def test_a_paste_of_two_sheets_is_refused(camp, phone, door):
    two = "Aude\nCombat 2\n\nBasile\nForêt 1"

    assert refusal(phone.post(f"{door}/sheets/import", content=two)) == (422, "bad_sheet")


def test_a_hidden_npcs_name_is_proposed_like_any_other(server, door):
    def seen(name):
        phone = server.client(**{"Paravent-Page": "1"})
        answer = phone.post(f"{door}/requests", json={"sheet": {"name": name}})
        pages = phone.get(door).text + phone.get(f"{door}/new").text
        return answer.status_code, answer.text, pages.replace(name, "NAME")

    assert seen("Espion") == seen("Gaspard")


def test_a_watching_browser_keeps_its_one_seat_through_asking_and_joining(camp, phone, door):
    join = door.replace("/j/", "/api/v1/invitations/")
    phone.get(phone.post(join, json={}).json()["path"])
    phone.post(f"{door}/requests", json={"sheet": {"name": "Aude"}}).raise_for_status()

    phone.post(join, json={"character": "Ysé"}).raise_for_status()

    assert [seat["name"] for seat in camp.get("/seats")["seats"][1:]] == ["Ysé"]
    assert "Aude" not in camp.http.get(f"/t/{camp.table}/seats").text


def test_another_site_cannot_ask_in_a_guests_name(server, door):
    forged = server.client().post(f"{door}/requests", json={"character": "Marcel"})

    assert refusal(forged) == (403, "not_allowed")


def test_a_gm_who_takes_a_guests_seat_in_another_tab_stays_the_gm_in_the_first(server, camp):
    browser = server.client(**{"Paravent-Page": "1"})
    browser.get(camp.path)

    second_tab = browser.get(camp.spectator().path, follow_redirects=True)

    assert 'data-seat="spectator"' in second_tab.text
    assert 'data-seat="gm"' in browser.get(f"/t/{camp.table}").text
    roles = [browser.get(camp.api, headers={"Paravent-Page": tab}) for tab in ("1", "guest")]
    assert [each.json()["seat"]["role"] for each in roles] == ["gm", "spectator"]
