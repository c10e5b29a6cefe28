"""What an Ardeur player's page offers and says, at real size."""

import re

import pytest

from tests.web.pages.reading import ids, read, words

RENAUD = "Renaud de Vaux-la-Pierre"


@pytest.fixture
def abbey(server):
    return server.table("abbaye.yaml")


def screen(seat, **query):
    return read(seat, "play", **query)


def card(page):
    return re.search(r'<section id="result-.*?</section>', page, re.DOTALL)[0]


def targets(page):
    """Those offered at once, each with whether it is ticked."""
    chips = re.findall(r'<label id="[^"]*" class="chip target">(.*?)</label>', page, re.DOTALL)
    return {words(chip): " checked" in chip for chip in chips}


def test_the_winner_and_the_loser_each_get_a_card_of_their_own(abbey):
    bids = {"bid": {"theme": "Duel", "patron": True}, "opponent_bid": {"theme": "Bagarre"}}
    abbey.do("act", character=RENAUD, against="Grosse Berthe", intent="Passer", dice=[2], **bids)

    won, lost = (card(screen(abbey.player(name))) for name in (RENAUD, "Grosse Berthe"))

    assert words(won).startswith("Passer You win! margin 3")
    assert words(lost).startswith("Passer You lose margin 3")
    assert re.findall(r"<strong>(\d+)", won) == re.findall(r"<strong>(\d+)", lost)[::-1]
    assert 'href="#die-2"' in won
    assert ("Tell how it went" in won, "Tell how it went" in lost) == (True, False)


def test_only_the_npcs_on_stage_are_offered_at_once_and_none_is_ticked(abbey):
    for name in ("Routiers", "Le bailli"):
        abbey.do("edit_character", character=name, shown=True)
    abbey.do("start_scene", title="Le gué", cast=["Le Noyé", "Routiers"])

    own = screen(abbey.player("Aldric"))
    assert (targets(own), "Against Routiers" in own) == ({}, True)
    for_aldric = screen(abbey, character=ids(abbey)["Aldric"])
    assert targets(for_aldric) == {"Le Noyé hidden": False, "Routiers": False}


def test_the_foe_last_fought_gets_the_button_rather_than_the_innkeeper(abbey):
    abbey.do("start_scene", title="L'auberge", shown=["Le bailli", "Routiers"])
    aldric = abbey.player("Aldric")
    assert "data-aimed" not in screen(aldric)

    abbey.do("act", character="Aldric", against="Routiers", bid={}, opponent_bid={})

    assert (targets(screen(aldric)), "Against Routiers" in screen(aldric)) == (
        {"Le bailli": False},
        True,
    )


def test_a_foe_that_is_out_is_no_target(abbey):
    abbey.do("edit_character", character="Routiers", shown=True)
    abbey.do("start_scene", title="Le gué", cast=["Routiers"])
    abbey.do("adjust", character="Routiers", out=True)

    offered = targets(screen(abbey.player("Aldric")))

    assert "Routiers" not in offered
    assert not any(offered.values())


@pytest.mark.parametrize(("left", "said"), [(6, "1 ardeur left"), (4, "0 ardeur, out")])
def test_a_drain_says_what_it_will_do_to_both_sides(abbey, left, said):
    abbey.do("adjust", character=RENAUD, by=left - 7)
    abbey.do("adjust", character=RENAUD, by=1)
    abbey.do("act", character="Aldric", against=RENAUD, bid={"theme": "Lingua Latina"})

    assert f"Drain 5 from {RENAUD} {said}" in words(screen(abbey.player("Aldric")))
    abbey.do("spend_margin", choice="drain")
    assert f"Take the loss: {said}" in words(screen(abbey.player(RENAUD)))


def test_a_margin_with_no_option_asks_nobody_anything(abbey):
    abbey.do("remove_context", context="brume sur l'étang")
    foe = {"against": "Routiers", "opponent_bid": {"traits": ["en nombre"]}}
    abbey.do("act", character=RENAUD, bid={"theme": "Duel"}, **foe)

    own = screen(abbey.player(RENAUD))

    assert "You win!" in own
    assert "spend_margin" not in own + screen(abbey)


def test_a_fall_that_was_taken_back_is_no_event(abbey):
    aldric = abbey.player("Aldric")
    abbey.do("edit_character", character="Routiers", shown=True)
    abbey.do("adjust", character="Routiers", out=True)
    assert 'class="moment' in screen(aldric)

    abbey.do("undo")

    assert 'class="moment' not in screen(aldric)


def test_others_pending_actions_are_counted_beyond_the_first_few(abbey):
    for name in ("Perrin", "Azalaïs", RENAUD) * 2:
        abbey.do("open_action", character=name, difficulty=1)

    page = screen(abbey.player("Aldric"))

    assert page.count('class="watched"') == 4
    assert "2 more actions are pending." in page


def test_undoing_a_win_does_not_bring_back_the_defeat_before_it(abbey):
    for difficulty in (11, 0):
        abbey.do("act", character="Aldric", bid={"theme": "Medicina"}, difficulty=difficulty)
    assert 'id="result-' in screen(abbey.player("Aldric"))

    abbey.do("undo")

    assert 'id="result-' not in screen(abbey.player("Aldric"))


def test_the_gm_is_not_shown_the_cost_of_an_exploit_that_will_be_set_aside(abbey):
    mine = {"theme": "Medicina", "suffer": "sentencieux"}
    abbey.do("open_action", character="Aldric", against="Perrin", bid=mine)
    abbey.do("bid", character="Perrin", traits=["leste"], exploit="sentencieux", spoken=True)

    assert re.findall(r"cost\s(\d)", screen(abbey)) == ["0", "1"]
