"""One whole evening of Ardeur, each step from the seat that would take it."""

from paravent.systems.ardeur.commands import (
    Bid,
    Concede,
    OpenAction,
    Refuse,
    Resolve,
    SpendMargin,
    TakeDrain,
    TakeWeakness,
    Withdraw,
)
from paravent.table.commands import AddItem, Adjust, EditItem, Redo, StartScene, Undo
from tests.table.party import names, refusal_of


def test_an_evening_from_five_seats_gives_every_balance_refusal_and_view(camp):
    camp.gm.do(StartScene(title="Le camp", absent=("Raoul",)))
    assert not any(guest.can_read("Espion") for guest in camp.guests)
    yse_finds_her_way(camp)
    the_spy_slips_past(camp)
    the_knight_gets_even(camp)

    camp.gm.do(StartScene(title="L'auberge"))
    assert camp.ardeur("Raoul") == 7
    a_brawl_sets_the_inn_on_fire(camp)
    marcel_has_had_enough(camp)

    camp.gm.do(StartScene(title="L'aube"))
    assert not camp["Marcel"].sheet("Marcel").out
    assert camp.ardeur("Chevalier", "Marcel", "Raoul", "Ysé", "Espion") == (3, 3, 6, 0, 2)


def test_the_same_evening_plays_on_each_database(stored_camp):
    test_an_evening_from_five_seats_gives_every_balance_refusal_and_view(stored_camp)


def yse_finds_her_way(camp):
    gm, yse = camp.gm, camp["Ysé"]
    action = gm.do(OpenAction(character="Ysé", difficulty=5, hidden=True)).id
    assert (yse.action.actor.name, yse.action.actor.ready) == ("Ysé", False)
    assert (yse.action.target, gm.action.target) == (None, 5)

    assert yse.bids("Ysé: Forêt + arc d'if") == action
    assert (yse.sheet("Ysé").ardeur, yse.sheet("Ysé").committed) == (1, 1)
    assert yse.cannot_bid("Ysé: Chasse + pied léger") == "not_enough_ardeur"

    gm.do(Refuse(action=action, character="Ysé", lines=("arc d'if",)))
    assert (yse.action.actor.ready, yse.action.actor.bid.returned.reason) == (False, "refused")
    assert (yse.sheet("Ysé").ardeur, yse.sheet("Ysé").committed) == (1, 0)

    yse.bids("Ysé: Forêt + nuit noire")
    result = gm.do(Resolve(action=action))
    assert (result.actor.score, result.outcome, result.margin) == (5, "success", 0)
    assert camp.ardeur("Ysé") == 0
    assert {guest.log[-1].target for guest in camp.guests} == {5}


def the_spy_slips_past(camp):
    gm, knight = camp.gm, camp["Chevalier"]
    action = gm.bids(
        "Espion: Discrétion + chausses feutrées + pas vu pas pris", against="Chevalier"
    )
    spy = knight.action.actor
    assert (spy.name, spy.ready, spy.bid) == ("Espion", True, None)
    assert not knight.can_read("Discrétion")

    knight.bids("Chevalier: Guerre + œil de lynx")
    result = gm.do(Resolve(action=action))
    assert (result.winner, result.actor.score, result.opponent.score) == ("actor", 5, 4)
    assert camp.ardeur("Chevalier", "Espion") == (5, 4)
    for guest in camp.guests:
        seen = guest.log[-1]
        assert names(seen.actor.lines) == ["Discrétion", "pas vu pas pris", "chausses feutrées"]
        assert (seen.actor.ardeur, guest.sheet("Espion").ardeur) == (None, None)
        assert [moved.character for moved in seen.movements] == ["Chevalier"]
        assert not guest.can_read("cupide")

    gm.do(SpendMargin(choice="drain"))
    knight.do(TakeWeakness(name="humilié"))
    assert (camp.ardeur("Chevalier"), knight.sheet("Chevalier").weaknesses["humilié"]) == (5, -1)


def the_knight_gets_even(camp):
    gm, knight = camp.gm, camp["Chevalier"]

    def exploiting(weakness):
        refusal = refusal_of(
            knight.do, Bid(character="Chevalier", against="Espion", exploit=weakness)
        )
        return refusal.code, refusal.message().replace(f"“{weakness}”", "it")

    assert exploiting("cupide") == exploiting("cupid") == exploiting("bavard")
    assert exploiting("cupide")[0] == "unknown_name"

    gm.do(EditItem(character="Espion", item="cupide", known=True))
    action = knight.bids("Chevalier: Guerre + épée + cupide", against="Espion")
    gm.bids("Espion: Discrétion")
    result = gm.do(Resolve(action=action))
    assert (result.winner, result.actor.score, result.opponent.score) == ("actor", 5, 2)
    assert camp.ardeur("Chevalier", "Espion") == (3, 5)

    knight.do(SpendMargin(choice="drain"))
    assert camp.ardeur("Espion") == 2


def a_brawl_sets_the_inn_on_fire(camp):
    gm, marcel, raoul = camp.gm, camp["Marcel"], camp["Raoul"]
    action = marcel.bids("Marcel: Bagarre + fort comme un bœuf + tabouret", against="Raoul")
    assert (raoul.action.actor.ready, raoul.action.actor.bid) == (True, None)
    assert (raoul.sheet("Marcel").ardeur, raoul.sheet("Marcel").committed) == (6, 0)

    raoul.bids("Raoul: Bagarre + poings d'acier")
    assert marcel.is_refused(Withdraw(character="Marcel")) == "not_allowed"
    knife = AddItem(character="Marcel", kind="tool", name="surin", value=3)
    assert marcel.is_refused(knife) == "not_allowed"

    result = gm.do(Resolve(action=action))
    gm.do(SpendMargin(choice="context", name="auberge en feu"))
    assert (result.outcome, result.actor.score, result.opponent.score) == ("tie", 5, 5)
    assert (camp.ardeur("Marcel", "Raoul"), gm.view.contexts["auberge en feu"]) == ((4, 6), 5)
    on_fire = gm.view

    gm.do(Undo())
    gm.do(Undo())
    assert "auberge en feu" not in raoul.view.contexts
    assert camp.ardeur("Marcel", "Raoul") == (6, 7)
    [duel] = [entry for entry in raoul.log if entry.id == action]
    assert duel.undone
    assert names(duel.actor.lines) == ["Bagarre", "fort comme un bœuf", "tabouret"]
    assert names(duel.opponent.lines) == ["Bagarre", "poings d'acier"]

    gm.do(Redo())
    gm.do(Redo())
    assert gm.view == on_fire


def marcel_has_had_enough(camp):
    gm, marcel, raoul = camp.gm, camp["Marcel"], camp["Raoul"]
    action = raoul.bids("Raoul: Bagarre + ivrogne", against="Marcel")
    marcel.bids("Marcel: Bagarre + suffer ivrogne")
    result = gm.do(Resolve(action=action))
    assert names(result.actor.dropped) == ["ivrogne"]
    assert (result.winner, result.actor.score, result.opponent.score) == ("actor", 3, 0)
    assert camp.ardeur("Raoul", "Marcel") == (6, 6)

    marcel.bids("Marcel: Bagarre + fort comme un bœuf + tabouret + auberge en feu")
    assert (marcel.sheet("Marcel").ardeur, marcel.sheet("Marcel").committed) == (6, 3)

    raoul.do(SpendMargin(choice="drain"))
    marcel.do(TakeDrain())
    assert (camp.ardeur("Marcel"), marcel.action.actor.ready) == (3, True)

    gm.do(Adjust(character="Marcel", by=-1))
    side = marcel.action.actor
    assert (camp.ardeur("Marcel"), side.ready) == (2, False)
    assert (side.bid.returned.reason, side.bid.cost) == ("too_costly", 3)

    marcel.do(Withdraw(character="Marcel"))
    marcel.do(Concede(character="Marcel"))
    assert (camp.ardeur("Marcel"), marcel.sheet("Marcel").out) == (3, True)
    assert marcel.cannot_bid("Marcel: Bagarre") == "not_allowed"
