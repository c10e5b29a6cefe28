from pathlib import Path

import click

from paravent.ardeur.terms import difficulty_word
from paravent.cli.framework.base import Argument, Command
from paravent.cli.framework.language import in_either_language
from paravent.cli.options.numbers import faces, whole_number
from paravent.cli.options.sheets_option import sheets_option
from paravent.cli.options.table_option import chosen_table, needs_table, table_options
from paravent.core import limits
from paravent.core.i18n import N_
from paravent.core.refusal import Refusal


@click.command(
    cls=Command,
    help=N_(
        "Ardeur: resolve a bid against a number or another bid.\n\n"
        "A bid is written “Character: Theme + bonus + bonus - weakness”. A bonus costs 1 ardeur: "
        "a second theme, a trait, a tool, a context or a weakness of the opponent. "
        "After the minus comes a weakness that the character suffers, to gain ardeur.\n\n"
        "The book's dice are words too: + fate, + supernatural, + patron, + aura, - aura, "
        "and - patron for its displeasure.\n\n"
        "A part of a name is enough. Where two names fit, say the kind, as in “tool: sword”."
    ),
    examples=[
        'paravent act "Isaure: Pistage - rancunière" --difficulty 1 --sheets ardeur.yaml',
        'paravent act "Bastien: Escrime + panache" --against "Morvan: Escrime" \\',
        '    --say "Je salue, puis je me fends." --sheets ardeur.yaml',
        'paravent act "Pépin: Larcin + doigts" --difficulty 3 --spoken --table Col',
    ],
)
@click.argument("bid", cls=Argument, metavar=N_("BID"))
@click.option(
    "--difficulty",
    metavar="N",
    help=N_("Against a difficulty, from 0 to 11 or by its label, such as legendary."),
)
@click.option("--opposition", metavar="N", help=N_("Against a score that has no sheet."))
@click.option("--against", metavar=N_("BID"), help=N_("Against another character's bid."))
@click.option(
    "--say", metavar=N_("TEXT"), default="", help=N_("The description that a trait or tool needs.")
)
@click.option("--reply", metavar=N_("TEXT"), default="", help=N_("The opponent's description."))
@click.option("--spoken", is_flag=True, help=N_("The descriptions were spoken aloud."))
@click.option(
    "--secret", is_flag=True, help=N_("At a table: no player sees it. Themes only, with no bonus.")
)
@click.option(
    "--dice",
    metavar="N,N,…",
    help=N_("Real dice: white, black, patron, aura, displeasure, the actor's first."),
)
@click.option(
    "--intent", metavar=N_("TEXT"), default="", help=N_("What is attempted, to head the entry.")
)
@sheets_option
@table_options
def act(
    bid: str,
    difficulty: str | None,
    opposition: str | None,
    against: str | None,
    say: str,
    reply: str,
    spoken: bool,
    secret: bool,
    dice: str | None,
    intent: str,
    sheet_file: Path | None,
) -> None:
    if [difficulty, opposition, against].count(None) != 2:
        raise Refusal(
            "bad_usage",
            "Say what the bid faces, with exactly one of --difficulty, --opposition and --against.",
        )
    if reply and against is None:
        raise Refusal("bad_usage", "--reply is the opponent's description: add --against.")
    if secret and chosen_table(sheet_file) is None:
        raise needs_table("--secret")
    from paravent.cli.outcomes import play_action
    from paravent.systems.ardeur.commands import ActNow, BidLines

    replying = BidLines(written=against, description=reply, spoken=spoken)
    command = ActNow(
        bid=BidLines(written=bid, description=say, spoken=spoken),
        opponent_bid=None if against is None else replying,
        difficulty=None if difficulty is None else _difficulty(difficulty),
        opposition=None if opposition is None else whole_number(opposition, limits.OPPOSITION),
        secret=secret,
        dice=None if dice is None else tuple(faces(dice)),
        intent=intent,
    )
    play_action(sheet_file, command)


def _difficulty(typed: str) -> int:
    levels = range(limits.DIFFICULTY.highest + 1)
    labelled = in_either_language(typed, levels, difficulty_word)
    return labelled or whole_number(typed, limits.DIFFICULTY)
