"""The lines of a sheet."""

import click

from paravent.cli.framework.base import Argument, Group
from paravent.cli.options.arguments import character_argument, new_name_option, value_option
from paravent.cli.options.numbers import any_number
from paravent.cli.options.table_option import table_options
from paravent.cli.session import Session, find_line, kind_named
from paravent.core.i18n import N_, Phrase
from paravent.core.names import unknown
from paravent.table.character_view import CharacterView
from paravent.table.characters import ITEM_KINDS, Item
from paravent.table.commands import AddItem, EditItem, RemoveItem
from paravent.table.sheet_words import kind_word

_item_argument = click.argument("item", cls=Argument, metavar=N_("NAME"))


@click.group(
    "item",
    cls=Group,
    help=N_(
        "Add, change or remove a line of a sheet.\n\n"
        "Where two lines share a name, say the kind, as in “tool: sword”."
    ),
    examples=["paravent item add Isaure tool arc --value 2 --table Col"],
)
@table_options
def items() -> None:
    pass


@items.command(
    help=N_(
        "Add a line to a sheet.\n\n"
        "Its kind is theme, trait, tool, weakness or patron in Ardeur, "
        "and attribute or consequence in 2d6."
    ),
    examples=["paravent item add Isaure tool arc --value 2 --table Col"],
)
@character_argument
@click.argument("kind", cls=Argument, metavar=N_("KIND"))
@_item_argument
@value_option
@table_options
def add(character: str, kind: str, item: str, value: str | None) -> None:
    session = Session()
    who = session.character(character).id
    if (chosen := kind_named(kind)) is None:
        words = [kind_word(each) for each in ITEM_KINDS[session.table.system]]
        raise unknown(kind, words, Phrase("the kinds of line"))
    session.play(AddItem(character=who, kind=chosen, name=item, value=_worth(value)))


@items.command(
    help=N_("Rename a line, change its value, or mark a weakness as known."),
    examples=[
        "paravent item edit Isaure Escrime --value 2 --table Col",
        "paravent item edit Morvan superstitieux --known --table Col",
    ],
)
@character_argument
@_item_argument
@new_name_option
@value_option
@click.option(
    "--known/--unknown", default=None, help=N_("Whether the players know this weakness of an NPC.")
)
@table_options
def edit(
    character: str, item: str, name: str | None, value: str | None, known: bool | None
) -> None:
    session = Session()
    who = session.character(character)
    line = _line(who, item).id
    session.play(EditItem(character=who.id, item=line, name=name, value=_worth(value), known=known))


@items.command(
    help=N_("Remove a line, such as a consequence that has healed."),
    examples=["paravent item remove Isaure longue-vue --table Col"],
)
@character_argument
@_item_argument
@table_options
def remove(character: str, item: str) -> None:
    session = Session()
    who = session.character(character)
    session.play(RemoveItem(character=who.id, item=_line(who, item).id))


def _worth(value: str | None) -> int | None:
    return None if value is None else any_number(value)


def _line(character: CharacterView, typed: str) -> Item:
    among = Phrase("the lines of {character}", character=character.name)
    return find_line(typed, character.items, among)
