"""Reading a table, which changes nothing."""

from pathlib import Path

import click

from paravent.cli.framework.base import Command
from paravent.cli.options.output_option import deliver, output_option
from paravent.cli.options.table_option import table_options
from paravent.cli.printers.log_text import log_lines, recap_lines
from paravent.cli.printers.table_text import view_lines
from paravent.cli.session import Session, report
from paravent.core.i18n import N_, _
from paravent.core.refusal import Refusal
from paravent.documents import csv_bytes
from paravent.table.story.chronicle import chronicle_markdown
from paravent.table.story.ledger import ledger_rows
from paravent.table.story.recap import recap as recap_of

_EVERY = 1_000_000
_as_option = click.option(
    "--as", "character", metavar=N_("CHARACTER"), help=N_("Only what that player may see.")
)


@click.command(
    cls=Command,
    help=N_("Show where the table stands, then its sheets."),
    examples=["paravent show --table Col", "paravent show --as Isaure --table Col"],
)
@_as_option
@table_options
def show(character: str | None) -> None:
    session = Session()
    view = session.service.play.view(session.seat_of(character))
    report(view, view_lines(view))


@click.command(
    cls=Command,
    help=N_(
        "Sum up the story: scenes, intents, wounds and fallen foes.\n\n"
        "It holds only what every player has seen."
    ),
    examples=["paravent recap --table Col"],
)
@table_options
def recap() -> None:
    session = Session()
    scenes = recap_of(session.service.play.whole_log(session.gm.as_spectator()))
    report({"scenes": scenes}, recap_lines(scenes))


@click.command(
    cls=Command,
    help=N_("Show the latest 50 entries of the log, oldest first."),
    examples=["paravent log --table Col", "paravent log --all --as Isaure --table Col"],
)
@_as_option
@click.option("--all", "whole", is_flag=True, help=N_("From the very first entry."))
@click.option("--search", metavar=N_("TEXT"), help=N_("Only those that hold all these words."))
@table_options
def log(character: str | None, whole: bool, search: str | None) -> None:
    session = Session()
    play, seat = session.service.play, session.seat_of(character)
    if search is not None:
        page = session.service.story.search(seat, search, limit=_EVERY if whole else 50)
        lines = log_lines(page.entries, older=page.older is not None)
        report(page, lines if page.entries else [_("Nothing holds these words.")])
    elif whole:
        entries = play.whole_log(seat)
        report({"entries": entries, "older": None}, log_lines(entries, older=False))
    else:
        page = play.log(seat)
        report(page, log_lines(page.entries, older=page.older is not None))


@click.command(
    cls=Command,
    help=N_(
        "Tell the story so far, scene by scene, in Markdown.\n\n"
        "Without --secrets it holds only what every player has seen."
    ),
    examples=["paravent chronicle --output chronique.md --table Col"],
)
@click.option("--secrets", is_flag=True, help=N_("The GM's version, which hides nothing."))
@output_option
@table_options
def chronicle(secrets: bool, output: Path | None) -> None:
    session = Session()
    reader = session.gm if secrets else session.gm.as_spectator()
    story = chronicle_markdown(session.table.name, session.service.play.whole_log(reader))
    deliver(story.encode(), output, private=secrets)


@click.command(
    cls=Command,
    help=N_(
        "Ardeur: list every gain and loss with its cause, in CSV.\n\n"
        "Without --secrets it holds only what every player has seen."
    ),
    examples=["paravent ledger --output ardeur.csv --table Col"],
)
@_as_option
@click.option("--secrets", is_flag=True, help=N_("The GM's version, which hides nothing."))
@output_option
@table_options
def ledger(character: str | None, secrets: bool, output: Path | None) -> None:
    session = Session()
    session.must_play("ardeur")
    if secrets and character is not None:
        raise Refusal("bad_usage", "Give either --as or --secrets, not both.")
    seat = session.seat_of(character)
    reader = seat.as_spectator() if seat.is_gm and not secrets else seat
    rows = ledger_rows(session.service.play.whole_log(reader), gm=secrets)
    deliver(csv_bytes(rows), output, private=secrets)
