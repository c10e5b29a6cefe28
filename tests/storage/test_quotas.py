"""Visitors' tables have a size, a rate and perhaps a term. The host's have none."""

import time
from contextlib import closing

import pytest

from paravent.service import Quotas, Service, quotas
from paravent.service.tables import Visitor
from paravent.table.commands import Adjust, Redo, Undo
from tests.table.party import CAMP, refusal_of

GIFT = Adjust(character="Ysé", by=1)
LONG_GIFT = Adjust(character="Ysé", by=1, reason="x" * 9000)
DAY = 86_400


@pytest.fixture
def club(location):
    services = []

    def with_quotas(**limits):
        services.append(service := Service(location, quotas=Quotas(**limits)))
        visitors = service.tables.create("Ma table", CAMP, Visitor(address="", cap=1))
        return service, visitors, service.tables.create("Le camp", CAMP)

    yield with_quotas
    for service in services:
        service.close()


@pytest.fixture
def wait(monkeypatch):
    """Time stands still, but for these calls."""
    clock = [time.time()]
    monkeypatch.setattr(time, "time", lambda: clock[-1])
    return lambda seconds: clock.append(clock[-1] + seconds)


def test_undo_counts_against_a_visitors_bytes_and_a_full_table_can_still_leave(club, monkeypatch):
    service, visitors, hosts = club(megabytes=1)
    at_first = len(b"".join(service.tables.export(visitors)))
    monkeypatch.setattr(quotas, "MEGABYTE", at_first + 50_000)
    for gm in (visitors, hosts):
        first = service.play.do(gm, LONG_GIFT, key="first")
        service.play.do(gm, Undo())
        service.play.do(gm, Redo())

    assert "export it" in str(refusal_of(service.play.do, visitors, Undo()))
    assert service.play.do(hosts, Undo()).target.id == first.id
    assert service.play.do(visitors, LONG_GIFT, key="first").note == LONG_GIFT.reason
    elsewhere = service.tables.import_(b"".join(service.tables.export(visitors)), "Chez moi")
    assert service.play.do(elsewhere, Undo()).kind == "undo"


def test_a_visitors_rate_allows_a_burst_says_how_long_to_wait_and_holds_across_processes(
    wait, club, location
):
    service, visitors, hosts = club(rate=6)
    wait(60)
    for _ in range(7):
        service.play.do(visitors, GIFT)
    for _ in range(10):
        service.play.do(hosts, GIFT)

    with closing(Service(location, quotas=Quotas(rate=6))) as other:
        refusal = refusal_of(other.play.do, visitors, GIFT)

    assert (refusal.code, refusal.parameters["retry_after"]) == ("too_many_requests", 10)
    wait(10)
    assert service.play.do(visitors, GIFT).kind == "adjust"


def test_a_heavy_entry_counts_as_several_commands(wait, club, monkeypatch):
    monkeypatch.setattr(quotas, "_COMMAND_BYTES", 1000)
    service, visitors, _hosts = club(rate=6)
    wait(600)

    service.play.do(visitors, LONG_GIFT)

    assert refusal_of(service.play.do, visitors, GIFT).code == "too_many_requests"


def test_only_a_visitors_table_expires_and_only_if_the_host_says_so(wait, club, location):
    service, visitors, hosts = club(days=30)
    wait(20 * DAY)
    service.play.do(visitors, GIFT)
    wait(20 * DAY)
    service.tables.sweep()
    wait(20 * DAY)
    with closing(Service(location)) as by_default:
        by_default.tables.sweep()
    assert not service.tables.has_room(cap=1)

    service.tables.sweep()

    assert [table.id for table in service.tables.every()] == [hosts.table]
    assert service.tables.has_room(cap=1)


def test_a_table_played_while_the_sweep_is_under_way_stays(wait, club, monkeypatch):
    service, visitors, _hosts = club(days=30)
    wait(31 * DAY)
    delete = service.tables._delete

    def played_first(id, **condition):
        service.play.do(visitors, GIFT)
        delete(id, **condition)

    monkeypatch.setattr(service.tables, "_delete", played_first)
    service.tables.sweep()

    assert service.play.whole_log(visitors)[-1].kind == "adjust"
