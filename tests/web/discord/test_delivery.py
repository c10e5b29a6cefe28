"""Each message arrives once and in order, whatever Discord and the server go through."""

from contextlib import ExitStack, closing

import pytest

from paravent.discord import api, poster, webhook
from paravent.service import Service
from paravent.service.relays import Key
from paravent.systems.roll_under.commands import Roll
from paravent.table.commands import StartScene
from tests.discord_standin.channels import DROP, HANG, error, limited
from tests.hosting.club import eventually
from tests.serving import PATIENCE
from tests.table.party import RAVINE, Party


def tell(gm, *titles):
    for title in titles:
        gm.do("start_scene", title=title)


def heard(channel, last):
    channel.until(f"## {last}")
    return [message.content.removeprefix("## ") for message in channel.messages]


def fault_told(gm):
    service = gm.server.app.state.server.service
    return service.relays.status(service.seats.gm(gm.table)).faults.get("webhook")


def until_fault(gm, fault):
    eventually(lambda: fault_told(gm) == fault)


def test_it_waits_out_a_429_and_an_empty_bucket(ravine, channel):
    channel.script, channel.bucket = [None, limited(0.2)], (2, 0.1)
    channel.follow(ravine)

    tell(ravine, *"abcdef")

    assert heard(channel, "f") == list("abcdef")
    assert len(channel.calls) == 7


def test_it_catches_up_after_an_outage_of_which_the_gm_is_told(ravine, channel):
    channel.script = [(502, "<html>Bad gateway</html>", {})] * 1000
    channel.follow(ravine)
    tell(ravine, *"abc")
    until_fault(ravine, "unreachable")

    channel.script.clear()

    assert heard(channel, "c") == list("abc")
    assert fault_told(ravine) is None


def test_an_outage_is_no_longer_told_once_nothing_is_left_to_post(ravine, channel):
    channel.script = [(502, "", {})] * 1000
    channel.follow(ravine)
    ravine.do("ask_roll", character="Sarana", attribute="Force")
    until_fault(ravine, "unreachable")

    ravine.do("undo")

    until_fault(ravine, None)


def test_play_goes_on_while_discord_hangs(ravine, camp, channel, discord):
    other = discord.new_channel()
    channel.script = [HANG]
    channel.follow(ravine)
    other.follow(camp)
    tell(ravine, "a")
    channel.until(lambda: channel.calls)

    tell(ravine, "b")
    tell(camp, "c")

    assert (heard(other, "c"), channel.messages) == (["c"], [])
    channel.released.set()
    assert heard(channel, "b") == ["a", "b"]


def test_a_message_that_gets_no_answer_is_given_up_and_sent_again(ravine, channel, monkeypatch):
    monkeypatch.setattr(api, "PATIENCE", 0.2)
    channel.script = [HANG]
    channel.follow(ravine)

    tell(ravine, "a")

    assert heard(channel, "a")[0] == "a"


def test_a_message_comes_twice_when_only_its_answer_is_lost(ravine, channel):
    channel.script = [DROP]
    channel.follow(ravine)

    tell(ravine, *"ab")

    assert heard(channel, "b") == list("aab")


def test_no_redirect_is_followed(ravine, channel, discord):
    channel.script = [(307, "", {"Location": "/elsewhere"})]
    channel.follow(ravine)

    tell(ravine, "a")

    assert heard(channel, "a") == ["a"]
    assert "/elsewhere" not in discord.paths


@pytest.mark.parametrize("answer", [error(401, 50027), error(404, 10015), error(400, 220001)])
def test_it_stops_at_a_dead_webhook_until_the_gm_gives_the_address_again(ravine, channel, answer):
    channel.script = [answer]
    channel.follow(ravine)
    tell(ravine, "a")
    until_fault(ravine, "stopped")
    assert "nothing more is posted" in ravine.http.get(f"/t/{ravine.table}").text
    assert "nothing more" not in ravine.player("Sarana").http.get(f"/t/{ravine.table}").text
    tell(ravine, "b")
    relays = ravine.server.app.state.server.service.relays

    assert ((ravine.table, "webhook") in relays.behind(), len(channel.calls)) == (False, 1)

    channel.follow(ravine)
    assert heard(channel, "b") == list("ab")


@pytest.mark.parametrize("answer", [(403, "<h1>Blocked</h1>", {}), error(403, 40333)])
def test_a_403_that_is_a_networks_or_cloudflares_is_tried_again_and_logged(
    ravine, channel, answer, caplog
):
    channel.script = [answer]
    channel.follow(ravine)

    tell(ravine, "a")

    assert heard(channel, "a") == ["a"]
    assert "Discord could not be reached: HTTP 403" in caplog.text


def test_a_message_that_moderation_blocks_does_not_hold_up_the_next(ravine, channel):
    channel.script = [error(400, 200000)]
    channel.follow(ravine)

    tell(ravine, *"ab")

    assert (heard(channel, "b"), fault_told(ravine)) == (["b"], "skipped")


def test_another_address_starts_afresh_and_a_removed_one_hears_no_more(ravine, channel, discord):
    other = discord.new_channel()
    channel.follow(ravine)
    tell(ravine, "a")
    channel.until("## a")
    ravine.http.delete(f"{ravine.api}/relay").raise_for_status()
    tell(ravine, "b")

    other.follow(ravine)
    tell(ravine, "c")

    assert (heard(other, "c"), heard(channel, "a")) == (["c"], ["a"])


@pytest.fixture
def relayed(channel):
    """Opens a table that the channel follows, in a database for which nobody posts yet."""
    with ExitStack() as services:

        def open_table(location):
            service = services.enter_context(closing(Service(location)))
            gm = Party(service, RAVINE).gm
            service.relays.start(gm.seat, webhook.webhook_in(channel.url), "en")
            return gm

        yield open_table


def test_a_restart_resumes_within_a_long_entry_and_still_waits_out_a_429(
    relayed, start_posting, tmp_path, channel
):
    gm = relayed(location := str(tmp_path / "tables.db"))
    channel.script = [None, limited(0.3)]
    gm.do(Roll(score=4, reason="\n".join(letter * 1900 for letter in "abc")))
    first = start_posting(location)
    channel.until(lambda: len(channel.calls) >= 2)

    first.stop()
    start_posting(location)

    channel.until("Roll under 4")
    assert [message.content[2] for message in channel.messages] == list("abc")


def test_a_server_stops_while_discord_hangs_and_the_next_one_goes_on(
    relayed, start_posting, tmp_path, channel, monkeypatch
):
    monkeypatch.setattr(poster, "LAST_WORD", 0.01)
    monkeypatch.setattr(poster, "LEASE", 10 * PATIENCE)
    channel.script = [HANG]
    relayed(location := str(tmp_path / "tables.db")).do(StartScene(title="a"))
    first = start_posting(location)
    channel.until(lambda: channel.calls)

    first.stop()
    start_posting(location)

    assert heard(channel, "a") == ["a"]


def test_of_two_servers_one_posts(location, relayed, start_posting, channel):
    gm = relayed(location)
    start_posting(location)
    start_posting(location)

    for title in "01234567":
        gm.do(StartScene(title=title))

    assert heard(channel, 7) == list("01234567")


def test_the_lease_of_a_killed_server_runs_out(ravine, channel):
    channel.follow(ravine)
    relays = ravine.server.app.state.server.service.relays
    killed = relays.claim(Key(ravine.table, "webhook"), 0.2)

    tell(ravine, "a")

    assert heard(channel, "a") == ["a"]
    assert not relays.save(killed, poster.LEASE)
