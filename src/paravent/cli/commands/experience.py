"""After an adventure: spending experience, and keeping three weaknesses."""

from typing import Literal

import click

from paravent.ardeur.bids import weaknesses_of
from paravent.cli.framework.base import Argument, Command
from paravent.cli.options.arguments import character_argument
from paravent.cli.options.numbers import any_number
from paravent.cli.options.table_option import table_options
from paravent.cli.session import Session, find_line, find_typed
from paravent.core.i18n import N_, Phrase, _
from paravent.core.names import fitting
from paravent.systems.ardeur.commands import KeepWeaknesses, SpendXp
from paravent.systems.ardeur.experience import improvable_lines
from paravent.table.character_view import CharacterView
from paravent.table.characters import Item


@click.command(
    cls=Command,
    help=N_(
        "Ardeur: put experience on a theme, a trait, a tool or a patron.\n\n"
        "It is saved there, and reaching N costs N. A new trait or tool costs 1 and starts at 1."
    ),
    examples=[
        "paravent xp Isaure Pistage --by 2 --table Col",
        'paravent xp Isaure "amie des loups" --new trait --table Col',
    ],
)
@character_argument
@click.argument("line", cls=Argument, metavar=N_("NAME"))
@click.option(
    "--by", metavar="N", default="1", help=N_("How much, or less to take it back. Default: 1.")
)
@click.option(
    "--new", type=click.Choice(["trait", "tool"]), help=N_("Buy a new line of that name.")
)
@table_options
def xp(character: str, line: str, by: str, new: Literal["trait", "tool"] | None) -> None:
    session = Session()
    session.must_play("ardeur")
    who, amount = session.character(character), any_number(by)
    item = line if new else _line_to_improve(who, line).id
    entry = session.do(SpendXp(character=who.id, item=item, by=amount, new=new))
    left = next(each.xp for each in session.ardeur.characters if each.id == who.id) - amount
    session.tell(entry, [_("Experience left: {n}", n=left)])


def _line_to_improve(character: CharacterView, typed: str) -> Item:
    """As in a bid, what is written on the sheet comes before the book's other themes."""
    lines = improvable_lines(character.items)
    own = [line for line in lines if line in character.items]
    whole = fitting(typed, ((line.name, line) for line in lines))
    on_sheet = fitting(typed, ((line.name, line) for line in own), fragments=True)
    among = Phrase("the themes, traits, tools and patron of {character}", character=character.name)
    return find_line(typed, own if on_sheet and not whole else lines, among)


@click.command(
    cls=Command,
    help=N_(
        "Ardeur: choose the three weaknesses that a PC keeps after an adventure.\n\n"
        "The others become experience on the first one named. Name none to keep those proposed."
    ),
    examples=["paravent keep Bastien vaniteux dettes balafre --table Col"],
)
@character_argument
@click.argument("weaknesses", cls=Argument, metavar=N_("WEAKNESS"), nargs=-1)
@table_options
def keep(character: str, weaknesses: tuple[str, ...]) -> None:
    session = Session()
    session.must_play("ardeur")
    who = session.character(character)
    held = [item for item in who.items if item.kind == "weakness"]
    kept = tuple(find_typed(each, held, weaknesses_of(who.name)).id for each in weaknesses)
    session.play(KeepWeaknesses(character=who.id, weaknesses=kept))
