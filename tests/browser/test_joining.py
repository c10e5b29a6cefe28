"""The join page: getting a character back, and making one."""

from playwright.sync_api import expect

from tests.web.api.reading import sheet


def invited(phone, table):
    return phone(f"/j/{table.get('/seats')['invitation']}")


def test_a_player_gets_a_taken_character_back_with_one_tap_each(camp, laptop, phone):
    gm, player = laptop(camp.path), invited(phone, camp)
    camp.player("Marcel")
    player.sees("place prise", "navigateur de la dernière fois")

    player.press("Marcel")
    gm.press("Refuser", ".seat-request")
    player.sees("Le MJ ne vous a pas confié Marcel")
    with player.tapping(1), gm.tapping(1):
        player.press("Marcel")
        player.sees("Le MJ a votre demande")
        player.page.reload()
        gm.press("Donner la place")

    player.sees("Marcel", within="#me")
    assert [seat["name"] for seat in camp.get("/seats")["seats"][1:]] == ["Marcel"]


def test_a_player_makes_a_character_in_the_grid_and_keeps_it_if_refused(camp, laptop, phone):
    gm, player = laptop(camp.path), invited(phone, camp)
    player.follow("Créer mon personnage")
    player.type("Nom du personnage", "Aude")
    for theme in ("Combat", "Combat", "Duel", "Assassinat"):
        player.press(theme)
    player.press("0", "#pad")
    player.type("Traits 1", "têtue")
    player.type("Faiblesse 1", "rancunière")
    player.type("Patron 1", "Sainte Odile")
    player.page.reload()
    player.press("Proposer au MJ")

    gm.sees("Un joueur propose Aude", "têtue")
    gm.press("Refuser", ".seat-request")
    player.sees("Le MJ n’a pas accepté Aude")
    player.follow("Modifier ma fiche")
    player.type("Outils 1", "arc")
    player.press("Proposer au MJ")
    gm.press("Accepter")

    player.sees("Aude", within="#me")
    aude = sheet(camp.get(), "Aude")
    assert [aude[lines] for lines in ("themes", "traits", "tools", "weaknesses", "patron")] == [
        {"Combat": 2, "Duel": 3, "Assassinat": 0},
        {"têtue": 2},
        {"arc": 2},
        {"rancunière": -2},
        {"Sainte Odile": 1},
    ]


def test_a_2d6_character_is_tapped_on_the_tables_own_attributes(ravine, phone):
    player = invited(phone, ravine)
    player.follow("Créer mon personnage")
    player.type("Nom du personnage", "Aude")
    player.page.get_by_role("radiogroup", name="Force").get_by_role("radio", name="5").click()
    player.type("Autres attributs 1", "Chance")

    player.press("Proposer au MJ")

    expect(player.within(".proposed span")).to_have_text(["Force 5", "Chance 3"])
