from pathlib import Path

import click

from paravent.ardeur import Bid, Difficulty, Opposition
from paravent.cli import refereeing
from paravent.cli.bid_names import match_bids
from paravent.cli.bid_text import parse_bid
from paravent.cli.framework import Argument, Command, answer
from paravent.cli.numbers import whole_number
from paravent.cli.printers.actions import action_lines
from paravent.cli.sheet_files import ardeur_sheets, sheets_option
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
        "A part of a name is enough. Where two names fit, say the kind, as in “tool: sword”."
    ),
    examples=[
        'paravent act "Isaure: Pistage - rancunière" --difficulty 1 --sheets ardeur.yaml',
        'paravent act "Bastien: Escrime + panache" --against "Morvan: Escrime" \\',
        '    --say "Je salue, puis je me fends." --sheets ardeur.yaml',
    ],
)
@click.argument("bid", cls=Argument, metavar=N_("BID"))
@click.option("--difficulty", metavar="N", help=N_("Against a difficulty, from 0 to 11."))
@click.option("--opposition", metavar="N", help=N_("Against a score that has no sheet."))
@click.option("--against", metavar=N_("BID"), help=N_("Against another character's bid."))
@click.option(
    "--say", metavar=N_("TEXT"), default="", help=N_("The description that a trait or tool needs.")
)
@click.option("--reply", metavar=N_("TEXT"), default="", help=N_("The opponent's description."))
@click.option("--spoken", is_flag=True, help=N_("The descriptions were spoken aloud."))
@sheets_option
def act(
    bid: str,
    difficulty: str | None,
    opposition: str | None,
    against: str | None,
    say: str,
    reply: str,
    spoken: bool,
    sheet_file: Path | None,
) -> None:
    if [difficulty, opposition, against].count(None) != 2:
        raise Refusal(
            "bad_usage",
            "Say what the bid faces, with exactly one of --difficulty, --opposition and --against.",
        )
    if reply and against is None:
        raise Refusal("bad_usage", "--reply is the opponent's description: add --against.")
    written = parse_bid(bid), None if against is None else parse_bid(against)
    sheets = ardeur_sheets(sheet_file)
    actor, opponent = match_bids(sheets, *written)
    target: Difficulty | Opposition | Bid
    if opponent:
        target = refereeing.bid_of(opponent, sheets.contexts, reply, spoken)
    else:
        target = _number(difficulty, opposition)
    try:
        shape = refereeing.action(refereeing.bid_of(actor, sheets.contexts, say, spoken), target)
    except Refusal as refusal:
        raise _naming_the_option(refusal, actor.sheet.name) from None
    answer(shape, action_lines)


def _number(difficulty: str | None, opposition: str | None) -> Difficulty | Opposition:
    if difficulty is not None:
        return Difficulty(whole_number(difficulty, limits.DIFFICULTY))
    return Opposition(whole_number(opposition or "", limits.OPPOSITION))


def _naming_the_option(refusal: Refusal, actor: str) -> Refusal:
    """The rules ask for a description; here, the remedy is an option."""
    if refusal.code != "description_required":
        return refusal
    return Refusal(
        "description_required",
        "Describe how {character} uses {names}, with {option}, "
        "or add --spoken if it was said aloud.",
        option="--say" if refusal.parameters["character"] == actor else "--reply",
        **refusal.parameters,
    )
