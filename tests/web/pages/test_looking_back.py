import re

from paravent.service.play import PAGE
from tests.web.pages.reading import ask, read, words


def test_the_log_leads_to_earlier_entries_then_back_to_the_newest_and_to_the_game(ravine):
    scenes = [ravine.do("start_scene", title=f"Scène {n}")["id"] for n in range(2 * PAGE + 3)]

    def walk(page, way):
        seen = []
        while True:
            seen += re.findall(r'id="entry-(\w+)', page)
            assert f'href="/t/{ravine.table}">Back to play' in page
            if not (link := re.search(rf"/log\?{way}=(\w+)", page)):
                return page, set(seen)
            page = read(ravine, "log", **{way: link[1]})

    oldest, going = walk(read(ravine, "log"), "before")
    newest, returning = walk(oldest, "after")

    assert going == returning > set(scenes)
    assert newest == read(ravine, "log")


def test_the_log_refuses_an_entry_that_it_does_not_have(ravine):
    assert ask(ravine, "log", after="nothing").is_client_error


def test_the_recap_tells_a_late_player_the_public_story_and_how_things_stand(ravine):
    force = {"character": "Sarana", "attribute": "Force", "dice": [5, 1]}
    ravine.do("start_scene", title="La ravine")
    roll = ravine.do("roll", **force, intent="Sauter")
    ravine.do("note", entry=roll["id"], text="cheville tordue", pin=True)
    ravine.do("start_scene", title="Le gué")
    ravine.do("roll", **force, intent="Flairer le piège", visibility="secret")
    ravine.do("narrate", text="Il pleut.")
    ravine.do("ask_roll", character="Maëlle", attribute="Esprit")

    page = words(read(ravine.player("Maëlle"), "recap"))

    assert re.search("La ravine Sauter — Sarana.*cheville tordue Le gué.*Il pleut", page)
    assert "Waiting for Maëlle: a roll" in page
    assert "piège" not in page


def test_the_gms_recap_is_what_everyone_may_hear(camp):
    camp.do("start_scene", title="Le guet", cast=["Espion"])
    camp.do("act", character="Ysé", bid={}, difficulty=1, intent="Flairer le piège", secret=True)
    camp.do("open_action", character="Espion", difficulty=1, secret=True)

    gms, everyones = (
        read(seat, "recap").partition("<main")[2].replace("/guest", "")
        for seat in (camp, camp.spectator())
    )

    assert gms == everyones and "Le guet" in gms
    assert not re.search("Espion|piège", gms)


def test_earlier_versions_are_the_gms_alone_and_stay_text(camp):
    for text in ("<b>Raoul</b> ment.", ""):
        camp.do("edit_notepad", text=text)

    assert "&lt;b&gt;Raoul&lt;/b&gt; ment." in read(camp, "versions/notepad.text")
    assert ask(camp.player("Raoul"), "versions/notepad.text").status_code == 403
    assert camp.http.get(f"/tv/t/{camp.table}/versions/notepad.text").status_code == 403


def test_every_seats_screen_links_to_the_recap_outside_its_menu(camp, ravine):
    seats = (camp, camp.player("Marcel"), ravine, ravine.player("Sarana"), ravine.spectator())

    for seat in seats:
        page = re.sub(r"(?s)<details.*?</details>", "", read(seat, "play"))
        assert f'/t/{seat.table}/recap"' in page
