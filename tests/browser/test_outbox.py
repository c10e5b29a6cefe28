"""What a user sees of a command that gets no answer. test_exactly_once.py tries every command."""

import pytest
from playwright.sync_api import expect

from tests.browser.network import Network


def rolls(table):
    return [entry for entry in table.get("/log")["entries"] if entry["kind"] == "roll"]


@pytest.fixture
def sarana(ravine, phone):
    player = phone(ravine.player("Sarana").path)
    player.choose("Force")
    return player


def test_a_roll_whose_answer_is_lost_is_shown_as_done_after_a_reload(server, ravine, sarana):
    network = Network(sarana, server)
    network.lose_an_answer()
    sarana.press("Lancer")
    sarana.sees("« Lancer » attend une réponse", within="#outbox")
    sarana.page.reload()
    network.is_waiting()
    sarana.press("Lancer")

    network.mend_and_reload()

    sarana.sees("« Lancer » : c’est fait", within="#outbox")
    sarana.sees("Choisissez un attribut")
    assert len(rolls(ravine)) == 1


def test_offline_each_different_act_is_sent_once_and_in_order(server, ravine, laptop):
    gm = laptop(ravine.path)
    network = Network(gm, server)
    network.lose_requests()
    for text in ("Il pleut.", "Il tonne.", "Il tonne."):
        gm.type("Récit", text)
        gm.press("Raconter")

    network.mend()

    gm.sees("une seule fois", within="#outbox")
    told = [entry.get("story") for entry in ravine.get("/log")["entries"]]
    assert told[1:] == ["Il pleut.", "Il tonne."]


def test_an_answer_clears_what_was_sent_and_nothing_chosen_since(server, sarana):
    network = Network(sarana, server)
    network.lose_an_answer()
    sarana.press("Lancer")
    sarana.choose("Avantage")

    network.mend()

    sarana.sees("Choisissez un attribut")
    expect(sarana.chip("Avantage")).to_be_checked()


@pytest.mark.parametrize(("choice", "count"), [("Renvoyer", 1), ("Renoncer", 0)])
def test_a_command_of_long_ago_waits_for_its_user_to_decide(server, ravine, sarana, choice, count):
    network = Network(sarana, server)
    network.lose_requests()
    sarana.press("Lancer")
    sarana.page.add_init_script("{ const now = Date.now; Date.now = () => now() + 3600_000; }")

    network.mend_and_reload()
    sarana.sees("resté sans réponse", within="#outbox")
    assert rolls(ravine) == []
    sarana.press(choice)

    network.is_answered()
    assert len(rolls(ravine)) == count


def test_a_command_refused_after_a_reload_says_that_it_was_not_done(server, camp, phone):
    knight = phone(camp.player("Chevalier").path)
    network = Network(knight, server)
    network.lose_requests()
    knight.bid("Guerre", "épée")
    camp.do("adjust", character="Chevalier", by=-6)

    network.mend_and_reload()

    knight.sees("« Miser » n’a pas été fait", within="#outbox")


def test_the_answer_to_joining_is_lost_and_the_player_sits_down_all_the_same(server, camp, phone):
    player = phone(f"/j/{camp.get('/seats')['invitation']}")
    network = Network(player, server)
    network.lose_an_answer()
    player.press("Marcel")

    network.mend_and_reload()

    player.sees("Marcel", within="#me")


def test_what_the_gm_left_unanswered_is_not_sent_from_another_seat(server, ravine, laptop):
    browser = laptop(ravine.path)
    network = Network(browser, server)
    network.lose_requests()
    browser.press("Sarana Force")

    browser.open(ravine.player("Sarana").path)

    expect(browser.within("#outbox")).to_be_empty()


def test_a_double_tap_acts_once(ravine, phone):
    gm = phone(ravine.path)

    gm.page.get_by_role("button", name="Sarana Force").dblclick(delay=40)
    gm.sees("Sarana · Force 4", within=".spotlight")
    gm.press("Maëlle Esprit")

    assert [roll["character"] for roll in rolls(ravine)] == ["Sarana", "Maëlle"]


def test_three_quick_taps_on_plus_give_three(camp, laptop):
    gm = laptop(camp.path)

    gm.page.get_by_role("button", name="ardeur à Ysé").last.click(click_count=3)

    gm.has_ardeur(Ysé=4)


def test_a_browser_as_old_as_ios_15_rolls(ravine, phone):
    sarana = phone(None)
    sarana.page.add_init_script("""
        for (const [owner, ...names] of [
            [AbortSignal, "timeout", "any"],
            [Array.prototype, "findLast", "toSorted", "toReversed"],
            [SubmitEvent.prototype, "submitter"],
            [HTMLFormElement.prototype, "requestSubmit"],
            [Element.prototype, "role", "ariaBusy", "ariaLabel"],
            [window, "structuredClone", "BroadcastChannel"],
        ]) for (const name of names) delete owner[name];""")
    sarana.open(ravine.player("Sarana").path).choose("Force")

    sarana.press("Lancer")

    sarana.sees("Sarana · Force 4", within=".spotlight")
