"""A short evening of each system, by taps, from the host's link to an undone result.

They are played in Firefox and WebKit by the tests, and in Chromium by the bundles' trial. They know
the screens by their words alone: when a button is renamed, rename it here.
"""

from paravent.core.i18n import speaking
from paravent.roll_under import Outcome
from paravent.roll_under.terms import outcome_word
from tests.engines.screens import eventually


def two_dice(server, gm, player):
    table = Table(server, gm, "Le phare")
    table.seat(player, "Anouk")

    player.tap("Vigueur", "Lancer")
    roll = table.latest("roll")
    assert (roll["score"], len(roll["dice"])) == (4, 2)
    with speaking("fr"):
        for screen in (gm, player):
            screen.sees(outcome_word(Outcome(roll["outcome"])))

    gm.tap("Annuler")
    eventually(lambda: table.latest("roll")["undone"])
    table.ends_with_a_new_scene(gm, player)


def ardeur(server, gm, player):
    table = Table(server, gm, "Le col")
    table.seat(player, "Isaure")

    player.tap("Pistage", "patiente comme la pierre", "Miser")
    gm.sees("patiente comme la pierre")
    gm.tap("4", "Tout valider")
    action = table.latest("action")
    assert (action["outcome"], action["margin"], action["actor"]["ardeur"]) == ("success", 1, 5)
    for screen in (gm, player):
        screen.sees("réussit")

    gm.tap("Annuler")
    eventually(lambda: table.latest("action")["undone"])
    table.ends_with_a_new_scene(gm, player)


class Table:
    """An example that the host opens from the home page. The API checks what the taps did."""

    def __init__(self, server, gm, example):
        self._host = server.host
        gm.open(f"/host/{server.host_token}")
        _speak_french(gm)
        gm.tap(example)
        path = eventually(
            lambda: gm.run("() => location.pathname.split('/t/')[1]"), gm.passing_faults
        )
        self._api = f"/api/v1/tables/{path}"

    def seat(self, player, character):
        player.open("/j/" + self._host.get(f"{self._api}/seats").json()["invitation"])
        _speak_french(player)
        player.tap(character)

    def latest(self, kind):
        def entries():
            log = self._host.get(f"{self._api}/log").json()["entries"]
            return [entry for entry in log if entry["kind"] == kind]

        return eventually(entries)[-1]

    def ends_with_a_new_scene(self, *screens):
        """Nobody taps or reloads: it can only come as an update."""
        self._host.post(f"{self._api}/commands", json={"type": "start_scene", "title": "L'aube"})
        for screen in screens:
            screen.sees("L'aube")
            assert screen.run("() => isSecureContext") is False


def _speak_french(screen):
    if screen.run("() => document.documentElement.lang") != "fr":
        screen.tap("Français")
        screen.sees("English")
