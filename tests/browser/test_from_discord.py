"""Players in the stand-in's channel, by buttons alone, and their game master in a browser."""

from playwright.sync_api import expect

from tests.browser.devices import axe_violations
from tests.discord_standin.users import User
from tests.serving import EXPEDITION, PATIENCE
from tests.web.api.reading import sheet


def set_up(gm, bot):
    gm.menu("Jouer à distance")
    gm.type("Collez", bot.token)
    gm.page.keyboard.press("Enter")
    gm.sees("Mon paravent", within="#bot")
    assert axe_violations(gm.page) == []
    gm.press("# jdr", "#bot")
    assert bot.connected.wait(PATIENCE)
    bot.channel.until(lambda: bot.channel.messages)
    gm.menu("Retour au jeu")


def test_a_whole_fight(ford, laptop, bot, request):
    request.addfinalizer(lambda: ford.http.delete(f"{ford.api}/bot"))
    gm = laptop(ford.path)
    set_up(gm, bot)
    renaud = User(bot, locale="fr").takes("Renaud")
    gm.sees("Discord", within="#play-for")

    gm.play_for("Routiers")
    gm.press("Attaquer Renaud")
    renaud.answers("mise")
    renaud.choose("Thème", "Forêt")
    renaud.press("Miser")
    gm.press("Tout valider")
    gm.press("Faire perdre 2")
    renaud.answers("perte")
    renaud.press("Encaisser")
    gm.has_ardeur(Renaud=4, Routiers=9)

    for _exchange in range(2):
        renaud.press("Ma place", on=bot.card)
        renaud.press("Miser")
        renaud.choose("Thème", "Duel")
        renaud.choose("Traits", "tient parole", "épée")
        renaud.choose("Contre", "Routiers")
        renaud.press("Miser")
        gm.press("Rejouer sa dernière mise")
        gm.press("Tout valider")
        renaud.answers("marge")
        renaud.press("Faire perdre")

    gm.press("Annoncer la victoire")
    bot.channel.until("Les PJ remportent la scène")
    assert sheet(ford.get(), "Routiers")["out"]


def test_an_expedition(server, laptop, bot, request):
    table = server.table(EXPEDITION)
    request.addfinalizer(lambda: table.http.delete(f"{table.api}/bot"))
    gm = laptop(table.path)
    set_up(gm, bot)
    players = ragna, bruk, _ilse = [
        User(bot, name, "fr").takes(name) for name in ("Ragna", "Bruk", "Ilse")
    ]

    gm.press("Rations", "#taking")
    gm.follow("Bruk", "#grid")
    gm.press("Un jour de faim")
    gm.close_panel()
    gm.press("Demander à tous CON")
    for player in players:
        player.answers("CON")
    gm.sees("3/3", within=".request")
    assert "Bruk · CON 2" in bruk.reads

    gm.tool("Montrer un texte")
    gm.type("Ce qu'ils liront", "Ne répondez pas à la cloche.")
    gm.choose("Ragna", within="#handout")
    gm.press("Montrer aux")
    gm.sees("pas encore lu", within="#log")
    ragna.press("Ma place", on=bot.card)
    ragna.press("Indices")
    assert "cloche" in ragna.reads and "cloche" not in bot.channel.text
    expect(gm.within("#log")).not_to_contain_text("pas encore lu")
