"""Screens that, between them, offer everything that a page can send.

Each sets the server up, and gives a link to sit down by, if any, and the page's path.
"""


def busy_camp(server):
    """One of each thing that waits: a bid, a call, a margin, a drain and an offer of trouble."""
    gm = server.table("camp.yaml")
    gm.do("add_context", name="brume", value=1)
    strong = {"theme": "Bagarre", "traits": ["fort comme un bœuf"], "spoken": True}
    for loser in ("Espion", "Ysé"):
        gm.do("act", character="Marcel", against=loser, bid=strong, opponent_bid={})
    gm.do("spend_margin", choice="drain")
    knight = gm.player("Chevalier")
    knight.do("trouble", character="Chevalier", weakness="orgueilleux")
    action = knight.do("bid", character="Chevalier", theme="Guerre", tools=["épée"], spoken=True)
    gm.do("edit_action", action=action["id"], difficulty=3)
    gm.do("open_action", character="Raoul", difficulty=2)
    gm.do("adjust", character="Raoul", by=1)
    gm.do("undo")
    return gm


def camp_after_an_adventure(server):
    """Marcel has experience, weaknesses to keep, the hand, a win to tell and a context to pay."""
    gm = server.table("camp.yaml")
    for name in ("boiteux", "borgne", "bègue"):
        gm.do("add_item", character="Marcel", kind="weakness", name=name, value=-1)
    gm.do("end_adventure")
    gm.do("add_context", name="barricade", paid={"Raoul": 1})
    gm.do("pass_hand", to="Marcel")
    gm.do("act", character="Marcel", bid={"theme": "Bagarre"}, difficulty=1)
    return gm


def camp_after_a_mishap(server):
    """And a refusal to take back."""
    gm = server.table("camp.yaml")
    gm.do("act", character="Ysé", bid={"supernatural": True}, difficulty=1, dice=[1, 4])
    action = gm.do("bid", character="Chevalier", tools=["épée"], spoken=True)["id"]
    gm.do("refuse", action=action, character="Chevalier", lines=["épée"])
    return gm


def busy_ravine(server):
    gm = server.table("ravine.yaml")
    gm.do("roll", character="Sarana", attribute="Force", dice=[5, 1], visibility="secret")
    gm.do("add_condition", character="Sarana", name="faim", modifier=-1)
    gm.do("ask_roll", character="Maëlle", attribute="Force")
    return gm


def camp_with_a_scenario(server):
    """The scenario's second page can be moved, and Marcel has a handout to read."""
    gm = server.table("camp.yaml")
    gm.http.post(f"{gm.api}/scenario", content="# Le gué\n## Le guet\n> Il pleut.\n## Le pont")
    gm.do("edit_character", character="Espion", alias="Un moine", shown=True)
    gm.do("add_counter", name="Alarme", value=1)
    gm.do("hand_out", text="Il ment.", to=["Marcel"])
    return gm


def _page(panel):
    def situation(server):
        gm = camp_with_a_scenario(server)
        return gm.path, f"/t/{gm.table}?page={gm.get('/scenario')['pages'][1]['id']}&panel={panel}"

    return situation


def _id(gm, name):
    return next(each["id"] for each in gm.get()["characters"] if each["name"] == name)


def _screen(make_table, path="", *, player=None, about=None):
    def situation(server):
        gm = make_table(server)
        link = gm.player(player).path if player else gm.path
        query = f"{'&' if '?' in path else '?'}character={_id(gm, about)}" if about else ""
        return link, f"/t/{gm.table}{path}{query}"

    return situation


def _invited(server):
    gm = server.table("camp.yaml")
    gm.player("Marcel")
    return gm, f"/j/{gm.get('/seats')['invitation']}"


def _request_for_a_seat(*, as_gm):
    def situation(server):
        gm, invitation = _invited(server)
        guest = server.client(**{"Paravent-Page": "1"})
        asked = guest.post(f"{invitation}/requests", json={"character": _id(gm, "Marcel")})
        [token] = asked.raise_for_status().cookies.values()
        return (gm.path, f"/t/{gm.table}/seats") if as_gm else (f"/seat/{token}", invitation)

    return situation


SITUATIONS = {
    "the GM of Ardeur": _screen(busy_camp, about="Marcel"),
    "the GM between scenes": _screen(camp_after_a_mishap, "?panel=scene"),
    "the GM among the NPCs": _screen(busy_camp, "?panel=npcs"),
    **{
        f"the GM's panel “{panel}”": _screen(camp_with_a_scenario, f"?panel={panel}")
        for panel in ("end", "quick-npc", "counter", "throw")
    },
    "a masked NPC": _screen(camp_with_a_scenario, about="Espion"),
    "a page being edited": _page("edit"),
    "a passage to show": _page("show:0"),
    "a player with a handout": _screen(camp_with_a_scenario, player="Marcel"),
    "a player who has bid": _screen(busy_camp, player="Chevalier"),
    "a player who is called on": _screen(busy_camp, player="Raoul"),
    "a player after an adventure": _screen(camp_after_an_adventure, player="Marcel"),
    "the GM of 2d6": _screen(busy_ravine, about="Sarana"),
    "a player asked to roll": _screen(busy_ravine, player="Maëlle"),
    "a sheet": _screen(busy_camp, "/sheets?panel=edit", about="Espion"),
    "a new sheet": _screen(busy_ravine, "/sheets"),
    "the seats": _request_for_a_seat(as_gm=True),
    "the settings": _screen(busy_camp, "/settings"),
    "an invitation": lambda server: (None, _invited(server)[1]),
    "a guest's own sheet": lambda server: (None, f"{_invited(server)[1]}/new"),
    "a guest who has asked for a seat": _request_for_a_seat(as_gm=False),
    "the home page": lambda server: (f"/host/{server.host_token}", "/"),
}
