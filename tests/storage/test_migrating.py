"""A database as the first release left it, of either kind, opens whole and plays on."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import MetaData, func, select

from paravent.storage import schema, seat_rows, table_rows, upgrade
from paravent.systems.ardeur.commands import Withdraw
from paravent.table.commands import Adjust, Redo, Undo
from tests.formats.make_samples import seen_from
from tests.formats.test_samples import as_far_as, check_whole, expected_of
from tests.table.party import refusal_of

SAMPLES = Path(__file__).parent.parent / "formats" / "1"
GM_TOKENS = ("the laptop's token", "the phone's token")


@pytest.fixture
def expected():
    return expected_of(SAMPLES)


@pytest.fixture
def migrated(location, open_service, monkeypatch, expected):
    """The sample's rows, with two links to the game master's seat and a key that it has used."""
    with monkeypatch.context() as release:
        release.setattr(schema, "REVISION", "0001")
        database = upgrade.open_database(location)
    sample = sqlite3.connect(f"{(SAMPLES / 'tables.sqlite').as_uri()}?immutable=1", uri=True)
    sample.row_factory = sqlite3.Row
    with closing(database), closing(sample), database.writing() as connection:
        old = MetaData()
        old.reflect(connection)
        for table in old.sorted_tables:
            if table.name != schema.VERSION_TABLE:
                for row in sample.execute(f"SELECT * FROM {table.name}"):
                    connection.execute(table.insert(), dict(row))
        then = expected["ardeur"]["gm"]
        at_camp = select(old.tables["seats"].c.id).filter_by(table_id=then["view"]["id"], role="gm")
        gm = connection.scalar(at_camp)
        for token in GM_TOKENS:
            row = {"hash": seat_rows.digest(token), "seat_id": gm}
            connection.execute(old.tables["tokens"].insert(), row)
        answer = next(entry for entry in then["log"] if entry["kind"] == "adjust")
        row = {"seat_id": gm, "request_key": seat_rows.digest("gift"), "body": json.dumps(answer)}
        connection.execute(old.tables["answers"].insert(), row)
    return open_service(location)


def test_seats_see_what_they_saw_and_everything_can_be_undone(migrated, expected):
    with migrated.database.reading() as connection:
        assert connection.scalar(select(func.count()).select_from(schema.snapshots)) == 0
    for system, then in expected.items():
        player = migrated.seats.opened_by(then["token"]).seat
        assert as_far_as(then["player"], seen_from(migrated, player)) == then["player"]
        check_whole(migrated, migrated.seats.gm(migrated.tables.find(system).id), then["gm"])


def test_each_link_of_the_game_master_keeps_its_keys_and_plays_on(migrated, expected):
    play, then = migrated.play, expected["ardeur"]["gm"]
    laptop, phone = (migrated.seats.opened_by(token).seat for token in GM_TOKENS)
    first = next(entry for entry in then["log"] if entry["kind"] == "adjust")

    assert (laptop.is_gm, phone.is_gm, laptop.id != phone.id) == (True, True, True)
    for gm in (laptop, phone):
        assert play.do(gm, Adjust(character="Ysé", by=1), key="gift").id == first["id"]
    assert len(play.whole_log(laptop)) == len(then["log"])

    waiting = play.view(phone).pending
    bid = next(each for each in waiting if each.actor.name == "Marcel")
    play.do(phone, Withdraw(action=bid.id, character="Marcel"))
    assert play.view(phone).pending != waiting
    gift = play.do(phone, Adjust(character="Ysé", by=1))
    assert [play.do(laptop, recall).target.id for recall in (Undo(), Redo())] == [gift.id] * 2


def test_old_tables_are_weighed_and_their_scenes_found(migrated):
    with migrated.database.reading() as connection:
        titles = connection.scalars(select(schema.entries.c.scene).distinct())
        assert set(titles) >= {None, "Le camp", "Le ravin"}
        assert all(table.weight > 1000 for table in table_rows.every(connection))


def test_invitations_of_two_words_are_renewed_and_say_so(migrated):
    with migrated.database.reading() as connection:
        former = connection.scalars(select(schema.former_invitations.c.code)).all()
        renewed = [table.invitation for table in table_rows.every(connection)]

    assert [code.count("-") for code in (*former, *renewed)] == [1, 1, 2, 2]
    assert "renewed" in str(refusal_of(migrated.seats.invitation, former[0], "here"))
    assert migrated.seats.invitation(renewed[0], "here").characters
