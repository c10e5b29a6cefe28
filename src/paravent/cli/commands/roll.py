from dataclasses import asdict
from pathlib import Path

import click

from paravent import roll_under
from paravent.cli.framework.base import Argument, Command, answer
from paravent.cli.options.numbers import faces, whole_number
from paravent.cli.options.sheets_option import sheets_option
from paravent.cli.options.table_option import chosen_table, needs_table, table_options
from paravent.cli.printers.roll_text import roll_lines
from paravent.core.i18n import N_
from paravent.core.limits import ATTRIBUTE
from paravent.core.refusal import Refusal


@click.command(
    cls=Command,
    help=N_(
        "2d6: roll two dice under an attribute.\n\n"
        "Give a score from 1 to 6, or a character and one of its attributes. "
        "Each die at or under the score counts."
    ),
    examples=[
        "paravent roll 4 --advantage",
        "paravent roll 4 --dice 5,1",
        "paravent roll Anouk Vigueur --sheets 2d6.yaml",
        "paravent roll Anouk Astuce --secret --table Phare",
    ],
)
@click.argument("subject", cls=Argument, metavar=N_("SCORE|CHARACTER"))
@click.argument("attribute", cls=Argument, metavar=N_("ATTRIBUTE"), required=False)
@click.option("--advantage", is_flag=True, help=N_("Three dice, keeping the lowest two."))
@click.option("--disadvantage", is_flag=True, help=N_("Three dice, keeping the highest two."))
@click.option("--dice", metavar="N,N[,N]", help=N_("The faces of real dice, in place of a throw."))
@click.option("--secret", is_flag=True, help=N_("At a table: no player sees it."))
@click.option("--private", is_flag=True, help=N_("At a table: only its player sees it."))
@click.option("--note", metavar=N_("TEXT"), default="", help=N_("At a table: what comes of it."))
@click.option(
    "--intent", metavar=N_("TEXT"), default="", help=N_("What is attempted, to head the entry.")
)
@sheets_option
@table_options
def roll(
    subject: str,
    attribute: str | None,
    advantage: bool,
    disadvantage: bool,
    dice: str | None,
    secret: bool,
    private: bool,
    note: str,
    intent: str,
    sheet_file: Path | None,
) -> None:
    entered = None if dice is None else tuple(faces(dice))
    if secret and private:
        raise Refusal("bad_usage", "Choose between --secret and --private, not both.")
    stored = chosen_table(sheet_file) is not None
    if not stored and (secret or private or note):
        raise needs_table("--secret" if secret else "--private" if private else "--note")
    if stored or intent or attribute is not None or (sheet_file and any(map(str.isalpha, subject))):
        from paravent.cli.outcomes import play_roll
        from paravent.systems.roll_under.commands import Roll

        manner = Roll(
            advantage=advantage,
            disadvantage=disadvantage,
            dice=entered,
            visibility="secret" if secret else "private" if private else "public",
            note=note,
            intent=intent,
        )
        play_roll(sheet_file, subject, attribute, manner)
        return
    score = whole_number(subject, ATTRIBUTE)
    rolled = roll_under.roll(score, advantage=advantage, disadvantage=disadvantage, dice=entered)
    answer(asdict(rolled) | {"character": None, "attribute": None}, roll_lines)
