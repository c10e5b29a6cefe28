"""Updates and lost connections never cost a user anything."""

import re

from playwright.sync_api import expect


def start_a_bid(knight):
    knight.choose("Guerre", "épée", "nuit noire")
    knight.extras()
    knight.type("Description", "Je tire l'épée")


def still_has_the_bid(knight):
    expect(knight.field("Description")).to_have_value(re.compile("^Je tire l'épée"))
    knight.sees("Score 6 · coût 2", within=".composer footer")


def test_an_update_takes_away_no_focus_no_text_and_no_chip(camp, phone):
    knight = phone(camp.player("Chevalier").path)
    start_a_bid(knight)

    camp.do("add_context", name="brume", value=1)
    camp.do("add_item", character="Chevalier", kind="trait", name="balafré", value=1)
    camp.do("act", character="Chevalier", difficulty=0)
    knight.sees("Chevalier réussit", "balafré")
    knight.page.keyboard.type(" !")

    expect(knight.field("Description")).to_have_value("Je tire l'épée !")
    still_has_the_bid(knight)


def test_a_newer_roll_leaves_the_gm_typing_the_consequence_of_the_last(ravine, laptop):
    ravine.do("roll", character="Sarana", attribute="Force", dice=[5, 1])
    gm = laptop(ravine.path)
    gm.type("Conséquence", "Elle se tord", ".owed")

    ravine.do("roll", character="Maëlle", attribute="Force", dice=[5, 5])
    gm.sees("Maëlle · Force", within="#log")
    gm.page.keyboard.type(" la cheville")
    gm.page.keyboard.press("Enter")

    gm.sees("Elle se tord la cheville", within="#log")
    expect(gm.within(".spotlight")).to_have_count(1)


def test_a_withdrawn_bid_can_be_brought_back(camp, phone):
    knight = phone(camp.player("Chevalier").path)
    start_a_bid(knight)
    knight.bid()
    knight.press("Retirer")

    knight.press("Reprendre la dernière mise")

    still_has_the_bid(knight)


def test_a_phone_that_reloads_gets_its_seat_and_its_draft_back(camp, phone):
    knight = phone(camp.player("Chevalier").path)
    start_a_bid(knight)

    knight.page.reload()

    still_has_the_bid(knight)


def test_a_phone_that_loses_the_network_says_so_then_catches_up_without_a_tap(camp, phone):
    camp.do("adjust", character="Chevalier", by=-1)
    knight = phone(camp.player("Chevalier").path)
    knight.bid("Guerre", "épée", "tenace")
    knight.sees("Votre mise est posée")

    knight.context.set_offline(True)
    knight.sees("hors ligne", "Connexion perdue")
    camp.do("resolve", action=camp.get()["pending"][0]["id"], difficulty=3)
    with knight.tapping(0):
        knight.context.set_offline(False)
        knight.sees("Chevalier réussit", "3 d’ardeur")
    knight.sees("en ligne", within=".connection")


def test_a_bid_still_waits_after_a_reload_and_a_restart(server, camp, laptop, phone):
    gm, knight = laptop(camp.path), phone(camp.player("Chevalier").path)
    knight.bid("Guerre", "épée")
    gm.page.reload()

    server.stop()
    knight.sees("hors ligne")
    server.start()
    gm.open(camp.path)
    gm.choose("4", within=".pending")
    gm.press("Tout valider")

    knight.sees("Chevalier réussit, marge 0")


def test_two_gm_tabs_resolving_one_action_move_one_point(camp, laptop):
    bids = {"bid": {"theme": "Bagarre", "exploit": "ivrogne"}, "opponent_bid": {}}
    camp.do("open_action", character="Raoul", against="Marcel", **bids)
    first, stale = laptop(camp.path), laptop("/")
    stale.page.route("**/live/*", lambda route: route.abort())
    stale.open(camp.path)

    first.press("Tout valider")
    stale.press("Tout valider")

    stale.sees("Rien n’attend", within=".refusal")
    first.has_ardeur(Raoul=5, Marcel=7)


def test_two_phones_edit_one_sheet_and_both_edits_hold_though_one_is_stale(camp, phone):
    link, sheet = camp.player("Chevalier").path, f"/t/{camp.table}/sheets?panel=edit"
    fresh, stale = phone(link).open(sheet), phone(link)
    stale.page.route("**/live/*", lambda route: route.abort())
    stale.open(sheet)

    for device, line, value in ((fresh, "épée", "3"), (stale, "tenace", "4")):
        with device.page.expect_response("**/commands"):
            device.type(f"Valeur de « {line} »", value)
            device.page.keyboard.press("Enter")

    expect(fresh.field("Valeur de « tenace »")).to_have_value("4")
    knight = camp.get()["characters"][0]
    assert (knight["tools"]["épée"], knight["traits"]["tenace"]) == (3, 4)


def test_a_refusal_shows_beside_its_field_and_keeps_what_was_typed(ravine, laptop):
    gm = laptop(ravine.path)
    gm.type("Ce qui est tenté", "Sauter")
    gm.unfold("Vrais dés")
    gm.type("Vrais dés", "5 7")

    gm.press("Sarana Force")
    ravine.do("start_scene", title="Plus tard")
    gm.sees("Plus tard")

    gm.sees("Un dé va de 1 à 6", within=".row:has([name=dice]) + .refusal")
    expect(gm.field("Vrais dés")).to_have_attribute("aria-invalid", "true")
    expect(gm.field("Ce qui est tenté")).to_have_value("Sauter")


def test_a_result_reaches_screen_readers(ravine, phone):
    maelle = phone(ravine.player("Maëlle").path)

    ravine.do("roll", character="Sarana", attribute="Force", dice=[1, 1])

    expect(maelle.within("#announcer")).to_have_text("Sarana · Force 4 : succès critique")


def test_one_browser_holds_seats_at_several_tables(camp, ravine, phone):
    player = phone(camp.player("Raoul").path).open(ravine.player("Sarana").path).open("/")

    expect(player.within(".shelf a")).to_have_count(2)
    player.open(f"/t/{camp.table}").sees("Raoul", within="#me")
    player.open(f"/t/{ravine.table}").sees("Sarana", within="#me")
