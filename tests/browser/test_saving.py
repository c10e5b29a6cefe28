"""A field is saved, or visibly unsaved with a way to send it."""

import pytest
from playwright.sync_api import expect

from tests.browser.network import Network

NOTES, SWORD = "Notes, pour", "Valeur de « épée »"


def sheet(table, name="Chevalier"):
    return next(each for each in table.get()["characters"] if each["name"] == name)


@pytest.fixture
def knight(camp, phone):
    return phone(camp.player("Chevalier").path).open(f"/t/{camp.table}/sheets?panel=edit")


@pytest.mark.parametrize("leave", ["reload", "go_back"])
def test_notes_still_being_typed_are_saved_when_the_page_is_left(camp, knight, leave):
    knight.type(NOTES, "Doit dix écus")

    getattr(knight.page, leave)()

    knight.sees("c’est fait", within="#outbox")
    assert sheet(camp)["notes"] == "Doit dix écus"


def test_the_gms_screen_says_saved_only_once_it_is(server, camp, laptop):
    spy = sheet(camp, "Espion")["id"]
    gm = laptop(camp.path).open(f"/t/{camp.table}/sheets?character={spy}&panel=edit")
    network = Network(gm, server)
    network.lose_requests()

    gm.type("Notes, pour", "Ment toujours")
    gm.sees("saisie en cours", within=".connection")
    gm.page.keyboard.press("Tab")
    network.is_waiting()
    gm.sees("non enregistré", within=".connection")
    network.mend()

    expect(gm.within(".connection")).to_have_text("enregistré", use_inner_text=True)
    assert sheet(camp, "Espion")["notes"] == "Ment toujours"


def test_a_refused_edit_stays_marked_across_a_reload_and_can_be_sent_again(camp, knight):
    action = camp.do("open_action", character="Chevalier", bid={"theme": "Guerre"})
    knight.type(SWORD, "3")
    knight.page.keyboard.press("Enter")
    knight.sees("en pleine action", "Non enregistré")
    knight.page.reload()
    expect(knight.field(SWORD)).to_have_value("3")
    camp.do("cancel", action=action["id"])

    knight.press("Enregistrer", ".unsaved")

    expect(knight.within(".unsaved")).to_have_count(0)
    assert sheet(camp)["tools"]["épée"] == 3


def test_an_edit_that_cannot_be_sent_can_be_dropped(knight):
    knight.type(SWORD, "500")
    knight.page.keyboard.press("Tab")

    knight.press("Oublier ma modification")
    knight.page.reload()

    expect(knight.field(SWORD)).to_have_value("2")


@pytest.mark.parametrize(
    ("choice", "notes"),
    [
        ("Garder les deux", "Noble. Blessé.\nEndetté."),
        ("Remplacer par ma version", "Noble. Endetté."),
        ("Oublier ma modification", "Noble. Blessé."),
    ],
)
def test_the_second_of_two_people_to_edit_the_notes_chooses(camp, knight, choice, notes):
    camp.do("edit_character", character="Chevalier", notes="Noble.")
    expect(knight.field(NOTES)).to_have_value("Noble.")
    knight.type(NOTES, "Noble. Endetté.")

    camp.do("edit_character", character="Chevalier", notes="Noble. Blessé.")
    knight.sees("quelqu’un a modifié", "Noble. Blessé.", within=".unsaved")
    knight.page.reload()
    knight.sees("Noble. Blessé.", within=".unsaved")
    knight.press(choice)

    expect(knight.field(NOTES)).to_have_value(notes)
    expect(knight.within("[data-unsaved]")).to_have_count(0)
    assert sheet(camp)["notes"] == notes


def test_notes_from_a_page_that_has_not_heard_of_newer_ones_do_not_replace_them(camp, knight):
    knight.page.route("**/live/*", lambda route: route.abort())
    knight.page.reload()
    camp.do("edit_character", character="Chevalier", notes="Blessé.")

    knight.type(NOTES, "Endetté.")
    knight.page.keyboard.press("Tab")

    knight.sees("Non enregistré")
    assert sheet(camp)["notes"] == "Blessé."


def test_a_number_ends_a_name_unless_it_is_written_as_a_value(camp, knight):
    for kind, line in (("outil", "Colt 45"), ("outil", "dague +2"), ("thème", "Érudition 3")):
        knight.type(f"Ajouter : {kind}", line)
        knight.page.keyboard.press("Enter")
        expect(knight.field(f"Ajouter : {kind}")).to_have_value("")

    tools, themes = sheet(camp)["tools"], sheet(camp)["themes"]
    assert (tools["Colt 45"], tools["dague"], themes["Érudition"]) == (1, 2, 3)


def test_a_blank_name_is_refused_as_such(knight):
    knight.type("Ajouter : outil", "   ")
    knight.page.keyboard.press("Enter")

    knight.sees("nom ne peut pas être vide", within=".refusal")


def test_done_saves_a_line_not_yet_added_and_notes_still_being_typed(camp, knight):
    knight.type("Ajouter : outil", "dague +2")
    knight.type(NOTES, "Doit dix écus")

    knight.follow("Terminé")

    expect(knight.within("[data-editor]")).to_have_count(0)
    assert (sheet(camp)["tools"]["dague"], sheet(camp)["notes"]) == (2, "Doit dix écus")


def test_done_stays_open_over_whatever_the_table_does_not_hold(server, camp, knight):
    def stays_open(why):
        knight.follow("Terminé")
        knight.sees(why)
        expect(knight.within("[aria-busy]")).to_have_count(0)
        assert "panel=edit" in knight.page.url

    knight.type(SWORD, "500")
    stays_open("Non enregistré")
    knight.press("Oublier ma modification")

    knight.type("Ajouter : outil", "épée")
    stays_open("déjà")
    knight.type("Ajouter : outil", "")

    knight.type(NOTES, "Endetté.")
    camp.do("edit_character", character="Chevalier", notes="Blessé.")
    knight.sees("Blessé.", within=".unsaved")
    stays_open("quelqu’un a modifié")
    knight.press("Oublier ma modification")

    Network(knight, server).lose_requests()
    knight.type(NOTES, "Guéri.")
    stays_open("attend une réponse")


def test_a_long_paste_is_never_cut_and_a_blanked_notepad_comes_back(ravine, laptop):
    ravine.do("edit_notepad", text="\nOdon ment.")
    gm = laptop(ravine.path)
    gm.tool("Bloc-notes")
    notepad = gm.field("Pour vos yeux")

    notepad.fill("")
    gm.page.keyboard.insert_text("x" * 100_085)
    notepad.blur()
    gm.sees("100085", "Non enregistré")
    assert len(notepad.input_value()) == 100_085

    notepad.fill("")
    notepad.blur()
    expect(gm.within(".connection")).to_have_text("enregistré", use_inner_text=True)
    gm.unfold("Versions précédentes")
    gm.press("Reprendre cette version")

    assert ravine.get()["notepad"] == "\nOdon ment."
