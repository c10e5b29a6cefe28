"""A draft survives a reload, belongs to one action and one target, and is all in view."""

import pytest
from playwright.sync_api import expect


def entries(table, kind):
    return [entry for entry in table.get("/log")["entries"] if entry["kind"] == kind]


def lines(table, side="actor"):
    return [line["name"] for line in table.get()["pending"][-1][side]["bid"]["lines"]]


@pytest.fixture
def knight(camp, phone):
    return phone(camp.player("Chevalier").path)


@pytest.fixture
def sarana(ravine, phone):
    return phone(ravine.player("Sarana").path)


def test_a_call_sets_the_draft_aside_until_it_is_answered(camp, knight):
    knight.choose("Guerre", "œil de lynx")

    camp.do("open_action", character="Chevalier", theme="Château", difficulty=4)

    knight.sees("gardé de côté", "Score 1 · coût 0", "Il manque 3", within=".composer")
    knight.bid()
    assert lines(camp) == ["Château"]
    knight.sees("Score 4 · coût 1", within=".composer footer")


def test_a_draft_against_one_opponent_is_not_sent_into_a_duel_with_another(camp, knight):
    knight.choose("Guerre", "épée")
    knight.press("Contre quelqu'un")
    knight.choose("Raoul")

    camp.do("bid", character="Marcel", against="Chevalier")
    knight.sees("Duel contre Marcel")
    knight.page.reload()

    knight.sees("Score 0 · coût 0", within=".composer footer")
    expect(knight.page.get_by_role("button", name="Miser")).to_be_disabled()


def test_nor_is_the_gms_draft_for_an_npc(camp, laptop):
    gm = laptop(camp.path)
    gm.play_for("Espion")
    gm.choose("Discrétion", "chausses")

    camp.do("bid", character="Marcel", against="Espion")

    gm.sees("contre Marcel", "Score 0 · coût 0", "gardé de côté", within=".playing")


def test_nor_does_a_draft_follow_a_duel_that_is_given_another_opponent(camp, knight):
    duel = camp.do("open_action", character="Chevalier", against="Marcel")
    knight.sees("Duel contre Marcel")
    knight.choose("Guerre", "épée")

    camp.do("edit_action", action=duel["id"], against="Raoul")

    knight.sees("Duel contre Raoul", "Score 0 · coût 0")


def test_a_returned_bid_does_not_merge_with_the_draft_below_it(camp, knight):
    knight.bid("Guerre", "œil de lynx", "épée")
    knight.sees("Votre mise est posée")
    knight.choose("Château", "tenace")

    action = camp.get()["pending"][0]["id"]
    camp.do("refuse", action=action, character="Chevalier", lines=["épée"])
    knight.sees("Votre mise vous revient")
    knight.bid()

    assert lines(camp) == ["Guerre", "œil de lynx"]


def test_the_last_bid_comes_back_as_it_was_changed(knight):
    knight.bid("Guerre", "Raoul", "œil de lynx")
    knight.follow("Changer")
    knight.sees("Changer la mise")
    knight.bid("épée", button="Changer la mise")
    knight.sees("+ épée 2", "UNE AUTRE ACTION")
    knight.press("Retirer")

    knight.press("Reprendre la dernière mise")

    for chip in ("Guerre", "œil de lynx", "épée"):
        expect(knight.chip(chip)).to_be_checked()


def test_enter_chooses_neither_a_weakness_nor_what_to_do_with_a_bid(camp, laptop):
    gm = laptop(camp.path)
    gm.play_for("Chevalier")
    gm.page.evaluate("addEventListener('submit', () => (window.submitted = true))")
    gm.extras()
    gm.unfold("Autres actions")

    for label, text in (("Ou une opposition", "4"), ("Une faiblesse", "Il se vante")):
        gm.type(label, text, ".playing")
        gm.page.keyboard.press("Enter")

    assert gm.page.evaluate("window.submitted") is None


def test_dice_never_sent_are_in_view_after_a_reload_and_when_folded(sarana):
    sarana.unfold("Vrais dés")
    sarana.type("Vrais dés", "1 1")
    sarana.choose("Entre le MJ")

    sarana.page.reload()

    expect(sarana.field("Vrais dés")).to_have_value("1 1")
    sarana.unfold("Vrais dés")
    sarana.sees("1 1 · Entre le MJ", within=".roller summary")


def test_dice_typed_for_an_asked_roll_survive_a_reload(ravine, sarana):
    ravine.do("ask_roll", character="Sarana", attribute="Force")
    sarana.type("Vrais dés", "5 1", ".call")

    sarana.page.reload()
    sarana.press("Lancer Force")

    assert entries(ravine, "roll")[0]["dice"] == [5, 1]


def test_a_half_typed_consequence_survives_a_newer_roll_and_a_reload(ravine, laptop):
    ravine.do("roll", character="Sarana", attribute="Force", dice=[5, 1])
    gm = laptop(ravine.path)
    gm.type("Conséquence", "Elle se tord", ".owed")
    ravine.do("roll", character="Maëlle", attribute="Force", dice=[5, 5])

    gm.page.reload()

    expect(gm.field("Conséquence", "#log")).to_have_value("Elle se tord")


def test_letters_for_dice_are_refused_with_what_to_type(ravine, laptop):
    gm = laptop(ravine.path)
    gm.unfold("Vrais dés")
    gm.type("Vrais dés", "ab")

    gm.press("Sarana Force")

    gm.sees("en chiffres de 1 à 6", within=".refusal")


def test_tapping_the_asked_attribute_answers_the_ask_on_its_terms(ravine, sarana):
    asked = {"character": "Sarana", "attribute": "Force", "visibility": "private"}
    ravine.do("ask_roll", **asked, disadvantage=True)
    sarana.sees("Le MJ vous demande")

    sarana.choose("Force")
    sarana.press("Lancer", ".roller")

    made = [(roll["mode"], roll["visibility"], roll["asked"]) for roll in entries(ravine, "roll")]
    assert (made, ravine.get()["pending"]) == ([("disadvantage", "private", True)], [])


def test_a_draft_that_two_forms_share_comes_back_in_view_once(ravine, laptop):
    ravine.do("roll", character="Sarana", attribute="Force", dice=[1, 6])
    gm = laptop(ravine.path)
    gm.type("Conséquence", "cheville", ".owed")

    gm.page.reload()

    expect(gm.field("Conséquence", ".owed")).to_have_value("cheville")
    expect(gm.within("#log details[open]")).to_have_count(0)
