"""Lost connections, double taps and stale tabs."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from tests.web.api.reading import refusal, sheet

STOOL = {"theme": "Bagarre", "tools": ["tabouret"], "spoken": True}


def at_once(*acts):
    start = Barrier(len(acts))

    def run(act):
        start.wait()
        return act()

    with ThreadPoolExecutor(len(acts)) as pool:
        return list(pool.map(run, acts))


def test_a_phone_that_comes_back_has_its_seat_and_catches_up(camp, follow):
    marcel = camp.player("Marcel")
    camp.do("adjust", character="Marcel", by=-1)
    stream = follow(marcel)
    action = marcel.do("bid", character="Marcel", traits=["fort comme un bœuf"], **STOOL)["id"]
    stream.close()
    camp.do("resolve", action=action, difficulty=5)

    [event] = follow(marcel).events

    assert event["table"]["seat"] == stream.events[0]["table"]["seat"]
    assert sheet(event["table"], "Marcel")["ardeur"] == 3
    assert event["log"]["entries"][-1]["id"] == action


def test_one_request_sent_several_times_at_once_rolls_once(ravine):
    def roll():
        return ravine.send("roll", character="Sarana", attribute="Force", key="tap")

    answers = at_once(*[roll] * 4)

    assert len({answer.raise_for_status().text for answer in answers}) == 1
    rolls = [entry for entry in ravine.get("/log")["entries"] if entry["kind"] == "roll"]
    assert rolls == [answers[0].json()]


def test_a_refused_request_does_not_use_up_its_key(ravine):
    assert refusal(ravine.send("roll", score=9, key="tap")) == (422, "out_of_range")
    assert ravine.do("roll", score=4, key="tap")["score"] == 4


def test_two_tabs_that_resolve_one_exploit_move_one_point(camp):
    lines = {"theme": "Bagarre", "spoken": True}
    action = camp.do("bid", character="Raoul", against="Marcel", exploit="ivrogne", **lines)["id"]
    camp.do("bid", character="Marcel", **lines)

    answers = at_once(*[lambda: camp.send("resolve", action=action)] * 2)

    assert sorted(answer.is_success for answer in answers) == [False, True]
    assert [sheet(camp.get(), name)["ardeur"] for name in ("Raoul", "Marcel")] == [5, 7]


def test_two_phones_that_edit_different_lines_of_a_sheet_both_hold(camp):
    one, other = camp.player("Marcel"), camp.player("Marcel")
    ids = {item["name"]: item["id"] for item in sheet(other.get(), "Marcel")["items"]}

    one.do("edit_item", character="Marcel", item=ids["tabouret"], name="banc")
    other.do("edit_item", character="Marcel", item=ids["Bagarre"], value=3)

    marcel = sheet(camp.get(), "Marcel")
    assert (marcel["tools"], marcel["themes"]) == ({"banc": 1}, {"Bagarre": 3})
