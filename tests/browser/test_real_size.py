"""At real size nothing is cut: on sheets, on the 2d6 screens, on the television and on paper."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.devices import axe_violations

FAULTS = """() => {
  const faults = [], seen = (each) => each.checkVisibility() && !each.closest(".unseen");
  if (document.documentElement.scrollWidth > visualViewport.width) faults.push("sideways scroll");
  for (const each of document.querySelectorAll("main :is(a, button, summary, input, textarea)")) {
    const { width, height } = each.getBoundingClientRect();
    const typed = each.matches("textarea, input:not([type=checkbox], [type=radio])");
    if (!seen(each)) continue;
    if (Math.min(width, height) < 43.5) faults.push(`small: ${each.outerHTML}`);
    if (typed && parseFloat(getComputedStyle(each).fontSize) < 16) faults.push(each.outerHTML);
    if (each.scrollWidth > each.clientWidth + 1) faults.push(`cut: ${each.outerHTML}`);
  }
  const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  for (const range = new Range(); texts.nextNode(); ) {
    const text = texts.currentNode;
    if (!seen(text.parentElement) || text.parentElement.clientWidth === 1) continue;
    const onEnd = getComputedStyle(text.parentElement).writingMode === "vertical-rl";
    for (const word of text.data.matchAll(/\\p{L}+/gu)) {
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      const lines = new Set([...range.getClientRects()].map(({ x, y }) => (onEnd ? x : y)));
      if (lines.size > 1) faults.push(`broken: ${word[0]}`);
    }
  }
  return faults;
}"""
OVERFLOWING = """() => [...document.querySelectorAll("html, .tv, .tv-news, .tv-stage")]
  .filter((each) => each.scrollHeight > each.clientHeight + 2).map((each) => each.className)"""
STORY = "L'eau monte entre les tombeaux, et les cierges s'éteignent un à un. " * 8


def id_of(gm, name):
    return next(each["id"] for each in gm.get()["characters"] if each["name"] == name)


@pytest.fixture(scope="module")
def abbey(server):
    gm, renaud = server.table("abbaye.yaml"), "Renaud de Vaux-la-Pierre"
    gm.do("end_adventure", xp=3)
    gm.do("spend_xp", character="Azalaïs", item="Artes Liberales")
    gm.do("start_scene", title="La crypte inondée", cast=["Le Noyé", "Routiers"])
    gm.do("edit_character", character="Routiers", shown=True)
    gm.do("narrate", text=STORY)
    bid = {"theme": "Duel", "traits": ["tient parole"], "tools": ["épée de son oncle"]}
    duel = {"against": "Le Noyé", "bid": bid | {"spoken": True}, "opponent_bid": {}}
    gm.do("act", character=renaud, intent="Trancher le bras qui tient Aldric", **duel)
    gm.do("pass_hand", to=renaud)
    for name in ("eau glacée", "cierges éteints"):
        gm.do("add_context", name=name, value=1)
    for name in ("Aldric", "Perrin", "Azalaïs"):
        gm.do("open_action", character=name, difficulty=4, intent=f"{name} cherche une issue")
    return gm


@pytest.fixture(scope="module")
def caravan(server):
    gm = server.table("caravane.yaml")
    gm.do("narrate", text=STORY)
    gm.do("add_item", character="Tibor", kind="consequence", name="épaule démise")
    pcs = [each["id"] for each in gm.get()["characters"] if not each["npc"]]
    gm.do("ask_roll", characters=pcs, attribute="Intelligence", advantage=True, intent="Déchiffrer")
    gm.do("roll", character=pcs[0], attribute="Intelligence", dice=[6, 6, 2])
    return gm


@pytest.mark.parametrize(("phone", "theme"), [(True, "dark"), (False, "light")])
def test_no_word_is_broken_no_target_small_and_axe_is_content(abbey, caravan, device, phone, theme):
    foe, azalais = (f"/sheets?character={id_of(abbey, name)}" for name in ("Le Noyé", "Azalaïs"))
    screens = [
        (abbey, (azalais, f"{foe}&panel=edit", "/story", "/tv")),
        (caravan, ("", "/chances", "/tv")),
        (caravan.player("Tibor"), ("", "/sheets")),
    ]
    user, faults = device(None, phone=phone, color_scheme=theme), {}

    for seat, paths in screens:
        user.open(seat.path)
        for path in paths:
            page = user.open(f"/t/{seat.table}{path}").page
            found = page.evaluate(FAULTS) + axe_violations(page)
            faults |= {page.url: found} if found else {}

    assert not faults, str(faults)


@pytest.mark.parametrize(("width", "height"), [(1920, 1080), (1366, 768)])
def test_the_television_holds_a_busy_scene_in_large_letters(abbey, caravan, laptop, width, height):
    tv = laptop(None)
    tv.page.set_viewport_size({"width": width, "height": height})
    shown = {
        abbey: ("La crypte", "a la main", "Trancher", "Routiers", "On attend", "L'eau monte"),
        caravan: ("Déchiffrer", "Succès partiel", "1/5", "On attend Tibor", "L'eau monte"),
    }

    for table, words in shown.items():
        tv.open(table.spectator().path).sees(*words, within=".tv")

        assert tv.page.evaluate(OVERFLOWING) == []
        size = tv.within(".narrated").evaluate("(each) => getComputedStyle(each).fontSize")
        assert float(size.removesuffix("px")) > height / 32


def test_a_sheet_is_read_until_its_player_asks_to_edit_it(camp, phone):
    knight = phone(camp.player("Chevalier").path).open(f"/t/{camp.table}/sheets")
    expect(knight.within("main input")).to_have_count(0)

    knight.follow("Modifier")
    knight.type("Valeur de « épée »", "3")
    knight.follow("Terminé")

    knight.sees("+3", within=".sheet li:has-text('épée')")
    expect(knight.within("main input")).to_have_count(0)


def test_each_sheet_of_real_size_prints_on_one_page(abbey, caravan, laptop):
    gm, pages = laptop(None), []

    for table in (abbey, caravan):
        paper = gm.open(table.path).open(f"/t/{table.table}/print").page
        pages.append(len(re.findall(rb"/Type /Page\b", paper.pdf(prefer_css_page_size=True))))

    assert pages == [5 + 1, 5]
