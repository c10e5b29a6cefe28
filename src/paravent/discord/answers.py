"""What a tap does. It takes an option from the seat's list of moves, and holds no rule."""

import secrets
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import to_json

from paravent.core.i18n import _
from paravent.core.refusal import Refusal
from paravent.discord import bid_panel, channel, components, panels
from paravent.discord.api import Json
from paravent.discord.components import MORE, Panel
from paravent.discord.taps import Tap, digest, mark_of
from paravent.service import Service
from paravent.systems import Command, referee
from paravent.systems.ardeur.moves.bidding_moves import BidMove
from paravent.table.entries import LogEntry, ResultEntry
from paravent.table.handouts import IMAGE
from paravent.table.moves import Move
from paravent.table.scenario_commands import ReadHandouts
from paravent.table.seat import Seat
from paravent.table.story.chronicle import entry_markdown
from paravent.table.story.escaping import escaped
from paravent.table.turns import turn_words

_RECENT = 15  # entries
_MOST_IMAGES = 4  # Discord takes 25 MiB in one request


@dataclass(frozen=True, kw_only=True)
class Press:
    """`values` are those chosen in a list, and `texts` those typed in a form.

    `key` is the same when the same button of the same message is pressed again.
    """

    tap: Tap
    user: str
    name: str
    key: str
    values: list[str] = field(default_factory=list)
    texts: dict[str, str] = field(default_factory=dict)


def form_for(tap: Tap) -> Json | None:
    """A form has to be a tap's first answer, so nothing is read to make it."""
    if tap.verb == "describe":
        fields = [
            ("description", _("Description"), True),
            ("intent", _("Intent (optional)"), False),
        ]
        return components.form(tap.to("bid"), _("Describe it and bid"), fields)
    if tap.verb == "ask":
        field = tap.subject[panels.OPTION_MARK :], _("Name"), True
        return components.form(tap.to("do", tap.subject), _("What is it called?"), [field])
    return None


def answer(service: Service, press: Press, origin: Callable[[], str]) -> Panel:
    """`origin` gives the address at which a phone reaches this server."""
    seats, tap = service.seats.discord, replace(press.tap, drawing=secrets.token_urlsafe(3))
    if MORE in press.values:
        tap = replace(tap, page=str((int(tap.page or 0) + 1) % 100))
    said: list[str] = []
    if tap.verb == "take" and press.values and MORE not in press.values:
        try:
            seats.take(tap.table, press.user, press.name, press.values[0])
        except Refusal as refusal:
            said.append(_warning(refusal))
    seat = seats.seat_of(tap.table, press.user)
    if seat and service.play.view(seat).seat.characters:
        return _Player(service, seat, press, tap, origin).answer(said)
    asked = service.seats.requests.made_by(seat) if seat else None
    if asked and asked.declined:
        said.append(
            _("The GM did not give you {name}: talk it over with them.", name=escaped(asked.name))
        )
    else:
        said.append(_("The GM has your request.") if asked else _("You have no character"))
    choosing = channel.characters(
        seats.vacancies(tap.table), replace(tap.afresh().to("take"), page=tap.page)
    )
    again = components.button(tap.afresh().to("open"), "↻ " + _("My place"))
    return Panel(said, [*choosing, *components.rows([again])])


class _Player:
    def __init__(
        self, service: Service, seat: Seat, press: Press, tap: Tap, origin: Callable[[], str]
    ) -> None:
        self._service, self._seat, self._press, self._origin = service, seat, press, origin
        self._tap = tap
        self._look()

    def _look(self) -> None:
        self._view = self._service.play.view(self._seat)
        self._moves = referee.moves(self._view)

    def answer(self, said: list[str]) -> Panel:
        tap, values = self._tap, self._press.values
        match tap.verb:
            case "sheet":
                return panels.sheet(tap, self._view)
            case "handouts":
                return self._handouts()
            case "link":
                return self._place(self._links())
            case "answer":
                return self._answer_the_call()
            case "pick" if tap.subject == "move":
                opened = self._move(values[0]) if values else None
                return self._open(opened) if opened else self._place(said, keep=True)
        if not tap.move:
            return self._place([*self._private_results(), *said])
        if (move := self._move(tap.move)) is None:
            return self._stale()
        return self._with_bid(move) if isinstance(move, BidMove) else self._with(move)

    def _with(self, move: Move) -> Panel:
        tap, values = self._tap, self._press.values
        if tap.verb == "switch":
            tap = tap.with_marks(sorted(set(tap.marks) ^ {digest(tap.subject)}))
        elif tap.verb == "do" and MORE not in values and (values or tap.subject):
            mark = (values[0] if values else tap.subject)[: panels.OPTION_MARK]
            option = next((each for each in move.options if panels.option_mark(each) == mark), None)
            if option is None:
                return self._stale()
            command = option.command | {key: self._press.texts.get(key, "") for key in option.asks}
            for name, (_label, fields) in panels.SWITCHES.items():
                command |= fields if digest(name) in tap.marks else {}
            said, _done = self._send(command)
            return self._place(said, self._move(tap.move))
        return panels.place(tap, self._view, self._moves, move, [])

    def _with_bid(self, move: BidMove) -> Panel:
        tap, said = self._tap, list[str]()
        if tap.verb == "open":
            return self._open(move)
        if tap.verb == "pick":
            values = self._press.values
            tap = tap if values == [MORE] else bid_panel.picked(tap, move, values)
            said = self._objection(bid_panel.command(tap, move) | {"description": "…"})
        else:
            kept = {"description": self._description(move)}
            said, done = self._send(bid_panel.command(tap, move) | kept | self._press.texts)
            if done:
                return self._place([])
        return bid_panel.panel(tap, move, said, self._description(move))

    def _objection(self, fields: dict[str, Any]) -> list[str]:
        """Why the table would refuse this, said before a description is typed for nothing."""
        try:
            self._service.play.check(self._seat, _command(fields))
        except Refusal as refusal:
            return [_warning(refusal)]
        return []

    def _private_results(self) -> list[str]:
        """The channel never hears them, and the game master may have thrown them."""
        entries = self._service.play.log(self._seat, limit=_RECENT).entries
        results = (each for each in entries if isinstance(each, ResultEntry) and not each.undone)
        private = [each for each in results if each.visibility == "private"][-2:]
        return [line for each in private for line in entry_markdown(each).splitlines()]

    def _answer_the_call(self) -> Panel:
        called = self._tap.marks
        own = [move for move in self._moves if move.awaited and digest(move.about) in called]
        if own and own[0].kind == "asked_roll":
            return self._place(self._send(own[0].options[0].command)[0])
        if own:
            return self._open(own[0])
        if waits := [wait for wait in referee.waits(self._view) if digest(wait.id) in called]:
            return self._place([_("Nothing is awaited from you here."), escaped(turn_words(waits))])
        return self._stale()

    def _handouts(self) -> Panel:
        scenarios, seat = self._service.scenarios, self._seat
        if not (parts := panels.handout_parts(scenarios.handouts(seat))):
            return self._stale()
        at = int(self._tap.subject or 0) % len(parts)
        if self._view.unread:
            self._service.play.do(seat, ReadHandouts())
            self._look()
        images = scenarios.images(seat, IMAGE.findall(parts[at][0].text)[:_MOST_IMAGES])
        return panels.handout(self._tap, self._view, parts[at][1], at, len(parts), images)

    def _links(self) -> list[str]:
        make = self._service.seats.discord.link
        paths = (make(self._seat, id).path for id in self._view.seat.characters)
        warning = _("Keep it to yourself: whoever opens this link takes your seat.")
        return [*(f"<{self._origin()}{path}>" for path in paths), warning]

    def _send(self, fields: dict[str, Any]) -> tuple[list[str], bool]:
        """What to say, and whether it was done. What was typed for nothing is given back."""
        command = _command(fields)
        try:
            done = self._service.play.do(self._seat, command, self._press.key)
        except Refusal as refusal:
            return [_warning(refusal), *self._typed()], False
        self._look()
        return (entry_markdown(done).splitlines() if isinstance(done, LogEntry) else []), True

    def _typed(self) -> list[str]:
        lines = (line for text in self._press.texts.values() for line in text.splitlines())
        return [f"> {escaped(line)}" for line in lines]

    def _move(self, mark: str) -> Move | None:
        return next((each for each in self._moves if mark_of(each) == mark), None)

    def _open(self, move: Move) -> Panel:
        if isinstance(move, BidMove):
            tap = bid_panel.begun(self._tap, move)
            return bid_panel.panel(
                tap, move, panels.about(self._view, move), self._description(move)
            )
        return self._place([], move)

    def _description(self, move: BidMove) -> str:
        """A bid that is changed keeps its description, unless another is typed."""
        bid = panels.bid_of(self._view, move)
        return bid.description if bid else ""

    def _stale(self) -> Panel:
        return self._place([_("That is already settled, or no longer possible."), *self._typed()])

    def _place(self, said: Iterable[str], move: Move | None = None, keep: bool = False) -> Panel:
        """With `keep`, the lists stay at their page."""
        tap = replace(self._tap.afresh(move), page=self._tap.page if keep else "")
        return panels.place(tap, self._view, self._moves, move, said)


def _warning(refusal: Refusal) -> str:
    return f"⚠️ {escaped(str(refusal))}"


def _command(fields: dict[str, Any]) -> Command:
    return _commands().validate_json(to_json(fields))


@cache
def _commands() -> TypeAdapter[Command]:
    return TypeAdapter(Command)
