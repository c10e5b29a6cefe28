"""The Ardeur game master's screen at real size: few taps, no scroll, and nothing missed."""

import pytest
from playwright.sync_api import expect

RENAUD = "Renaud de Vaux-la-Pierre"
RESOLVE = "Tout valider et résoudre"
CHARGE = "Renaud: Duel + épée + tient parole + brume"


@pytest.fixture
def ford(server):
    """The game master's seat, in a fight. Routiers have bid, and Renaud has called his patron."""
    gm = server.table("abbaye.yaml")
    gm.do("start_scene", title="Le gué", cast=["Routiers", "Le Noyé"])
    foe = {"against": "Routiers", "opponent_bid": {"traits": ["en nombre"]}}
    gm.do("act", character=RENAUD, bid={"theme": "Duel", "patron": True}, dice=[1], **foe)
    gm.do("spend_margin", choice="skip")
    return gm


def bids(gm, name, written, **more):
    return gm.player(name).do("bid", written=written, spoken=True, **more)["id"]


def test_five_pcs_two_npcs_and_two_pending_actions_are_all_in_view(ford, laptop):
    for name, written in ((RENAUD, CHARGE), ("Azalaïs", "Azalaïs: Chasse + sourcière + collets")):
        bids(ford, name, written, against="Routiers", intent="Ouvrir un passage")
    ford.do("bid", character="Routiers", traits=["embuscade"])
    gm = laptop(ford.path)

    in_view = gm.within("#play-for li, .pending").all()

    assert len(in_view) == 9
    for each in in_view:
        expect(each).to_be_in_viewport(ratio=1)
    gm.sees("PNJ (10)", within="#play-for")


def test_a_foe_that_repeats_its_bid_takes_two_taps_and_an_aura_one_more(ford, laptop):
    gm = laptop(ford.path)
    bids(ford, RENAUD, "Renaud: Duel", against="Routiers")
    with gm.tapping(2):
        gm.press("Rejouer sa dernière mise")
        gm.press(RESOLVE)
    gm.sees("4 à 4", within=".spotlight")

    bids(ford, "Aldric", "Aldric: Foi", against="Routiers")
    with gm.tapping(2):
        gm.press("embuscade")
        gm.press("aura hostile")
    gm.real_dice([2], ".pending")
    gm.press(RESOLVE)
    gm.sees("Foi 3 − aura hostile 2", within="#log")


def test_an_aura_is_taken_off_without_sending_the_bid_back(ford, laptop):
    bids(ford, "Aldric", "Aldric: Foi")
    gm = laptop(ford.path)

    gm.press("aura favorable")
    gm.sees("Vrais dés", within=".pending")
    gm.press("aura favorable")
    expect(gm.within(".pending .real-die")).to_have_count(0)
    with gm.tapping(1):
        gm.press("3", ".pending")

    gm.sees("Aldric réussit", within=".spotlight")


def test_a_mishap_takes_one_tap_and_its_name(ford, phone):
    ford.do("act", character="Perrin", bid={"supernatural": True}, difficulty=1, dice=[4, 2])
    [mishap] = ford.get()["mishaps"]
    gm = phone(ford.path)

    with gm.tapping(1):
        gm.type("Le contexte qui en reste", "l'eau se trouble")
        gm.press("Créer")

    table = ford.get()
    assert (table["contexts"]["l'eau se trouble"], table["mishaps"]) == (mishap["value"], [])


def test_a_pc_without_a_phone_beats_and_drains_the_foe_in_seven_taps(ford, phone):
    gm = phone(ford.path)

    with gm.tapping(7):
        bid = ("Bagarre", "dure au mal", "fléau", "Routiers")
        gm.act_for("Grosse Berthe", *bid, button="Résoudre")
        gm.press("Faire perdre 4")

    gm.has_ardeur(Berthe=4, Routiers=4)


def test_a_bid_that_arrives_under_an_open_card_is_counted_and_one_tap_away(ford, laptop):
    gm = laptop(ford.path)
    gm.play_for("Azalaïs")

    bids(ford, RENAUD, CHARGE)

    gm.sees("1 en attente", within="#waiting")
    expect(gm.within("#waiting")).to_be_in_viewport(ratio=1)
    gm.press("1 en attente")
    expect(gm.within(".pending")).to_be_in_viewport(ratio=1)


def test_on_a_phone_every_tab_counts_what_waits_and_undo_names_its_act(ford, phone):
    gm = phone(ford.path)
    gm.choose("Journal", within=".tabs")

    bids(ford, RENAUD, CHARGE)
    ford.player("Aldric")
    ford.do("open_action", character="Aldric")  # this one waits for its player
    ford.do("add_context", name="gué en crue", value=1)

    gm.sees("gué en crue", within="#undo")
    gm.page.mouse.wheel(0, 300)
    gm.sees("1", within=".tabs .count")
    for sign in (".tabs .count", "#undo span"):
        expect(gm.within(sign)).to_be_in_viewport(ratio=1)


def test_the_offline_banner_covers_nothing(ford, phone):
    gm = phone(ford.path)

    gm.context.set_offline(True)

    banner = gm.within(".offline-banner")
    expect(banner).to_be_in_viewport(ratio=1)
    above, box, below = (e.bounding_box() for e in (gm.within("#undo"), banner, gm.within("main")))
    assert above["y"] + above["height"] <= box["y"] <= below["y"] - box["height"] + 1


def test_an_npc_is_brought_on_noted_and_taken_off(ford, laptop):
    gm = laptop(ford.path)

    gm.follow("PNJ")
    gm.press("Faire entrer Le bailli")
    gm.play_for("Le bailli")
    gm.unfold("Notes secrètes")
    gm.type("Pour vos yeux", "Il a peur de l'eau.")
    gm.unfold("Autres actions")
    gm.type("Pleine ardeur", "12")
    gm.press("Faire sortir")
    gm.tool("Bloc-notes")
    gm.type("Pour vos yeux", "Sonner les cloches.", "#reader")
    gm.follow("Terminé")

    gm.sees("PNJ (10)", "enregistré")
    expect(gm.within("[data-unsaved]")).to_have_count(0)
    table = ford.get()
    bailiff = next(each for each in table["characters"] if each["name"] == "Le bailli")
    assert (bailiff["secret_notes"], bailiff["full_ardeur"]) == ("Il a peur de l'eau.", 12)
    assert table["notepad"] == "Sonner les cloches."


def test_a_refused_theme_in_a_duel_is_replaced(ford, laptop):
    bids(ford, RENAUD, "Renaud: Duel", against="Routiers")
    ford.do("bid", character="Routiers", traits=["embuscade"])
    gm = laptop(ford.path)

    gm.press("Refuser « Duel »")
    gm.follow("Imposer un autre thème")
    gm.unfold("Imposer un autre thème")
    gm.press("Imposer le thème Forêt")
    gm.press(RESOLVE)

    gm.sees("Forêt 2", within="#log")
