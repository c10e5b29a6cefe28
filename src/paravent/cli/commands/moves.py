"""What a seat can do now."""

from collections.abc import Iterator

import click

from paravent.cli.framework.base import Command
from paravent.cli.framework.terminal import Ink, Text
from paravent.cli.options.table_option import table_options
from paravent.cli.printers.layout import wrapped
from paravent.cli.session import Session, report
from paravent.core.i18n import N_, _
from paravent.systems import referee
from paravent.table.moves import Move


@click.command(
    cls=Command,
    help=N_(
        "List what the GM, or a player, can do now.\n\n"
        "With --json, each option holds the command that a program would send."
    ),
    examples=["paravent moves --table Col", "paravent moves --as Isaure --table Col"],
)
@click.option("--as", "character", metavar=N_("CHARACTER"), help=N_("What that player can do."))
@table_options
def moves(character: str | None) -> None:
    session = Session()
    listed = referee.moves(session.service.play.view(session.seat_of(character)))
    report({"moves": listed}, [line for move in listed for line in _lines(move)])


def _lines(move: Move) -> Iterator[Text]:
    awaited = f" ({_('awaited')})" if move.awaited else ""
    yield Ink(move.label + awaited, bold=move.awaited)
    labels = [option.label + "…" * bool(option.asks) for option in move.options]
    if [option.label for option in move.options] != [move.label]:
        yield from (f"  {line}" for line in wrapped(" · ".join(labels), margin=2))
