"""What the footer of a bid promises, and what the game master can do from the composer."""

from itertools import product

import pytest
from playwright.sync_api import expect

from paravent.ardeur import Bid, Character, Difficulty, Outcome, chances

RENAUD = "Renaud de Vaux-la-Pierre"
DICE = ("fate", "supernatural", "patron", "displeasure", "aura")
# For each set of ticked chips, by name and value: what the footer says of the chances.
FOOTERS = """(bids) => bids.map((bid) => {
    const form = document.querySelector("[data-bid]");
    for (const [name, value] of Object.entries(bid)) {
        for (const chip of form.querySelectorAll(`[name=${name}]`)) {
            chip.checked = value === true || chip.value === String(value);
        }
    }
    form.dispatchEvent(new Event("input", { bubbles: true }));
    return form.querySelector(".chances").textContent;
})"""


def playing_for(table, device, name):
    id = next(each["id"] for each in table.get()["characters"] if each["name"] == name)
    return device(table.path).open(f"/t/{table.table}?character={id}")


def latest(table):
    return table.get("/log")["entries"][-1]


def fraction(bid, against):
    chance = chances(bid, against=against)[Outcome.SUCCESS]
    return f"({chance.numerator}/{chance.denominator})"


def renauds_bid(**dice):
    lines = {"themes": {"Duel": 4}, "traits": {"parole": 2}, "patron": {"Maurice": 2}}
    return Bid(Character("Renaud", **lines), "Duel", traits=["parole"], spoken=True, **dice)


def test_the_footers_chances_are_the_librarys_for_every_set_of_dice(ford, laptop):
    ford.do("act", character=RENAUD, bid={"patron": True}, difficulty=1)  # for a displeasure
    gm = playing_for(ford, laptop, RENAUD)
    gm.choose("Duel", "tient parole", within=".composer")
    sets = product(*[(False, True)] * 4, (0, 1, -1))
    cases = list(product([dict(zip(DICE, s, strict=True)) for s in sets if any(s)], (0, 6, 8, 11)))

    said = gm.page.evaluate(FOOTERS, [dice | {"difficulty": number} for dice, number in cases])

    exact = [fraction(renauds_bid(**dice), Difficulty(number)) for dice, number in cases]
    assert [footer.split()[-1] for footer in said] == exact


@pytest.mark.parametrize(("foe", "npc"), [("Routiers", True), ("Grosse Berthe", False)])
def test_an_open_bid_is_a_known_number_and_a_tie_is_won_only_against_an_npc(ford, phone, foe, npc):
    ford.do("set_rule", rule="open_bids", value=True)
    trait = "embuscade" if npc else "dure au mal"
    ford.do("bid", character=foe, against=RENAUD, traits=[trait], spoken=True)
    renaud = phone(ford.player(RENAUD).path)

    renaud.extras()
    renaud.choose("Duel", "tient parole", "destin")

    theirs = Bid(Character(foe, npc=npc, traits={trait: 3}), traits=[trait], spoken=True)
    renaud.sees(f"contre {foe}", fraction(renauds_bid(fate=True), theirs), within="form footer")


def test_the_footer_names_a_chosen_foe_as_a_sentence_would(ford, phone):
    ford.do("add_character", name="Un cavalier", npc=True)
    ford.do("start_scene", title="La route", shown=["Un cavalier", "Routiers"])
    renaud = phone(ford.player(RENAUD).path)

    renaud.choose("Duel", "Un cavalier", within=".composer")

    expect(renaud.page.locator(".composer output .facing")).to_have_text("contre un cavalier")


def test_a_hidden_number_gives_no_chances_and_an_imposed_die_stays_in(ford, phone):
    call = ford.do("open_action", character="Aldric", difficulty=5, hidden=True)
    ford.do("edit_action", action=call["id"], aura=-1)
    aldric = phone(ford.player("Aldric").path)

    aldric.extras()
    aldric.choose("Foi", "aura")

    aldric.sees("difficulté cachée", "Score 3 + dés", within=".composer footer")
    expect(aldric.within(".chances")).to_be_empty()
    aldric.press("Miser")
    aldric.sees("Foi 3 − aura", within=".own-bid")


def test_fate_waits_for_a_trait_and_leaves_with_it(ford, phone):
    aldric = phone(ford.player("Aldric").path)
    aldric.extras()
    expect(aldric.chip("destin")).to_be_disabled()

    aldric.choose("Foi", "savant", "destin", "savant")

    expect(aldric.chip("destin")).not_to_be_checked()


def test_once_playing_for_a_pc_the_gm_beats_and_drains_the_foe_in_seven_taps(ford, laptop):
    gm = playing_for(ford, laptop, "Grosse Berthe")

    with gm.tapping(7):
        gm.bid("Bagarre", "dure au mal", "fléau", "Routiers", "en nombre", button="Résoudre")
        gm.press("Faire perdre 4")

    gm = playing_for(ford, laptop, "Perrin")
    gm.choose("Routiers", within=".composer")
    expect(gm.chip("en nombre")).to_be_checked()
    gm.extras()
    gm.choose("Amour", "patron", "aura favorable", within=".composer")
    gm.real_dice([2, 5], ".composer")
    gm.press("Résoudre", ".composer")
    result = latest(ford)
    assert (result["actor"]["score"], result["opponent"]["score"]) == (11, 4)
    assert result["entered"]


def test_an_npcs_last_bid_comes_back_in_any_browser(ford, laptop):
    last = {"traits": ["en nombre", "embuscade"], "supernatural": True}
    ford.do("act", character="Routiers", bid=last, difficulty=1)
    gm = playing_for(ford, laptop, "Routiers")

    gm.choose("Aldric", within=".composer")
    gm.press("Reprendre la dernière mise")
    gm.press("Miser", ".composer")

    [action] = ford.get()["pending"]
    names = [line["name"] for line in action["actor"]["bid"]["lines"]]
    assert (names, action["opponent"]["name"]) == ([*last["traits"], "supernatural"], "Aldric")
