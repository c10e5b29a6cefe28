"""A bid being drafted, or a tap being made, while the screen changes around it."""

import pytest
from playwright.sync_api import expect

RENAUD = "Renaud de Vaux-la-Pierre"


@pytest.fixture
def ford(server):
    gm = server.table("abbaye.yaml")
    gm.do("start_scene", title="Le gué", cast=["Routiers", "Le Noyé"])
    gm.do("edit_character", character="Routiers", shown=True)
    return gm


@pytest.fixture
def renaud(ford, phone):
    return phone(ford.player(RENAUD).path)


def test_a_draft_keeps_its_target_when_foes_come_and_outlives_one_that_falls(ford, renaud):
    renaud.choose("Duel", "tient parole", within=".composer")
    renaud.extras()
    renaud.type("Description", "Je charge.")

    ford.do("act", character="Le Noyé", against="Perrin", bid={}, opponent_bid={})
    renaud.sees("Le Noyé", within=".composer")
    renaud.choose("Routiers")
    renaud.sees("contre Routiers", "Score 6", within=".composer output")
    renaud.page.reload()
    renaud.sees("contre Routiers", "Score 6", within=".composer output")

    ford.do("adjust", character="Routiers", out=True)
    expect(renaud.within(".composer .facing")).to_be_empty()
    expect(renaud.field("Description")).to_have_value("Je charge.")


def test_the_footer_follows_the_ardeur_and_says_when_a_draft_costs_too_much(ford, renaud):
    ford.do("open_action", character=RENAUD, difficulty=5)
    renaud.sees("5", within=".summons")
    renaud.choose("Duel", "tient parole", "épée", within=".composer")
    renaud.sees("reste 4", "Cela suffit", within=".composer output")

    ford.do("adjust", character=RENAUD, by=-5)

    renaud.sees("reste −1", "Pas assez d’ardeur", within=".composer output")


def test_the_gms_draft_keeps_the_foes_answer_when_it_bids_otherwise_elsewhere(ford, laptop):
    gm = laptop(ford.path)
    gm.play_for("Grosse Berthe")
    gm.choose("Bagarre", "Routiers", "embuscade", within=".composer")

    answer = {"traits": ["en nombre"]}
    ford.do("act", character="Perrin", against="Routiers", bid={}, opponent_bid=answer)

    gm.sees("en nombre", within="#log")
    gm.sees("contre Routiers (3)", "Score 3", within=".composer output")


def test_the_bounce_of_a_tap_follows_no_link_that_came_under_the_finger(ford, laptop):
    gm = laptop(ford.path)

    followed = gm.page.evaluate("""() => {
        const tap = (target, detail) => target.dispatchEvent(
            new MouseEvent("click", { bubbles: true, cancelable: true, detail }));
        tap(document.querySelector("#play-for [data-repeats]"), 1);
        return tap(document.querySelector("#menu a"), 2);
    }""")

    assert not followed
