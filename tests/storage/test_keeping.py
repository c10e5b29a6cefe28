"""Databases and whole tables: opening, migrating, snapshots, names and copies."""

import shutil
import sqlite3
import time
from contextlib import closing

from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import delete, func, select, update

from paravent.core.sheets import ArdeurSheets
from paravent.service.tables import TABLES_PER_VISITOR, Visitor
from paravent.storage import retries, schema, upgrade
from paravent.storage.appending import SNAPSHOT_EVERY
from paravent.systems.ardeur.commands import Concede
from paravent.table.commands import Adjust, Undo
from tests.table.party import CAMP, RAVINE, Party, refusal_of, whole_table

NEXT_MIGRATION = """
from alembic import op

revision, down_revision = "next", {latest!r}

def upgrade():
    op.execute("UPDATE game_tables SET name = 'migrated'")
    op.execute({statement!r})
"""


def release_a_migration(monkeypatch, folder, statement):
    migrations = shutil.copytree(upgrade.MIGRATIONS, folder / "migrations")
    script = NEXT_MIGRATION.format(latest=schema.REVISION, statement=statement)
    (migrations / "versions" / "next.py").write_text(script)
    monkeypatch.setattr(upgrade, "MIGRATIONS", migrations)
    monkeypatch.setattr(schema, "REVISION", "next")


def test_the_migrations_build_exactly_the_schema_that_the_code_uses(service):
    with service.database.reading() as connection:
        options = {"version_table": schema.VERSION_TABLE, "compare_server_default": True}
        context = MigrationContext.configure(connection, opts=options)

        assert compare_metadata(context, schema.metadata) == []


def test_a_new_file_is_its_owners_alone_and_commits_to_disk(open_service, tmp_path):
    folder = tmp_path / "not" / "yet made"
    service = open_service(folder / "100% d'été?.db")
    Party(service, CAMP)

    assert [file.stat().st_mode & 0o777 for file in folder.iterdir()] == [0o600] * 3
    with service.database.reading() as connection:
        pragmas = ("journal_mode", "synchronous", "foreign_keys")
        assert [connection.exec_driver_sql(f"PRAGMA {p}").scalar() for p in pragmas] == [
            "wal",
            2,
            1,
        ]


def test_a_file_is_backed_up_before_a_migration(open_service, file, monkeypatch):
    open_service(file).tables.create("Le camp", CAMP)
    release_a_migration(monkeypatch, file.parent, "SELECT 1")

    assert [table.name for table in open_service(file).tables.every()] == ["migrated"]

    [backup] = file.with_name("backups").glob("*-before-migration.db")
    assert backup.stat().st_mode & 0o777 == 0o600
    with closing(sqlite3.connect(backup)) as kept:
        assert kept.execute("SELECT name FROM game_tables").fetchall() == [("Le camp",)]


def test_a_migration_that_fails_changes_nothing(
    service, open_service, location, tmp_path, monkeypatch
):
    service.tables.create("Le camp", CAMP)
    with monkeypatch.context() as patch:
        release_a_migration(patch, tmp_path, "SELECT * FROM nowhere")
        assert refusal_of(open_service, location).code == "database_corrupt"

    assert [table.name for table in open_service(location).tables.every()] == ["Le camp"]


def test_a_snapshot_is_only_a_cache(service, open_service, location):
    camp = Party(service, CAMP)
    for _ in range(SNAPSHOT_EVERY + 3):
        camp.gm.do(Adjust(character="Ysé", by=1))
    live = whole_table(service, camp.id)

    for damage in (update(schema.snapshots).values(body="[1,"), delete(schema.snapshots)):
        with service.database.writing() as connection:
            assert connection.execute(damage).rowcount == 1
        assert whole_table(open_service(location), camp.id) == live


def test_each_run_sees_what_another_wrote_and_remembers_request_keys(
    service, open_service, location
):
    camp, other = Party(service, CAMP), open_service(location)
    first = camp.gm.do(Adjust(character="Ysé", by=1), key="gift")

    assert other.play.do(camp.gm.seat, Adjust(character="Ysé", by=1), key="gift") == first
    other.play.do(camp.gm.seat, Undo())

    assert camp.ardeur("Ysé") == 1


def test_a_table_is_found_by_name_or_id_and_its_name_is_its_own(service):
    tables = service.tables
    camp, ravine = tables.create("Le camp", CAMP), tables.create("Le ravin", RAVINE)

    tables.rename(camp, "L'été")

    assert tables.find("l’ete").id == tables.find(camp.table).id == camp.table
    assert refusal_of(tables.create, "LE RAVIN", CAMP).code == "duplicate_name"
    assert refusal_of(tables.rename, ravine, "L'été").code == "duplicate_name"
    assert refusal_of(tables.find, "Le camp").code == "unknown_name"


def test_the_host_tells_visitors_tables_of_one_name_apart(service):
    visitors = service.tables.create("ma table", ArdeurSheets(), Visitor(address="", cap=1)).table
    hosts = service.tables.create("Ma table", ArdeurSheets()).table

    refusal = refusal_of(service.tables.find, "Ma table")

    assert refusal.code == "ambiguous_name"
    assert hosts in str(refusal)
    assert visitors in str(refusal)
    assert [service.tables.find(id).by_visitor for id in (hosts, visitors)] == [False, True]


def test_visitors_create_a_few_tables_and_learn_no_other_tables_name(service):
    def create(address):
        visitor = Visitor(address=address, cap=TABLES_PER_VISITOR + 1)
        return service.tables.create("Ma table", ArdeurSheets(), visitor)

    for _ in range(TABLES_PER_VISITOR):
        create("here")

    assert refusal_of(create, "here").code == "too_many_requests"
    assert create("there").is_gm
    assert refusal_of(create, "elsewhere").code == "not_allowed"


def test_deleting_a_table_leaves_nothing_of_it(service):
    camp = Party(service, CAMP)
    for n in range(SNAPSHOT_EVERY):
        camp.gm.do(Adjust(character="Ysé", by=1), key=str(n))

    service.tables.delete(camp.gm.seat)

    assert refusal_of(camp.gm.do, Undo()).code == "not_found"
    with service.database.reading() as connection:
        others = set(schema.metadata.sorted_tables) - {
            schema.former_invitations,
            schema.deleted_tables,
        }
        counts = (select(func.count()).select_from(table) for table in others)
        assert set(map(connection.scalar, counts)) == {0}


def test_no_token_is_stored_as_it_was_given(open_service, file):
    service = open_service(file)
    tokens = [service.seats.host_token(), service.seats.link(Party(service, CAMP).gm.seat).token]

    stored = b"".join(each.read_bytes() for each in file.parent.iterdir())

    assert b"Marcel" in stored
    assert not any(token.encode() in stored for token in tokens)


def test_a_copy_to_postgresql_and_back_keeps_tables_and_seats(
    open_service, file, postgres_location
):
    service, back = open_service(file), str(file.with_name("back.db"))
    camp, ravine = Party(service, CAMP), Party(service, RAVINE)
    camp["Marcel"].bids("Marcel: Bagarre + tabouret", against="Raoul")
    conceded = camp["Ysé"].do(Concede(character="Ysé"), key="once")
    token, host = service.seats.link(camp.gm.seat, "Ysé").token, service.seats.host_token()

    assert service.tables.copy_to(postgres_location) == 2
    assert open_service(postgres_location).tables.copy_to(back) == 2

    for copy in map(open_service, (postgres_location, back)):
        for party in (camp, ravine):
            assert whole_table(copy, party.id) == whole_table(service, party.id)
            assert copy.seats.roster(party.gm.seat) == service.seats.roster(party.gm.seat)
        seat = copy.seats.opened_by(token).seat
        assert copy.play.do(seat, Concede(character="Ysé"), key="once") == conceded
        assert copy.seats.is_host(host)
    assert refusal_of(service.tables.copy_to, back).code == "not_allowed"


def test_creating_again_with_a_long_key_gives_the_same_table_and_takes_no_room(
    service, monkeypatch
):
    def create(key, name="Ma table", visitor=Visitor(address="here", cap=1)):  # noqa: B008
        return service.tables.create(name, ArdeurSheets(), visitor, key)

    key = "sixteen letters."
    first = create(key)

    assert {create(key) for _ in range(TABLES_PER_VISITOR + 1)} == {first}
    assert refusal_of(create, key, "Une autre").code == "not_allowed"
    hosts = create(key, visitor=None)
    assert hosts == create(key, visitor=None) != first
    create("too short", "Brève", None)
    assert refusal_of(create, "too short", "Brève", None).code == "duplicate_name"
    later = time.time() + retries.KEPT_SECONDS + 1
    monkeypatch.setattr(retries.time, "time", lambda: later)
    assert refusal_of(create, key).code == "not_allowed"
