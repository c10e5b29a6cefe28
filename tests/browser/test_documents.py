import re

import pytest
from playwright.sync_api import expect

from tests.browser.devices import HOST, PHONE, axe_violations


@pytest.fixture(scope="module")
def page(browser, server):
    """The host's phone, in French."""
    phone = browser.new_page(locale="fr-FR", viewport=PHONE)
    phone.goto(f"http://{HOST}:{server.port}/host/{server.host_token}")
    yield phone
    phone.close()


def visit(page, gm, path):
    page.goto(f"http://{HOST}:{gm.server.port}/t/{gm.table}/{path}")


def printed_pages(page):
    return len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True)))


def test_unticking_a_bonus_changes_the_answer_keeps_the_focus_and_survives_a_reload(page, camp):
    visit(page, camp, "chances?everyone=true")
    sword, answer = page.get_by_role("checkbox", name="épée"), page.locator("#by-difficulty")
    expect(answer).to_contain_text("épée")

    sword.press("Space")

    expect(answer).not_to_contain_text("épée")
    expect(sword).to_be_focused()
    page.reload()
    expect(sword).not_to_be_checked()
    sword.check()
    expect(answer).to_contain_text("épée")


def test_choosing_ones_opponent_as_the_character_ends_the_comparison(page, camp):
    visit(page, camp, "chances?everyone=true")
    for name in ("Marcel", "Raoul"):
        page.get_by_role("checkbox", name=name).check()
        expect(page.locator("#by-price")).to_contain_text(name)

    page.get_by_role("radio", name="Raoul").check()

    expect(page.locator("#by-difficulty")).to_contain_text("poings d'acier")
    expect(page.get_by_role("radio", name="Bagarre")).to_be_checked()


def test_the_longest_aid_fits_both_sides_of_a_page_and_each_sheet_has_its_own(page, server, ravine):
    camp = server.table(name="Très longue table " * 6)
    for rule in ("several_contexts", "several_traits_and_tools", "open_bids", "typed_descriptions"):
        camp.do("set_rule", rule=rule, value=True)
    counts = []

    for gm, path in ((camp, "rules"), (ravine, "rules"), (camp, "print"), (ravine, "print")):
        visit(page, gm, path)
        counts.append(printed_pages(page))

    assert counts == [2, 1, 4 + 1, 3]


@pytest.mark.parametrize(("sample", "theme"), [("camp.yaml", "light"), ("ravine.yaml", "dark")])
def test_every_page_fits_a_phone_and_passes_axe_even_with_a_long_name(page, server, sample, theme):
    gm = server.table(sample)
    gm.do("edit_character", character=gm.get()["characters"][0]["id"], name="M" * 120)
    page.emulate_media(color_scheme=theme)

    for path in ("chances", "story", "story/cast", "story/dice", "scenario", "print", "rules"):
        visit(page, gm, path)
        assert page.evaluate("document.documentElement.scrollWidth") == 360, path
        assert axe_violations(page) == [], path
