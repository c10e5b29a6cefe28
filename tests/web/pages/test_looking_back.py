import re

from tests.web.pages.reading import ask, read, words


def test_the_story_refuses_an_entry_or_a_session_that_it_does_not_have(ravine):
    assert [ask(ravine, "story", **q).status_code for q in ({"at": "x"}, {"session": 2})] == [
        404
    ] * 2


def test_the_cast_gives_what_players_know_of_each_npc_and_where_it_appeared(camp):
    camp.do("add_character", name="Le duc", npc=True)
    for title in ("Le gué", "La tour"):
        camp.do("start_scene", title=title, shown=["Espion"], cast=["Le duc"])
    camp.do("edit_item", character="Espion", item="cupide", known=True)

    for seat in (camp, camp.player("Marcel")):
        page = words(read(seat, "story/cast"))
        assert "Espion cupide −1 Le gué La tour" in page
        assert "duc" not in page


def test_the_tally_counts_the_public_dice_that_paravent_threw(ravine):
    ravine.do("throw", count=20)
    ravine.do("roll", score=3)
    ravine.do("roll", score=3, dice=[1, 1])
    ravine.do("throw", count=20, secret=True)

    assert "has thrown 22 dice" in words(read(ravine, "story/dice"))
    assert "times in 100" in words(read(ravine, "story/dice", secrets=True))


def test_the_gms_search_finds_pages_and_npcs_too_and_a_players_does_not(camp):
    camp.do("add_page", title="La cave", text="Un <i>gant</i> de daim traîne ici.")
    camp.do("add_character", name="Le gantier", npc=True)
    camp.do("narrate", text="Il ôte son gant.")

    gms, players = (read(seat, "story", q="GANT") for seat in (camp, camp.player("Marcel")))

    assert re.findall(r'id="found-(\w+)', gms) == ["characters", "pages", "entries"]
    assert "&lt;i&gt;<mark>gant</mark>" in gms
    assert re.findall(r'id="found-(\w+)', players) == ["entries"]


def test_the_recap_tells_a_late_player_the_public_story_and_how_things_stand(ravine):
    force = {"character": "Sarana", "attribute": "Force", "dice": [5, 1]}
    ravine.do("start_scene", title="La ravine")
    roll = ravine.do("roll", **force, intent="Sauter")
    ravine.do("note", entry=roll["id"], text="cheville tordue", pin=True)
    ravine.do("start_scene", title="Le gué")
    ravine.do("roll", **force, intent="Flairer le piège", visibility="secret")
    ravine.do("narrate", text="Il pleut.")
    ravine.do("ask_roll", character="Maëlle", attribute="Esprit")

    page = words(read(ravine.player("Maëlle"), "story"))

    assert re.search("La ravine Sauter — Sarana.*cheville tordue Le gué.*Il pleut", page)
    assert "Waiting for Maëlle: a roll" in page
    assert "piège" not in page


def test_the_gms_recap_is_what_everyone_may_hear(camp):
    camp.do("start_scene", title="Le guet", cast=["Espion"])
    camp.do("act", character="Ysé", bid={}, difficulty=1, intent="Flairer le piège", secret=True)
    camp.do("open_action", character="Espion", difficulty=1, secret=True)

    gms, everyones = (
        read(seat, "story").partition("<section")[2].replace("/guest", "")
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
        assert f'/t/{seat.table}/story"' in page
