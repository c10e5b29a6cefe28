from dataclasses import replace

from paravent.core.sheets import ArdeurSheet, ArdeurSheets
from paravent.systems import referee
from paravent.systems.ardeur.commands import ActNow, BidLines, OpenAction, Refuse, Resolve
from paravent.systems.roll_under.commands import Roll
from paravent.table.commands import (
    AddCharacter,
    Adjust,
    EditCharacter,
    EditItem,
    LoadSheets,
    Note,
    Reveal,
    Undo,
)
from tests.table.party import names, refusal_of


def test_everyone_sees_the_pcs_the_contexts_and_the_public_log(camp):
    result = camp.act("Marcel: Bagarre + tabouret", difficulty=3)

    for guest in camp.guests:
        assert guest.sheet("Marcel") == replace(camp.gm.sheet("Marcel"), secret_notes=None)
        assert (guest.view.contexts, guest.log[-1]) == (camp.gm.view.contexts, result)


def test_a_shown_npc_is_a_name_and_the_weaknesses_marked_known(camp):
    camp.gm.do(EditCharacter(character="Espion", notes="Sert la reine."))
    camp.gm.do(EditItem(character="Espion", item="cupide", known=True))
    assert not camp["Ysé"].can_read("Espion")

    camp.gm.do(EditCharacter(character="Espion", shown=True))
    camp.gm.do(Adjust(character="Espion", by=1, reason="Un pot-de-vin."))

    spy = camp["Ysé"].sheet("Espion")
    assert (names(spy.items), spy.ardeur, spy.committed, spy.out) == (["cupide"], None, None, None)
    assert not any(map(camp["Ysé"].can_read, ["reine", "Discrétion", "pot-de-vin"]))


def test_a_sealed_bid_is_ready_to_others_and_whole_to_its_player_and_the_gm(camp):
    camp["Marcel"].bids("Marcel: Bagarre + tabouret", against="Raoul", description="Gare !")

    for chair in (camp.gm, camp["Marcel"]):
        assert (chair.action.actor.bid.cost, chair.sheet("Marcel").committed) == (1, 1)
    for chair in (camp["Raoul"], camp.spectator):
        assert (chair.action.actor.ready, chair.action.actor.bid) == (True, None)
        assert (chair.sheet("Marcel").committed, chair.can_read("Gare")) == (0, False)


def test_a_private_roll_is_for_its_player_and_the_gm(ravine):
    before = ravine["Maëlle"].log

    roll = ravine["Sarana"].do(Roll(character="Sarana", attribute="Force", visibility="private"))

    assert ravine["Sarana"].log[-1] == ravine.gm.log[-1] == roll
    assert ravine["Maëlle"].log == ravine.spectator.log == before


def test_a_secret_roll_is_hidden_from_its_own_player_until_it_is_revealed(ravine):
    roll = ravine.gm.do(Roll(character="Sarana", attribute="Esprit", visibility="secret"))
    assert not ravine["Sarana"].can_read(roll.id)

    ravine.gm.do(Reveal(entry=roll.id))

    revealed, telling = ravine["Sarana"].log[-2:]
    assert (revealed.dice, revealed.visibility, telling.target) == (roll.dice, "public", revealed)
    assert ravine.gm.is_refused(Reveal(entry=roll.id)) == "nothing_to_do"


def test_a_secret_action_takes_a_bare_theme_and_shows_once_revealed(camp):
    paid = BidLines(theme="Guerre", traits=("tenace",), spoken=True)
    unseen = ActNow(character="Chevalier", bid=paid, difficulty=2, secret=True)
    assert camp.gm.is_refused(unseen) == "not_allowed"

    result = camp.duel("Espion: Discrétion", "Chevalier: Château", secret=True)
    assert not camp["Chevalier"].can_read("Espion")
    camp.gm.do(Reveal(entry=result.id))

    seen = camp["Chevalier"].log[-2]
    assert (seen.actor.name, seen.actor.score, seen.actor.ardeur) == ("Espion", 2, None)
    assert camp["Chevalier"].sheet("Espion").shown


def test_pages_of_the_log_have_no_gap_where_a_secret_is(stored_ravine):
    play, seat = stored_ravine.service.play, stored_ravine.spectator.seat
    for _ in range(5):
        stored_ravine.gm.do(Roll(score=3))
        secret = stored_ravine.gm.do(Roll(score=3, visibility="secret"))

    pages = [play.log(seat, limit=2)]
    while pages[0].older:
        pages.insert(0, play.log(seat, limit=2, before=pages[0].older))

    assert [len(page.entries) for page in pages] == [2, 2, 2]
    assert [entry for page in pages for entry in page.entries] == stored_ravine.spectator.log
    for cursor in (secret.id, "0123456789ab", "", "\0"):
        assert refusal_of(play.log, seat, before=cursor).code == "unknown_name"


def test_a_page_of_the_log_has_one_entry_at_least_and_all_of_them_at_most(stored_ravine):
    stored_ravine.gm.do(Roll(score=3))

    pages = [
        stored_ravine.service.play.log(stored_ravine.gm.seat, limit=limit)
        for limit in (-1, 0, 10**30)
    ]

    assert [len(page.entries) for page in pages] == [1, 1, 2]


def test_a_weakness_that_the_gm_entered_then_struck_out_stays_unknown(camp):
    knight = camp["Chevalier"]
    action = camp.gm.bids("Chevalier: Guerre + cupide", against="Espion")
    assert not knight.can_read("cupide")
    camp.gm.do(Refuse(action=action, character="Chevalier", lines=("cupide",)))
    assert not knight.can_read("cupide")

    knight.bids("Chevalier: Guerre + épée")
    assert names(knight.action.actor.bid.lines) == ["Guerre", "épée"]
    camp.gm.bids("Espion: Discrétion")
    camp.gm.do(Resolve(action=action))

    assert not knight.can_read("cupide")


def test_an_npc_cannot_be_hidden_in_the_middle_of_an_action(camp):
    camp.gm.do(OpenAction(character="Espion", against="Ysé"))

    assert camp.gm.is_refused(EditCharacter(character="Espion", shown=False)) == "not_allowed"


def test_an_npc_hidden_again_does_not_show_through_a_margin(camp):
    camp.duel("Raoul: Bagarre", "Espion: Discrétion")

    camp.gm.do(EditCharacter(character="Espion", shown=False, name="Duc de Brême"))

    assert not camp["Raoul"].can_read("Brême")
    camp.gm.do(Undo())
    assert names(camp["Raoul"].view.margins[0].losers) == ["Espion"]


def test_an_npc_hidden_again_does_not_show_through_a_pinned_consequence(ravine):
    ravine.gm.do(AddCharacter(name="Mendiant", npc=True, attributes={"Force": 2}))
    roll = ravine.gm.do(Roll(character="Mendiant", attribute="Force"))
    ravine.gm.do(EditCharacter(character="Mendiant", shown=False, name="Duc de Brême"))

    ravine.gm.do(Note(entry=roll.id, text="essoufflé", pin=True))

    assert not ravine["Sarana"].can_read("Brême")


def test_a_pc_that_an_import_makes_an_npc_stays_in_sight_but_leaves_its_player(camp):
    turned = ArdeurSheet(name="Raoul", npc=True, traits={"traître": 3})

    camp.gm.do(LoadSheets(sheets=ArdeurSheets(characters=(turned,))))

    raoul = camp["Raoul"]
    assert (raoul.sheet("Raoul").items, raoul.can_read("traître")) == ((), False)
    assert raoul.cannot_bid("Raoul: Bagarre") == "not_allowed"


def test_a_pending_secret_action_is_not_answered_by_a_player_and_holds_nothing_up(camp):
    secret = camp.gm.do(OpenAction(character="Ysé", difficulty=3, secret=True)).id

    camp["Ysé"].do(EditItem(character="Ysé", item="Chasse", value=2))

    assert camp["Ysé"].cannot_bid("Ysé: Forêt", action=secret) == "out_of_date"
    assert camp["Ysé"].bids("Ysé: Forêt") != secret


def test_views_that_are_built_together_are_those_built_apart(abbaye):
    abbaye["Aldric"].writes("Aldric: Foi + savant", against="Perrin")
    seats = [each.seat for each in (abbaye.gm, *abbaye.guests)]

    together = referee.views(abbaye.state, "", seats, abbaye.table.journal.get)

    assert together == [each.view for each in (abbaye.gm, *abbaye.guests)]
    committed = [view.characters[0].committed for view in together]
    assert committed == [1, 1, 0, 0, 0, 0, 0]
