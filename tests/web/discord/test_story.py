"""What the channel hears, and what it never does."""

import re

import pytest

from tests.discord_standin.channels import TOKEN
from tests.table.party import picture
from tests.web.api.reading import refusal

FORCE = {"character": "Sarana", "attribute": "Force"}
MARKER = "MARQUEUR"


def test_the_channel_reads_as_the_chronicle_from_the_moment_the_address_is_set(camp, channel):
    camp.do("start_scene", title="Avant")
    channel.follow(camp)
    camp.do("start_scene", title="La rixe")
    bid = {"theme": "Bagarre", "tools": ["tabouret"], "description": "Je *cogne*.\nFort."}
    camp.do("narrate", text="La porte claque.\nSilence.")
    camp.do("act", character="Marcel", bid=bid, against="Raoul", opponent_bid={}, intent="Sortir")
    camp.do("spend_margin", choice="context", name="tables renversées")
    camp.do("edit_character", character="Marcel", notes="Rien à raconter.")
    camp.do("start_scene", title="Fin")

    channel.until("## Fin")

    assert channel.story == channel.chronicle(camp, since="## La rixe")


def test_it_speaks_the_language_of_the_game_master(ravine, channel):
    ravine.http.headers["Accept-Language"] = "fr"
    channel.follow(ravine)

    ravine.player("Sarana").do("roll", **FORCE, dice=[6, 6])
    channel.until("échec critique")
    choice = {"language": "en", "table": ravine.table}
    ravine.http.post("/language", json=choice, headers={"Paravent-Page": "1"}).raise_for_status()
    ravine.do("roll", **FORCE, dice=[1, 1])

    channel.until("critical success")
    assert "6, 6" in channel.messages[0].content


def test_it_hears_of_a_consequence_an_undo_and_a_redo(ravine, channel):
    channel.follow(ravine)
    roll = ravine.do("roll", **FORCE, dice=[6, 1])
    ravine.do("note", entry=roll["id"], text="La corde casse.")
    for command in ("undo", "undo", "redo"):
        ravine.do(command)

    channel.until("Redone")

    assert [each.content.replace(roll["text"], "ROLL") for each in channel.messages] == [
        "**ROLL**\n*Dice: 6, 1*",
        "*ROLL*\nLa corde casse.",
        "*ROLL*\nNote erased",
        "*Undone: ROLL*",
        "*Redone: ROLL*",
    ]


@pytest.mark.parametrize("thread", ["", "?thread_id=42"])
def test_what_leaves_the_screens_on_undo_is_deleted_and_comes_back_on_redo(camp, channel, thread):
    channel.follow(camp, channel.url + thread)
    image = camp.http.post(f"{camp.api}/images", content=picture()).json()["id"]
    camp.do("narrate", text="Le prévôt sourit.")
    camp.do("hand_out", text=f"{MARKER} ![](image:{image})")
    channel.until(lambda: any(each.files for each in channel.messages))

    camp.do("undo")
    channel.until(lambda: len(channel.messages) == 1)
    assert channel.text == "Le prévôt sourit."

    camp.do("redo")
    channel.until(lambda: [len(each.files) for each in channel.messages] == [0, 0, 1])
    assert MARKER in channel.text


def test_a_secret_is_posted_only_as_it_is_revealed(ravine, channel):
    channel.follow(ravine)
    ravine.do("roll", **FORCE, visibility="private", reason=MARKER)
    ravine.do("undo")
    ravine.do("ask_roll", **FORCE, visibility="private", reason=MARKER)
    secret = ravine.do("roll", score=3, visibility="secret", dice=[2, 5], note=MARKER)
    ravine.do("note", entry=secret["id"], text="Un éboulis.")
    ravine.do("reveal", entry=secret["id"])

    channel.until("Revealed")

    [message] = channel.messages
    assert "2, 5" in message.content and "Un éboulis." in message.content
    assert MARKER not in channel.text


def test_a_hidden_npc_and_a_sealed_bid_stay_out_of_it(camp, channel):
    channel.follow(camp)
    camp.do("add_quick_npc", name=MARKER, level=3)
    camp.do("edit_character", character="Espion", notes=MARKER)
    camp.player("Marcel").do("bid", character="Marcel", against="Raoul", description=MARKER)
    camp.do("start_scene", title="Fin")

    channel.until("## Fin")

    assert MARKER not in channel.text


def test_only_the_awaited_players_are_mentioned_and_once(ravine, channel):
    ids = {"Sarana": "80351110224678912", "Maëlle": "80351110224678913"}
    for name, id in ids.items():
        give_id(ravine.player(name), id).raise_for_status()
    channel.follow(ravine)

    ravine.do("ask_roll", **FORCE, intent=f"Grimper <@{ids['Maëlle']}> @everyone")
    channel.until("Waiting for Sarana: a roll — Grimper")
    ravine.do("ask_roll", character="Maëlle", attribute="Force", visibility="private")
    ravine.do("narrate", text="Le vent se lève.")
    channel.until("Le vent")
    ravine.do("ask_roll", characters=list(ids), attribute="Esprit")
    channel.until("Waiting for Sarana, Maëlle")

    assert [m.notified for m in channel.messages] == [{ids["Sarana"]}, set(), {*ids.values()}]


def test_it_hears_that_a_call_is_withdrawn_unless_the_call_was_private(ravine, channel):
    channel.follow(ravine)
    for name, visibility in {"Maëlle": "private", "Sarana": "public"}.items():
        ravine.do("ask_roll", character=name, attribute="Force", visibility=visibility)
        ravine.do("cancel", action=ravine.get()["pending"][0]["id"])

    channel.until("calls off")

    assert channel.story == ["*The GM calls off what was pending for Sarana*"]


def test_a_turn_is_still_told_when_the_entry_before_it_empties_the_bucket(camp, channel):
    channel.bucket = (1, 0.05)
    channel.follow(camp)

    camp.do("act", character="Marcel", bid={"theme": "Bagarre"}, against="Raoul", opponent_bid={})

    channel.until("Waiting for Marcel: a margin to spend")


def test_a_discord_id_is_a_number_that_no_other_seat_sees_and_that_can_be_taken_back(ravine):
    player, id = ravine.player("Sarana"), "80351110224678912"

    def shown_to(seat):
        return id in seat.http.get(f"/t/{seat.table}/remote").raise_for_status().text

    assert refusal(give_id(player, "sarana#12")) == (422, "bad_value")
    give_id(player, f" {id} ")
    assert [shown_to(seat) for seat in (player, ravine, ravine.spectator())] == [True, False, False]
    give_id(player, "")
    assert not shown_to(player)


def give_id(seat, id):
    return seat.http.put(f"/t/{seat.table}/discord-id", json={"discord_id": id})


def test_what_users_type_is_shown_as_typed_and_notifies_nobody(ravine, channel):
    typed = "@everyone <@123> <@&4> **a** ||b|| `c` [d](https://e.f/g_h) <t:1> :x: R&D -# ~~z~~"
    channel.follow(ravine)
    ravine.do("roll", **FORCE, reason=f"{typed}\n# titre\n- liste\n>>> tout")

    channel.until(typed)

    [message] = channel.messages
    *quoted, _result, _dice = message.content.splitlines()
    assert message.notified == set()
    assert not re.search(
        r"[*|`\[\]<>@~#_]|:\S", re.sub(r"\\.|^> ", "", "\n".join(quoted), flags=re.M)
    )


@pytest.mark.parametrize("word", ["mot ", "*", "🎲", "a\n"])
def test_the_longest_texts_are_spread_over_messages_and_nothing_is_cut(camp, channel, word):
    bid = {"theme": "Bagarre", "description": word * (10_000 // len(word))}
    channel.follow(camp)

    action = camp.do("act", character="Marcel", bid=bid, against="Raoul", opponent_bid=bid)

    channel.until(f"**{action['text']}**")
    told = "".join(channel.text.replace("**Marcel**", "").split("**Raoul**"))
    assert told.count(word.strip()) >= 2 * (10_000 // len(word))


def test_it_keeps_to_the_thread_that_the_address_names(ravine, channel):
    channel.follow(ravine, f" {channel.url}?wait=false&thread_id=42\n".replace("//", "//ptb."))
    ravine.do("roll", **FORCE)

    channel.until("Sarana")

    assert [message.thread for message in channel.messages] == ["42"]


@pytest.mark.parametrize(
    "url",
    [
        "",
        "http://discord.com/api/webhooks/1/TOKEN",
        "https://discord.com.example.org/api/webhooks/1/TOKEN",
        "https://discord.com@example.org/api/webhooks/1/TOKEN",
        "https://discord.com:8443/api/webhooks/1/TOKEN",
        "https://discord.com/api/webhooks/1/TOKEN/../../../users",
        "https://discord.com/api/webhooks/1/TOKEN%2F..",
        "https://discord.com/api/webhooks/1/TOKEN/slack",
        "https://discord.com/api/webhooks/١/TOKEN",
        "https://discord.com/api/webhooks/1/TOKEN?thread_id=x",
        "https://discord.com/channels/1/2",
    ],
)
def test_only_the_address_of_a_discord_webhook_is_taken(ravine, url):
    answer = ravine.http.put(f"{ravine.api}/relay", json={"url": url})

    assert refusal(answer) == (422, "bad_value")
    assert "TOKEN" not in answer.text


def test_the_address_is_in_no_answer_no_archive_and_no_log(ravine, channel, caplog):
    caplog.set_level("DEBUG")
    channel.follow(ravine)
    ravine.do("roll", **FORCE)
    channel.until("Sarana")

    paths = [ravine.api + path for path in ("", "/log", "/seats", "/archive")]
    paths += [f"/t/{ravine.table}{path}" for path in ("", "/settings", "/remote")]

    assert [path for path in paths if TOKEN in ravine.http.get(path).text] == []
    assert TOKEN not in caplog.text
