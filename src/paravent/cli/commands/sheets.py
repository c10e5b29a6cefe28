from pathlib import Path

import click

from paravent.cli.framework import Argument, Command, answer
from paravent.cli.printers.sheets import sheets_lines
from paravent.cli.sheet_files import SHEET_FILE
from paravent.core.i18n import N_
from paravent.core.sheets import SYSTEMS, System
from paravent.sheets import read_sheet_file, sheet_shape


@click.command(
    cls=Command,
    help=N_(
        "Show what is read in a file of character sheets.\n\n"
        "It may be YAML, JSON, CSV, a spreadsheet (xlsx, ods) or typed text."
    ),
    examples=["paravent sheets ardeur.yaml", "paravent sheets personnages.xlsx --system 2d6"],
)
@click.argument("file", cls=Argument, metavar=N_("FILE"), type=SHEET_FILE)
@click.option(
    "--system",
    type=click.Choice(SYSTEMS, case_sensitive=False),
    help=N_("The system, where the file does not say."),
)
def sheets(file: Path, system: System | None) -> None:
    reading = read_sheet_file(file, system=system)
    warnings = [str(warning) for warning in reading.warnings]
    answer({**sheet_shape(reading.sheets), "warnings": warnings}, sheets_lines)
