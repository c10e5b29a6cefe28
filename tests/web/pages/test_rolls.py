from tests.web.pages.live_screen import LiveScreen
from tests.web.pages.reading import read, words


def test_a_group_roll_sends_six_seats_25_kb_at_most_for_each_command(server):
    gm = server.table("caravane.yaml")
    pcs = [each["id"] for each in gm.get()["characters"] if not each["npc"]]
    commands = [{"type": "ask_roll", "characters": pcs}]
    commands += [{"type": "roll", "character": id, "dice": [6, 1]} for id in pcs]
    seats = [*map(gm.player, pcs), gm]

    address = f"/t/{gm.table}/live/play"
    screens = [LiveScreen(seat.http, address) for seat in seats]
    while screens[-1].html().count("presence on") < len(pcs):  # arrivals are not counted
        screens[-1].next()
    for command in commands:
        id = gm.do(command.pop("type"), attribute="Force", **command)["id"]
        for screen in screens:
            screen.until(id)
        assert sum(screen.sizes[-1] for screen in screens) <= 25_000


def test_a_private_group_roll_shows_a_player_nobody_elses_part(ravine):
    asked = {"characters": ["Sarana", "Maëlle"], "attribute": "Force", "visibility": "private"}
    ravine.do("ask_roll", **asked)
    ravine.do("roll", character="Sarana", attribute="Force", dice=[1, 1], visibility="private")

    assert "1/2 ✕ Sarana Critical success Maëlle yet to roll" in words(read(ravine, "play"))
    for seat in (ravine.player("Maëlle"), ravine.spectator()):
        page = read(seat, "play")
        assert "request-" not in page and "result-" not in page


def test_a_secret_roll_owes_a_consequence_that_cannot_be_pinned_until_it_is_revealed(ravine):
    roll = ravine.do(
        "roll", character="Sarana", attribute="Force", dice=[5, 1], visibility="secret"
    )

    def owed():
        return read(ravine, "play").partition('id="note-owed')[2].partition("</form>")[0]

    assert "Note it" in owed() and "Pin it" not in owed()
    ravine.do("reveal", entry=roll["id"])
    assert "Pin it" in owed()


def test_the_television_shows_the_group_that_waits_rather_than_the_one_before(ravine):
    for attribute in ("Force", "Esprit"):
        ravine.do("ask_roll", characters=["Sarana", "Maëlle"], attribute=attribute)
    for name in ("Sarana", "Maëlle"):
        ravine.do("roll", character=name, attribute="Force")

    assert "Esprit 0/2" in words(read(ravine, "tv"))
