"""Each fault gets its own clear refusal, with no password in it and nothing half written."""

import sqlite3
import traceback
from contextlib import closing

import pytest
from sqlalchemy import delete, event, update

from paravent.storage import answer_rows, faults, schema, table_rows
from paravent.table.commands import Adjust
from tests.table.party import CAMP, Party, refusal_of, whole_table

GIFT = Adjust(character="Ysé", by=1)


def on_each_connection(service, statement):
    service.database.close()

    @event.listens_for(service.database.engine, "connect")
    def run(connection, _record):
        connection.execute(statement)
        connection.commit()


def all_said_by(refusal):
    said = [refusal.message("fr"), repr(refusal.parameters), *traceback.format_exception(refusal)]
    return " ".join(said)


def test_a_locked_database_is_read_but_not_written_until_it_is_free(
    impatient, service, open_service, location
):
    camp = Party(service, CAMP)

    with open_service(location).database.writing() as other:
        table_rows.get(other, camp.id, lock=True)
        assert camp.gm.is_refused(GIFT) == "database_locked"

    camp.gm.do(GIFT)
    assert camp.ardeur("Ysé") == 2


def test_a_read_only_database_is_still_read_and_exported(service):
    camp = Party(service, CAMP)
    sqlite = service.database.file
    on_each_connection(
        service, "PRAGMA query_only = ON" if sqlite else "SET default_transaction_read_only = on"
    )

    assert camp.gm.is_refused(GIFT) == "database_read_only"
    assert b"Marcel" in b"".join(service.tables.export(camp.gm.seat))


@pytest.mark.parametrize("name", [".", "a file/tables.db", "x" * 300])
def test_a_path_that_cannot_hold_a_database_is_refused(open_service, tmp_path, name):
    (tmp_path / "a file").touch()

    assert refusal_of(open_service, tmp_path / name).code == "database_read_only"


def test_a_full_disk_refuses_the_command_and_keeps_the_rest(open_service, file):
    camp = Party(open_service(file), CAMP)
    on_each_connection(camp.service, "PRAGMA max_page_count = 1")  # no more than it has

    assert camp.gm.is_refused(Adjust(character="Ysé", by=1, reason="é" * 9999)) == "database_full"
    assert whole_table(open_service(file), camp.id) == whole_table(camp.service, camp.id)


def test_a_postgresql_disk_that_fills_up_at_the_commit_acknowledges_nothing(
    open_service, postgres_location
):
    camp = Party(open_service(postgres_location), CAMP)
    with camp.service.database.writing() as connection:
        connection.exec_driver_sql(
            "CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS"
            " 'BEGIN RAISE disk_full; END';"
            "CREATE CONSTRAINT TRIGGER fail AFTER INSERT ON entries INITIALLY DEFERRED"
            " FOR EACH ROW EXECUTE FUNCTION fail()"
        )

    assert camp.gm.is_refused(GIFT) == "database_full"


def test_a_fault_at_the_last_write_of_a_command_takes_back_the_first(service, monkeypatch):
    camp = Party(service, CAMP)

    def fail(*_):
        raise faults.full("here")

    monkeypatch.setattr(answer_rows, "keep", fail)

    assert refusal_of(camp.gm.do, GIFT, key="one").code == "database_full"
    assert (camp.ardeur("Ysé"), len(camp.gm.log)) == (1, 1)


def test_a_file_that_is_not_ours_is_refused_and_left_as_it_is(open_service, file):
    letter, accounts, cut = (file.with_name(name) for name in ("letter", "accounts", "cut"))
    letter.write_text("Chère Aude, " * 50)
    with closing(sqlite3.connect(accounts)) as other:
        other.execute("CREATE TABLE invoices (amount)")
    open_service(file).close()
    cut.write_bytes(file.read_bytes()[:6000])

    for foreign in (letter, accounts, cut):
        content = foreign.read_bytes()
        refusal = refusal_of(open_service, foreign)
        assert (refusal.code, str(foreign) in refusal.message()) == ("database_corrupt", True)
        assert foreign.read_bytes() == content


SECOND = schema.entries.c.sequence == 2


@pytest.mark.parametrize(
    ("damage", "code"),
    [
        (update(schema.entries).where(SECOND).values(body='{"version":1,"id'), "database_corrupt"),
        (delete(schema.entries).where(SECOND), "database_corrupt"),
        (update(schema.entries).where(SECOND).values(body='{"version":4}'), "database_too_new"),
    ],
    ids=["garbled", "missing", "newer"],
)
def test_an_unreadable_entry_is_neither_passed_over_nor_exported(
    service, open_service, location, damage, code
):
    gm = service.tables.create("Le camp", CAMP)
    for _ in range(2):
        service.play.do(gm, GIFT)
    with service.database.writing() as connection:
        connection.execute(damage)
    later = open_service(location)

    assert refusal_of(later.play.do, gm, GIFT).code == code
    assert refusal_of(later.play.whole_log, gm).code == code
    assert refusal_of(list, later.tables.export(gm)).code == code


def test_a_database_of_a_newer_version_is_refused(service, open_service, location):
    with service.database.writing() as connection:
        connection.exec_driver_sql(f"UPDATE {schema.VERSION_TABLE} SET version_num = '9999'")

    assert refusal_of(open_service, location).code == "database_too_new"


def test_a_postgresql_that_crashes_is_unreachable_then_has_lost_nothing(
    private_postgres, open_service
):
    location = private_postgres.new_database()
    camp = Party(open_service(location), CAMP)
    camp.gm.do(GIFT)

    private_postgres.stop()
    for refusal in (refusal_of(camp.gm.do, GIFT), refusal_of(open_service, location)):
        assert refusal.code == "database_unreachable"
        assert private_postgres.password not in all_said_by(refusal)
    private_postgres.start()

    camp.gm.do(GIFT)
    assert camp.ardeur("Ysé") == 3


def test_postgresqls_own_reason_for_refusing_is_given(postgres, open_service):
    missing = postgres.url("nowhere")
    intruder = postgres.url("postgres").replace(postgres.password, "sesame")

    assert '"nowhere" does not exist' in str(refusal_of(open_service, missing))
    assert "password authentication failed" in str(refusal_of(open_service, intruder))


def test_a_postgresql_database_that_cannot_hold_every_name_is_refused(postgres, open_service):
    postgres.execute("CREATE DATABASE latin ENCODING 'LATIN1' TEMPLATE template0")

    assert "LATIN1" in str(refusal_of(open_service, postgres.url("latin")))


@pytest.mark.parametrize(
    ("address", "code"),
    [
        ("postgresql://paravent:sesame@{host}/postgres", "database_unreachable"),
        ("postgres://paravent@{host}/postgres?password=sesame", "database_unreachable"),
        ("postgresql://paravent:sesame@{host}/postgres?colour=red", "database_unreachable"),
        ("postgresql://paravent:sesame@{host}/postgres?connect_timeout=x", "database_unreachable"),
        ("postgresql://paravent:open@sesame@{host}/postgres", "bad_value"),
        ("postgresql://paravent:open@sesame?@{host}/postgres", "bad_value"),
        ("postgresql://paravent:sesame", "bad_value"),
        ("postgresql:/paravent:sesame@{host}/postgres", "bad_value"),
        ("mysql://paravent:sesame@{host}/postgres", "bad_value"),
    ],
)
def test_a_wrong_address_is_refused_without_its_password(postgres, open_service, address, code):
    refusal = refusal_of(open_service, address.format(host=f"127.0.0.1:{postgres.port}"))

    assert refusal.code == code
    assert "sesame" not in all_said_by(refusal)
