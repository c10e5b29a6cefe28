"""The `--sheets` option: characters from a file, to try something and store nothing."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from paravent.cli import terminal
from paravent.core.i18n import N_
from paravent.core.refusal import Refusal

if TYPE_CHECKING:
    from paravent.core.sheets import ArdeurSheets, RollUnderSheets, Sheets, System

# The readers say what is wrong with a file, in better words than click.
SHEET_FILE = click.Path(readable=False, path_type=Path)

sheets_option = click.option(
    "--sheets",
    "sheet_file",
    type=SHEET_FILE,
    metavar=N_("FILE"),
    help=N_("The file of character sheets."),
)


def roll_under_sheets(path: Path | None) -> "RollUnderSheets":
    sheets = _read(path, "2d6")
    assert sheets.system == "2d6"
    return sheets


def ardeur_sheets(path: Path | None) -> "ArdeurSheets":
    sheets = _read(path, "ardeur")
    assert sheets.system == "ardeur"
    return sheets


def _read(path: Path | None, system: "System") -> "Sheets":
    from paravent.sheets import read_sheet_file  # slow to import, and `roll 4` needs no sheet

    if path is None:
        raise Refusal("bad_usage", "Say where the characters are, with --sheets FILE.")
    reading = read_sheet_file(path, system=system)  # which refuses a file of the other system
    for warning in reading.warnings:
        terminal.warn(str(warning))
    return reading.sheets
