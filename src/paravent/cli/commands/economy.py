"""Between two actions: ardeur gained and given, and the table's rules."""

from typing import get_args

import click

from paravent.ardeur.bids import weaknesses_of
from paravent.cli.framework.base import Argument, Command
from paravent.cli.options.arguments import character_argument
from paravent.cli.options.numbers import any_number, whole_number
from paravent.cli.options.table_option import table_options
from paravent.cli.printers.table_text import rules_lines
from paravent.cli.session import Session, find_typed, report
from paravent.core.i18n import N_, Phrase
from paravent.core.limits import ARDEUR
from paravent.core.names import fold, look_up
from paravent.core.refusal import Refusal, excerpt
from paravent.systems.ardeur.commands import CauseTrouble, Concede, SetRule
from paravent.systems.ardeur.entries import RuleName
from paravent.table.commands import Adjust

_RULES: tuple[RuleName, ...] = get_args(RuleName)
_SWITCH = dict.fromkeys(["yes", "oui", "true"], True) | dict.fromkeys(["no", "non", "false"], False)


@click.command(
    cls=Command,
    help=N_("Ardeur: a weakness causes trouble, and earns its value."),
    examples=['paravent trouble Bastien dettes --note "Un créancier !" --table Col'],
)
@character_argument
@click.argument("weakness", cls=Argument, metavar=N_("WEAKNESS"))
@click.option("--note", metavar=N_("TEXT"), default="", help=N_("What comes of it."))
@table_options
def trouble(character: str, weakness: str, note: str) -> None:
    session = Session()
    session.must_play("ardeur")
    who = session.character(character)
    weaknesses = [item for item in who.items if item.kind == "weakness"]
    flaw = find_typed(weakness, weaknesses, weaknesses_of(who.name))
    session.play(CauseTrouble(character=who.id, weakness=flaw.id, note=note))


@click.command(
    cls=Command,
    help=N_("Ardeur: a character leaves the scene, and gains 1 ardeur."),
    examples=["paravent concede Pépin --table Col"],
)
@character_argument
@table_options
def concede(character: str) -> None:
    session = Session()
    session.play(Concede(character=session.character(character).id))


@click.command(
    cls=Command,
    help=N_(
        "Give or take ardeur or experience, put someone out or back in.\n\n"
        "In 2d6, only --away and --back serve."
    ),
    examples=[
        'paravent adjust Isaure --by 2 --reason "Une nuit au chaud" --table Col',
        "paravent adjust Morvan --out --table Col",
    ],
)
@character_argument
@click.option(
    "--by", metavar="N", default="0", help=N_("So much more ardeur, or less if negative.")
)
@click.option("--out/--in", default=None, help=N_("Out of the scene, or back in play."))
@click.option("--absent/--present", default=None, help=N_("Sits this scene out, or joins it."))
@click.option("--refill", is_flag=True, help=N_("Give an NPC its full ardeur back."))
@click.option(
    "--on-stage/--off-stage", default=None, help=N_("An NPC comes on stage, or leaves it.")
)
@click.option("--full-ardeur", metavar="N", help=N_("What an NPC returns to the stage with."))
@click.option("--away/--back", default=None, help=N_("Its player is not there, or is back."))
@click.option("--xp", metavar="N", default="0", help=N_("So much more experience, or less."))
@click.option("--reason", metavar=N_("TEXT"), default="", help=N_("Why, for the log."))
@table_options
def adjust(
    character: str,
    by: str,
    out: bool | None,
    absent: bool | None,
    refill: bool,
    on_stage: bool | None,
    full_ardeur: str | None,
    away: bool | None,
    xp: str,
    reason: str,
) -> None:
    session = Session()
    who = session.character(character).id
    session.play(
        Adjust(
            character=who,
            by=any_number(by),
            out=out,
            absent=absent,
            away=away,
            xp=any_number(xp),
            refill=refill,
            on_stage=on_stage,
            full_ardeur=None if full_ardeur is None else whole_number(full_ardeur, ARDEUR),
            reason=reason,
        )
    )


@click.command(
    cls=Command,
    help=N_(
        "Ardeur: list the table's rules, or change one.\n\n"
        "starting_ardeur takes a number, and the others yes or no."
    ),
    examples=["paravent rule --table Col", "paravent rule starting_ardeur 10 --table Col"],
)
@click.argument("name", cls=Argument, metavar=N_("RULE"), required=False)
@click.argument("value", cls=Argument, metavar=N_("VALUE"), required=False)
@table_options
def rule(name: str | None, value: str | None) -> None:
    session = Session()
    rules = session.ardeur.rules
    if name is None:
        report({"rules": rules}, rules_lines(rules))
        return
    known = ((each, each) for each in _RULES)
    which = look_up(name.replace("-", "_"), known, Phrase("the table's rules"), fragments=True)
    if value is None:
        raise Refusal("bad_usage", "Give the new value of {rule}, after its name.", rule=which)
    chosen = whole_number(value, ARDEUR) if which == "starting_ardeur" else _switch(value)
    session.play(SetRule(rule=which, value=chosen))


def _switch(typed: str) -> bool:
    if fold(typed) not in _SWITCH:
        raise Refusal(
            "bad_value", "This rule takes yes or no, not “{value}”.", value=excerpt(typed)
        )
    return _SWITCH[fold(typed)]
