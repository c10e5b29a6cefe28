"""An adventure of each system, from its file to its end, on a laptop and three phones."""

import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.devices import axe_violations
from tests.browser.test_safety import KEEP_UPDATES
from tests.serving import EXPEDITION
from tests.table.party import picture

CASES = Path(__file__).parents[1] / "cases" / "scenarios"


def importing(gm, file):
    gm.menu("Scénario")
    gm.field("Ou un fichier").set_input_files(CASES / file)
    gm.sees("Les joueurs n’en verront rien", within="#preview")
    gm.press("Importer cette aventure")
    expect(gm.within("#reader")).to_be_visible()


def listening(phone, table, name):
    """A player's phone, which keeps all that it is sent."""
    player = phone(None)
    player.page.add_init_script(KEEP_UPDATES)
    return player.open(table.player(name).path)


def never_held(player, *words):
    held = player.page.content() + "".join(player.page.evaluate("updates"))
    assert re.findall("|".join(words), held) == []


def play_the_page(gm, title):
    gm.turn_to(title)
    with gm.tapping(2):
        gm.follow("Jouer", "#reader")
        gm.press("Commencer la scène")
    gm.sees(title, within=".scene-name")
    gm.is_back()


def show_the_passage(gm, to):
    with gm.tapping(2):
        gm.follow("Montrer", ".for-players")
        gm.press(to, "#use")
    expect(gm.within("#use")).to_have_count(0)


def keep(*players):
    for player in players:
        player.press("Ranger dans mes indices")


def test_the_salt_of_the_dead(camp, laptop, phone):
    gm = laptop(camp.path)
    players = knight, marcel, raoul = [
        listening(phone, camp, name) for name in ("Chevalier", "Marcel", "Raoul")
    ]
    importing(gm, "le-sel-des-morts.md")

    play_the_page(gm, "La digue")
    knight.sees("marée montante")
    show_the_passage(gm, "Tout le monde")
    marcel.sees("deux miroirs d'eau", within=".moment")
    keep(*players)
    with knight.tapping(2), gm.tapping(1):
        knight.bid("Guerre")
        gm.sees("Chevalier", within=".pending")
        gm.follow("difficulté 3", "#reader")
    knight.sees("Vous échouez")

    play_the_page(gm, "L'auberge du Muid")
    with gm.tapping(4), marcel.tapping(3):
        gm.play_for("Mahaut")
        gm.press("Attaquer Marcel")
        marcel.sees("La pèlerine mise posée")
        marcel.bid("Bagarre")
        gm.press("Tout valider")
        gm.press("Faire perdre")
        marcel.press("Encaisser")
    gm.type("Récit", "Mahaut vous observe.")
    gm.sees("ne connaissent pas encore", "Mahaut", within=".giveaway")
    gm.type("Récit", "")
    gm.press("Colère du village +1")
    with gm.tapping(2):
        gm.play_for("Gros Benoît")
        gm.press("Faire connaître « endetté »")
    gm.close_panel()

    play_the_page(gm, "Le grenier à sel")
    show_the_passage(gm, "Raoul")
    raoul.sees("quatre cents sacs", within=".moment")
    gm.sees("pas encore lu", within="#log")
    keep(raoul)
    expect(gm.within("#log")).not_to_contain_text("pas encore lu")

    gm.turn_to("Le prévôt se découvre")
    gm.follow("1d6", "#reader")
    gm.press("En secret")
    gm.sees("1d6 =", within=".spotlight")
    assert axe_violations(gm.page) == []
    for player in players:
        never_held(player, "Mahaut", "Brézé", "comtesse", "Isambert", "Colère", "noyée", "1d6.=")
    never_held(knight, "quatre cents")

    gm.turn_to("L'auberge du Muid")
    with gm.tapping(2):
        gm.follow("Mahaut", "#reader")
        gm.press("Démasquer")
    knight.sees("La pèlerine", "Mahaut de Brézé", within=".moment")
    raoul.page.reload()
    raoul.follow("Indices")
    raoul.sees("quatre cents sacs", "deux miroirs d'eau")


def test_the_mine_of_the_bells(server, laptop, phone):
    table = server.table(EXPEDITION)
    gm = laptop(table.path)
    players = ragna, bruk, ilse = [listening(phone, table, n) for n in ("Ragna", "Bruk", "Ilse")]
    importing(gm, "la-mine-aux-cloches.md")

    play_the_page(gm, "Le puits")
    gm.follow("DEX", "#reader")
    gm.press("Tout le monde", "#use")
    for player in players:
        with player.tapping(1):
            player.press("Lancer DEX")
    gm.sees("3/3", within=".request")
    gm.follow("2d6", "#reader")
    gm.press("Devant tous")
    ilse.sees("2d6 =", within="#log")
    ragna.unfold("Rations")
    ragna.press("Torches −1")
    gm.sees("Torches 4", within="#grid")

    play_the_page(gm, "La galerie noyée")
    with gm.tapping(1):
        gm.press("Rations", "#taking")
    ilse.sees("Rations 7")
    with gm.tapping(2):
        gm.follow("Bruk", "#grid")
        gm.press("Un jour de faim")
    gm.close_panel()
    bruk.choose("FOR 4")
    bruk.press("Lancer", ".roller")
    gm.sees("Bruk · FOR 4", "Faim", within=".spotlight")
    show_the_passage(gm, "Bruk")
    keep(bruk)

    play_the_page(gm, "La chapelle")
    ilse.sees("Un vieux mineur")
    for player in players:
        never_held(player, "sonneur", "L'eau monte", "percé")
    never_held(ragna, "Ne répondez pas")


def test_a_page_is_typed_with_an_image_which_is_shown_then_taken_back(ravine, laptop, phone):
    gm, sarana = laptop(ravine.path), phone(ravine.player("Sarana").path)
    gm.menu("Scénario")
    gm.type("Une nouvelle page", "La carte")
    gm.press("Ajouter")
    file = {"name": "carte.png", "mimeType": "image/png", "buffer": picture()}
    gm.within("#reader [data-image]").set_input_files(file)
    expect(gm.within(".thumbnails img")).to_be_visible()
    gm.follow("Terminé")

    gm.follow("Montrer", "#reader")
    gm.press("Tout le monde", "#use")

    shown = sarana.within(".moment img")
    expect(shown).not_to_have_js_property("naturalWidth", 0)
    address = shown.get_attribute("src")
    gm.press("Annuler", ".history")
    expect(sarana.within("img[src*=images]")).to_have_count(0)
    assert ravine.player("Sarana").http.get(address).status_code == 404


def test_an_attribute_of_the_text_obeys_the_grids_switches(ravine, laptop):
    ravine.do("add_page", title="Le gué", text="Un jet de Force.")
    gm = laptop(ravine.path)
    gm.choose("Secret", "Désavantage")

    gm.follow("Force", "#reader")
    gm.sees("Désavantage · Secret", within="#use")
    gm.press("Sarana", "#use")

    expect(gm.within("#use")).to_have_count(0)
    roll = ravine.get("/log")["entries"][-1]
    assert (roll["visibility"], roll["mode"], ravine.get()["pending"]) == (
        "secret",
        "disadvantage",
        [],
    )
