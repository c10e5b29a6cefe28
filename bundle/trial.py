"""An evening of each system, from Chromium, through each zip of dist/ and in bad conditions."""

import socket
import struct
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from shutil import which
from types import SimpleNamespace

from playwright.sync_api import Error

from bundle import wine
from bundle.build import THIS_SYSTEM, zip_of
from bundle.program import Running, running, unpacked
from paravent.web.running import allow_many_streams
from tests.browser.devices import HOST, chromium
from tests.discord_standin.bots import Bot
from tests.discord_standin.server import Discord
from tests.discord_standin.users import User
from tests.engines import evenings
from tests.engines.screens import LAPTOP, PHONE, Screen

RESETS = 50
IDLE_CONNECTIONS = 600  # more than one select() takes on Windows


class Tab(Screen):
    passing_faults = Error

    def __init__(self, browser, server: Running, size: dict[str, int]) -> None:
        self._origin = f"http://{HOST}:{server.port}"
        self._page = browser.new_page(viewport=size, locale="fr-FR")

    def open(self, path: str) -> None:
        self._page.goto(self._origin + path)

    def run(self, function: str, argument: object = None) -> object:
        return self._page.evaluate(function, argument)

    def click(self, function: str, argument: object) -> bool:
        if element := self._page.evaluate_handle(function, argument).as_element():
            element.click()
        return bool(element)


def trial(system: str, browser) -> None:
    with ExitStack() as stack:
        program = stack.enter_context(unpacked(system))
        discord = stack.enter_context(Discord())
        program.environment["PARAVENT_DISCORD_URL"] = discord.start()
        if program.under_wine:
            stack.enter_context(_scripts_called_plain_text())
        server = stack.enter_context(running(program))
        gm, player = Tab(browser, server, LAPTOP), Tab(browser, server, PHONE)
        _reset_connections(server)
        evenings.two_dice(server, gm, player)
        _reset_connections(server)
        for _ in range(IDLE_CONNECTIONS):
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        evenings.ardeur(server, gm, player)
        _roll_from_discord(server, discord)
    print(
        f"{zip_of(system).name} carried both evenings and a roll from Discord, and logged nothing."
    )


def _roll_from_discord(server: Running, discord: Discord) -> None:
    new = {"name": "Discord", "system": "2d6", "example": True}
    table = server.host.post("/api/v1/tables", json=new).json()["table"]
    with closing(Bot(discord.new_channel())) as bot:
        discord.bots.append(bot)
        bot.install(SimpleNamespace(http=server.host, api=f"/api/v1/tables/{table}"))
        User(bot).takes("Anouk").press("Vigueur")
        bot.channel.until("Anouk · Vigueur")
        server.host.delete(f"/api/v1/tables/{table}/bot")


def _reset_connections(server: Running) -> None:
    for _ in range(RESETS):
        with socket.create_connection(("127.0.0.1", server.port)) as abrupt:
            abrupt.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))


@contextmanager
def _scripts_called_plain_text() -> Iterator[None]:
    key = [r"HKEY_CLASSES_ROOT\.js", "/v", "Content Type", "/f"]
    wine.run("reg", "add", *key, "/d", "text/plain")
    try:
        guess = "import mimetypes; print(mimetypes.guess_type('a.js'))"
        assert "text/plain" in wine.python("-c", guess), "the registry has no effect"
        yield
    finally:
        wine.run("reg", "delete", *key)


if __name__ == "__main__":
    allow_many_streams()
    systems = [each for each in sorted({THIS_SYSTEM, "windows"}) if zip_of(each).exists()]
    if not systems:
        sys.exit("There is nothing to try: run “make bundle” or “make bundle-windows” first.")
    if not (browser := which("chromium-headless-shell") or which("chromium")):
        sys.exit("The trial needs Chromium: sudo apt-get install chromium-headless-shell")
    with chromium(browser) as launched:
        for each in systems:
            trial(each, launched)
