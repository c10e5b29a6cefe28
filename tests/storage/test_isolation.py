"""What a table's heaviest work holds, reads and writes: never enough to keep another waiting."""

import json
import time
import tracemalloc
from itertools import pairwise
from unittest.mock import Mock

import pytest
from sqlalchemy import event, func, select

from paravent.documents import read_sheets
from paravent.service import archives, story, tables
from paravent.storage import codec, journal_rows, removal, schema
from paravent.systems import referee
from paravent.systems.ardeur import judging, offered_lines
from paravent.systems.ardeur.commands import Bid
from paravent.systems.ardeur.state import Action
from paravent.systems.roll_under.commands import Roll
from paravent.table.commands import Adjust, LoadSheets, Redo, StartScene, Undo
from tests.table.party import CAMP, RAVINE, MemoryParty, Party, refusal_of, whole_table

GIFT = Adjust(character="Ysé", by=1)
THEMES = ", ".join(f"thème {n}: 1" for n in range(20))
CROWD = "system: ardeur\ncharacters:\n" + "".join(
    f"- {{name: P{n}, themes: {{{THEMES}}}}}\n" for n in range(codec.MANY_CHANGES)
)


def connections_in_use(service):
    return service.database.engine.pool.checkedout()


@pytest.fixture
def watch(monkeypatch, service):
    """Gives the number of connections that were held at each call of a function."""

    def watching(owner, name):
        held, function = [], getattr(owner, name)

        def watched(*arguments, **options):
            held.append(connections_in_use(service))
            return function(*arguments, **options)

        monkeypatch.setattr(owner, name, watched)
        return held

    return watching


def stored(service, query):
    with service.database.reading() as connection:
        return connection.scalar(query) or 0


def rows_in(service, table):
    return stored(service, select(func.count()).select_from(table))


def long_archive(service, entries):
    gm = service.tables.create(f"{entries} entries", CAMP)
    for n in range(entries):
        service.play.do(gm, Adjust(character="Ysé", by=(1, -1)[n % 2], reason="x" * 9000))
    return b"".join(service.tables.export(gm))


def test_undoing_a_large_load_holds_nothing_while_it_computes_and_writes_a_fraction(
    service, open_service, location, watch
):
    gm = service.tables.create("La foule", CAMP)
    service.play.do(gm, LoadSheets(sheets=read_sheets(CROWD.encode()).sheets))
    before = whole_table(service, gm.table)[0]
    deciding, encoding = watch(referee, "decide"), watch(codec, "write_entry")
    parsing = watch(codec, "read_entry")

    for command in (Undo(), Redo()) * 2:
        service.play.do(gm, command)

    assert (deciding, encoding, parsing) == ([0] * 4, [0] * 4, [])
    on_disk = stored(service, select(func.sum(func.length(schema.entries.c.body))))
    assert on_disk < stored(service, select(schema.game_tables.c.weight)) / 4
    copy = service.tables.import_(b"".join(service.tables.export(gm)), "La copie")
    for table in (gm.table, copy.table):
        assert whole_table(open_service(location), table)[0] == before


def test_an_undo_overtaken_while_it_is_prepared_is_decided_again_and_stored_once(
    service, open_service, location, monkeypatch
):
    camp, other, decide = Party(service, CAMP), open_service(location), referee.decide
    overtaking = []

    def overtaken(table, seat, command, *rest, **options):
        if command == Undo() and not connections_in_use(service):
            overtaking.append(other.play.do(camp.gm.seat, Adjust(character="Ysé", by=2)))
        return decide(table, seat, command, *rest, **options)

    camp.gm.do(GIFT)
    monkeypatch.setattr(referee, "decide", overtaken)

    assert [camp.gm.do(Undo()).target.id] == [each.id for each in overtaking]
    assert camp.ardeur("Ysé") == 1 + 1


def test_with_120_actions_pending_a_command_rechecks_only_those_that_it_touches(monkeypatch):
    party = MemoryParty(read_sheets(CROWD.encode()).sheets)
    for n in range(120):
        party.gm.do(Bid(character=f"P{n % 30}", theme="thème 0", spoken=True))
    assert len(party.gm.view.pending) == 120
    checked, priced = (
        spy(monkeypatch, judging, "check_legal"),
        spy(monkeypatch, offered_lines, "lines_of"),
    )

    party.gm.do(Adjust(character="P31", by=1))
    assert (checked, priced) == ([], [])

    party.gm.do(Adjust(character="P7", by=1))
    its_own = {each.id for each in party.state.all(Action) if each.rank % 30 == 8}
    assert ({*checked}, {*priced}, len(checked)) == (its_own, its_own, 4)


def spy(monkeypatch, owner, name):
    """Gives the ids of the actions that a function is called with."""
    ids, function = [], getattr(owner, name)

    def spied(table, action, *rest):
        ids.append(action.id)
        return function(table, action, *rest)

    monkeypatch.setattr(owner, name, spied)
    return ids


def test_the_story_is_read_a_few_scenes_at_a_time_with_no_connection_held(
    service, open_service, location, watch, monkeypatch
):
    monkeypatch.setattr(story, "STORY_PAGE", 5)
    gm = service.tables.create("Le ravin", RAVINE)
    for title, rolls in (("Un", 1), ("Deux", 2), ("Trois", 6), ("Défaite", 0)):
        service.play.do(gm, StartScene(title=title))
        for visibility in ("public", "secret") * rolls:
            service.play.do(gm, Roll(score=3, visibility=visibility))
    service.play.do(gm, Undo())
    spectator = gm.as_spectator()
    [session] = service.story.contents(spectator)
    parsing = watch(codec, "read_outline")

    parts = [service.story.session(spectator, 1)]
    assert len(parsing) <= 5 + 1
    while parts[-1].rest:
        parts.append(service.story.session(spectator, at=parts[-1].rest))

    assert list(session.scenes.values()) == ["Un", "Deux", "Trois"]
    assert [e for part in parts for e in part.entries] == service.play.whole_log(spectator)
    assert set(parsing) == {0}
    secret = next(e for e in service.play.whole_log(gm) if e.visibility == "secret")
    assert refusal_of(service.story.session, spectator, at=secret.id).code == "not_found"


def test_an_import_writes_a_little_at_a_time_and_shows_only_once_whole(service, watch):
    archive = long_archive(service, 40)
    encoding, written, seen = watch(codec, "write_entry"), [], set()

    def progress(_done, _total):
        seen.add(len(service.tables.every()))
        written.append(rows_in(service, schema.entries))

    service.tables.import_(archive, "La copie", progress)

    steps = [after - before for before, after in pairwise(written)]
    assert 0 < max(steps) * 9000 <= archives._BATCH_BYTES + 9000
    assert (set(encoding), seen, len(service.tables.every())) == ({0}, {1}, 2)


def test_archives_go_in_and_out_in_less_memory_than_they_weigh(open_service, file, monkeypatch):
    service, path = open_service(file), file.with_suffix(".json")
    path.write_bytes(long_archive(service, 150))
    monkeypatch.setattr(journal_rows, "_BATCH_BYTES", 50_000)
    monkeypatch.setattr(archives, "_BATCH_BYTES", 50_000)
    service.tables.import_(long_archive(service, 0), "So that all is loaded")

    tracemalloc.start()
    try:
        with path.open("rb") as content:
            gm = service.tables.import_(content, "La copie")
        pieces = service.tables.export_checked(service.tables.check_for_export(gm))
        size = sum(map(len, pieces))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()

    assert peak < size * 0.75


def test_a_large_entry_is_imported_a_change_at_a_time(open_service, file, monkeypatch):
    service, dumps, sizes = open_service(file), json.dumps, []
    gm = service.tables.create("La foule", read_sheets(CROWD.encode()).sheets)
    archive = b"".join(service.tables.export(gm))

    def measured(value, **options):
        sizes.append(len(text := dumps(value, **options)))
        return text

    monkeypatch.setattr(json, "dumps", measured)  # the checksum sees all that is ever built
    service.tables.import_(archive, "La copie")

    assert max(sizes) < len(archive) / 10 < sum(sizes) / 10


def test_an_import_that_a_sweep_has_begun_to_remove_stops_and_shows_nothing(service, monkeypatch):
    archive, fill = long_archive(service, 5), archives.fill

    def swept_at_the_end(database, stored, archive):
        filled = fill(database, stored, archive)
        with monkeypatch.context() as first_batch, pytest.raises(InterruptedError):
            first_batch.setattr(removal, "_BATCH", 1)
            first_batch.setattr(removal, "time", Mock(wraps=time))
            removal.time.sleep.side_effect = InterruptedError
            removal.remove_partial_table(database, stored.id)
        return filled

    monkeypatch.setattr(archives, "fill", swept_at_the_end)

    assert refusal_of(service.tables.import_, archive, "La copie").code == "out_of_date"
    assert rows_in(service, schema.game_tables) == 1


def test_a_sweep_spares_an_import_that_has_just_ended(service):
    gm = service.tables.import_(long_archive(service, 1), "La copie")
    entries = rows_in(service, schema.entries)

    removal.remove_partial_table(service.database, gm.table)

    assert rows_in(service, schema.entries) == entries


def test_what_a_killed_import_leaves_is_never_seen_and_is_swept(service, monkeypatch):
    archive = long_archive(service, 20)
    entries = rows_in(service, schema.entries)

    def interrupt(done, total):
        if done == total:
            raise KeyboardInterrupt

    with monkeypatch.context() as killed, pytest.raises(KeyboardInterrupt):
        killed.setattr(tables, "remove_partial_table", lambda *_: None)
        service.tables.import_(archive, "La copie", interrupt)
    service.tables.sweep()  # too soon: it might still be running
    assert len(service.tables.every()) == 1
    assert rows_in(service, schema.entries) > entries

    later = time.time() + 3600
    monkeypatch.setattr(time, "time", lambda: later)
    service.tables.sweep()

    assert (rows_in(service, schema.game_tables), rows_in(service, schema.entries)) == (1, entries)


def test_a_long_table_is_deleted_a_little_at_a_time(service, monkeypatch):
    camp, ravine = Party(service, CAMP), Party(service, RAVINE)
    for n in range(7):
        camp.gm.do(GIFT, key=str(n))
    ravine.gm.do(Roll(score=3), key="kept")
    monkeypatch.setattr(removal, "_BATCH", 3)
    deleted = []

    @event.listens_for(service.database.engine, "after_execute")
    def count(_connection, statement, _many, _parameters, _options, result):
        if getattr(statement, "is_delete", False):
            deleted.append(result.rowcount)

    service.tables.delete(camp.gm.seat)

    assert max(deleted) == 3
    assert [rows_in(service, table) for table in (schema.entries, schema.answers)] == [2, 1]
