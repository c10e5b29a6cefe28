"""Playing from inside Discord, by buttons alone."""

import re
from random import Random

import pytest

from tests.discord_standin.users import User, controls, plain
from tests.serving import PATIENCE
from tests.table.party import picture
from tests.web.api.reading import sheet


def rolls(gm):
    return [each for each in gm.get("/log?limit=500")["entries"] if each["kind"] == "roll"]


def seat_of(gm, name):
    return next(each for each in gm.get("/seats")["seats"] if each["name"] == name)


@pytest.fixture
def alice(ravine, bot):
    bot.install(ravine)
    return User(bot).takes("Sarana")


@pytest.fixture
def abbey(server, bot):
    gm = server.table("abbaye.yaml")
    bot.install(gm)
    yield gm
    gm.http.delete(f"{gm.api}/bot")


def test_a_roll_with_advantage_and_a_private_one_which_the_channel_never_hears(ravine, bot, alice):
    alice.press("Only the GM")
    alice.press("Esprit")
    assert "Sarana · Esprit 2" in alice.reads

    alice.press("Advantage")
    alice.press("Force")

    bot.channel.until("Sarana · Force 4")
    made = [(each["by"], each["visibility"], each["mode"]) for each in rolls(ravine)]
    assert made == [("player", "private", "normal"), ("player", "public", "advantage")]
    assert "Esprit" not in bot.channel.text


def test_each_player_reads_their_own_language(ravine, bot):
    bot.install(ravine)

    assert "Avantage" in User(bot, locale="fr").takes("Sarana").labels


def test_a_button_acts_once_however_often_it_is_pressed(ravine, alice):
    button = next(each for each in controls(alice.panel) if each.get("label") == "Force 4")

    for tap in [alice.send(alice.panel, button) for _time in range(3)]:
        alice.wait_for(tap)

    assert len(rolls(ravine)) == 1


def test_an_asked_roll_takes_one_tap_and_a_wrong_or_late_presser_is_told_why_not(
    ravine, bot, alice
):
    bob, stranger = User(bot, "Bob").takes("Maëlle"), User(bot, "Eve")
    ravine.do("ask_roll", character="Sarana", attribute="Force")
    bot.channel.until("Waiting for Sarana")
    call = bot.channel.messages[-1]
    assert call.notified == {alice.id}

    for someone in (bob, stranger, alice):
        someone.press("Roll", on=call)
    assert "Nothing is awaited from you" in bob.reads and "You have no character" in stranger.reads
    assert "Sarana · Force 4" in alice.reads

    alice.press("Roll", on=call)
    assert ("already settled" in alice.reads, len(rolls(ravine))) == (True, 1)


def test_what_is_for_one_player_causes_no_mention_and_waits_in_their_place(ravine, bot, alice):
    image = ravine.http.post(f"{ravine.api}/images", content=picture()).json()["id"]
    ravine.do("hand_out", text=f"Un *gant*. ![](image:{image})", to=["Sarana"])
    ravine.do("ask_roll", character="Sarana", attribute="Esprit", visibility="private")
    ravine.do("narrate", text="Fin.")
    bot.channel.until("Fin.")
    assert (len(bot.channel.messages), len(ravine.get()["unread"])) == (2, 1)

    alice.press("My place", on=bot.card)
    assert "is asked to roll Esprit" in alice.reads
    alice.press("Handouts (1)")

    assert ("Un gant." in alice.reads, len(alice.panel.files)) == (True, 1)
    assert ravine.get()["unread"] == []


def test_a_taken_character_needs_the_gm_and_its_phone_keeps_it(ravine, bot):
    phone = ravine.player("Sarana")
    bot.install(ravine)
    alice = User(bot).takes("Sarana")
    assert ("The GM has your request" in alice.reads, "Force 4" in alice.labels) == (True, False)
    assert "It is Alice, from Discord" in ravine.http.get(f"/t/{ravine.table}").text

    [request] = ravine.get("/seats")["requests"]
    ravine.http.post(f"/t/{ravine.table}/requests/{request['id']}", json={}).raise_for_status()

    alice.press("My place")
    alice.press("Force")
    phone.do("roll", character="Sarana", attribute="Force")
    assert (len(rolls(ravine)), len(ravine.get("/seats")["seats"])) == (2, 2)


def test_a_revoked_seat_loses_its_buttons_and_its_link(server, ravine, alice):
    button = next(each for each in controls(alice.panel) if each.get("label") == "Force 4")
    alice.press("On my phone")
    link = re.search(r"/seat/[\w-]+", alice.reads)[0]
    assert (server.client().get(link).status_code, seat_of(ravine, "Sarana")["on_discord"]) == (
        303,
        True,
    )

    ravine.http.delete(f"{ravine.api}/seats/{seat_of(ravine, 'Sarana')['id']}")

    alice.use(alice.panel, button)
    assert ("You have no character" in alice.reads, rolls(ravine)) == (True, [])
    assert server.client().get(link).status_code == 401


def test_a_tap_from_another_channel_gets_no_answer(ravine, bot, alice):
    button = next(each for each in controls(alice.panel) if each.get("label") == "Force 4")

    elsewhere = alice.send(alice.panel, button, channel="42")
    alice.press("My sheet")

    assert (elsewhere.acknowledged.is_set(), rolls(ravine)) == (False, [])


def test_a_sheet_of_thirty_themes_fits_and_any_of_them_can_be_bid(abbey, bot):
    azalais = User(bot).takes("Azalaïs")
    azalais.press("Bid")
    themes = set()
    for _page in range(2):
        offered = [each["label"] for each in controls(azalais.panel)[0]["options"]]
        themes |= set(offered[:-1])
        azalais.choose("Theme", "More")
    assert len(themes) >= 30

    azalais.choose("Theme", "More")
    azalais.choose("Theme", last := plain(offered[-2]))
    azalais.press("Bid")

    [line] = abbey.get()["pending"][0]["actor"]["bid"]["lines"]
    assert f"{line['name']} {line['value']}" == last


def test_a_bid_is_described_refused_and_answered(camp, bot):
    bot.install(camp)
    marcel = User(bot).takes("Marcel")
    marcel.press("Bid")
    marcel.choose("Theme", "Bagarre")
    marcel.choose("Traits", "tabouret", "nuit noire", "pluie")
    assert "⚠️" in marcel.reads
    marcel.press("Describe")
    marcel.fill(description="Je *cogne*.\n" + "Et encore. " * 150 + "\n" + "Fort. " * 150 + "Fin")
    assert "⚠️" in marcel.reads and "> Je *cogne*." in marcel.reads
    assert "Fort. Fin" in bot.follow_ups.get(timeout=PATIENCE)

    marcel.choose("Traits", "tabouret")
    assert "⚠️" not in marcel.reads
    marcel.press("Describe")
    marcel.fill(description="Je cogne.", intent="Sortir")
    [action] = camp.get()["pending"]
    assert (action["intent"], action["actor"]["bid"]["description"]) == ("Sortir", "Je cogne.")

    camp.do("refuse", action=action["id"], character="Marcel", lines=["tabouret"], reason="Cassé.")
    marcel.answers("a bid")
    assert "The GM refuses tabouret. Cassé." in marcel.reads
    marcel.press("Bid")
    assert ("Your bid is in · Bagarre 2" in marcel.reads, marcel.labels[0]) == (True, "Change…")
    actor = camp.do("resolve", action=action["id"], difficulty=2)["actor"]
    assert (actor["score"], actor["description"]) == (2, "Je cogne.")


def test_a_call_leaves_the_channel_once_nothing_in_it_waits(ravine, bot, alice):
    both = ["Sarana", "Maëlle"]
    ravine.do("ask_roll", characters=both, attribute="Force", intent="Oups", disadvantage=True)
    bot.channel.until("Oups · Force · with disadvantage")
    alice.answers("a roll")
    bot.channel.until("Sarana · Force 4")
    assert "⏳" in bot.channel.text

    for ask in ravine.get()["pending"]:
        ravine.do("cancel", action=ask["id"])

    bot.channel.until(lambda: "⏳" not in bot.channel.text)


def test_a_private_roll_that_the_gm_threw_is_in_its_players_place_alone(ravine, bot, alice):
    bob = User(bot, "Bob").takes("Maëlle")
    ravine.do("roll", character="Sarana", attribute="Esprit", visibility="private")

    for each in (alice, bob):
        each.press("My place")

    assert ["Sarana · Esprit 2" in each.reads for each in (alice, bob)] == [True, False]


def test_the_gm_is_told_who_holds_a_seat(ravine, alice):
    assert seat_of(ravine, "Sarana")["discord_name"] == "Alice"


def test_a_weakness_the_hand_and_experience(camp, bot):
    bot.install(camp)
    marcel = User(bot).takes("Marcel")
    camp.do("act", character="Raoul", bid={"theme": "Bagarre"}, against="Marcel", opponent_bid={})
    camp.do("spend_margin", choice="drain")
    marcel.answers("a drain")
    marcel.press("Or a new weakness")
    marcel.fill(name="humilié")

    camp.do("pass_hand", to="Marcel")
    marcel.answers("Marcel has the hand")
    assert "You have the hand" in marcel.reads
    marcel.choose("Something else", "Pass the hand")
    marcel.press("Ysé")
    assert camp.get()["hand"]["holder"]["name"] == "Ysé"

    camp.do("end_adventure")
    marcel.press("My place")
    marcel.choose("Something else", "1 experience")
    marcel.press("A tool")
    marcel.fill(item="surin")
    now = sheet(camp.get(), "Marcel")
    assert (now["weaknesses"]["humilié"], now["tools"]["surin"]) == (-3, 1)


@pytest.mark.parametrize("sheets", ["abbaye.yaml", "caravane.yaml"])
@pytest.mark.slow
def test_random_taps_keep_to_discords_limits_and_show_no_secret(server, bot, sheets, request):
    gm, random = server.table(sheets), Random(1)
    request.addfinalizer(lambda: gm.http.delete(f"{gm.api}/bot"))
    gm.do("add_character", name="Le MARQUEUR", npc=True)
    gm.do("add_character", name="Dame MARQUEUR", npc=True, alias="Une ombre")
    gm.do("add_counter", name="MARQUEUR", value=1, secret=True)
    first, *_others, last = (c["name"] for c in gm.get()["characters"] if not c["npc"])
    gm.do("hand_out", text="MARQUEUR", to=[last])
    gm.do("add_counter", name="Rations 🍖" * 8, value=9, character=first)
    gm.do("start_scene", title="Le gué", shown=["Dame MARQUEUR"])
    bot.install(gm)
    user, before = User(bot).takes(first), len(gm.get("/log")["entries"])

    for step in range(120):
        control = random.choice(controls(user.panel))
        values = (
            [o["value"] for o in random.sample(control["options"], 1)]
            if "options" in control
            else None
        )
        user.use(user.panel, control, values)
        if user.form:
            user.fill(description="En garde !", name=f"nom {step}", item=f"objet {step}")
        assert "MARQUEUR" not in repr(user.panel)
        moves = [m for m in gm.get("/moves")["moves"] if m["awaited"] or m["kind"] == "ask_roll"]
        if moves and random.random() < 0.3:
            option = random.choice(moves[0]["options"])
            command = option["command"] | dict.fromkeys(option["asks"], f"revers {step}")
            gm.http.post(f"{gm.api}/commands", json=command).raise_for_status()

    gm.do("narrate", text="Fin.")
    bot.channel.until("Fin.")
    assert sum(each["by"] == "player" for each in gm.get("/log?limit=500")["entries"][before:]) > 1
    assert "MARQUEUR" not in repr(bot.channel.messages + bot.channel.deleted)
