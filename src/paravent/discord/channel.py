"""What everyone sees of the bot in its channel: the card, and the buttons under the story."""

from paravent.core.i18n import _
from paravent.discord.api import Json
from paravent.discord.components import Choice, Panel, button, chooser, rows
from paravent.discord.taps import Tap, digest
from paravent.service.seats import Invitation
from paravent.table.story.escaping import escaped
from paravent.table.story.messages import Message


def card(table: Invitation) -> Panel:
    tap = Tap(table.table, "take")
    return Panel(
        [f"## {escaped(table.name)}", _("Take your character, then play from “My place”.")],
        [*characters(table, tap), *rows([button(tap.to("open"), _("My place"), main=True)])],
    )


def characters(table: Invitation, tap: Tap) -> list[Json]:
    taken = _("already taken: the GM will be asked")
    choices = [Choice(c.id, c.name, "" if c.free else taken) for c in table.characters]
    return chooser(tap, _("Who do you play?"), choices)


def closed_card(name: str) -> Panel:
    return Panel(
        [f"## {escaped(name)}", _("The table is closed. Your character will wait for you.")]
    )


def buttons(table: str, message: Message) -> list[Json]:
    place = button(Tap(table, "open"), _("My place"))
    if all(wait.kind == "hand" for wait in message.awaited):
        return rows([place] * (message.invites or bool(message.awaited)))
    answer = Tap(table, "answer").with_marks([digest(wait.id) for wait in message.awaited])
    label = _("Roll") if message.awaited[0].kind == "roll" else _("Answer")
    return rows([button(answer, label, main=True), place])
