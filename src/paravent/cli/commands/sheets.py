from pathlib import Path

import click

from paravent.ardeur.characters import STARTING_ARDEUR
from paravent.cli.framework import terminal
from paravent.cli.framework.base import Argument, Command, answer
from paravent.cli.options.output_option import ANY_PATH, deliver
from paravent.cli.options.sheets_option import npc_option
from paravent.cli.options.table_option import chosen_table, table_options
from paravent.cli.printers.sheet_text import sheets_lines
from paravent.core.i18n import N_, _
from paravent.core.refusal import Refusal
from paravent.core.sheets import SYSTEMS, ArdeurSheets, Sheets, System
from paravent.documents import read_sheet_file, sheet_shape, write_csv, write_yaml


@click.command(
    cls=Command,
    help=N_(
        "Show or save the sheets of a file or of a table.\n\n"
        "The file may be a document (docx, odt, PDF), a spreadsheet (xlsx, ods, CSV), "
        "typed text, YAML or JSON."
    ),
    examples=[
        "paravent sheets ardeur.yaml",
        "paravent sheets personnages.xlsx --system 2d6",
        "paravent sheets --output fiches.csv --table Col",
    ],
)
@click.argument("file", cls=Argument, metavar=N_("FILE"), type=ANY_PATH, required=False)
@click.option(
    "--system",
    type=click.Choice(SYSTEMS, case_sensitive=False),
    help=N_("The system, where the file does not say."),
)
@click.option(
    "--output", type=ANY_PATH, metavar=N_("FILE"), help=N_("Write them to a .yaml or .csv file.")
)
@npc_option
@table_options
def sheets(file: Path | None, system: System | None, output: Path | None, npc: bool) -> None:
    if npc and not file:
        raise Refusal("bad_usage", "--npc says how to read a file of sheets: give one.")
    if chosen_table(file) is not None:
        cast, warnings = _at_table(system), []
    elif file:
        reading = read_sheet_file(file, system=system, npc=npc)
        cast, warnings = reading.sheets, [str(warning) for warning in reading.warnings]
        warnings = _defaulted_ardeur(cast) + warnings
    else:
        raise Refusal("bad_usage", "Give a file of sheets, or --table NAME.")
    if output is None:
        answer({**sheet_shape(cast), "warnings": warnings}, sheets_lines)
        return
    for warning in warnings:
        terminal.warn(warning)
    deliver(_written(cast, output.suffix.lower()), output)


def _defaulted_ardeur(cast: Sheets) -> list[str]:
    """A PC starts with the usual ardeur, whereas an NPC's is seldom that."""
    characters = cast.characters if isinstance(cast, ArdeurSheets) else ()
    names = ", ".join(sheet.name for sheet in characters if sheet.npc and sheet.ardeur is None)
    opening = _("No ardeur was given, so {n} by default:", n=STARTING_ARDEUR)
    return [f"{opening} {names}"] if names else []


def _at_table(system: System | None) -> Sheets:
    from paravent.cli.session import Session  # slow to import
    from paravent.systems.sheet_export import sheets_of

    session = Session()
    if system:
        session.must_play(system)
    return sheets_of(session.view)


def _written(cast: Sheets, suffix: str) -> bytes:
    if suffix == ".csv":
        return write_csv(cast)
    if suffix in (".yaml", ".yml"):
        return write_yaml(cast).encode()
    raise Refusal("bad_usage", "Sheets are written as YAML or CSV: end the name in .yaml or .csv.")
