"""A whole adventure over HTTP, from the first scene to the experience, on each database."""

from contextlib import closing

import pytest

from paravent.service import Service
from paravent.table.story.chronicle import chronicle_markdown
from paravent.table.story.recap import recap
from tests.serving import InProcessServer

RENAUD, GHOST = "Renaud de Vaux-la-Pierre", "Le Noyé"


class Adventure:
    def __init__(self, server):
        self.server, self.gm = server, server.table("abbaye.yaml")
        self.phones = [self.gm.player(name) for name in ("Aldric", RENAUD, "Azalaïs")]
        self.aldric, self.renaud, self.azalais = self.phones

    def sheet(self, name, seat=None):
        return next((c for c in (seat or self.gm).get()["characters"] if c["name"] == name), None)

    def ardeur(self, *names):
        return tuple(self.sheet(name)["ardeur"] for name in names)

    def line(self, character, name):
        item = next(item for item in self.sheet(character)["items"] if item["name"] == name)
        return item["value"], item["xp"]

    def duel(self, seat, bid, other, reply, dice=None, aura=0, **opening):
        action = seat.do("bid", spoken=True, against=reply["character"], **bid, **opening)["id"]
        other.do("bid", action=action, spoken=True, **reply)
        if aura:
            self.gm.do("edit_action", action=action, aura=aura)
        result = self.gm.do("resolve", action=action, dice=dice)
        return result["actor"]["score"], result["opponent"]["score"]

    def wound(self, name):
        self.gm.do("spend_margin", choice="drain")
        self.renaud.do("take_weakness", name=name)
        return self.sheet(RENAUD)["weaknesses"][name]

    def public_log(self):
        with closing(Service(self.server.location)) as service:
            return service.play.whole_log(service.seats.gm(self.gm.table).as_spectator())


@pytest.fixture
def adventure(location):
    server = InProcessServer(location)
    yield Adventure(server)
    server.stop()


def code(response):
    return response.json()["error"]["code"]


def test_an_adventure_gives_its_stated_results(adventure):
    the_ford(adventure)
    the_pond(adventure)
    afterwards(adventure)


def the_ford(a):
    gm, routiers = a.gm, {"character": "Routiers", "traits": ["en nombre"]}
    gm.do("edit_character", character="Routiers", shown=True)
    gm.do("start_scene", title="Le gué", cast=["Routiers"], absent=["Perrin"])
    gm.do("narrate", text="Des hommes sortent des roseaux.")
    for phone in a.phones:
        assert phone.get("/log")["entries"][-1]["text"] == "Des hommes sortent des roseaux."
        assert [c["name"] for c in phone.get()["characters"] if c["on_stage"]] == ["Routiers"]

    a.renaud.do("add_context", name="dos au mur", paid={RENAUD: 1})
    a.azalais.do("add_to_context", context="dos au mur", paid={"Azalaïs": 2})
    assert (gm.get()["contexts"]["dos au mur"], a.ardeur(RENAUD, "Azalaïs")) == (3, (5, 4))

    gm.do("pass_hand", to=RENAUD)
    bid = {"written": "Renaud: Duel + épée + dos au mur"}
    assert a.duel(a.renaud, bid, gm, routiers, intent="Ouvrir un passage") == (9, 4)
    assert a.aldric.get("/log")["entries"][-1]["text"].startswith("Ouvrir un passage")
    a.renaud.do("spend_margin", choice="drain")
    assert a.ardeur(RENAUD, "Routiers") == (4, 4)
    late = a.aldric.send("add_to_context", context="dos au mur", paid={"Aldric": 1})
    assert code(late) == "not_allowed"

    a.renaud.do("pass_hand", to="Azalaïs")
    bid = {"character": "Aldric", "theme": "Theologia", "traits": ["savant"], "fate": True}
    assert a.duel(a.aldric, bid, gm, routiers, dice=[1, 4]) == (2, 4)
    gm.do("spend_margin", choice="drain")
    a.aldric.do("take_drain")
    assert (a.ardeur("Aldric", "Routiers"), a.line("Aldric", "savant")) == ((3, 3), (2, 0))

    bid = {"written": "Azalaïs: Chasse + collets + dos au mur"}
    assert a.duel(a.azalais, bid, gm, routiers | {"traits": ["embuscade"]}) == (8, 3)
    fall = a.azalais.do("spend_margin", choice="drain")
    assert (a.ardeur("Azalaïs", "Routiers"), fall["out"]) == ((3, 0), True)
    gm.do("declare_won")
    assert all(a.sheet("Routiers", p)["out"] and p.get()["conflict"] == "won" for p in a.phones)
    assert "Routiers is out.\n\nThe PCs win the scene." in chronicle_markdown("", a.public_log())


def the_pond(a):
    gm, ghost = a.gm, {"character": GHOST, "traits": ["étreinte glacée"]}
    gm.do("start_scene", title="L'étang", cast=[GHOST])
    assert a.ardeur("Perrin") == (7,)
    for phone in a.phones:
        assert GHOST not in str([phone.get(), phone.get("/log")])
        assert not any(each["on_stage"] for each in phone.get()["characters"])

    action = gm.do("open_action", character="Azalaïs", difficulty=5, intent="Où est le corps ?")[
        "id"
    ]
    assert a.azalais.get()["pending"][0]["intent"] == "Où est le corps ?"
    a.azalais.do("bid", written="Azalaïs: Païens + sourcière", spoken=True)
    a.azalais.do(
        "bid", action=action, written="Azalaïs: Païens + sourcière + surnaturel", spoken=True
    )
    result = gm.do("resolve", action=action, dice=[2, 4])
    actor = result["actor"]
    assert (result["outcome"], result["margin"]) == ("failure", 1)
    assert (actor["score"], actor["ardeur"], actor["mishap"]) == (4, 2, 3)
    gm.do("add_context", name="l'eau se trouble", value=actor["mishap"])

    duel = {"character": RENAUD, "theme": "Duel"}
    drowning = ghost | {"supernatural": True, "intent": "Entraîner Renaud au fond"}
    assert a.duel(gm, drowning, a.renaud, duel | {"patron": True}, dice=[2]) == (7, 6)
    assert (a.sheet(RENAUD)["patron_calls"], a.sheet(RENAUD)["displeasure"]) == (1, 1)
    assert (a.wound("poumons noyés"), a.ardeur(RENAUD, GHOST)) == (-1, (4, 14))

    action = gm.do("bid", against=RENAUD, **ghost)["id"]
    a.renaud.do("bid", **duel)
    gm.do("edit_action", action=action, character=RENAUD, displeasure=True)
    assert gm.do("resolve", action=action, dice=[1])["opponent"]["score"] == 3
    assert (a.wound("épaule démise"), a.ardeur(GHOST)) == (-4, (13,))
    assert code(gm.send("bid", **duel, displeasure=True)) == "not_allowed"

    reply = duel | {"traits": ["tient parole"], "fate": True}
    assert a.duel(gm, ghost, a.renaud, reply, dice=[1, 2]) == (7, 5)
    assert (a.wound("peur de l'eau"), a.ardeur(RENAUD, GHOST)) == (-2, (3, 12))

    def aldrics_state():
        return (
            a.ardeur("Aldric", GHOST),
            a.line("Aldric", "savant"),
            a.sheet("Aldric")["patron_calls"],
        )

    bid = {"written": "Aldric: Foi + savant + destin + patron"}
    assert a.duel(a.aldric, bid, gm, ghost, dice=[6, 2, 3, 2], aura=1) == (14, 7)
    a.aldric.do("spend_margin", choice="drain")
    assert aldrics_state() == ((2, 4), (2, 1), 0)
    assert code(a.aldric.send("bid", character="Aldric", patron=True)) == "not_allowed"

    undone = [gm.do("undo") for _ in range(2)]
    assert aldrics_state() == ((3, 12), (2, 0), 1)
    redone = [gm.do("redo") for _ in range(2)]
    assert redone[0]["target"]["actor"] == undone[1]["target"]["actor"]
    assert aldrics_state() == ((2, 4), (2, 1), 0)


def afterwards(a):
    gm = a.gm
    gm.do("end_session")
    gm.do("start_scene", title="Le retour", cast=["Routiers"])
    assert (a.sheet("Aldric")["patron_calls"], a.ardeur("Routiers")) == (1, (10,))
    assert not a.sheet("Routiers")["out"]
    ford, pond, _return = recap(a.public_log())
    assert ford.lines[0] == "Des hommes sortent des roseaux."
    assert ford.lines[1].startswith("Ouvrir un passage") and "Routiers is out" in ford.lines
    assert sum(line.startswith(f"{RENAUD} is left with") for line in pond.lines) == 3

    assert gm.do("end_adventure", xp=4, refill=True)["to_keep"] == [RENAUD]
    assert {(c["ardeur"], c["xp"]) for c in gm.get()["characters"] if not c["npc"]} == {(6, 4)}

    first, *others = a.sheet(RENAUD, a.renaud)["proposed_weaknesses"]
    a.renaud.do("keep_weaknesses", character=RENAUD, weaknesses=[*others, first])
    kept = {"dettes de jeu": -2, "épaule démise": -4, "peur de l'eau": -2}
    assert (a.sheet(RENAUD)["weaknesses"], a.line(RENAUD, "épaule démise")) == (kept, (-4, 1))

    for item in ("savant", "Medicina"):
        a.aldric.do("spend_xp", character="Aldric", item=item, by=2)
    assert (a.line("Aldric", "savant"), a.line("Aldric", "Medicina")) == ((3, 0), (3, 2))
    fifth = a.aldric.send("spend_xp", character="Aldric", item="savant")
    assert code(fifth) == "not_enough_experience"

    a.azalais.do("spend_xp", character="Azalaïs", item="a vu le Noyé", new="trait")
    assert (a.line("Azalaïs", "a vu le Noyé"), a.sheet("Azalaïs")["xp"]) == ((1, 0), 3)
