"""Setting a bot up, and keeping it connected."""

import asyncio
import subprocess
import sys
import threading
from contextlib import suppress

import pytest

from paravent.discord import api, bots, gateway
from paravent.service import background, play
from tests.discord_standin.channels import DROP, HANG, limited
from tests.discord_standin.users import User, controls
from tests.serving import PATIENCE, InProcessServer, Seat
from tests.table.party import picture
from tests.web.api.reading import message, refusal
from tests.web.pages.reading import read, words


def put(gm, bot, **changes):
    return gm.http.put(
        f"{gm.api}/bot", json={"token": bot.token, "channel": bot.channel.id} | changes
    )


def until_told(gm, said):
    for _try in range(PATIENCE * 20):
        if said in words(read(gm, "play")):
            return
        threading.Event().wait(0.05)
    raise AssertionError(said)


@pytest.mark.parametrize(
    ("changes", "lacks", "said"),
    [
        ({"token": "1234567890"}, None, "This is not a bot's token"),
        ({"token": "MTAw.old.token"}, None, "Discord does not know this token"),
        ({"channel": "jdr"}, None, "by its id"),
        ({"channel": "42"}, None, "no such channel"),
        ({}, "view", "View Channel"),
        ({}, "send", "Send Messages"),
    ],
)
def test_what_is_wrong_is_named_and_nothing_is_kept(ravine, bot, changes, lacks, said):
    bot.lacks = {lacks}

    answer = put(ravine, bot, **changes)

    assert (refusal(answer), said in message(answer)) == ((422, "bad_value"), True)
    assert "Remove the bot" not in read(ravine, "remote")


def test_the_token_gives_the_install_link_and_the_channels_and_is_shown_nowhere(
    ravine, bot, caplog
):
    caplog.set_level("DEBUG")
    steps = ravine.http.post(
        f"/t/{ravine.table}/bot-channels", json={"token": f" Bot {bot.token}\n"}
    )
    assert f"client_id={bot.id}&amp;scope=bot&amp;permissions=35840" in steps.text
    assert ("# jdr" in steps.text, "Salons" in steps.text) == (True, False)

    bot.install(ravine)

    paths = [ravine.api + path for path in ("", "/log", "/seats", "/archive")]
    paths += [f"/t/{ravine.table}{path}" for path in ("", "/remote")]
    assert [path for path in paths if bot.token in ravine.http.get(path).text] == []
    assert bot.token not in steps.text + caplog.text


def test_a_visitors_table_has_no_bot(tmp_path, bot, request):
    server = InProcessServer(str(tmp_path / "club.db"), visitor_tables=1)
    request.addfinalizer(server.stop)
    new = server.client().post("/api/v1/tables", json={"name": "Ma table", "system": "2d6"})
    gm = Seat(server, new.json())

    assert refusal(put(gm, bot)) == (403, "not_allowed")
    assert ("bot-form" in read(gm, "remote"), bot.channel.calls) == (False, [])


def test_buttons_work_after_a_restart_and_the_card_says_when_the_table_is_closed(tmp_path, bot):
    server = InProcessServer(str(tmp_path / "tables.db"))
    try:
        bot.install(server.table("ravine.yaml"))
        alice = User(bot).takes("Sarana")

        server.stop()
        assert ("The table is closed" in bot.card.content, bot.card.components) == (True, [])

        bot.connected.clear()
        server.start()
        assert bot.connected.wait(PATIENCE)
        alice.press("Force")
        assert "Sarana · Force 4" in alice.reads
        bot.channel.until(lambda: bot.card.components)
    finally:
        server.stop()


def test_a_dropped_connection_is_resumed_or_else_opened_again(ravine, bot, monkeypatch):
    monkeypatch.setattr(gateway, "FIRST_PAUSE", 0.01)
    bot.install(ravine)
    for bot.forgets in (False, True):
        bot.drop()
        assert bot.connected.wait(PATIENCE)

    assert bot.logins == ["identify", "resume", "resume", "identify"]
    assert "Sarana" in User(bot).takes("Sarana").reads


def test_logins_that_keep_failing_stay_under_discords_thousand_a_day():
    connection = gateway.Gateway("", None, None)

    assert 24 * 3600 / [connection._pause() for _try in range(20)][-1] < 1000


def test_the_gm_is_told_of_a_token_that_was_reset_and_a_new_one_mends_it(ravine, bot):
    bot.install(ravine)
    bot.token += "2"
    bot.drop()
    until_told(ravine, "paste a new one")
    ravine.do("narrate", text="Pendant ce temps.")

    bot.install(ravine)

    bot.channel.until("Pendant ce temps.")
    assert len(bot.channel.messages) == 2


def test_a_permission_that_is_taken_away_is_named_and_the_story_catches_up(ravine, bot):
    bot.install(ravine)
    bot.lacks = {"send"}
    ravine.do("narrate", text="Il pleut.")
    until_told(ravine, "may not post in its channel")

    bot.lacks = {"attach"}
    image = ravine.http.post(f"{ravine.api}/images", content=picture()).json()["id"]
    ravine.do("hand_out", text=f"La carte ![](image:{image})")

    until_told(ravine, "Attach Files")
    assert "Il pleut." in bot.channel.text and "La carte" in bot.channel.text


def test_an_entry_is_posted_once_through_a_429_and_a_lost_answer(ravine, bot):
    bot.install(ravine)
    bot.channel.script = [limited(0.05), DROP]

    for text in ("Un.", "Deux."):
        ravine.do("narrate", text=text)

    bot.channel.until("Deux.")
    assert [each.content for each in bot.channel.messages[1:]] == ["Un.", "Deux."]


def test_a_tap_is_acknowledged_while_the_database_is_slow(ravine, bot, monkeypatch):
    bot.install(ravine)
    alice, go, do = User(bot).takes("Sarana"), threading.Event(), play.Play.do
    monkeypatch.setattr(play.Play, "do", lambda *given: go.wait(PATIENCE) and do(*given))

    tap = alice.send(alice.panel, next(c for c in controls(alice.panel) if "Force" in c["label"]))
    assert (tap.acknowledged.wait(PATIENCE), tap.over.is_set()) == (True, False)

    go.set()
    alice.wait_for(tap)
    assert "Sarana · Force 4" in alice.reads


def test_removing_the_bot_closes_its_card_and_its_connection(ravine, bot):
    bot.install(ravine)
    User(bot).takes("Sarana")

    ravine.http.delete(f"{ravine.api}/bot").raise_for_status()

    bot.channel.until("The table is closed")
    assert ravine.get("/seats")["seats"][1]["name"] == "Sarana"


def remove_during(outage, gm, bot):
    """Returns once the bot has tried to close its card."""
    bot.install(gm)
    gm.do("add_character", name="Perceval")
    bot.channel.until(lambda: "Perceval" in repr(bot.card))
    bot.outage = outage
    gm.http.delete(f"{gm.api}/bot").raise_for_status()
    assert "closed" in bot.missed.get(timeout=PATIENCE)["content"]


def test_a_card_that_could_not_be_closed_is_once_discord_is_back(ravine, bot, monkeypatch):
    monkeypatch.setattr(bots, "CARD_RETRY", 0.01)
    remove_during(limited(0.01), ravine, bot)
    for _try in range(5):
        bot.missed.get(timeout=PATIENCE)

    bot.outage = None

    bot.channel.until("The table is closed")


def test_a_card_that_is_slow_to_close_holds_up_no_other_table(ravine, camp, bot, monkeypatch):
    monkeypatch.setattr(api, "PATIENCE", 2 * PATIENCE)
    remove_during(HANG, ravine, bot)
    bot.outage = None
    bot.connected.clear()

    bot.install(camp)

    assert "closed" not in bot.card.content


def test_a_connection_that_misses_its_end_holds_up_no_other_tables_bot(
    ravine, camp, bot, monkeypatch
):
    listening, ended = threading.Event(), threading.Event()

    async def as_when_the_network_drops(_gateway):
        listening.set()
        with suppress(asyncio.CancelledError):
            await asyncio.Event().wait()
        try:
            await asyncio.Event().wait()
        finally:
            ended.set()

    monkeypatch.setattr(background, "TIME_TO_END", 0.01)
    with monkeypatch.context() as patch:
        patch.setattr(gateway.Gateway, "listen", as_when_the_network_drops)
        put(ravine, bot).raise_for_status()
        assert listening.wait(PATIENCE)

    ravine.http.delete(f"{ravine.api}/bot").raise_for_status()

    assert ended.wait(PATIENCE)
    bot.install(camp)


@pytest.mark.slow
def test_a_server_with_no_bot_imports_nothing_of_discords():
    program = (
        "import sys, paravent.web.app; print({'discord', 'aiohttp', 'httpx'} & {*sys.modules})"
    )

    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"
