from collections.abc import Sequence
from pathlib import Path

import click

from paravent.cli.framework.base import Argument, Command, answer
from paravent.cli.options.numbers import whole_number
from paravent.cli.options.sheets_option import roll_under_sheets, sheets_option
from paravent.cli.options.table_option import chosen_table, table_options, typed
from paravent.cli.printers.odds_text import AttributesShape, OddsShape, odds_lines
from paravent.core.i18n import N_
from paravent.core.limits import ATTRIBUTE
from paravent.core.sheets import RollUnderSheet
from paravent.roll_under import Mode
from paravent.roll_under.chances import odds_in


@click.command(
    cls=Command,
    help=N_(
        "2d6: the exact chances of the five outcomes.\n\n"
        "For one score or for all six, and for the characters of a file or of a table."
    ),
    examples=["paravent odds 4", "paravent odds --sheets 2d6.yaml"],
)
@click.argument("score", cls=Argument, metavar=N_("SCORE"), required=False)
@sheets_option
@table_options
def odds(score: str | None, sheet_file: Path | None) -> None:
    every_score = range(ATTRIBUTE.lowest, ATTRIBUTE.highest + 1)
    scores = every_score if score is None else [whole_number(score, ATTRIBUTE)]
    shape: OddsShape = {
        "odds": {mode: {str(each): _fractions(mode, each) for each in scores} for mode in Mode},
        "characters": [_attributes(sheet, scores) for sheet in _cast(sheet_file)],
    }
    answer(shape, odds_lines)


def _cast(sheet_file: Path | None) -> Sequence[RollUnderSheet]:
    if chosen_table(sheet_file) is None:
        return roll_under_sheets(sheet_file).characters if sheet_file else ()
    from paravent.cli.session import Session
    from paravent.systems.sheet_export import roll_under_sheets_of

    session = Session()
    if session.table.system != "2d6" and typed("table") is None:
        return ()  # the chart holds whatever table the environment names
    return roll_under_sheets_of(session.roll_under).characters


def _fractions(mode: Mode, score: int) -> dict[str, str]:
    chances = odds_in(mode, score).items()
    return {outcome: f"{chance.numerator}/{chance.denominator}" for outcome, chance in chances}


def _attributes(sheet: RollUnderSheet, scores: Sequence[int]) -> AttributesShape:
    worth_those = {name: score for name, score in sheet.attributes.items() if score in scores}
    return {"name": sheet.name, "attributes": worth_those}
