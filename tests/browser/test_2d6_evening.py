"""One evening by the ravine, by taps alone: from phones, then from the GM's phone."""

from playwright.sync_api import expect


def rolls(table):
    return [entry for entry in table.get("/log")["entries"] if entry["kind"] == "roll"]


def pin_a_twisted_ankle(gm):
    gm.sees("Succès partiel", within=".spotlight")
    gm.type("Conséquence", "cheville tordue", ".spotlight")
    gm.press("Épingler", ".spotlight")
    gm.sees("cheville tordue", within=".grid")


def roll_in_secret(gm):
    gm.choose("Secret")
    gm.type("Ce qui est tenté", "L'ours les suit-il ?")
    gm.press("Odon l'Ancien Esprit")
    gm.sees("L'ours les suit-il", "secret", within=".spotlight")


def test_the_evening_from_phones(ravine, laptop, join, phone):
    gm, sarana, maelle = laptop(ravine.path), join(ravine, "Sarana"), join(ravine, "Maëlle")
    gm.next_scene("La ravine")

    sarana.choose("Force")
    sarana.sees("44 %", "42 %", within=".composer .odds")
    sarana.unfold("Vrais dés")
    sarana.type("Vrais dés", "5 1")
    sarana.press("Lancer")
    pin_a_twisted_ankle(gm)
    sarana.sees("cheville tordue", within="#me")

    gm.choose("Demander au joueur", "Désavantage")
    gm.press("Maëlle Dextérité")
    maelle.sees("Le MJ vous demande un jet : Dextérité 4 avec désavantage")
    maelle.press("Lancer Dextérité")
    expect(maelle.within(".spotlight .die")).to_have_count(3)
    expect(maelle.within(".spotlight .die.dropped")).to_have_count(1)

    roll_in_secret(gm)
    gm.next_scene("Le gué")
    sarana.sees("Le gué")
    sarana.never_got("ours les suit", "Esprit 3")
    gm.unfold("⋯", "#log")
    gm.press("Révéler à tous", "#log")
    sarana.sees("L'ours les suit-il", within="#log")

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

    gm.type("Vrais dés", "5, 1")
    gm.press("Sarana Force")
    pin_a_twisted_ankle(gm)

    gm.choose("Demander au joueur", "Avantage")
    gm.press("Maëlle Dextérité")
    gm.type("Vrais dés", "116", "[id^=ask-]")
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
