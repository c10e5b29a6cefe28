import json
from contextlib import closing, suppress
from random import Random

import pytest
from sqlalchemy import select

from paravent.core import limits
from paravent.core.refusal import Refusal
from paravent.core.sheets import RollUnderSheets
from paravent.service import Service, archives
from paravent.storage import schema
from paravent.storage.archive import write_archive
from paravent.systems.ardeur.commands import Resolve, SpendMargin
from paravent.table.commands import Redo, Undo
from tests.table.party import CAMP, Party, refusal_of, whole_table


def brawl(service):
    camp = Party(service, CAMP, "Le camp")
    camp.duel("Raoul: Bagarre + poings d'acier", "Marcel: Bagarre")
    camp["Raoul"].do(SpendMargin(choice="context", name="chaos"))
    camp.gm.do(Undo())
    camp["Ysé"].bids("Ysé: Forêt + arc d'if")
    return camp


def archive_of(party):
    return b"".join(party.service.tables.export(party.gm.seat))


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    with closing(Service(str(tmp_path_factory.mktemp("source") / "tables.db"))) as service:
        return archive_of(brawl(service))


def forged(archive, path, value):
    """The archive with one value of its entries changed, and its checksum made good."""
    document = json.loads(archive)
    holder = document["entries"]
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    entries = (json.dumps(entry).encode() for entry in document["entries"])
    return b"".join(write_archive("Le camp", "ardeur", entries, ()))


def test_an_imported_table_plays_on_where_it_stopped(service, archive):
    gm = service.tables.import_(archive)

    assert service.play.do(gm, Redo()).target.name == "chaos"
    [pending] = service.play.view(gm).pending
    assert service.play.do(gm, Resolve(action=pending.id, difficulty=5)).outcome == "success"


def test_an_archive_holds_no_seat_and_an_import_overwrites_nothing(service):
    camp = brawl(service)
    archive, before = archive_of(camp), whole_table(service, camp.id)
    for secret in (camp.invitation, *(chair.seat.id for chair in (camp.gm, *camp.guests))):
        assert secret.encode() not in archive

    assert refusal_of(service.tables.import_, archive).code == "duplicate_name"
    copy = service.tables.import_(archive, "La copie")

    assert whole_table(service, copy.table) == before
    assert [seat.role for seat in service.seats.roster(copy).seats] == ["gm"]
    service.play.do(copy, Undo())
    assert whole_table(service, camp.id) == before


def test_export_and_import_tell_their_progress(open_service, file, archive):
    tables, imported, exported = open_service(file).tables, [], []

    gm = tables.import_(archive, progress=lambda *told: imported.append(told))
    again = b"".join(tables.export(gm, lambda *told: exported.append(told)))

    assert imported == exported == [(done, 5) for done in range(1, 6)]
    assert again == archive


def test_an_empty_table_and_an_indented_archive_are_imported(open_service, file, archive):
    service = open_service(file)
    empty = archive_of(Party(service, RollUnderSheets()))
    indented = json.dumps(json.loads(archive), indent=2, sort_keys=True).encode("utf-8-sig")

    assert service.play.whole_log(service.tables.import_(empty, "Vide")) == []
    assert len(service.play.whole_log(service.tables.import_(indented))) == 4


def test_a_cut_altered_or_newer_archive_says_so_and_leaves_no_table(service, archive, monkeypatch):
    monkeypatch.setattr(archives, "_BATCH_BYTES", 1)  # rows are written before the fault shows
    lines = archive.splitlines()
    for content, cause in [
        (b"", "not a table archive"),
        (b"\xff\xfe\0", "not a table archive"),
        (b"[" * 100_000, "not a table archive"),
        (b'{"system": "ardeur", "characters": []}', "not a table archive"),
        (archive[: len(archive) // 2], "cut short"),
        (archive[:-3], "cut short"),
        (archive.replace(b"chaos", b"calme"), "altered"),
        (archive.replace(b"Le camp", b"La cour"), "altered"),
        (archive.replace(b"Le camp", b""), "altered"),
        (archive.replace(b'"system":"ardeur"', b'"system":"d20"'), "altered"),
        (b"\n".join(lines[:2] + lines[3:]), "altered"),
        (archive.replace(b'"version":3', b'"version":4', 1), "newer"),
        (forged(archive, [4, "version"], 4), "newer"),
    ]:
        refusal = refusal_of(service.tables.import_, content)
        assert (refusal.code, cause in refusal.message()) == ("bad_archive", True), content[:80]
    monkeypatch.setattr(limits, "ARCHIVE_BYTES", len(archive) - 1)
    assert refusal_of(service.tables.import_, archive).code == "too_large"
    with service.database.reading() as connection:
        assert not any(connection.execute(select(t)).all() for t in schema.metadata.sorted_tables)


def test_a_good_checksum_does_not_pass_a_journal_that_we_could_not_have_written(
    open_service, file, archive
):
    tables, entries = open_service(file).tables, json.loads(archive)["entries"]
    for path, value in [
        ([0, "changes", 0, "after", "name"], "\x1b[2J"),
        ([0, "changes", 0, "after", "items", 0, "value"], 1000),
        ([0, "changes", 1, "after", "ardeur"], -1),
        ([1, "id"], entries[0]["id"]),
        ([4, "history", "redo"], entries[1]["id"]),
        ([4, "history", "undo"], entries[3]["id"]),
        ([3, "amendments"], []),
        ([4, "changes", 0, "after", "actor", "character"], "nobody"),
    ]:
        assert refusal_of(tables.import_, forged(archive, path, value)).code == "bad_archive", path


def paths_in(value, path=()):
    keys = value if isinstance(value, dict) else range(len(value)) if type(value) is list else ()
    for key in keys:
        yield (*path, key)
        yield from paths_in(value[key], (*path, key))


def test_whatever_is_changed_in_an_archive_it_is_refused_or_can_be_played(
    open_service, file, archive
):
    service, random, entries = open_service(file), Random(1), json.loads(archive)["entries"]
    values = [None, "", "nobody", "\0", -1, 10**20, [], True, *(entry["id"] for entry in entries)]
    imported = 0
    for n, path in enumerate(random.sample(list(paths_in(entries)), 120)):
        with suppress(Refusal):
            gm = service.tables.import_(forged(archive, path, random.choice(values)), str(n))
            imported += 1
            for command in (Redo(), Undo(), Undo(), Undo()):
                service.play.view(gm)
                service.play.whole_log(gm)
                service.play.do(gm, command)

    assert 0 < imported < 120
