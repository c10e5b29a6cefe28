from dataclasses import asdict, replace
from pathlib import Path

import click

from paravent.ardeur import LineKind
from paravent.ardeur.prices import cheapest_by_difficulty
from paravent.ardeur.resolution import own_opponent
from paravent.ardeur.themes import check_not_a_group
from paravent.cli.framework.base import Argument, Command
from paravent.cli.options.sheets_option import sheets_option
from paravent.cli.options.table_option import table_options
from paravent.cli.printers.costs_text import costs_lines
from paravent.cli.session import report
from paravent.cli.trial import open_table
from paravent.core.i18n import N_, Phrase
from paravent.core.refusal import Refusal
from paravent.systems.ardeur import name_matching
from paravent.systems.ardeur.costs import Prices, prices_for
from paravent.systems.ardeur.notation import Term, WrittenBid, parse_bid, parse_term
from paravent.systems.ardeur.views import ArdeurView


@click.command(
    cls=Command,
    help=N_(
        "Ardeur: what each difficulty costs a character.\n\n"
        "Write “Character: Theme” to see the least ardeur that meets each difficulty, "
        "and with which bonuses."
    ),
    examples=[
        'paravent costs "Isaure: Pistage" --without brouillard --sheets ardeur.yaml',
        'paravent costs "Bastien: Escrime" --against "Louve" --sheets ardeur.yaml',
    ],
)
@click.argument("bid", cls=Argument, metavar=N_("BID"))
@click.option(
    "--against", metavar=N_("BID"), help=N_("Compare with another character, price by price.")
)
@click.option(
    "--without",
    metavar=N_("NAME"),
    multiple=True,
    help=N_("Leave out a bonus that does not fit the scene. May be repeated."),
)
@sheets_option
@table_options
def costs(bid: str, against: str | None, without: tuple[str, ...], sheet_file: Path | None) -> None:
    written = [_bare_theme(text) for text in (bid, against) if text is not None]
    view = open_table(sheet_file, "ardeur").current_view()
    assert isinstance(view, ArdeurView)
    cast = [name_matching.character_named(view, each.character) for each in written]
    if cast[1:] == cast[:1]:
        raise own_opponent(cast[0].name)
    sides = []
    for me, text in zip(cast, written, strict=True):
        theme = None
        for line in name_matching.matched(view, text, me, None):
            check_not_a_group(line.name)
            theme = line.id
        sides.append((me.id, theme, next((each.id for each in cast if each is not me), None)))
    left_out = _left_out([prices_for(view, *side) for side in sides], without)
    actor, *others = (prices_for(view, *side, left_out) for side in sides)
    opponent = others[0] if others else None
    cheapest = cheapest_by_difficulty(actor.ladder)
    shape = {
        "costs": {str(level): reach.cost if reach else None for level, reach in cheapest.items()},
        "actor": _as_json(actor),
        "opponent": _as_json(opponent) if opponent else None,
    }
    report(shape, costs_lines(actor, opponent))


def _left_out(sides: list[Prices], names: tuple[str, ...]) -> set[str]:
    """A bonus is taken from both sides, as a context would be. A secondary theme is any theme."""
    bonuses = [
        replace(line, kind=LineKind.THEME) if line.kind is LineKind.SECONDARY_THEME else line
        for side in sides
        for line in side.bonuses
    ]
    distinct = {(line.kind, line.name): line for line in bonuses}.values()
    among = Phrase("the possible bonuses")
    named = [name_matching.pick(parse_term(name), distinct, among) for name in names]
    return {
        line.id for line in bonuses for n in named if (n.kind, n.name) == (line.kind, line.name)
    }


def _as_json(side: Prices) -> dict[str, object]:
    best = [{"cost": reach.cost, "score": reach.score, **asdict(reach)} for reach in side.ladder]
    return {"name": side.character.name, "ardeur": side.character.ardeur, "best": best}


def _bare_theme(text: str) -> WrittenBid:
    character, terms = parse_bid(text)
    if len(terms) > 1 or any(term.kind not in (None, LineKind.THEME) for term in terms):
        raise Refusal(
            "bad_bid", "This command chooses the bonuses itself: write only “Character: Theme”."
        )
    return WrittenBid(character, tuple(Term(term.name, LineKind.THEME) for term in terms))
