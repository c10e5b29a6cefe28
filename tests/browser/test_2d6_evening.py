"""2d6 evenings by taps alone: a small table, from phones then the GM's, and one of real size."""

import pytest
from playwright.sync_api import expect

PCS = ("Ysandre de Combelongue", "Tibor", "Naïma", "Frère Anselme", "Petit Lou")


@pytest.fixture
def caravan(server):
    return server.table("caravane.yaml")


def rolls(table):
    return [entry for entry in table.get("/log")["entries"] if entry["kind"] == "roll"]


def tap_faces(device, *faces, within=None):
    for face in faces:
        device.press(f"Face {face}", within)


def in_view(device, *selectors):
    assert device.page.evaluate("scrollY") == 0
    for selector in selectors:
        expect(device.within(selector).last).to_be_in_viewport(ratio=0.98)


def pin_a_twisted_ankle(gm):
    gm.sees("Succès partiel", within=".spotlight")
    gm.type("Conséquence", "cheville tordue", ".owed")
    gm.press("Épingler", ".owed")
    gm.tab("Jets")
    gm.sees("cheville tordue", within=".grid")


def roll_in_secret(gm):
    gm.tab("Jets")
    gm.choose("Secret")
    gm.type("Ce qui est tenté", "L'ours les suit-il ?")
    gm.press("Odon l'Ancien Esprit")
    gm.sees("L'ours les suit-il", "secret", within=".spotlight")


def test_the_evening_from_phones(ravine, laptop, join, phone):
    gm, sarana, maelle = laptop(ravine.path), join(ravine, "Sarana"), join(ravine, "Maëlle")
    gm.next_scene("La ravine")

    sarana.choose("Force")
    sarana.sees("44 %", "42 %", within=".roller .odds")
    sarana.unfold("Vrais dés")
    tap_faces(sarana, 5, 1)
    sarana.press("Lancer")
    maelle.sees("Sarana · Force 4", "Succès partiel", within=".spotlight")
    pin_a_twisted_ankle(gm)
    sarana.sees("cheville tordue", within="#me")

    gm.choose("Demander au joueur", "Désavantage")
    gm.press("Maëlle Dextérité")
    maelle.sees("Le MJ vous demande un jet", "Dextérité 4 avec désavantage")
    maelle.press("Lancer Dextérité")
    expect(maelle.within(".spotlight .die")).to_have_count(3)
    expect(maelle.within(".spotlight .die.dropped")).to_have_count(1)

    roll_in_secret(gm)
    gm.next_scene("Le gué")
    sarana.sees("Le gué")
    sarana.never_got("ours les suit", "Esprit 3")
    gm.within("#log li:has-text('ours les suit') summary").click()
    gm.press("Révéler à tous", "#log")
    sarana.sees("L'ours les suit-il", within="#log")

    gm.follow("Sarana", "#grid")
    gm.press("Retirer « cheville tordue »")
    expect(sarana.within("#me")).not_to_contain_text("cheville")
    latecomer = join(ravine, "Odon")
    latecomer.sees("Sarana · Force 4", "cheville tordue", within="#log")
    assert [(r["by"], r["asked"], r["entered"]) for r in rolls(ravine)] == [
        ("player", False, True),
        ("player", True, False),
        ("gm", False, False),
    ]


def test_the_evening_from_the_game_masters_phone_alone(ravine, phone):
    gm = phone(ravine.path)

    gm.unfold("Vrais dés")
    tap_faces(gm, 5, 1)
    gm.press("Sarana Force")
    expect(gm.within(".spotlight")).to_be_in_viewport(ratio=0.98)
    pin_a_twisted_ankle(gm)

    gm.choose("Demander au joueur", "Avantage")
    gm.press("Maëlle Dextérité")
    gm.tab("Scène")
    gm.unfold("Saisir les vrais dés")
    tap_faces(gm, 1, 1, 6, within=".request")
    gm.press("Lancer pour Maëlle")
    gm.sees("Succès critique", within=".spotlight")

    roll_in_secret(gm)
    assert rolls(ravine)[-1]["visibility"] == "secret"
    gm.press("Révéler à tous", ".spotlight")
    assert [(r["visibility"], r["asked"], r["note"]) for r in rolls(ravine)] == [
        ("public", False, "cheville tordue"),
        ("public", True, ""),
        ("public", False, ""),
    ]


def test_a_group_roll_fills_one_card_and_a_consequence_can_be_noted_later(caravan, laptop, phone):
    tibor, gm = phone(caravan.player("Tibor").path), laptop(caravan.path)
    gm.type("Ce qui est tenté", "Repérer les pillards")

    with gm.tapping(1):
        gm.press("Demander à tous Perception")
    gm.sees("Repérer les pillards", "0/5", *PCS, within=".request")
    tibor.sees("Repérer les pillards", "Perception 2", within=".asked")
    with tibor.tapping(3):
        tap_faces(tibor, 2, 5, within=".asked")
        tibor.press("Lancer Perception")
    others = {"Naïma": [6, 6], "Frère Anselme": [2, 3], "Petit Lou": [5, 6], PCS[0]: [5, 5]}
    for name, dice in others.items():
        caravan.do("roll", character=name, attribute="Perception", dice=dice)

    for screen in (gm, tibor):
        screen.sees("5/5", "Succès partiel", "Échec critique", within=".request")
    tibor.sees("Tibor · Perception 2", "Succès partiel", within=".spotlight")
    in_view(gm, "#grid .cell", ".request", ".spotlight", "#log h2")
    caravan.do("start_scene", title="La nuit")
    gm.page.reload()
    his = "#log li:has-text('Tibor · Perception')"
    gm.unfold("Noter une conséquence", his)
    gm.type("Conséquence", "Il est vu lui aussi", his)
    gm.press("Noter", his)
    assert [roll["note"] for roll in rolls(caravan)] == ["Il est vu lui aussi", "", "", "", ""]


def test_the_gm_leaves_one_pc_out_of_a_private_group_roll_then_calls_it_off(caravan, phone):
    gm = phone(caravan.path)

    gm.unfold("Vrais dés")
    gm.choose("Inclure Tibor", "Privé")
    tap_faces(gm, 3)
    gm.sees("Demander aux PJ cochés")
    gm.press("Demander à tous Volonté")

    asked = [(ask["character"], ask["visibility"]) for ask in caravan.get()["pending"]]
    assert asked == [(name, "private") for name in PCS if name != "Tibor"]
    gm.tab("Scène")
    gm.within(".request header button").click()
    expect(gm.within(".request")).to_have_count(0)


def test_secret_rolls_for_everyone_in_two_taps_and_stays_ticked(caravan, laptop):
    gm, before = laptop(caravan.path), caravan.spectator()
    seen = before.get(), before.get("/log")
    gm.type("Ce qui est tenté", "Sentir le poison")

    with gm.tapping(2):
        gm.choose("Secret")
        gm.press("Demander à tous Perception")
    gm.choose("Demander au joueur", "Demander au joueur")
    gm.press("Tibor Force")
    gm.choose("Demander au joueur")
    gm.press("Naïma Force")

    assert [roll["character"] for roll in rolls(caravan)] == [*PCS, "Tibor", "Naïma"]
    assert {roll["intent"] for roll in rolls(caravan)[:5]} == {"Sentir le poison"}
    assert (before.get(), before.get("/log")) == seen
    expect(gm.chip("Secret")).to_be_checked()


def test_at_real_size_a_roll_takes_two_taps_three_with_advantage_and_no_scroll(caravan, phone):
    tibor = phone(caravan.player("Tibor").path)

    with tibor.tapping(2):
        tibor.choose("Charisme")
        tibor.press("Lancer")
    tibor.sees("Tibor · Charisme 3", within=".spotlight")
    in_view(tibor, ".spotlight", ".attributes", ".roller footer")
    with tibor.tapping(3):
        tibor.choose("Intelligence", "Avantage")
        tibor.press("Lancer")
    tibor.sees("Tibor · Intelligence 2 avec avantage", within=".spotlight")


def test_of_two_asked_rolls_each_takes_one_tap_and_shows_its_result(caravan, laptop, phone):
    gm, tibor = laptop(caravan.path), phone(caravan.player("Tibor").path)
    for attribute in ("Force", "Volonté"):
        with gm.tapping(2):
            gm.choose("Demander au joueur")
            gm.press(f"Tibor {attribute}")

    for attribute in ("Force", "Volonté"):
        with tibor.tapping(1):
            tibor.press(f"Lancer {attribute}")
        tibor.sees(f"Tibor · {attribute}", within=".spotlight")
        expect(tibor.within(".spotlight")).to_be_in_viewport(ratio=0.98)


def test_a_face_too_many_starts_a_new_throw_and_tapped_dice_survive_a_reload(ravine, phone):
    ravine.do("ask_roll", character="Sarana", attribute="Force")
    sarana = phone(ravine.player("Sarana").path)

    tap_faces(sarana, 4, 4, 6)
    sarana.page.reload()
    expect(sarana.field("Vrais dés")).to_have_value("6")
    sarana.press("Effacer les dés")
    tap_faces(sarana, 2, 2)
    sarana.press("Lancer Force")

    assert rolls(ravine)[0]["dice"] == [2, 2]
