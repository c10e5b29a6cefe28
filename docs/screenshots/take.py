"""Takes the manual's screenshots, a first action, a fight and a scenario: `make screenshots`."""

import tempfile
from pathlib import Path

from tests.browser.devices import Device, chromium
from tests.conftest import require
from tests.serving import InProcessServer, Seat

HERE = Path(__file__).parent
WIDOW, GUARDS = "La Veuve grise", "Les gardes du péage"


def take(device, name):
    device.page.mouse.move(0, 0)
    device.page.screenshot(path=HERE / f"{name}.png")


def take_the_first_action(browser, server):
    """The README's three steps, as it gives them."""
    gm = Device(browser, server, phone=False).open(f"/host/{server.host_token}")
    gm.press("Le phare éteint")
    gm.sees("Invitez vos joueurs", "enregistré")
    take(gm, "first-invitation")

    table = gm.page.url.rpartition("/")[2]
    code = server.host.get(f"/api/v1/tables/{table}/seats").json()["invitation"]
    phone = Device(browser, server, phone=True, device_scale_factor=1.5).open(f"/j/{code}")
    phone.sees("Anouk")
    take(phone, "first-joining")

    phone.press("Anouk")
    phone.choose("Vigueur")
    phone.press("Lancer")
    phone.sees("Anouk · Vigueur 4")
    take(phone, "first-roll")


def example(server):
    new = {"name": "Le col des Trois-Veuves", "system": "ardeur", "example": True}
    return Seat(server, server.host.post("/api/v1/tables", json=new).json())


def start_the_fight(server):
    gm = example(server)
    gm.do("edit_character", character=WIDOW, shown=True)
    gm.do("start_scene", title="La nuit au péage", cast=[WIDOW, GUARDS])
    gm.do("narrate", text="Les torches bleuissent. Les gardes, l’œil vide, abaissent leurs piques.")
    pikes = {"against": GUARDS, "opponent_bid": {"traits": ["piques croisées"]}}
    bid = {"theme": "Larcin", "traits": ["doigts de fée"], "spoken": True}
    gm.do("act", character="Pépin", bid=bid, intent="Lever la barrière", **pikes)
    gm.do("spend_margin", choice="drain")
    gm.do("pass_hand", to="Sœur Oriane")
    return gm


def take_the_fight(browser, server):
    table = start_the_fight(server)
    isaure, bastien = table.player("Isaure"), table.player("Bastien")

    def phone(seat):
        return Device(browser, server, phone=True, device_scale_factor=2).open(seat.path)

    gm = Device(browser, server, phone=False).open(table.path)
    television = Device(browser, server, phone=False).open(table.spectator().path)
    oriane = phone(table.player("Sœur Oriane"))
    phones = [oriane, phone(bastien), phone(isaure)]

    oriane.choose("Foi", "regard qui confesse")
    take(oriane, "phone")
    oriane.extras()
    oriane.type("Intention", "Rendre la paix à la Veuve")
    oriane.bid(WIDOW, "destin", "patron")
    gm.press("plainte dans le vent")
    gm.real_dice([5, 2, 4], ".pending")
    gm.press("Tout valider")
    oriane.sees("Faire perdre")
    take(oriane, "phone-result")
    oriane.press("Faire perdre")

    table.do("pass_hand", to="Bastien")
    charge = "Bastien: Escrime + panache + rapière"
    bastien.do("bid", written=charge, against=GUARDS, intent="Forcer le passage", spoken=True)
    search = "Isaure: Pistage + oreille fine + brouillard"
    isaure.do("bid", written=search, intent="Retrouver l’anneau perdu", spoken=True)
    for screen in (television, gm, *phones):
        screen.sees("Retrouver l’anneau perdu")
    take(television, "television")
    take(gm, "game-master")


def take_the_scenario(browser, server):
    table = example(server)
    gm = Device(browser, server, phone=False).open(table.path)
    for name in ("Isaure", "Bastien"):
        Device(browser, server, phone=True).open(table.player(name).path)
    gm.turn_to(table.get("/scenario")["pages"][1]["title"])
    gm.follow("Jouer", "#reader")
    gm.press("Commencer la scène")
    gm.is_back()
    gm.follow("Montrer", ".for-players")
    gm.press("Tout le monde", "#use")
    table.do("act", character="Isaure", bid={"theme": "Pistage"}, difficulty=3)
    gm.sees("Isaure réussit")
    take(gm, "scenario")
    table.http.delete(table.api)


def main():
    with tempfile.TemporaryDirectory() as folder, chromium(require("chromium")) as browser:
        server = InProcessServer(f"{folder}/tables.db")
        try:
            take_the_first_action(browser, server)
            take_the_scenario(browser, server)
            take_the_fight(browser, server)
        finally:
            server.stop()


if __name__ == "__main__":
    main()
