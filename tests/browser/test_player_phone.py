"""An Ardeur player's phone at real size: few taps, no scroll, and nothing missed."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.devices import axe_violations

RENAUD = "Renaud de Vaux-la-Pierre"
IN_REACH = """(target) => {
    const { x, y, width, height } = target.getBoundingClientRect();
    return target.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""
MISFITS = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)]
        .filter((each) => each.checkVisibility());
    const small = (each) => Math.min(each.offsetWidth, each.offsetHeight) < 44;
    const zooms = (each) => parseFloat(getComputedStyle(each).fontSize) < 16;
    return [
        ...all("button, .button, summary, input, textarea").filter(small),
        ...all("textarea, input:not([type=checkbox])").filter(zooms),
        ...all("html, .theme > span").filter((each) => each.scrollWidth > each.clientWidth),
    ].map((each) => each.outerHTML.slice(0, 120));
}"""


@pytest.fixture
def playing(ford, phone):
    return lambda name, **options: phone(ford.player(name).path, **options)


@contextmanager
def without_scrolling(player, taps):
    """Each tap lands on something that is already on the screen, and that nothing covers."""
    tap = player._tap

    def tap_in_reach(target):
        assert target.filter(visible=True).first.evaluate(IN_REACH), f"{target} needs a scroll"
        tap(target)

    player._tap = tap_in_reach
    with player.tapping(taps):
        yield
    del player._tap


def sheet(gm, name):
    return next(each for each in gm.get()["characters"] if each["name"] == name)


def bid_lines(gm):
    return [line["name"] for line in gm.get()["pending"][-1]["actor"]["bid"]["lines"]]


def routiers_answer(gm, **dice):
    action = gm.do("bid", character="Routiers", traits=["en nombre"])["id"]
    gm.do("resolve", action=action, **dice)


def renaud_fights(gm, theme, **more):
    foe = {"against": "Routiers", "opponent_bid": {"traits": ["en nombre"]}}
    return gm.do("act", character=RENAUD, bid={"theme": theme, **more}, **foe)


def test_a_theme_among_eighteen_a_trait_and_a_tool_take_four_taps_and_no_scroll(ford, playing):
    # Four in a group leave the most gaps in the grid.
    themes = "Theologia Philosophia Medicina Langues Duel Guerre Siège Chasse Château Ville Mer"
    themes += " Forêt Clercs Seigneurs Bourgeois Paysans Foi Musique"
    lines = {"traits": {"vive": 1, "têtue comme une mule": 2}, "tools": {"luth": 2, "dague": 1}}
    ford.do("add_character", name="Mahaut", themes=dict.fromkeys(themes.split(), 2), **lines)
    mahaut = playing("Mahaut")

    with without_scrolling(mahaut, taps=4):
        mahaut.bid("Musique", "têtue", "dague")

    assert bid_lines(ford) == ["Musique", "têtue comme une mule", "dague"]


def test_so_does_the_last_of_thirty(ford, playing):
    azalais = playing("Azalaïs")

    with without_scrolling(azalais, taps=4):
        azalais.bid("Corruption", "serment", "sachets")

    assert bid_lines(ford)[::2] == ["Corruption", "sachets d'herbes"]


def test_beating_and_draining_the_scenes_foe_take_five_taps_twice_in_a_row(ford, playing):
    ford.do("adjust", character="Routiers", by=10)
    ford.do("pass_hand", to=RENAUD)
    renaud = playing(RENAUD)

    for theme, margin in (("Duel", 4), ("Honneur", 2)):
        with without_scrolling(renaud, taps=5):
            renaud.choose(theme, "tient parole", "épée")
            renaud.press("Contre Routiers")
            routiers_answer(ford)
            renaud.press(f"Faire perdre {margin}")
        expect(renaud.within(".spending")).to_have_count(0)

    assert sheet(ford, "Routiers")["ardeur"] == 20 - (1 + 4) - (1 + 2)


def test_the_grid_folds_to_the_chosen_theme_and_reopens_for_the_secondary(ford, playing):
    renaud = playing(RENAUD)
    tiles = renaud.within(".theme").filter(visible=True)
    expect(tiles).to_have_count(10)

    renaud.press("Thèmes à 0")
    renaud.choose("Assassinat")
    expect(tiles).to_have_text(["Assassinat 0"])
    renaud.choose("Assassinat", "Guerre")
    renaud.press("+ Secondaire")
    expect(tiles).to_have_count(10)
    renaud.choose("Forêt")
    renaud.page.reload()

    expect(tiles).to_have_text(["Guerre 3", "Forêt 2"])
    renaud.sees("Score 5 · coût 1")
    renaud.extras()
    renaud.type("Intention", "Les prendre à revers")
    renaud.bid()
    [action] = ford.get()["pending"]
    assert bid_lines(ford) == ["Guerre", "Forêt"]
    assert (action["intent"], action["opponent"]) == ("Les prendre à revers", None)


def test_a_point_goes_into_a_context_in_one_tap_and_the_hand_is_passed_in_two(ford, playing):
    ford.do("add_context", name="dos au mur", paid={RENAUD: 1})
    ford.do("pass_hand", to="Azalaïs")
    azalais = playing("Azalaïs")

    with without_scrolling(azalais, taps=1):
        azalais.press("Ajouter 1")
    azalais.sees("dos au mur +2 offert", within=".composer")
    with without_scrolling(azalais, taps=2):
        azalais.unfold("Vous avez la main")
        azalais.press("Aldric", "#own-hand")

    azalais.sees("Aldric a la main", "5 d’ardeur", within="#me")


def test_a_call_that_is_out_of_view_has_a_sign_that_leads_to_it(ford, playing):
    azalais = playing("Azalaïs")
    azalais.extras()
    azalais.type("Description", "Elle se penche")  # so that the call does not scroll the page

    ford.do("open_action", character="Azalaïs", difficulty=5, intent="Où est le corps ?")
    azalais.sees("Où est le corps ?")
    azalais.page.evaluate("scrollTo(0, 2000)")
    azalais.press("↑ La table attend votre mise")

    expect(azalais.within(".summons")).to_be_in_viewport(ratio=1)
    expect(azalais.within("#beckon")).to_be_hidden()


def test_with_two_calls_the_result_of_the_first_is_shown_beside_the_second(ford, playing):
    first = ford.do("open_action", character="Aldric", difficulty=3, intent="Lire")["id"]
    ford.do("open_action", character="Aldric", difficulty=7, intent="Prier")
    aldric = playing("Aldric")
    aldric.sees("On vous attend aussi : Prier")

    aldric.bid("Lingua Latina")
    ford.do("resolve", action=first)

    aldric.sees("Lire", "Vous réussissez", within=".outcome")
    aldric.sees("Prier", "difficulté 7", within=".summons")


def test_a_result_that_was_put_away_stays_so_and_its_winner_can_still_tell_it(ford, playing):
    renaud = playing(RENAUD)
    renaud_fights(ford, "Duel")

    renaud.press("Ranger ce résultat")
    renaud.page.reload()

    expect(renaud.within(".outcome")).to_be_hidden()
    renaud.unfold("⋯", "#log")
    renaud.type("Ce qui s'est passé", "Ils reculent.", "#log")
    renaud.press("Raconter", "#log")
    renaud.sees("Ils reculent.", within=".narration-entry")


def test_a_foes_fall_takes_the_screen_once_and_a_tap_ends_it(ford, playing):
    aldric = playing("Aldric")
    aldric.page.clock.install()
    aldric.page.clock.pause_at(4_000_000_000)

    ford.do("adjust", character="Routiers", out=True)

    expect(aldric.within(".moment")).to_be_visible()
    aldric.sees("Routiers est hors jeu", within=".moment")
    aldric.within(".moment > div").tap()
    expect(aldric.within(".moment")).to_be_hidden()
    aldric.page.reload()
    expect(aldric.within(".moment")).to_be_hidden()
    aldric.sees("Routiers est hors jeu", within="#me")


def test_a_player_keeps_weaknesses_and_spends_experience(ford, playing):
    for name, value in (("poumons noyés", -1), ("épaule démise", -4), ("peur de l'eau", -2)):
        ford.do("add_item", character=RENAUD, kind="weakness", name=name, value=value)
    renaud_fights(ford, "Siège")
    ford.do("end_adventure", xp=3)
    renaud = playing(RENAUD)

    renaud.press("Sur « peur de l'eau")
    renaud.unfold("3 d'expérience")
    for saved in (1, 2):
        renaud.press("Siège", ".improvable")
        renaud.sees(f"{saved} sur 4 pour passer à 4")
    renaud.type("Ou une nouveauté", "a vu le Noyé")
    renaud.press("Un trait")

    after = sheet(ford, RENAUD)
    assert list(after["weaknesses"]) == ["dettes de jeu", "épaule démise", "peur de l'eau"]
    saved = {item["name"]: item["xp"] for item in after["items"] if item["xp"]}
    assert saved == {"peur de l'eau": 1, "Siège": 2}
    assert (after["traits"]["a vu le Noyé"], after["xp"]) == (1, 0)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_every_state_of_the_screen_is_accessible_and_fits(ford, playing, theme):
    renaud = playing(RENAUD, color_scheme=theme)

    def faults():
        renaud.page.evaluate("document.querySelectorAll('.fold').forEach((f) => f.open = true)")
        return axe_violations(renaud.page) + renaud.page.evaluate(MISFITS)

    for name in ("boiteux", "borgne", "bègue"):
        ford.do("add_item", character=RENAUD, kind="weakness", name=name, value=-1)
    ford.do("end_adventure")
    ford.do("add_context", name="dos au mur", paid={"Aldric": 1})
    ford.do("pass_hand", to=RENAUD)
    renaud_fights(ford, "Duel", patron=True)
    renaud.sees("Vous l’emportez", "Garder trois faiblesses")
    assert faults() == []

    renaud_fights(ford, "Forêt")
    ford.do("spend_margin", choice="drain")
    ford.do("open_action", character=RENAUD, theme="Duel", difficulty=5, intent="Tenir")
    renaud.sees("Vous avez le dessous", "Encaisser", "Tenir")
    assert faults() == []


def test_the_first_page_of_thirty_themes_weighs_under_100_kb_with_its_updates(ford, phone):
    azalais = phone(None)
    weights, network = [], azalais.context.new_cdp_session(azalais.page)
    network.send("Network.enable")
    network.on("Network.loadingFinished", lambda done: weights.append(done["encodedDataLength"]))

    azalais.open(ford.player("Azalaïs").path)
    ford.do("narrate", text="Des cris dans les roseaux.")
    azalais.sees("Des cris")

    print(f"{sum(weights) / 1000:.1f} kB")
    assert 10_000 < sum(weights) <= 100_000


def test_the_narrowest_phone_does_not_scroll_sideways(ford, phone):
    azalais = phone(None)
    azalais.page.set_viewport_size({"width": 320, "height": 568})
    azalais.open(ford.player("Azalaïs").path)

    azalais.choose("Artes Liberales", "serment")

    assert azalais.page.evaluate("document.documentElement.scrollWidth") == 320


def test_the_focus_stays_with_whoever_has_just_rolled(ravine, phone):
    ravine.do("ask_roll", character="Sarana", attribute="Force")
    sarana = phone(ravine.player("Sarana").path)

    sarana.press("Lancer Force")

    sarana.sees("Sarana · Force", within=".spotlight")
    assert sarana.page.evaluate("document.activeElement.closest('main') !== null")
