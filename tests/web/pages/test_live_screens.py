import pytest

from tests.web.pages.live_screen import LiveScreen
from tests.web.pages.reading import read


def live(seat, name="play"):
    return LiveScreen(seat.http, f"/t/{seat.table}/live/{name}")


@pytest.mark.parametrize("name", ["play", "sheets", "tv"])
def test_polls_put_together_the_very_page_that_a_reload_gives(camp, name):
    marcel = camp.player("Marcel")
    screen = live(marcel, name)
    action = marcel.do("bid", character="Marcel", theme="Bagarre")["id"]
    camp.do("resolve", action=action, difficulty=1)
    camp.do("add_context", name="brume", value=1)
    camp.do("undo")
    marcel.do("bid", character="Marcel", against="Raoul")
    camp.do("start_scene", title="Dernière scène")

    assert screen.until("Dernière scène") in read(marcel, name)


@pytest.mark.parametrize("visibility", ["secret", "private"])
def test_a_secret_wakes_neither_another_seat_nor_the_gms_television(ravine, visibility):
    player, tv, gm = live(ravine.player("Maëlle")), live(ravine, "tv"), live(ravine)
    hidden = ravine.do("roll", character="Sarana", attribute="Force", visibility=visibility)
    gm.until(hidden["id"])
    public = ravine.do("roll", score=4)

    assert f"entry-{public['id']}" in player.next().keys() & tv.next().keys()


def test_at_real_size_a_bid_and_its_result_send_six_seats_20_kb_each_on_average(server):
    gm = server.table("abbaye.yaml")
    heroes = [each for each in gm.get()["characters"] if not each["npc"]]
    seats = [gm, *(gm.player(each["id"]) for each in heroes)]
    seats += [gm.spectator() for _ in range(6 - len(seats))]
    hero = heroes[0]
    lines = {"theme": max(hero["themes"], key=hero["themes"].get), "traits": [*hero["traits"]][:1]}
    screens = [live(seat) for seat in seats]
    action = gm.do("bid", character=hero["id"], spoken=True, **lines)["id"]
    for screen in screens:
        screen.until(action)
    entry = gm.do("resolve", action=action, difficulty=1)["id"]
    for screen in screens:
        screen.until(f"entry-{entry}")

    assert sum(sum(screen.sizes[1:]) for screen in screens) / 2 <= 20_000


def test_many_pending_actions_leave_the_game_masters_page_light(server):
    gm = server.table("abbaye.yaml")
    for name in ("Aldric", "Azalaïs", "Perrin", "Grosse Berthe"):
        gm.player(name)
        for _call in range(10):
            gm.do("open_action", character=name, against="Renaud de Vaux-la-Pierre")
    last = gm.do("bid", character="Routiers")["id"]

    page = gm.http.get(f"/t/{gm.table}").text

    assert (page.count('class="card pending'), "35 more actions" in page) == (6, True)
    assert last in gm.http.get(f"/t/{gm.table}?panel=actions").text
    assert len(page.encode()) < 60_000
