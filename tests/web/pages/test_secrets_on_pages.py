"""Markers are planted in what is secret, then looked for wherever a page's links lead."""

import html
import json
import re

import pytest

from tests.web.pages.live_screen import LiveScreen
from tests.web.pages.reading import ids, read, words

PAGE = {"Accept": "text/html", "Paravent-Page": "1"}


def browser(seat):
    http = seat.server.client(**PAGE)
    http.get(seat.path, follow_redirects=True).raise_for_status()
    return http


def hiding(gm):
    http = browser(gm)
    http.put("/hidden-secrets").raise_for_status()
    return http


def reached(http, start):
    """By address: this page, all that its links lead to at this table, and each one's update."""
    found, addresses = {}, [start]
    while addresses:
        if (address := addresses.pop()) in found:
            continue
        found[address] = page = http.get(address).text
        links = map(html.unescape, re.findall(r'<a [^>]*href="([/?][^"#]*)', page))
        links = (address.partition("?")[0] * (link[0] == "?") + link for link in links)
        addresses += (link for link in links if "/t/" in link)
        live = re.search(r'data-here="(.*?)"[^>]*data-live="(.*?)"', page)
        if live and "?" not in address:
            found[address] += LiveScreen(http, f"{live[1]}/live/{live[2]}").html()
    return found


def markers(pages):
    return set(re.findall(r"_[A-Z]{4,}", "".join(pages.values())))


def fill_the_log(gm):
    return [gm.do("start_scene", title=f"Scène {n}")["id"] for n in range(22)]


@pytest.fixture(scope="module")
def secret_camp(server):
    camp = server.table("camp.yaml")
    sheet = {"themes": {"Affût_THEME": 2}, "weaknesses": {"lâche_WEAKNESS": -1}}
    camp.do("add_character", name="Rôdeur_NAME", npc=True, notes="_NOTES", **sheet)
    camp.do("edit_character", character="Espion", shown=True)
    camp.do("add_item", character="Espion", kind="weakness", name="peureux_UNKNOWN", value=-1)
    bid = {"description": "_ACTION"}
    secret = camp.do("act", character="Rôdeur_NAME", bid=bid, difficulty=1, secret=True)
    camp.do("note", entry=secret["id"], text="_CONSEQUENCE")
    camp.do("add_page", title="Cave_TITLE", text="_PAGE")
    camp.do("add_counter", name="Colère_COUNTER", value=1, secret=True)
    camp.do("hand_out", text="_HANDOUT", to=["Marcel"])
    camp.do("add_character", name="Duc_MASKED", npc=True, alias="Un moine")
    camp.do("edit_character", character="Duc_MASKED", shown=True)
    fill_the_log(camp)
    camp.do("bid", character="Marcel", against="Raoul", description="_SEALED")
    camp.do("bid", character="Espion", against="Chevalier", description="_NPCBID")
    camp.do("open_action", character="Ysé", opposition=83, hidden=True)
    camp.do("edit_character", character="Espion", notes="_LATEST")
    return camp


@pytest.fixture(scope="module")
def secret_ravine(server):
    ravine = server.table("ravine.yaml")
    ravine.do("add_character", name="Ogre_NAME", npc=True, attributes={"Faim_ATTRIBUTE": 6})
    ogre = {"character": "Ogre_NAME", "attribute": "Faim_ATTRIBUTE"}
    ravine.do("roll", **ogre, visibility="secret", reason="_REASON")
    fill_the_log(ravine)
    force = {"character": "Sarana", "attribute": "Force", "visibility": "private"}
    ravine.do("roll", **force, reason="_PRIVATE")
    ravine.do("ask_roll", **force, reason="_ASKED")
    return ravine


def seen_by_each(gm, *players):
    table = f"/t/{gm.table}"
    pages = {name: reached(browser(gm.player(name)), table) for name in players}
    pages["spectator"] = reached(browser(gm.spectator()), table)
    pages["television"] = reached(browser(gm), f"{table}/tv")
    pages["hiding"] = reached(hiding(gm), table)
    pages["gm"] = reached(browser(gm), table)
    return {who: found for who in pages if (found := markers(pages[who]))}


@pytest.mark.slow
def test_no_link_at_an_ardeur_table_leads_anyone_to_anothers_secret(secret_camp):
    sheets = {"_NAME", "_THEME", "_WEAKNESS", "_NOTES", "_UNKNOWN", "_LATEST"}
    scenario = {"_TITLE", "_PAGE", "_COUNTER", "_HANDOUT", "_MASKED"}

    assert seen_by_each(secret_camp, "Marcel", "Raoul") == {
        "gm": sheets | scenario | {"_ACTION", "_CONSEQUENCE", "_SEALED", "_NPCBID"},
        "Marcel": {"_SEALED", "_HANDOUT"},
    }


@pytest.mark.slow
def test_no_link_at_a_2d6_table_leads_anyone_to_anothers_secret(secret_ravine):
    assert seen_by_each(secret_ravine, "Sarana", "Maëlle") == {
        "gm": {"_NAME", "_ATTRIBUTE", "_REASON", "_PRIVATE"},
        "Sarana": {"_PRIVATE", "_ASKED"},
    }


def test_the_television_links_to_no_page_but_its_own(secret_camp):
    pages = reached(browser(secret_camp), f"/t/{secret_camp.table}/tv")

    links = set(re.findall(r'<a [^>]*href="(/[^"]*)', "".join(pages.values())))
    assert {link.partition(secret_camp.table)[0] for link in links} == {"/tv/t/"}


@pytest.mark.parametrize("address", ["/t/gone/tv", "/tv/t/gone/sheets", "/tv/t/{}/seats"])
def test_the_televisions_error_page_leads_nowhere(camp, address):
    page = browser(camp).get(address.format(camp.table))

    assert page.is_client_error and "<h1>" in page.text
    assert not re.search("<a |<button", page.text)


def test_the_televisions_log_skips_no_entry(ravine):
    entries = fill_the_log(ravine)
    http = browser(ravine)

    first = http.get(f"/t/{ravine.table}/tv").text
    earlier = http.get(html.unescape(re.search(r'href="([^"]*log=true[^"]*)', first)[1])).text

    assert re.findall(r'id="entry-(\w+)', earlier)[: len(entries)] == entries[::-1]


def test_a_page_of_secrets_says_why_it_is_blank_and_comes_back_once_they_are_shown(secret_camp):
    http, npc = hiding(secret_camp), ids(secret_camp)["Rôdeur_NAME"]
    paths = ("chances?everyone=true", "story/cast?secrets=true", f"print?character={npc}", "sheets")

    def pages():
        return [words(http.get(f"/t/{secret_camp.table}/{path}").text) for path in paths]

    for page in pages():
        assert "Secrets are hidden" in page and "Show secrets" in page
    http.delete("/hidden-secrets")
    assert all("Rôdeur_NAME" in page for page in pages())


def test_while_hiding_the_gm_can_still_undo_and_resolve_but_has_no_import_panel(camp):
    camp.do("open_action", character="Ysé", opposition=83, hidden=True, bid={})
    http = hiding(camp)

    page = words(http.get(f"/t/{camp.table}").text)

    assert "Undo" in page and "Validate all and resolve" in page
    assert "opposition 83" not in page.lower()
    assert "opposition 83" in words(read(camp, "play")).lower()
    assert "import-form" not in http.get(f"/t/{camp.table}/sheets").text


def test_the_grid_rolls_in_secret_for_an_npc_until_it_is_shown(ravine):
    ravine.do("add_character", name="Ogre", npc=True, attributes={"Faim": 6})

    def tap_its_cell():
        row = ravine.http.get(f"/t/{ravine.table}").text.partition(f"grid-{ids(ravine)['Ogre']}")[2]
        sent = json.loads(html.unescape(re.search(r'class="cell"[^>]*data-send="(.*?)"', row)[1]))
        return "hidden: rolls in secret" in row, ravine.do("roll", **sent)["visibility"]

    assert [tap_its_cell(), tap_its_cell()] == [(True, "secret")] * 2
    ravine.do("edit_character", character="Ogre", shown=True)
    assert tap_its_cell() == (False, "public")
