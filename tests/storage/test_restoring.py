"""A restore takes play back in time, and never who gets in."""

import time

import pytest

from paravent.service import Quotas, Service, backups
from paravent.service.tables import Visitor
from paravent.storage import backup_files, backup_folder, relay_rows
from paravent.table.commands import Adjust
from tests.table.party import CAMP, RAVINE, Party, refusal_of, whole_table

GIFT = Adjust(character="Ysé", by=1)
WEBHOOK = "https://discord.com/api/webhooks/1/secret"


@pytest.fixture
def service(open_service, file):
    return open_service(file)


@pytest.fixture
def camp(service):
    return Party(service, CAMP, "Camp")


@pytest.fixture
def back_up(service, tmp_path):
    def back_up(name="backup.db"):
        backups.back_up(service, tmp_path / name)
        return tmp_path / name

    return back_up


def relay_of(party):
    with party.service.database.reading() as connection:
        return relay_rows.get(connection, relay_rows.Key(party.id, "webhook"))


def test_only_missing_tables_come_back_unless_others_are_chosen(service, camp, back_up):
    ravine = Party(service, RAVINE, "Ravin")
    before, backup = whole_table(service, camp.id), back_up()
    for _ in range(2):
        camp.gm.do(GIFT)
    service.tables.delete(ravine.gm.seat)
    Party(service, RAVINE, "ravin")
    listed = {each.name: each.now and each.now.lost for each in backups.contents(service, backup)}
    assert listed == {"Camp": 2, "Ravin": None}

    assert backups.restore(service, backup) == 1
    assert camp.ardeur("Ysé") == 3
    assert refusal_of(backups.restore, service, backup, [camp.id, "typo"]).code == "unknown_name"
    assert backups.restore(service, backup, [camp.id]) == 1

    assert whole_table(service, camp.id) == before
    assert sorted(each.name for each in service.tables.every()) == ["Camp", "Ravin 2", "ravin"]


@pytest.mark.parametrize("deleted", [False, True])
def test_what_was_revoked_since_stays_revoked(service, camp, back_up, deleted):
    seats, gm = service.seats, camp.gm.seat
    kept, lent, expelled, moved = (seats.link(gm, who) for who in (None, None, "Marcel", "Raoul"))
    service.relays.start(gm, WEBHOOK, "fr")
    backup = back_up()
    for link in (lent, expelled):
        seats.revoke(gm, seats.opened_by(link.token).seat.id)
    seats.assign(gm, camp["Ysé"].seat.id, ["Ysé", "Raoul"])
    seats.renew_invitation(gm)
    service.relays.remove(gm)
    invitation = seats.roster(gm).invitation
    if deleted:
        service.tables.delete(gm)

    backups.restore(service, backup, [camp.id])

    for link in (lent, expelled, moved):
        assert refusal_of(seats.opened_by, link.token).code == "unauthorized"
    assert camp["Raoul"].cannot_bid("Raoul: Bagarre") == "not_allowed"
    assert "renewed" in str(refusal_of(seats.invitation, camp.invitation, "here"))
    assert relay_of(camp) is None
    assert seats.opened_by(kept.token).seat.is_gm
    assert seats.invitation(invitation, "here").table == camp.id
    assert camp["Ysé"].bids("Ysé: Forêt")


def test_revocations_follow_a_deleted_table_to_another_computer(
    service, camp, back_up, open_service, tmp_path
):
    Party(service, RAVINE)
    lent, old = service.seats.link(camp.gm.seat), back_up()
    service.seats.revoke(camp.gm.seat, service.seats.opened_by(lent.token).seat.id)
    service.tables.delete(camp.gm.seat)
    other = open_service(tmp_path / "other" / "tables.db")

    assert [backups.restore(other, each) for each in (back_up("latest.db"), old)] == [1, 1]

    assert refusal_of(other.seats.opened_by, lent.token).code == "unauthorized"


def test_those_who_came_since_stay_and_nothing_old_is_posted_again(service, camp, back_up):
    service.relays.start(camp.gm.seat, WEBHOOK, "fr")
    camp.gm.do(GIFT)
    backup = back_up()
    camp.gm.do(GIFT)
    service.relays.start(camp.gm.seat, WEBHOOK + "2", "fr")
    newcomer = camp.join(None)

    backups.restore(service, backup, [camp.id])

    assert newcomer.view.name == "Camp"
    assert (relay_of(camp).secret, service.relays.behind()) == (WEBHOOK + "2", [])
    camp.gm.do(GIFT)
    assert service.relays.behind() == [(camp.id, "webhook")]


def test_the_key_of_a_command_that_a_restore_took_back_is_free_again(service, camp, back_up):
    camp.gm.do(GIFT, key="before")
    backup = back_up()
    camp.gm.do(GIFT, key="after")
    backups.restore(service, backup, [camp.id])

    for key in ("before", "after"):
        camp.gm.do(GIFT, key=key)

    assert camp.ardeur("Ysé") == 1 + 2


def test_what_is_played_during_a_restore_is_in_its_safety_copy(service, camp, back_up, monkeypatch):
    backup, publish, to_play = back_up(), backup_files.publish, [GIFT]

    def played_meanwhile(*files):
        publish(*files)
        while to_play:
            camp.gm.do(to_play.pop())

    monkeypatch.setattr(backup_files, "publish", played_meanwhile)
    backups.restore(service, backup, [camp.id])
    assert camp.ardeur("Ysé") == 1

    [safety] = backup_folder.every(service.database)
    backups.restore(service, safety.file, [camp.id])
    assert camp.ardeur("Ysé") == 2


@pytest.mark.parametrize("by_copy", [False, True])
def test_a_visitors_table_from_an_old_backup_does_not_expire_at_once(
    service, back_up, tmp_path, monkeypatch, request, by_copy
):
    long_ago, new = time.time() - 100 * 86_400, str(tmp_path / "new.db")
    with monkeypatch.context() as past:
        past.setattr(time, "time", lambda: long_ago)
        service.tables.create("Camp", CAMP, Visitor(address="here", cap=1))
        backup = back_up()
    if by_copy:
        backups.copy(str(backup), new)
    server = Service(new, quotas=Quotas(days=30))
    request.addfinalizer(server.close)
    backups.restore(server, backup)

    server.tables.sweep()

    assert len(server.tables.every()) == 1
