"""The `--sheets` option: characters from a file."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from paravent.cli.framework import terminal
from paravent.cli.options.output_option import ANY_PATH
from paravent.core.i18n import N_
from paravent.core.refusal import Refusal

if TYPE_CHECKING:
    from paravent.core.sheets import RollUnderSheets, Sheets, System

sheets_option = click.option(
    "--sheets",
    "sheet_file",
    type=ANY_PATH,
    metavar=N_("FILE"),
    help=N_("The file of character sheets."),
)
npc_option = click.option("--npc", is_flag=True, help=N_("Read all its characters as NPCs."))


def roll_under_sheets(path: Path | None) -> "RollUnderSheets":
    sheets = read_with_warnings(path, "2d6")
    assert sheets.system == "2d6"
    return sheets


def read_with_warnings(
    path: Path | None, system: "System | None", *, npc: bool = False, known: Iterable[str] = ()
) -> "Sheets":
    from paravent.documents import read_sheet_file

    if path is None:
        raise Refusal(
            "bad_usage", "Say where the characters are, with --sheets FILE or --table NAME."
        )
    reading = read_sheet_file(
        path, system=system, npc=npc, known=known
    )  # refuses the other system's
    for warning in reading.warnings:
        terminal.warn(str(warning))
    return reading.sheets
