"""Takes the README's screenshots from a real server: `make screenshots`."""

import shutil
import tempfile
from pathlib import Path

from tests.browser.devices import Device, chromium
from tests.serving import Seat, Server

HERE = Path(__file__).parent


def set_the_scene(server):
    example = {"name": "Le col des Trois-Veuves", "system": "ardeur", "example": True}
    gm = Seat(server, server.host.post("/api/v1/tables", json=example).json())
    isaure, pepin = gm.player("Isaure"), gm.player("Pépin")
    said = "Je colle l’oreille à la roche gelée."
    listening = isaure.do(
        "bid", character="Isaure", theme="Pistage", traits=["oreille fine"], description=said
    )
    gm.do("resolve", action=listening["id"], difficulty=3)
    caught = pepin.do(
        "bid", character="Pépin", theme="Larcin", tools=["passe-partout"], spoken=True
    )
    gm.do("resolve", action=caught["id"], opposition=5)
    roar = {"theme": "Autorité", "traits": ["voix de tonnerre"]}
    gm.do("bid", character="Capitaine Morvan", against="Bastien", **roar)
    return gm


def main():
    with tempfile.TemporaryDirectory() as folder, chromium(shutil.which("chromium")) as browser:
        server = Server(f"{folder}/tables.db")
        try:
            table = set_the_scene(server)
            gm = Device(browser, server, phone=False).open(table.path)
            player = Device(browser, server, phone=True, device_scale_factor=2)
            player.open(table.player("Bastien").path)
            player.choose("Escrime", "panache", "rapière")
            player.page.screenshot(path=HERE / "phone.png")
            player.type("Description", "Un péage ? Je paie en acier, capitaine.")
            player.press("Miser")
            gm.sees("Tout valider et résoudre", "en ligne")
            gm.page.screenshot(path=HERE / "game-master.png")
        finally:
            server.stop()


if __name__ == "__main__":
    main()
