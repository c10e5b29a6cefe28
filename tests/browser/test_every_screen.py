"""What must hold on every screen: no axe violation, no sideways scroll, targets of 44 px."""

import pytest

from tests.browser.devices import axe_violations

LONG = "Anticonstitutionnellement" * 4
SMALL_TARGETS = """() => [...document.querySelectorAll("button, .button, summary, input, textarea")]
    .filter((each) => each.checkVisibility())
    .map((each) => [each.outerHTML.slice(0, 90), each.getBoundingClientRect()])
    .filter(([, box]) => Math.min(box.width, box.height) < 43.5)"""
# An iPhone zooms in on a smaller one.
SMALL_FIELDS = """() => [...document.querySelectorAll("textarea, input")]
    .filter((each) => !["checkbox", "radio", "hidden"].includes(each.type))
    .filter((each) => parseFloat(getComputedStyle(each).fontSize) < 16)
    .map((each) => each.outerHTML.slice(0, 90))"""


def fight_at_real_size(server):
    """The game master's link, with the addresses to look at from it."""
    gm = server.table("abbaye.yaml")
    gm.do("start_scene", title="Le gué", cast=["Routiers", "Le Noyé"], absent=["Perrin"])
    gm.do("pass_hand", to="Aldric")
    gm.do(
        "act",
        character="Aldric",
        bid={"supernatural": True, "patron": True},
        difficulty=1,
        dice=[1, 4, 1],
    )
    duel = gm.do("bid", written="Aldric: Foi + savant + destin", against="Routiers", spoken=True)
    gm.do("edit_action", action=duel["id"], aura=-1, intent="Les faire plier")
    gm.do("bid", written="Azalaïs: Païens + sourcière + surnaturel", spoken=True)
    panels = ("scene", "npcs", "quick-npc", "end", "handout", "counter", "throw")
    queries = [*(f"panel={name}" for name in panels), f"action={duel['id']}"]
    return {gm.path: [f"/t/{gm.table}?{query}" for query in queries]}


def busy_screens(server, camp, ravine):
    """Each seat's link, with the addresses to look at from it."""
    camp.do("add_character", name=LONG, themes={LONG: 2}, traits={LONG: 1}, weaknesses={LONG: 1})
    camp.do("start_scene", title=LONG, absent=["Ysé"])
    camp.do("add_context", name=LONG, value=3)
    marcel = camp.player("Marcel")
    wins = {"bid": {"theme": "Bagarre", "description": LONG}}
    camp.do("act", character="Raoul", against="Marcel", **wins)
    camp.do("spend_margin", choice="drain")
    camp.do("act", character="Marcel", against=LONG, **wins)
    camp.do("act", character="Espion", difficulty=4)
    camp.do("undo")
    marcel.do("trouble", character="Marcel", weakness="ivrogne")
    marcel.do("bid", character="Marcel", theme="Bagarre", contexts=[LONG])
    camp.do("bid", character="Espion", against="Marcel", theme="Discrétion")
    sarana = ravine.player("Sarana")
    for dice in ([6, 6, 6], [5, 6, 6], [1, 2, 3], [1, 1, 4], [2, 5, 6]):
        sarana.do("roll", character="Sarana", attribute="Force", advantage=True, dice=dice)
    ravine.do("add_item", character="Sarana", kind="consequence", name=LONG)
    ravine.do("ask_roll", character="Sarana", attribute="Esprit", reason=LONG)
    spy, long = (camp.get()["characters"][n]["id"] for n in (1, -1))
    gm_paths = [f"?character={long}", "/sheets", f"/sheets?character={spy}", "/seats", "/settings"]
    return {
        **fight_at_real_size(server),
        f"/host/{server.host_token}": ["/", f"/j/{camp.get('/seats')['invitation']}"],
        camp.path: [f"/t/{camp.table}{path}" for path in gm_paths],
        marcel.path: [f"/t/{camp.table}{path}" for path in ("", "/sheets", "/tv", "/story")],
        ravine.path: [f"/t/{ravine.table}"],
        sarana.path: [f"/t/{ravine.table}"],
    }


@pytest.mark.parametrize(("phone", "theme"), [(True, "light"), (False, "dark")])
def test_every_screen_is_accessible_and_fits(server, camp, ravine, device, phone, theme):
    faults = {}
    user = device("/", phone=phone, color_scheme=theme)
    for link, paths in busy_screens(server, camp, ravine).items():
        user.open(link)
        for path in paths:
            page = user.open(path).page
            page.evaluate("document.querySelectorAll('.fold').forEach((f) => f.open = true)")
            found = page.evaluate(SMALL_TARGETS) + page.evaluate(SMALL_FIELDS)
            for tab in page.locator(".tabs input").filter(visible=True).all() or [None]:
                if tab:
                    tab.check()
                if (
                    page.evaluate("document.documentElement.scrollWidth")
                    > page.viewport_size["width"]
                ):
                    found.append("scrolls sideways")
                found += axe_violations(page)
            if found:
                faults[link[:6] + path] = found

    assert faults == {}


def test_a_players_first_page_weighs_under_100_kb_in_all(camp, phone):
    player = phone(None)
    weights, network = [], player.context.new_cdp_session(player.page)
    network.send("Network.enable")
    network.on("Network.loadingFinished", lambda done: weights.append(done["encodedDataLength"]))

    player.open(f"/j/{camp.get('/seats')['invitation']}").press("Chevalier")
    player.sees("Chevalier", within="#me")
    camp.do("start_scene", title="Le camp")
    player.sees("Le camp")

    print(f"{sum(weights) / 1000:.0f} kB")
    assert 10_000 < sum(weights) <= 100_000
