"""Runs the tables' bots inside the server: their connections, their cards, and their taps."""

import asyncio
import secrets
from asyncio import to_thread
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING, Any, cast

from paravent.core.i18n import Language, speaking
from paravent.core.refusal import Refusal
from paravent.discord import answers, api, channel, components
from paravent.discord.api import Api, Json
from paravent.discord.components import Panel
from paravent.discord.taps import Tap, digest
from paravent.service import Service, background
from paravent.service.changes import Changes
from paravent.service.relays import Relay
from paravent.table.story.escaping import escaped

if TYPE_CHECKING:
    from discord import Interaction

# In seconds.
LOOK_EVERY = 0.5
LEASE = 8  # how long the buttons stay dead after a server is killed
CARD_RETRY, LAST_WORD = 10, 2

_PRIVATE = 1 << 6
_THINK, _KEEP, _FORM = 5, 6, 9  # first answers: a message will follow, this one will change, a form


@dataclass
class _Bot:
    """`shown` is what its card holds, as of the table's `revision`."""

    relay: Relay
    revision: int | None = None
    shown: Json | None = None
    closed: Json | None = None
    drawing: asyncio.Task[None] | None = None


class Bots:
    """Every process runs one. A lease in the database gives each bot to one at a time.

    `changed` is told of a table after each tap, and `origin` gives the server's address.
    """

    def __init__(
        self, service: Service, rest: Api, changed: Callable[[str], None], origin: Callable[[], str]
    ) -> None:
        self._service, self._rest, self._changed, self._origin = service, rest, changed, origin
        self._name = secrets.token_hex(8)
        self._bots: dict[str, _Bot] = {}  # by table
        self._connections: dict[str, asyncio.Task[None]] = {}  # by token, which tables may share
        self._closing: dict[str | None, asyncio.Task[None]] = {}  # by card

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        with background.running(self._watch):
            yield
        if self._bots or self._closing:
            with suppress(TimeoutError):
                async with asyncio.timeout(LAST_WORD):
                    await self._keep([])
                    await asyncio.gather(*self._closing.values())
            with suppress(Refusal):
                await to_thread(self._service.relays.hold_bots, self._name, 0)

    async def _watch(self) -> None:
        changes = Changes(self._service.database)
        while True:
            with suppress(Refusal):  # the database is away
                await self._keep(await to_thread(self._service.relays.hold_bots, self._name, LEASE))
                revisions = (
                    await to_thread(changes.revisions, list(self._bots)) if self._bots else {}
                )
                for table, bot in self._bots.items():
                    if bot.revision != revisions.get(table) and not bot.drawing:
                        bot.drawing = asyncio.create_task(
                            self._draw_card(bot, revisions.get(table))
                        )
            await asyncio.sleep(LOOK_EVERY)

    async def _keep(self, relays: list[Relay]) -> None:
        """These bots run from now on, and the cards of the others say that the table is closed."""
        former, self._bots = self._bots, {}
        for relay in relays:
            known = former.get(relay.table)
            same = known and (known.relay.channel, known.relay.card) == (relay.channel, relay.card)
            self._bots[relay.table] = former.pop(relay.table) if same else _Bot(relay)
            self._bots[relay.table].relay = relay
        tokens = {relay.secret for relay in relays}
        for token in tokens - self._connections.keys():
            self._connections[token] = asyncio.create_task(self._listen(token))
        ended = [self._connections.pop(token) for token in self._connections.keys() - tokens]
        ended += [self._closing.pop(each.card) for each in relays if each.card in self._closing]
        for bot in former.values():
            self._closing[bot.relay.card] = asyncio.create_task(self._close_card(bot))
        await asyncio.gather(*map(background.end, ended))

    async def _listen(self, token: str) -> None:
        await self._rest.open()
        module = await to_thread(import_module, "paravent.discord.gateway")  # slow to import
        await module.Gateway(token, self._rest, self._on_tap).listen()
        for bot in [each for each in self._bots.values() if each.relay.secret == token]:
            with suppress(Refusal):
                await to_thread(self._service.relays.note, bot.relay, fault="stopped")
        self._connections.pop(token, None)

    async def _draw_card(self, bot: _Bot, revision: int | None) -> None:
        def cards() -> tuple[Json, Json]:
            table = self._service.seats.discord.vacancies(bot.relay.table)
            with speaking(self._service.relays.language(bot.relay)):
                return channel.card(table).body, channel.closed_card(table.name).body

        try:
            card, bot.closed = await to_thread(cards)
            if card == bot.shown or await self._show_card(bot.relay, card):
                bot.shown, bot.revision = card, revision
            else:
                await asyncio.sleep(CARD_RETRY)
        except Refusal:
            pass  # the table is gone, or the database is away
        finally:
            bot.drawing = None

    async def _show_card(self, relay: Relay, card: Json) -> bool:
        reply = await self._edit_card(relay, card)
        if reply.code == api.UNKNOWN_MESSAGE:  # someone has deleted it
            path = f"/channels/{relay.channel}/messages"
            if (reply := await self._rest.insist("POST", path, card, token=relay.secret)).body:
                await to_thread(self._service.relays.note, relay, card=reply.body["id"])
        return reply.verdict == "done"

    async def _close_card(self, bot: _Bot) -> None:
        """It waits for Discord to be back, and the other tables do not wait with it."""
        if bot.drawing:
            await background.end(bot.drawing)
        while bot.closed:
            reply = await self._edit_card(bot.relay, bot.closed)
            if not reply.worth_retrying:
                break
            await asyncio.sleep(max(reply.wait, CARD_RETRY))
        self._closing.pop(bot.relay.card, None)

    async def _edit_card(self, relay: Relay, card: Json) -> api.Reply:
        path = f"/channels/{relay.channel}/messages/{relay.card}"
        return await self._rest.insist("PATCH", path, card, token=relay.secret)

    async def _on_tap(self, interaction: "Interaction") -> None:
        """Discord wants a first answer within 3 seconds, so that one reads no database."""
        data, message = cast("dict[str, Any]", interaction.data or {}), interaction.message
        tap = Tap.read(data.get("custom_id", ""))
        bot = self._bots.get(tap.table) if tap else None
        # Anyone can install the bot elsewhere, and a table may have moved to another channel.
        if not (tap and bot and message and str(interaction.channel_id) == bot.relay.channel):
            return
        language: Language = "fr" if interaction.locale.value == "fr" else "en"
        with speaking(language):
            form = answers.form_for(tap)
            if not await self._acknowledge(interaction, form, message.flags.ephemeral) or form:
                return
            values, texts = data.get("values", []), components.typed_in(data)
            press = answers.Press(
                tap=tap,
                user=str(interaction.user.id),
                name=interaction.user.display_name,
                key=f"discord {digest([message.id, str(tap), values], 24)}",
                values=values,
                texts=texts,
            )
            try:
                panel = await to_thread(answers.answer, self._service, press, self._origin)
            except Refusal as refusal:
                again = components.button(tap.afresh().to("open"), "↻")
                panel = Panel([f"⚠️ {escaped(str(refusal))}"], components.rows([again]))
        self._changed(tap.table)
        path = f"/webhooks/{interaction.application_id}/{interaction.token}"
        original = f"{path}/messages/@original"
        await self._rest.insist("PATCH", original, panel.body, images=panel.images)
        for part in panel.overflow:
            await self._rest.insist("POST", path, part | {"flags": part["flags"] | _PRIVATE})

    async def _acknowledge(self, tapped: "Interaction", form: Json | None, private: bool) -> bool:
        first: Json = {"type": _KEEP} if private else {"type": _THINK, "data": {"flags": _PRIVATE}}
        path = f"/interactions/{tapped.id}/{tapped.token}/callback"
        reply = await self._rest.insist(
            "POST", path, {"type": _FORM, "data": form} if form else first
        )
        return reply.verdict == "done"
