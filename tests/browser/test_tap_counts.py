"""Common acts take few taps. The choice of a weakness and of a context are in the evening."""

from playwright.sync_api import expect

RESOLVE = "Tout valider et résoudre"


def test_a_roll_takes_two_taps_and_three_with_advantage(ravine, phone):
    sarana = phone(ravine.player("Sarana").path)

    with sarana.tapping(2):
        sarana.choose("Force")
        sarana.press("Lancer")
    sarana.sees("Sarana · Force 4", within=".spotlight")
    with sarana.tapping(3):
        sarana.choose("Esprit", "Avantage")
        sarana.press("Lancer")
    sarana.sees("Sarana · Esprit 2 avec avantage", within=".spotlight")


def test_an_asked_roll_takes_the_gm_two_taps_and_the_player_one(ravine, laptop, phone):
    gm, sarana = laptop(ravine.path), phone(ravine.player("Sarana").path)

    with gm.tapping(2), sarana.tapping(1):
        gm.choose("Demander au joueur")
        gm.press("Sarana Force")
        sarana.press("Lancer Force")

    gm.sees("Sarana · Force 4", "demandé", within=".spotlight")


def test_two_bonuses_take_the_player_four_taps_and_the_gm_two(camp, laptop, phone):
    gm, knight = laptop(camp.path), phone(camp.player("Chevalier").path)

    with knight.tapping(4), gm.tapping(2):
        knight.bid("Guerre", "œil de lynx", "épée")
        gm.choose("5", within=".pending")
        gm.press(RESOLVE)

    knight.sees("Vous réussissez ! marge 1", within=".spotlight")


def test_the_gm_alone_needs_six_taps_for_it_and_one_to_give_ardeur_or_undo(camp, phone):
    gm = phone(camp.path)

    with gm.tapping(6):
        gm.act_for("Chevalier", "Guerre", "œil de lynx", "épée", "5", button="Résoudre")
    gm.has_ardeur(Chevalier=4)
    with gm.tapping(1):
        gm.undo("Chevalier réussit")
    gm.has_ardeur(Chevalier=6)
    gm.choose("Personnages")
    with gm.tapping(1):
        gm.press("Donner 1 d'ardeur à Ysé")
    gm.has_ardeur(Ysé=2)


def test_beating_and_draining_an_npc_that_repeats_its_bid_takes_five_and_two(camp, laptop, phone):
    bid = {"theme": "Discrétion", "tools": ["chausses feutrées"]}
    camp.do("act", character="Espion", bid=bid, difficulty=1)
    gm, knight = laptop(camp.path), phone(camp.player("Chevalier").path)

    with knight.tapping(5), gm.tapping(2):
        knight.bid("Guerre", "œil de lynx", "épée", button="Contre Espion")
        gm.press("Rejouer sa dernière mise")
        gm.press(RESOLVE)
        knight.press("Faire perdre 3")

    gm.has_ardeur(Chevalier=4, Espion=1)


def test_a_bare_theme_takes_two_taps_and_one_even_with_a_foe_on_stage(ford, laptop, phone):
    gm, aldric = laptop(ford.path), phone(ford.player("Aldric").path)

    with aldric.tapping(2), gm.tapping(1):
        aldric.bid("Foi")
        gm.press("3", ".pending")

    aldric.sees("Vous réussissez")


def test_a_quick_npc_that_players_can_aim_at_takes_two_taps_and_its_name(camp, laptop, phone):
    gm, knight = laptop(camp.path), phone(camp.player("Chevalier").path)

    for _twice in range(2):
        with gm.tapping(2):
            gm.follow("+ PNJ rapide")
            expect(gm.field("Nom", "#quick-npc")).to_be_focused()
            gm.page.keyboard.type("Garde")
            gm.press("Faire entrer en scène")
        gm.is_back()

    knight.sees("Garde, Garde 2", within="#me")


def test_back_closes_a_panel(camp, laptop):
    gm = laptop(camp.path)
    gm.follow("+ PNJ rapide")
    expect(gm.within("#quick-npc")).to_be_visible()

    gm.page.go_back()

    expect(gm.within("#quick-npc")).to_have_count(0)
    gm.play_for("Chevalier")
    gm.page.go_back()
    gm.is_back()
    assert gm.page.url.endswith(camp.table)
