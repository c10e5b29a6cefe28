"""Whole tables: starting, listing, sharing, moving and deleting them."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

import click

from paravent.cli.framework import terminal
from paravent.cli.framework.base import Argument, Command, wants_json
from paravent.cli.options.arguments import name_argument
from paravent.cli.options.output_option import ANY_PATH, say_written, write_whole
from paravent.cli.options.sheets_option import read_with_warnings, sheets_option
from paravent.cli.options.table_option import chosen_database, db_option, table_options
from paravent.cli.printers.layout import wrapped
from paravent.cli.printers.sheet_text import system_word
from paravent.cli.printers.table_text import tables_lines
from paravent.cli.session import Session, no_table, open_service, report
from paravent.core import limits
from paravent.core.i18n import N_, _, ngettext
from paravent.core.names import fold
from paravent.core.refusal import Refusal
from paravent.core.sheets import SYSTEMS, System, no_sheets
from paravent.documents.sheet_reading import read_up_to


@click.command(
    cls=Command,
    help=N_("Start a table, from a file of sheets or empty."),
    examples=["paravent new Col --sheets ardeur.yaml", "paravent new Phare --system 2d6"],
)
@name_argument
@sheets_option
@click.option(
    "--system",
    type=click.Choice(SYSTEMS, case_sensitive=False),
    help=N_("The system, for an empty table or where the file does not say."),
)
@db_option
def new(name: str, sheet_file: Path | None, system: System | None) -> None:
    if sheet_file:
        sheets = read_with_warnings(sheet_file, system)
    elif system:
        sheets = no_sheets(system)
    else:
        raise Refusal("bad_usage", "Say what the table plays, with --sheets FILE or --system.")
    stored = open_service().tables
    table = stored.summary(stored.create(name, sheets))
    cast = ngettext("{n} character", "{n} characters", len(sheets.characters))
    report(table, _welcome(table.name, f"{system_word(table.system)}, {cast}"))


@click.command(
    cls=Command, help=N_("List the tables, the last played first."), examples=["paravent tables"]
)
@db_option
def tables() -> None:
    service = open_service()
    every = service.tables.every()
    report({"tables": every}, tables_lines(every) if every else [str(no_table(service))])


@click.command(
    cls=Command,
    help=N_(
        "Make a new link to the GM's seat, or to a player's.\n\n"
        "Whoever holds the link holds the seat. Earlier links stay valid. "
        "Put the address that “paravent serve” shows before the path."
    ),
    examples=["paravent link --as Isaure --table Col"],
)
@click.option("--as", "character", metavar=N_("CHARACTER"), help=N_("For that character's player."))
@table_options
def link(character: str | None) -> None:
    session = Session()
    who = None if character is None else session.player_character(character)
    made = session.service.seats.link(session.gm, who.id if who else None)
    if who:
        advice = _("The path to the seat of {character}:", character=who.name)
    else:
        advice = _("The path to the GM's seat, to keep to yourself:")
    site = os.environ.get("PARAVENT_PUBLIC_URL", "").rstrip("/")
    address = _(
        "Put the address that “paravent serve” shows "
        "(such as http://192.168.1.20:8626) before the path below."
    )
    report(made, [*([] if site else wrapped(address)), *wrapped(advice), site + made.path])


@click.command(
    cls=Command,
    help=N_("Give a table a new name."),
    examples=['paravent rename "Le col des Trois-Veuves" --table Col'],
)
@name_argument
@table_options
def rename(name: str) -> None:
    session = Session()
    session.service.tables.rename(session.gm, name)
    table = session.service.tables.summary(session.gm)
    report(table, [_("The table is now called “{name}”.", name=table.name)])


@click.command(
    cls=Command,
    help=N_("Delete a table, with its log and its seats."),
    examples=["paravent delete --table Col"],
)
@click.option("--yes", is_flag=True, help=N_("Do not ask for confirmation."))
@table_options
def delete(yes: bool) -> None:
    session = Session()
    if not yes:
        _confirm_deletion(session.table.name)
    session.service.tables.delete(session.gm)
    report(session.table, [_("The table “{name}” has been deleted.", name=session.table.name)])


@click.command(
    cls=Command,
    help=N_(
        "Save a whole table, log included, as one file.\n\n"
        "The archive holds the GM's secrets, and none of the seats' links. "
        "It replaces an earlier archive, but no other file."
    ),
    examples=["paravent export --output col.json --table Col"],
)
@click.option(
    "--output", type=ANY_PATH, metavar=N_("FILE"), required=True, help=N_("Write to this file.")
)
@table_options
def export(output: Path) -> None:
    session = Session()
    with _progress(_("Exporting")) as progress:
        pieces = session.service.tables.export(session.gm, progress)
        replaced = write_whole(output, pieces, private=True, archive=True)
    say_written(output, replaced=replaced)


@click.command(
    "import",
    cls=Command,
    help=N_("Make a new table from an archive. Nothing is overwritten."),
    examples=['paravent import col.json --name "Col, copie"'],
)
@click.argument("file", cls=Argument, metavar=N_("FILE"), type=ANY_PATH)
@click.option("--name", metavar=N_("NAME"), help=N_("Its name, if not the one in the archive."))
@db_option
def import_(file: Path, name: str | None) -> None:
    try:
        with _opened(file) as content, _progress(_("Importing")) as progress:
            stored = open_service().tables
            table = stored.summary(stored.import_(content, name, progress))
    except Refusal as refusal:
        if refusal.code != "duplicate_name":
            raise
        raise Refusal(
            "duplicate_name",
            "There is already a table “{name}”: choose another name, with --name.",
            **refusal.parameters,
        ) from None
    report(table, _welcome(table.name, system_word(table.system)))


@click.command(
    "copy-database",
    cls=Command,
    help=N_(
        "Copy every table and seat into an empty database.\n\n"
        "This makes a backup, even during play, or the move from SQLite to PostgreSQL."
    ),
    examples=[
        "paravent copy-database sauvegarde.db",
        "paravent copy-database postgresql:///paravent",
    ],
)
@click.argument("target", cls=Argument, metavar=N_("FILE|URL"))
@db_option
def copy_database(target: str) -> None:
    from paravent.service import backups  # slow to import, and --help needs no database

    count, place = backups.copy(chosen_database(), target)
    copied = ngettext(
        "{n} table copied from {place}.", "{n} tables copied from {place}.", count, place=place
    )
    report({"tables": count}, [copied])


def _opened(file: Path) -> BinaryIO:
    """An archive is read twice, which a pipe does not allow: that alone is held in memory."""
    if os.path.isfile(file) and os.access(file, os.R_OK):  # noqa: PTH113  (never raises)
        return file.open("rb")
    return BytesIO(read_up_to(file, limits.ARCHIVE_BYTES))


@contextmanager
def _progress(label: str) -> Iterator[Callable[[int, int], None]]:
    """A bar for whoever is watching."""
    watched = sys.stderr is not None and sys.stderr.isatty()
    with click.progressbar(length=100, label=label, file=sys.stderr, hidden=not watched) as bar:
        yield lambda done, total: bar.update(100 * done // total - bar.pos)


def _welcome(name: str, particulars: str) -> list[terminal.Text]:
    ready = _("The table “{name}” is ready ({particulars}).", name=name, particulars=particulars)
    advice = _("Give its name to --table, or once and for all to PARAVENT_TABLE.")
    return [ready, terminal.Ink(advice, dim=True)]


def _confirm_deletion(name: str) -> None:
    if wants_json() or not terminal.can_ask():
        raise Refusal(
            "bad_usage", "Deleting “{name}” cannot be undone: add --yes to go ahead.", name=name
        )
    reply = terminal.ask(
        _("Deleting “{name}” cannot be undone. To go ahead, type its name:", name=name)
    )
    if fold(reply) != fold(name):
        raise Refusal("not_allowed", "That is not the table's name, so nothing was deleted.")
