"""Markers are planted in what is secret, then looked for in all that each seat receives."""

import json

import pytest

from tests.web.api.reading import everything, refusal


def received(seat, stream, probes):
    """The answers to the probes come with their headers."""
    view, log, pages = everything(seat)
    stream.until(lambda event: event["table"] == view)
    answers = [seat.send(type, **fields) for type, fields in probes]
    answers += [
        seat.http.get(seat.api + path)
        for path in ("/seats", "/archive", "/scenario", "/log?before=x")
    ]
    answers.append(seat.http.get(f"/t/{seat.table}"))
    texts = [(answer.text, dict(answer.headers)) for answer in answers]
    return json.dumps([view, log, pages, stream.events, texts], ensure_ascii=False)


def test_no_secret_of_an_ardeur_table_reaches_a_seat_that_may_not_see_it(camp, follow):
    seats = {"gm": camp, "spectator": camp.spectator()}
    seats |= {name: camp.player(name) for name in ("Marcel", "Raoul")}
    streams = {name: follow(seat) for name, seat in seats.items()}
    camp.do("add_character", name="Rôdeur_NAME", npc=True, themes={"Affût_THEME": 1})
    camp.do("edit_character", character="Espion", notes="_NOTES", shown=True)
    camp.do("add_item", character="Espion", kind="weakness", name="lâche_WEAKNESS", value=-1)
    camp.do("add_item", character="Espion", kind="trait", name="agile_TRAIT", value=1)
    camp.do("adjust", character="Espion", by=871)
    bare = {"theme": "Bagarre", "description": "_SECRET_ACTION"}
    secret = camp.do("act", character="Marcel", bid=bare, difficulty=1, secret=True)
    camp.do("note", entry=secret["id"], text="_CONSEQUENCE")
    camp.do("open_action", character="Ysé", opposition=83, hidden=True)
    camp.do("bid", character="Espion", against="Chevalier", description="_NPC_BID")
    seats["Marcel"].do("bid", character="Marcel", against="Raoul", description="_SEALED_BID")
    probes = [
        ("bid", {"character": "Rôdeur"}),
        ("bid", {"character": "Raoul", "against": "Rôdeur"}),
        ("bid", {"character": "Raoul", "against": "Espion", "exploit": "lâche"}),
        ("bid", {"character": "Espion", "traits": ["agile"]}),
        ("edit_item", {"character": "Espion", "item": "agile", "value": 2}),
        ("trouble", {"character": "Espion", "weakness": "lâche"}),
    ]
    markers = {"_NAME", "_THEME", "_NOTES", "_WEAKNESS", "_TRAIT", "_SECRET_ACTION", "_CONSEQUENCE"}
    markers |= {"_NPC_BID", "_SEALED_BID", '"ardeur": 877', '"amount": 871', '"target": 83'}
    markers.add(secret["id"])

    texts = {name: received(seat, streams[name], probes) for name, seat in seats.items()}

    found = {name: {each for each in markers if each in text} for name, text in texts.items()}
    assert found == {"gm": markers, "Marcel": {"_SEALED_BID"}, "Raoul": set(), "spectator": set()}


def test_no_secret_of_a_2d6_table_reaches_a_seat_that_may_not_see_it(ravine, follow):
    seats = {"gm": ravine, "spectator": ravine.spectator()}
    seats |= {name: ravine.player(name) for name in ("Sarana", "Maëlle")}
    streams = {name: follow(seat) for name, seat in seats.items()}
    force = {"character": "Sarana", "attribute": "Force"}
    ravine.do("add_character", name="Ogre_NAME", npc=True, attributes={"Faim_ATTRIBUTE": 6})
    ravine.do("roll", **force, visibility="secret", dice=[6, 6], reason="_REASON", note="_NOTE")
    ravine.do("roll", **force, visibility="secret", reason="_UNDONE")
    ravine.do("undo")
    ravine.do("roll", **force, visibility="private", dice=[1, 1], reason="_PRIVATE")
    ravine.do("ask_roll", **force, visibility="private", reason="_ASKED")
    probes = [("roll", {"character": "Ogre", "attribute": "Faim"}), ("roll", {"ask": "x"})]
    private = {"_PRIVATE", "_ASKED", '"dice": [1, 1]'}
    markers = private | {"_NAME", "_ATTRIBUTE", "_REASON", "_NOTE", "_UNDONE", '"dice": [6, 6]'}

    texts = {name: received(seat, streams[name], probes) for name, seat in seats.items()}

    found = {name: {each for each in markers if each in text} for name, text in texts.items()}
    assert found == {"gm": markers, "Sarana": private, "Maëlle": set(), "spectator": set()}


@pytest.mark.parametrize("visibility", ["secret", "private"])
def test_a_secret_wakes_no_other_stream(ravine, follow, visibility):
    ravine.do("roll", score=3)
    others = [follow(ravine.player("Maëlle")), follow(ravine.spectator())]
    gm = follow(ravine)

    for _ in range(22):  # more than an event holds, so that a shortened log would tell too
        hidden = ravine.do("roll", character="Sarana", attribute="Force", visibility=visibility)
        gm.until(lambda event, hidden=hidden: hidden in event["log"]["entries"])
    public = ravine.do("roll", score=4)

    for stream in others:
        first = stream.events[0]["log"]["entries"]
        assert stream.next()["log"] == {"entries": [*first, public], "older": None}


def test_a_secret_entry_is_no_cursor_until_it_is_revealed(ravine):
    player = ravine.player("Sarana")
    secret = ravine.do("roll", character="Sarana", attribute="Force", visibility="secret")["id"]

    def before(id):
        answer = player.http.get(f"{player.api}/log", params={"before": id})
        return refusal(answer), answer.text.replace(id, "")

    assert before(secret) == before("0123456789ab")
    ravine.do("reveal", entry=secret)
    assert secret in [entry["id"] for entry in player.get("/log")["entries"]]


def test_a_request_key_never_gives_one_seat_the_answer_of_another(ravine):
    force = {"character": "Sarana", "attribute": "Force", "key": "1"}
    ravine.do("roll", **force, visibility="secret")

    assert ravine.player("Sarana").do("roll", **force)["visibility"] == "public"
