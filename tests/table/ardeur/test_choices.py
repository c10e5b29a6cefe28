"""What a seat can play is one list, and written bids are matched against it."""

import pytest

from paravent.ardeur import LineKind
from paravent.core.refusal import Refusal
from paravent.systems.ardeur.choices import bid_choices, bid_fields, drain_choices, margin_choices
from paravent.systems.ardeur.commands import (
    AddContext,
    Adjust,
    Bid,
    BidLines,
    OpenAction,
    RemoveContext,
    SpendMargin,
    Withdraw,
)
from paravent.systems.queries import own_waits
from paravent.table.commands import AddItem, EditCharacter, EditItem, StartScene
from tests.table.party import names


def choices(someone, name, action=None):
    return bid_choices(someone.view, someone.sheet(name).id, action)


@pytest.mark.parametrize(
    ("name", "seat"), [("Ysé", "Ysé"), ("Marcel", "Marcel"), ("Marcel", None), ("Espion", None)]
)
@pytest.mark.parametrize("call", [{}, {"theme": True}, {"secret": True}], ids=str)
def test_the_table_takes_each_available_line_at_its_price_and_no_other(camp, name, seat, call):
    someone = camp[seat] if seat and "secret" not in call else camp.gm
    camp.gm.do(Adjust(character="Ysé", by=-1))
    if "theme" in call:
        call = {"theme": next(iter(camp.gm.sheet(name).themes))}
    action = camp.gm.do(OpenAction(character=name, against="Raoul", **call)).id
    lines = choices(someone, name, action).lines

    for line in lines:
        if line.kind is LineKind.FATE:
            continue  # it goes with a trait, and has tests of its own
        bid = Bid(character=name, action=action, spoken=True, **bid_fields([line]))
        if line.kind is LineKind.SECONDARY_THEME and "theme" in call and someone is camp.gm:
            continue  # the theme that was named moves back to the first place
        if line.unavailable == "main_theme":
            continue
        try:
            someone.do(bid)
        except Refusal:
            assert line.unavailable, line
            continue
        entered = next(e for e in someone.action.actor.bid.lines if e.id == line.id)
        assert (entered.value, entered.cost, line.unavailable) == (line.value, line.cost, None)
        someone.do(Withdraw(character=name, action=action))
    assert len(lines) > 10


def test_a_bought_context_is_free_for_one_pending_bid_only(camp):
    marcel = camp["Marcel"]
    marcel.do(AddContext(name="barricade", paid={"Marcel": 1}))
    action = marcel.bids("Marcel: Bagarre + barricade + tabouret")

    first, second = (choices(marcel, "Marcel", id) for id in (action, None))

    assert [c.of(LineKind.CONTEXT)[-1].cost for c in (first, second)] == [0, 1]
    assert (first.ardeur, second.ardeur) == (5, 4)
    assert names(first.chosen) == ["Bagarre", "tabouret", "barricade"]


def test_a_player_is_offered_only_the_weaknesses_that_are_known(camp):
    camp.gm.do(EditCharacter(character="Espion", shown=True))
    assert "cupide" not in names(choices(camp["Marcel"], "Marcel").lines)

    camp.gm.do(EditItem(character="Espion", item="cupide", known=True))

    assert "cupide" in names(choices(camp["Marcel"], "Marcel").of(LineKind.EXPLOIT))


def test_an_npcs_last_bid_keeps_its_kinds_less_what_is_gone(abbaye):
    abbaye.plays("Noyé: voix + patience + brume + surnaturel + aura", difficulty=1)
    abbaye.gm.do(RemoveContext(context="brume sur l'étang"))

    last = choices(abbaye.gm, "Le Noyé").last

    assert [line.kind for line in last] == ["trait", "trait", "supernatural"]


def test_a_drain_says_what_it_leaves_and_whether_it_puts_out(camp):
    camp.duel("Raoul: Bagarre", "Ysé: ")
    view = camp["Raoul"].view

    drain, context, boost, _other = margin_choices(view, view.margins[0])

    assert (drain.left, drain.puts_out, context.value, boost.name) == (0, True, 3, "nuit noire")
    camp["Raoul"].do(SpendMargin(**drain.command))
    view = camp["Ysé"].view
    assert [each.value for each in drain_choices(view, view.margins[0])] == [3, -3]
    assert ([w.kind for w in own_waits(view)], own_waits(camp["Raoul"].view)) == (["drain"], [])


def test_a_margin_of_0_with_nothing_to_boost_waits_for_nobody(camp):
    camp.gm.do(StartScene(title="Le camp", clear_contexts=True))

    camp.duel("Marcel: Bagarre", "Espion: Discrétion")

    assert own_waits(camp["Marcel"].view) == []


@pytest.mark.parametrize(
    ("written", "kinds"),
    [
        ("Aldric: medic + destin", ["theme", "trait"]),
        ("Aldric: Medicina + destin tragique + dé: destin", ["theme", "trait", "fate"]),
        ("Aldric: theol + Foi + patron", ["theme", "secondary_theme", "patron"]),
        ("Aldric: Foi - aura", ["theme", "suffer"]),
        ("Aldric: Foi - die: aura", ["theme", "hostile_aura"]),
    ],
)
def test_what_is_on_the_sheet_comes_before_inherited_themes_and_dice(abbaye, written, kinds):
    abbaye.gm.do(AddItem(character="Aldric", kind="trait", name="destin tragique", value=1))
    abbaye.gm.do(AddItem(character="Aldric", kind="weakness", name="aura sinistre", value=1))

    assert [line.kind for line in abbaye.plays(written, difficulty=1).actor.lines] == kinds


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"written": "Aldric: Foi", "theme": "Foi"}, "bad_bid"),
        ({"written": "Aldric: Foi", "character": "Perrin"}, "bad_bid"),
        ({"written": "Aldric: Foi + dé: chance"}, "unknown_name"),
        ({"written": "Aldric: Foi + patron + patron"}, "too_many_bonuses"),
        ({"written": "Aldric: Foi", "against": "Noyé"}, "unknown_name"),
        ({"written": "Perrin: Amour"}, "not_allowed"),
        ({"theme": "Foi"}, "bad_request"),
    ],
)
def test_a_players_written_bid_is_refused_with_its_cause(abbaye, fields, code):
    assert abbaye["Aldric"].is_refused(Bid(**fields)) == code


def test_a_written_answer_may_exploit_whoever_made_the_challenge(camp):
    camp["Marcel"].do(OpenAction(bid=BidLines(written="Marcel: Bagarre"), against="Raoul"))

    camp["Raoul"].writes("Raoul: bag + ivr")

    assert names(camp["Raoul"].action.opponent.bid.lines) == ["Bagarre", "ivrogne"]
