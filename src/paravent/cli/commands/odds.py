from collections.abc import Sequence
from pathlib import Path

import click

from paravent.cli.framework import Argument, Command, answer
from paravent.cli.numbers import whole_number
from paravent.cli.printers.odds import odds_lines
from paravent.cli.shapes import AttributesShape, OddsShape
from paravent.cli.sheet_files import roll_under_sheets, sheets_option
from paravent.core.i18n import N_
from paravent.core.limits import ATTRIBUTE
from paravent.core.sheets import RollUnderSheet
from paravent.roll_under import Mode
from paravent.roll_under.chances import odds_in


@click.command(
    cls=Command,
    help=N_(
        "2d6: the exact chances of the five outcomes.\n\n"
        "For one score or for all six, and with --sheets for the characters of a file."
    ),
    examples=["paravent odds 4", "paravent odds --sheets 2d6.yaml"],
)
@click.argument("score", cls=Argument, metavar=N_("SCORE"), required=False)
@sheets_option
def odds(score: str | None, sheet_file: Path | None) -> None:
    every_score = range(ATTRIBUTE.lowest, ATTRIBUTE.highest + 1)
    scores = every_score if score is None else [whole_number(score, ATTRIBUTE)]
    sheets = roll_under_sheets(sheet_file).characters if sheet_file else ()
    shape: OddsShape = {
        "odds": {mode: {str(each): _fractions(mode, each) for each in scores} for mode in Mode},
        "characters": [_attributes(sheet, scores) for sheet in sheets],
    }
    answer(shape, odds_lines)


def _fractions(mode: Mode, score: int) -> dict[str, str]:
    chances = odds_in(mode, score).items()
    return {outcome: f"{chance.numerator}/{chance.denominator}" for outcome, chance in chances}


def _attributes(sheet: RollUnderSheet, scores: Sequence[int]) -> AttributesShape:
    worth_those = {name: score for name, score in sheet.attributes.items() if score in scores}
    return {"name": sheet.name, "attributes": worth_those}
