import time

import pytest

from paravent.systems import COMMANDS
from paravent.systems.ardeur.commands import Concede
from paravent.systems.roll_under.commands import Roll
from paravent.table.commands import Adjust, EditCharacter, EditItem, PlayerCommand, Undo
from paravent.table.views import Step
from tests.table.party import refusal_of


def test_a_player_acts_for_their_own_character_and_a_spectator_for_nobody(camp):
    concede = Concede(character="Marcel")

    assert camp["Raoul"].is_refused(concede) == "not_allowed"
    assert camp.spectator.is_refused(concede) == "not_allowed"
    assert camp["Marcel"].do(concede).by == "player"


def test_a_player_is_refused_each_command_of_the_gm_before_it_is_even_read(camp):
    gms = {kind for kind in COMMANDS if not issubclass(kind, PlayerCommand)}
    for kind in gms:
        blank = object.__new__(kind)
        assert refusal_of(camp["Marcel"].do, blank).code == "not_allowed"
    assert {Adjust, Undo} <= gms


def test_a_player_writes_their_notes_but_does_not_rename_convert_or_disclose(camp):
    marcel = camp["Marcel"]
    for edit in ({"name": "Espion"}, {"npc": True}, {"shown": True}):
        assert marcel.is_refused(EditCharacter(character="Marcel", **edit)) == "not_allowed"
    disclose = EditItem(character="Marcel", item="ivrogne", known=True)
    assert marcel.is_refused(disclose) == "not_allowed"

    marcel.do(EditCharacter(character="Marcel", notes="Doit trois sous."))

    assert camp.gm.sheet("Marcel").notes == "Doit trois sous."


def test_only_the_gm_manages_seats_and_the_table(camp, seats):
    player, tables = camp["Marcel"].seat, camp.service.tables
    for manage, *arguments in (
        (seats.link,),
        (seats.roster,),
        (seats.renew_invitation,),
        (seats.seen_by, "Raoul"),
        (seats.assign, player.id, ["Raoul"]),
        (seats.revoke, camp["Raoul"].seat.id),
        (tables.rename, "À moi"),
        (tables.delete,),
        (tables.export,),
        (camp.service.play.preview, Concede(character="Marcel")),
    ):
        assert refusal_of(manage, player, *arguments).code == "not_allowed"


def test_an_invitation_lists_the_pcs_and_each_is_taken_once(camp, seats):
    seats.revoke(camp.gm.seat, camp["Ysé"].seat.id)

    offered = seats.invitation(camp.invitation.upper().replace("-", " "), "here").characters

    assert {each.name: each.free for each in offered} == {
        "Chevalier": False,
        "Marcel": False,
        "Raoul": False,
        "Ysé": True,
    }
    assert refusal_of(camp.join, "Marcel").code == "not_allowed"
    assert refusal_of(camp.join, "Espion").code == "unknown_name"
    assert camp.join("yse").view.seat.characters == (camp.gm.sheet("Ysé").id,)


def test_a_renewed_invitation_stops_the_old_one_and_unseats_nobody(camp, seats):
    seats.renew_invitation(camp.gm.seat)

    assert refusal_of(seats.invitation, camp.invitation, camp.id).code == "not_found"
    assert camp["Ysé"].bids("Ysé: Forêt")


def test_a_revoked_seat_neither_opens_acts_nor_is_shown_anything(camp, seats):
    link, marcel = seats.link(camp.gm.seat, "Marcel"), camp["Marcel"]
    assert seats.opened_by(link.token).seat == marcel.seat

    seats.revoke(camp.gm.seat, marcel.seat.id)

    assert refusal_of(seats.opened_by, link.token).code == "unauthorized"
    assert marcel.is_refused(Concede(character="Marcel")) == "unauthorized"
    assert camp.service.screens.screen_data(camp.id, [marcel.seat.id]) == {}
    assert refusal_of(seats.revoke, camp.gm.seat, camp.gm.seat.id).code == "not_allowed"


def test_a_character_given_to_another_seat_leaves_its_player_at_once(camp, seats):
    seats.assign(camp.gm.seat, camp["Marcel"].seat.id, ["Marcel", "Raoul"])

    assert camp["Raoul"].is_refused(Concede(character="Raoul")) == "not_allowed"
    assert camp["Marcel"].do(Concede(character="Raoul")).character == "Raoul"
    roles = {each.id: each.role for each in seats.roster(camp.gm.seat).seats}
    assert roles[camp["Raoul"].seat.id] == "spectator"


def test_a_glance_is_what_each_seat_would_get_by_asking(ravine, seats):
    for visibility in ["public", "private"] * 11 + ["secret"] * 3:
        ravine.gm.do(Roll(character="Sarana", attribute="Force", visibility=visibility))
    seats.set_language(ravine["Sarana"].seat, "fr")
    chairs, play = [ravine.gm, *ravine.guests], ravine.service.play

    screen_data = ravine.service.screens.screen_data(ravine.id, [chair.seat.id for chair in chairs])

    for chair in chairs:
        data = screen_data[chair.seat.id]
        assert (data.view, data.log) == (chair.view, play.log(chair.seat, limit=20))
        assert (data.roster is not None) == (chair is ravine.gm)
        assert data.language == ("fr" if chair is ravine["Sarana"] else None)


def test_a_seat_is_connected_while_a_server_says_so(camp, seats):
    marcel, raoul = camp["Marcel"].seat, camp["Raoul"].seat

    def connected():
        return {each.id for each in seats.roster(camp.gm.seat).seats if each.connected}

    seats.report_presence([marcel, raoul], seconds=600, came=[marcel, raoul], left=[])
    assert connected() == {marcel.id, raoul.id}
    seats.report_presence([marcel], seconds=600, came=[], left=[raoul])
    assert connected() == {marcel.id}
    seats.report_presence([marcel], seconds=-1, came=[], left=[])
    assert connected() == set()


def test_a_host_link_is_no_seat_and_can_replace_the_older_ones(camp, seats):
    old, new = seats.host_token(), seats.host_token(revoke_older=True)

    assert (seats.is_host(old), seats.is_host(new)) == (False, True)
    assert not seats.is_host(seats.link(camp.gm.seat).token)
    assert refusal_of(seats.opened_by, new).code == "unauthorized"


def test_a_repeated_request_key_gets_the_first_answer_and_does_nothing(ravine):
    roll, sarana = Roll(character="Sarana", attribute="Force"), ravine["Sarana"]
    first = sarana.do(roll, key="one")
    ravine.gm.do(Undo())
    log = ravine.gm.log

    assert sarana.do(roll, key="one") == first
    other = Roll(character="Sarana", attribute="Esprit")
    assert refusal_of(sarana.do, other, key="one").code == "bad_request"
    assert ravine.gm.log == log


def test_a_repeated_key_does_not_show_a_seat_what_it_may_no_longer_read(ravine, seats):
    roll = Roll(character="Sarana", attribute="Force", visibility="private")
    first = ravine["Sarana"].do(roll, key="one")

    seats.assign(ravine.gm.seat, ravine["Sarana"].seat.id, [])

    assert ravine["Sarana"].do(roll, key="one") == Step(id=first.id)


@pytest.mark.parametrize(("days", "acts_again"), [(29, False), (31, True)])
def test_a_request_key_is_kept_thirty_days(ravine, monkeypatch, days, acts_again):
    then = time.time() - days * 86_400
    with monkeypatch.context() as past:
        past.setattr(time, "time", lambda: then)
        first = ravine.gm.do(Roll(score=3), key="one")

    ravine.service.tables.sweep()

    assert (ravine.gm.do(Roll(score=3), key="one") != first) == acts_again


def test_a_request_key_belongs_to_its_seat_and_a_refusal_does_not_use_it_up(ravine):
    secret = ravine.gm.do(Roll(score=3, visibility="secret"), key="one")

    assert refusal_of(ravine["Sarana"].do, Roll(score=3), key="one").code == "not_allowed"
    own = ravine["Sarana"].do(Roll(character="Sarana", attribute="Force"), key="one")

    assert (own.character, ravine.gm.log[-2:]) == ("Sarana", [secret, own])


def test_a_preview_stores_nothing(camp):
    log = camp.gm.log

    preview = camp.service.play.preview(camp.gm.seat, Adjust(character="Ysé", by=2))

    assert (preview.movements[0].amount, camp.ardeur("Ysé"), camp.gm.log) == (2, 1, log)


def test_the_gms_links_share_one_language(camp, seats):
    tablet = seats.link(camp.gm.seat)
    seats.set_language(seats.opened_by(tablet.token).seat, "fr")

    later = seats.link(camp.gm.seat)

    assert seats.opened_by(later.token).language == seats.hosts_seat(camp.id).language == "fr"
