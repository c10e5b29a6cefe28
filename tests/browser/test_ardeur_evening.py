"""One evening at the camp, by taps alone: from five browsers, then from the GM's phone."""

from playwright.sync_api import expect

RESOLVE = "Tout valider et résoudre"


def call_on_yse_with_a_hidden_five(gm):
    gm.play_for("Ysé")
    gm.extras()
    gm.bid("5", "Cacher la difficulté", button="Demander au joueur")
    gm.is_back()


def mark_greed_known(gm):
    with gm.tapping(2):
        gm.play_for("Espion")
        gm.press("Faire connaître « cupide »")
    gm.close_panel()


def set_the_inn_on_fire_and_think_twice(gm):
    gm.sees("Égalité entre Marcel et Raoul")
    gm.type("Créer un contexte à +5", "auberge en feu")
    with gm.tapping(1):
        gm.press("Créer", ".call")
    gm.has_ardeur(Marcel=4, Raoul=6)

    gm.undo("auberge en feu")
    gm.undo("Égalité")
    gm.has_ardeur(Marcel=6, Raoul=7)
    expect(gm.within(".slips")).not_to_contain_text("auberge en feu")
    expect(gm.within(".action-entry.undone")).to_contain_text("poings d'acier")

    gm.undo("Égalité", "Rétablir")
    gm.undo("auberge en feu", "Rétablir")
    gm.has_ardeur(Marcel=4, Raoul=6)
    expect(gm.within(".slips")).to_contain_text("auberge en feu +5")


def test_the_evening_from_five_browsers(camp, laptop, join):
    gm = laptop(camp.path)
    knight, marcel, raoul, yse = (join(camp, n) for n in ("Chevalier", "Marcel", "Raoul", "Ysé"))

    gm.next_scene("Le camp", absent=["Raoul"])
    knight.sees("Le camp")
    knight.never_got("Espion")

    call_on_yse_with_a_hidden_five(gm)
    yse.sees("La table attend votre mise", "difficulté cachée")
    yse.bid("Forêt", "arc d'if")
    yse.sees("1 d’ardeur, dont 1 en jeu", "trop cher")
    expect(yse.chip("pied léger")).to_be_disabled()
    gm.press("Refuser « arc d'if »")
    yse.sees("Votre mise vous revient", "Le MJ refuse : arc d'if")
    expect(yse.chip("Forêt")).to_be_checked()
    yse.bid("nuit noire")
    gm.press(RESOLVE)
    raoul.sees("Ysé réussit, marge 0", "Difficulté 5", within="#log")
    gm.has_ardeur(Ysé=0)

    gm.act_for("Espion", "Discrétion", "Chevalier", "chausses feutrées", "pas vu pas pris")
    knight.sees("Espion mise posée")
    knight.never_got("chausses", "Discrétion")
    knight.bid("Guerre", "œil de lynx")
    gm.press(RESOLVE)
    knight.sees("Vous avez le dessous marge 1", "chausses feutrées 1", within=".outcome")
    gm.has_ardeur(Chevalier=5, Espion=4)

    gm.press("Faire perdre 1")
    knight.type("Ou une nouvelle faiblesse", "humilié")
    with knight.tapping(1):
        knight.press("Prendre la faiblesse")
    knight.sees("humilié −1", "5 d’ardeur")
    knight.never_got("cupide")

    mark_greed_known(gm)
    knight.bid("Guerre", "épée", "cupide", button="Contre Espion")
    gm.answer_for("Espion", "Discrétion")
    gm.press(RESOLVE)
    gm.has_ardeur(Chevalier=3, Espion=5)
    knight.press("Faire perdre 3")
    gm.has_ardeur(Espion=2)

    gm.next_scene("L'auberge")
    gm.has_ardeur(Raoul=7)
    marcel.bid("Bagarre", "Raoul", "fort comme un bœuf", "tabouret")
    raoul.sees("Marcel mise posée")
    raoul.never_got("tabouret", 'class="committed"')
    raoul.bid("Bagarre", "poings d'acier")
    marcel.sees("Les deux mises sont posées")
    expect(marcel.page.get_by_role("button", name="Retirer")).to_have_count(0)
    marcel.menu("Fiches")
    marcel.follow("Modifier")
    marcel.press("Retirer « tabouret »")
    marcel.sees("Marcel est en pleine action", within=".refusal")
    marcel.follow("Retour au jeu")
    gm.press(RESOLVE)
    set_the_inn_on_fire_and_think_twice(gm)

    raoul.bid("Bagarre", "Marcel", "ivrogne")
    marcel.sees("Raoul mise posée")
    marcel.bid("Bagarre", "ivrogne")
    gm.press(RESOLVE)
    raoul.sees("Raoul l’emporte sur Marcel, marge 3")
    gm.has_ardeur(Raoul=6, Marcel=6)

    marcel.bid("Bagarre", "fort comme un bœuf", "tabouret", "auberge en feu")
    marcel.sees("6 d’ardeur, dont 3 en jeu")
    raoul.press("Faire perdre 3")
    marcel.press("Encaisser")
    marcel.sees("3 d’ardeur, dont 3 en jeu", "Votre mise est posée")
    gm.press("Retirer 1 d'ardeur à Marcel")
    marcel.sees("2 d’ardeur", "Cette mise coûte 3")
    marcel.press("Retirer")
    marcel.unfold("Jouer une faiblesse")
    marcel.press("Concéder")
    marcel.sees("3 d’ardeur", "Vous êtes hors jeu")
    expect(marcel.within(".composer")).to_be_hidden()

    gm.next_scene("L'aube")
    expect(marcel.within(".composer")).to_be_visible()
    gm.has_ardeur(Chevalier=3, Marcel=3, Raoul=6, Ysé=0, Espion=2)


def test_the_evening_from_the_game_masters_phone_alone(camp, phone):
    gm = phone(camp.path)

    gm.next_scene("Le camp", absent=["Raoul"])
    call_on_yse_with_a_hidden_five(gm)
    gm.answer_for("Ysé", "Forêt", "arc d'if")
    gm.press("Refuser « arc d'if »")
    gm.answer_for("Ysé", "nuit noire")
    gm.press(RESOLVE)
    gm.sees("Ysé réussit", within=".spotlight")

    gm.act_for("Espion", "Discrétion", "Chevalier", "chausses feutrées", "pas vu pas pris")
    gm.answer_for("Chevalier", "Guerre", "œil de lynx")
    gm.press(RESOLVE)
    gm.press("Faire perdre 1")
    gm.type("Ou une nouvelle faiblesse", "humilié")
    gm.press("Prendre la faiblesse")
    gm.has_ardeur(Ysé=0, Chevalier=5, Espion=4)

    mark_greed_known(gm)
    not_this_time = ("chausses feutrées", "pas vu pas pris")
    bid = ("Guerre", "épée", "Espion", "cupide", *not_this_time)
    gm.act_for("Chevalier", *bid, button="Résoudre")
    gm.press("Faire perdre 3")
    gm.has_ardeur(Chevalier=3, Espion=2)

    gm.next_scene("L'auberge")
    gm.act_for("Marcel", "Bagarre", "Raoul", "fort comme un bœuf", "tabouret")
    gm.answer_for("Raoul", "Bagarre", "poings d'acier")
    gm.press(RESOLVE)
    set_the_inn_on_fire_and_think_twice(gm)

    gm.act_for("Raoul", "Bagarre", "Marcel", "ivrogne")
    gm.answer_for("Marcel", "Bagarre", "ivrogne")
    gm.press(RESOLVE)
    gm.act_for("Marcel", "Bagarre", "fort comme un bœuf", "tabouret", "auberge en feu")
    gm.press("Faire perdre 3")
    gm.press("Encaisser")
    gm.has_ardeur(Marcel=3)
    gm.choose("Personnages")
    gm.press("Retirer 1 d'ardeur à Marcel")
    gm.choose("Scène")
    gm.sees("Cette mise coûte 3")
    gm.follow("Changer", ".pending")
    gm.press("Retirer la mise de Marcel")
    gm.play_for("Marcel")
    gm.unfold("Autres actions")
    gm.press("Concéder")
    gm.sees("hors jeu", within=".playing")
    gm.close_panel()

    gm.next_scene("L'aube")
    gm.has_ardeur(Chevalier=3, Marcel=3, Raoul=6, Ysé=0, Espion=2)
    assert not any(each["out"] for each in camp.get()["characters"])
