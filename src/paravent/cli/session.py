"""The game master's seat at the chosen table, for the length of one command."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

import click
from pydantic_core import to_jsonable_python

from paravent.cli.framework import terminal
from paravent.cli.framework.base import wants_json
from paravent.cli.framework.language import in_either_language
from paravent.cli.options.table_option import chosen_database, chosen_table
from paravent.cli.printers.layout import apart
from paravent.cli.printers.log_text import balance_lines, entry_lines
from paravent.cli.printers.sheet_text import system_word
from paravent.core.i18n import Phrase, _
from paravent.core.names import ambiguous, fitting, look_up
from paravent.core.refusal import Refusal
from paravent.core.sheets import System
from paravent.systems.ardeur.entries import ActionEntry
from paravent.systems.ardeur.views import ArdeurView, Party
from paravent.systems.referee import Command, View
from paravent.systems.roll_under.entries import RollEntry
from paravent.systems.roll_under.views import RollUnderView
from paravent.table.character_view import CharacterView
from paravent.table.characters import ITEM_KINDS, Item, ItemKind
from paravent.table.entries import ContextView, LogEntry
from paravent.table.seat import Seat
from paravent.table.sheet_words import kind_word
from paravent.table.views import Step

if TYPE_CHECKING:
    from paravent.service import Service

Named = TypeVar("Named", bound=CharacterView | Item | ContextView | Party)


def open_service() -> "Service":
    """Closed when the command ends."""
    from paravent.service import Service  # slow to import, and --help needs no database

    context = click.get_current_context()
    service = context.with_resource(closing(Service(chosen_database())))
    context.call_on_close(lambda: _back_up(service))
    return service


def _back_up(service: "Service") -> None:
    with suppress(Refusal):  # the command itself has succeeded, and the next one will try again
        service.back_up_if_due()


def as_json(value: object) -> Any:
    """What the service answered, with the same keys as over HTTP."""
    return to_jsonable_python(value)


def report(value: object, lines: Iterable[terminal.Text]) -> None:
    """Give `value` to a program, or `lines` to a person."""
    if wants_json():
        terminal.show_json(as_json(value))
    else:
        terminal.show(lines)


def find_typed(typed: str, candidates: Sequence[Named], among: Phrase) -> Named:
    """By id, by whole name, or by a fragment that fits only one."""
    by_id = next((each for each in candidates if each.id == typed), None)
    return by_id or look_up(typed, ((c.name, c) for c in candidates), among, fragments=True)


def kind_named(word: str) -> ItemKind | None:
    return in_either_language(word, (*ITEM_KINDS["2d6"], *ITEM_KINDS["ardeur"]), kind_word)


def find_line(typed: str, lines: Sequence[Item], among: Phrase) -> Item:
    """Where two lines share a name, the kind may come first, as in "tool: sword"."""
    prefix, colon, name = typed.partition(":")
    whole_name = fitting(typed, ((line.name, line) for line in lines))
    if colon and not whole_name and (kind := kind_named(prefix)):
        lines, typed = [line for line in lines if line.kind == kind], name.strip()
    found = fitting(typed, ((line.name, line) for line in lines), fragments=True)
    if len(found) > 1:
        spelt = [_("{kind}: {name}", kind=kind_word(line.kind), name=line.name) for line in found]
        raise ambiguous(typed, spelt)
    return find_typed(typed, lines, among)


class Session:
    def __init__(self) -> None:
        reference = chosen_table()
        if reference is None:
            raise Refusal("bad_usage", "Say which table, with --table NAME or PARAVENT_TABLE.")
        self.service = open_service()
        check_has_tables(self.service)
        self.table = self.service.tables.find(reference)
        self.gm = self.service.seats.gm(self.table.id)

    @cached_property
    def view(self) -> View:
        """The table as it stood when first looked at."""
        return self.current_view()

    def current_view(self) -> View:
        return self.service.play.view(self.gm)

    @property
    def ardeur(self) -> ArdeurView:
        self.must_play("ardeur")
        assert isinstance(self.view, ArdeurView)
        return self.view

    @property
    def roll_under(self) -> RollUnderView:
        self.must_play("2d6")
        assert isinstance(self.view, RollUnderView)
        return self.view

    def must_play(self, system: System) -> None:
        if self.table.system != system:
            raise Refusal(
                "wrong_system",
                "“{table}” plays {system}, and this needs {other}: choose another table.",
                table=self.table.name,
                system=system_word(self.table.system),
                other=system_word(system),
            )

    def check_options(self, system: System, given: Mapping[str, object]) -> None:
        """Refuse, by its name, any of these options of `system` at a table of the other."""
        option = next((name for name, value in given.items() if value), None)
        if option and self.table.system != system:
            raise Refusal(
                "wrong_system",
                "{option} is for {other}, and “{table}” plays {system}: leave it out.",
                option=option,
                table=self.table.name,
                system=system_word(self.table.system),
                other=system_word(system),
            )

    def results(self) -> Iterator[RollEntry | ActionEntry]:
        """The rolls and actions that stand, the latest first."""
        before = None
        while True:
            page = self.service.play.log(self.gm, before=before)
            for entry in reversed(page.entries):
                if isinstance(entry, RollEntry | ActionEntry) and not entry.undone:
                    yield entry
            if (before := page.older) is None:
                return

    def character(self, typed: str) -> CharacterView:
        return find_typed(typed, self.view.characters, Phrase("the characters"))

    def context(self, typed: str) -> ContextView:
        return find_typed(typed, self.ardeur.context_items, Phrase("the contexts"))

    def player_character(self, typed: str) -> CharacterView:
        cast = [each for each in self.view.characters if not each.npc]
        return find_typed(typed, cast, Phrase("the players' characters"))

    def seat_of(self, character: str | None) -> Seat:
        if character is None:
            return self.gm
        return self.service.seats.seen_by(self.gm, self.player_character(character).id)

    def do(self, command: Command) -> LogEntry:
        entry = self.service.play.do(self.gm, command)
        assert not isinstance(entry, Step)  # the terminal takes every step of an act at once
        return entry

    def play(self, command: Command) -> None:
        self.tell(self.do(command))

    def tell(self, entry: LogEntry, remarks: Iterable[terminal.Text] = ()) -> None:
        """Say what the log now tells, and where that leaves the balances."""
        balances = balance_lines(entry, self.current_view()) if entry.movements else ()
        report(entry, apart([entry_lines(entry), balances, remarks, self.victory_lines()]))

    def victory_lines(self) -> list[terminal.Text]:
        view = self.current_view()
        if not (isinstance(view, ArdeurView) and view.can_be_won):
            return []
        hint = _("Every NPC on stage is out. To tell the players: paravent end conflict")
        return [terminal.Ink(hint, dim=True)]


def check_has_tables(service: "Service") -> None:
    if not service.tables.every():
        raise no_table(service)


def no_table(service: "Service") -> Refusal:
    return Refusal(
        "unknown_name",
        "There is no table in {place}: start one with “paravent new”, or check --db.",
        place=service.database.place,
    )
