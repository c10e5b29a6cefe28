"""Between the game master and a player, a bid's lines stay what each of them made them."""

from playwright.sync_api import expect

SWORD = {"theme": "Guerre", "tools": ["épée"], "spoken": True}


def test_asking_the_player_hands_over_what_the_gm_had_entered(camp, laptop, phone):
    gm, knight = laptop(camp.path), phone(camp.player("Chevalier").path)
    gm.play_for("Chevalier")
    gm.extras()
    gm.type("Description", "Tu charges")

    gm.bid("Guerre", "épée", "3", button="Demander au joueur")

    knight.sees("Le MJ suggère cette mise", "Score 4 · coût 1", "Cela suffit")
    expect(knight.field("Description")).to_have_value("Tu charges")


def test_a_refused_line_sent_again_is_marked_and_is_not_validated_with_the_rest(camp, laptop):
    knight = camp.player("Chevalier")
    action = camp.do("open_action", character="Chevalier", difficulty=3)["id"]
    knight.do("bid", character="Chevalier", **SWORD)
    camp.do("refuse", action=action, character="Chevalier", lines=["épée"])
    knight.do("bid", character="Chevalier", **SWORD)
    gm = laptop(camp.path)

    gm.sees("déjà refusé", within=".pending")
    gm.sees("Échec en vue", within=".forecast")
    gm.press("Accepter « épée »")
    gm.press("Tout valider")

    gm.sees("Chevalier réussit, marge 1")


def test_a_mistaken_refusal_in_a_duel_is_taken_back(camp, laptop):
    camp.do("open_action", character="Chevalier", against="Marcel", bid=SWORD, opponent_bid={})
    gm = laptop(camp.path)

    gm.press("Refuser « épée »")
    gm.press("Accepter finalement")
    gm.press("Tout valider")

    gm.sees("Chevalier l’emporte sur Marcel, marge 4")


def test_a_bought_context_is_free_in_one_pending_bid_only(camp, phone):
    camp.do("add_context", name="embuscade", paid={"Chevalier": 2})
    knight = phone(camp.player("Chevalier").path)
    knight.choose("embuscade")
    knight.sees("Score 2 · coût 0", within=".composer footer")
    knight.bid()
    knight.sees("Votre mise est posée")

    knight.choose("embuscade")

    knight.sees("Score 2 · coût 1", within=".composer footer")
