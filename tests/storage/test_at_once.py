"""Several processes and threads on one database."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest

from paravent.core.refusal import Refusal
from paravent.service import Service
from paravent.table.commands import Adjust, Undo
from tests.forking import forks
from tests.table.party import CAMP, Party

PROCESSES, GIFTS = 3, 15


def give_ardeur(location, together):
    together.wait(60)
    with closing(Service(location)) as service:
        with suppress(Refusal):
            service.tables.create("Le camp", CAMP)
        gm = service.seats.gm(service.tables.find("Le camp").id)
        together.wait(60)
        for n in range(GIFTS):
            service.play.do(gm, Adjust(character="Ysé", by=1))
            service.play.do(gm, Adjust(character="Raoul", by=1), key=f"the same for all {n}")


@pytest.mark.slow
def test_processes_create_one_database_and_one_table_at_once_and_lose_no_write(
    location, open_service
):
    context = forks()
    together = context.Barrier(PROCESSES)
    writers = [
        context.Process(target=give_ardeur, args=(location, together), daemon=True)
        for _ in range(PROCESSES)
    ]

    for writer in writers:
        writer.start()
    for writer in writers:
        writer.join(120)

    assert [writer.exitcode for writer in writers] == [0] * PROCESSES
    service = open_service(location)
    [table] = service.tables.every()
    gm = service.seats.gm(table.id)
    balances = {each.name: each.ardeur for each in service.play.view(gm).characters}
    assert (balances["Ysé"], balances["Raoul"]) == (1 + PROCESSES * GIFTS, 6 + GIFTS)
    assert len(service.play.whole_log(gm)) == 1 + PROCESSES * GIFTS + GIFTS


def race(attempt):
    def outcome(_):
        try:
            attempt()
        except Refusal as refusal:
            return refusal.code
        return "done"

    with ThreadPoolExecutor(6) as threads:
        return sorted(threads.map(outcome, range(6)))


def test_a_race_for_the_last_point_a_free_character_or_an_undo_has_one_winner(service):
    camp = Party(service, CAMP)
    service.seats.revoke(camp.gm.seat, camp["Raoul"].seat.id)
    undo = Undo(entry=[camp.gm.do(Adjust(character="Raoul", by=1)) for _ in range(2)][-1].id)

    for attempt, refusal in (
        (lambda: camp["Ysé"].bids("Ysé: Forêt + arc d'if"), "not_enough_ardeur"),
        (lambda: camp.join("Raoul"), "not_allowed"),
        (lambda: camp.gm.do(undo), "out_of_date"),
    ):
        assert race(attempt) == ["done"] + [refusal] * 5


def test_an_export_is_of_one_instant_even_if_the_table_is_deleted_meanwhile(service):
    camp = Party(service, CAMP)
    log, pieces = camp.gm.log, service.tables.export(camp.gm.seat)
    heading = next(pieces)

    service.tables.delete(camp.gm.seat)

    assert service.play.whole_log(service.tables.import_(heading + b"".join(pieces))) == log
