from dataclasses import replace

import click

from paravent.cli.framework.base import Argument, Group
from paravent.cli.options.arguments import new_name_option, value_option
from paravent.cli.options.numbers import named_numbers, named_twice, whole_number
from paravent.cli.options.table_option import table_options
from paravent.cli.session import Session
from paravent.core.i18n import N_
from paravent.core.limits import CONTEXT
from paravent.core.refusal import Refusal
from paravent.systems.ardeur.commands import AddContext, AddToContext, EditContext, RemoveContext

_context_argument = click.argument("context", cls=Argument, metavar=N_("NAME"))
_paid_option = click.option(
    "--paid",
    metavar=N_("CHARACTER=N"),
    multiple=True,
    help=N_("Who pays how much. May be repeated."),
)


@click.group(
    "context",
    cls=Group,
    help=N_("Ardeur: add, change or remove a context."),
    examples=['paravent context add "nuit sans lune" --value 2 --table Col'],
)
@table_options
def contexts() -> None:
    pass


@contexts.command(
    help=N_(
        "Declare a context, or have characters buy one.\n\n"
        "A bought context is worth all that was paid, and each payer's first use of it is free."
    ),
    examples=[
        'paravent context add "nuit sans lune" --value 2 --table Col',
        "paravent context add embuscade --paid Isaure=2 --paid Pépin=1 --table Col",
    ],
)
@_context_argument
@value_option
@_paid_option
@click.option("--mishap", is_flag=True, help=N_("This is what the latest mishap leaves."))
@table_options
def add(context: str, value: str | None, paid: tuple[str, ...], mishap: bool) -> None:
    if not mishap and (value is None) == (not paid):
        raise Refusal("bad_usage", "Give a context either --value or --paid.")
    session = Session()
    command = AddContext(name=context, value=_worth(value), paid=_payments(session, paid))
    if mishap:
        if not session.ardeur.mishaps:
            raise Refusal("nothing_to_do", "No mishap is waiting for its context.")
        command = replace(command, mishap=session.ardeur.mishaps[-1].id)
    session.play(command)


@contexts.command(
    help=N_("Pay into a bought context, until it is first used or the scene ends."),
    examples=["paravent context pay embuscade --paid Bastien=1 --table Col"],
)
@_context_argument
@_paid_option
@table_options
def pay(context: str, paid: tuple[str, ...]) -> None:
    if not paid:
        raise Refusal("bad_usage", "Say who pays, with --paid CHARACTER=N.")
    session = Session()
    session.play(AddToContext(context=session.context(context).id, paid=_payments(session, paid)))


@contexts.command(
    help=N_("Rename a context, or change its value."),
    examples=["paravent context edit brouillard --value 3 --table Col"],
)
@_context_argument
@new_name_option
@value_option
@table_options
def edit(context: str, name: str | None, value: str | None) -> None:
    session = Session()
    session.play(EditContext(context=session.context(context).id, name=name, value=_worth(value)))


@contexts.command(
    help=N_("Remove a context."), examples=["paravent context remove brouillard --table Col"]
)
@_context_argument
@table_options
def remove(context: str) -> None:
    session = Session()
    session.play(RemoveContext(context=session.context(context).id))


def _worth(value: str | None) -> int | None:
    return None if value is None else whole_number(value, CONTEXT)


def _payments(session: Session, paid: tuple[str, ...]) -> dict[str, int]:
    payments: dict[str, int] = {}
    for name, amount in named_numbers(paid).items():
        payer = session.character(name)
        if payer.id in payments:
            raise named_twice(payer.name)
        payments[payer.id] = amount
    return payments
