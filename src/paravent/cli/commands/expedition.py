"""Counters, conditions and plain throws."""

import click

from paravent.cli.framework.base import Argument, Command
from paravent.cli.options.arguments import character_argument
from paravent.cli.options.numbers import any_number, whole_number
from paravent.cli.options.table_option import table_options
from paravent.cli.session import Session
from paravent.core import limits
from paravent.core.i18n import N_
from paravent.core.refusal import Refusal
from paravent.systems.roll_under.commands import AddCondition, RemoveCondition
from paravent.table.counters import THROWN
from paravent.table.scenario_commands import AddCounter, EditCounter, RemoveCounter, Throw


@click.command(
    cls=Command,
    help=N_(
        "Add, move or remove a counter: rations, torches, a countdown.\n\n"
        "It is the table's, unless --of or --everyone says otherwise."
    ),
    examples=[
        "paravent counter Rations --new 3 --of Anouk --table Phare",
        "paravent counter Rations --by -1 --everyone --table Phare",
    ],
)
@click.argument("name", cls=Argument, metavar=N_("NAME"))
@click.option("--new", metavar="N", help=N_("Create it, at this value."))
@click.option("--by", metavar="N", help=N_("So much more, or less if negative."))
@click.option("--remove", is_flag=True, help=N_("Remove it."))
@click.option("--of", "owner", metavar=N_("CHARACTER"), help=N_("That of this character."))
@click.option("--everyone", is_flag=True, help=N_("With --by: that of each PC who is here."))
@click.option("--maximum", metavar="N", help=N_("With --new: its highest value."))
@click.option("--secret", is_flag=True, help=N_("With --new: for the GM alone."))
@table_options
def counter(
    name: str,
    new: str | None,
    by: str | None,
    remove: bool,
    owner: str | None,
    everyone: bool,
    maximum: str | None,
    secret: bool,
) -> None:
    misplaced = ((maximum or secret) and not new) or (everyone and (owner or not by))
    if [bool(new), bool(by), remove].count(True) != 1 or misplaced:
        raise Refusal("bad_usage", "Give one of --new, --by and --remove, with its own options.")
    session = Session()
    character = None if owner is None else session.character(owner).id
    if by:
        change = any_number(by)
        session.play(EditCounter(counter=name, character=character, everyone=everyone, by=change))
    elif new:
        value, top = whole_number(new, limits.COUNTER), None
        if maximum:
            top = whole_number(maximum, limits.COUNTER)
        session.play(
            AddCounter(name=name, value=value, character=character, maximum=top, secret=secret)
        )
    else:
        session.play(RemoveCounter(counter=name, character=character))


@click.command(
    cls=Command,
    help=N_("2d6: give a character a lasting condition, which its rolls apply, or end one."),
    examples=[
        "paravent condition Anouk Faim --modifier -1 --table Phare",
        "paravent condition Anouk Faim --remove --table Phare",
    ],
)
@character_argument
@click.argument("name", cls=Argument, metavar=N_("NAME"))
@click.option("--modifier", metavar="N", default="0", help=N_("What it adds to the score."))
@click.option("--attribute", metavar=N_("NAME"), help=N_("On this attribute only."))
@click.option("--advantage", is_flag=True, help=N_("It gives an advantage."))
@click.option("--disadvantage", is_flag=True, help=N_("It gives a disadvantage."))
@click.option("--remove", is_flag=True, help=N_("Remove it."))
@table_options
def condition(
    character: str,
    name: str,
    modifier: str,
    attribute: str | None,
    advantage: bool,
    disadvantage: bool,
    remove: bool,
) -> None:
    session = Session()
    session.must_play("2d6")
    who = session.character(character).id
    if remove:
        session.play(RemoveCondition(character=who, condition=name))
        return
    session.play(
        AddCondition(
            character=who,
            name=name,
            modifier=any_number(modifier),
            attribute=attribute,
            advantage=advantage,
            disadvantage=disadvantage,
        )
    )


@click.command(
    cls=Command,
    help=N_("Throw one to twenty dice, with no outcome."),
    examples=["paravent throw 2 --secret --table Phare"],
)
@click.argument("count", cls=Argument, metavar="N")
@click.option("--secret", is_flag=True, help=N_("For the GM alone."))
@table_options
def throw(count: str, secret: bool) -> None:
    Session().play(Throw(count=whole_number(count, THROWN), secret=secret))
