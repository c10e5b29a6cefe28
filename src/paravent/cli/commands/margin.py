import click

from paravent.cli.framework.base import Argument, Group
from paravent.cli.options.arguments import name_argument
from paravent.cli.options.table_option import remembered, table_options, typed
from paravent.cli.printers.layout import wrapped
from paravent.cli.session import Session, find_typed
from paravent.core.i18n import N_, Phrase, _
from paravent.systems.ardeur.commands import SpendMargin, TakeDrain, TakeWeakness
from paravent.systems.ardeur.entries import MarginEntry
from paravent.table.entry_words import headline

_action_option = click.option(
    "--action",
    metavar="ID",
    expose_value=False,
    callback=remembered,
    help=N_("An earlier margin, by the id that “paravent show” gives."),
)
_loser_argument = click.argument("character", cls=Argument, metavar=N_("CHARACTER"), required=False)


@click.group(
    cls=Group,
    help=N_(
        "Ardeur: spend the latest unspent margin.\n\n"
        "An action against someone, or an opposition, leaves one, until the scene ends."
    ),
    examples=[
        "paravent margin drain --table Col",
        'paravent margin context "pont coupé" --table Col',
    ],
)
@_action_option
@table_options
def margin() -> None:
    pass


@margin.command(
    help=N_("The loser loses that much ardeur.\n\nAfter a tie, say who is drained."),
    examples=["paravent margin drain Bastien --table Col"],
)
@_loser_argument
@_action_option
@table_options
def drain(character: str | None) -> None:
    session = Session()
    _spend(session, TakeDrain(action=typed("action"), character=_loser(session, character)))


@margin.command(
    help=N_("A losing PC takes a new weakness in place of a drain.\n\nAfter a tie, say which PC."),
    examples=['paravent margin weakness "épaule démise" --table Col'],
)
@name_argument
@_loser_argument
@_action_option
@table_options
def weakness(name: str, character: str | None) -> None:
    session = Session()
    loser = _loser(session, character)
    _spend(session, TakeWeakness(action=typed("action"), name=name, character=loser))


@margin.command(
    help=N_("Create a context worth the margin."),
    examples=['paravent margin context "pont coupé" --table Col'],
)
@name_argument
@_action_option
@table_options
def context(name: str) -> None:
    _spend(Session(), SpendMargin(action=typed("action"), choice="context", name=name))


@margin.command(
    help=N_("Raise a context by 1."), examples=["paravent margin boost brouillard --table Col"]
)
@name_argument
@_action_option
@table_options
def boost(name: str) -> None:
    session = Session()
    _spend(
        session, SpendMargin(action=typed("action"), choice="boost", name=session.context(name).id)
    )


@margin.command(help=N_("Leave the margin unspent."), examples=["paravent margin skip --table Col"])
@_action_option
@table_options
def skip() -> None:
    _spend(Session(), SpendMargin(action=typed("action"), choice="skip"))


def _spend(session: Session, command: SpendMargin | TakeDrain | TakeWeakness) -> None:
    entry = session.do(command)
    assert isinstance(entry, MarginEntry)
    since, action = next(
        pair for pair in enumerate(session.results()) if pair[1].id == entry.action
    )
    origin = _("This margin came from an earlier action: {action}", action=headline(action))
    session.tell(entry, wrapped(origin) if since else ())


def _loser(session: Session, character: str | None) -> str | None:
    margins = [each for each in session.ardeur.margins if typed("action") in (None, each.action)]
    if character is None or not margins:
        return character  # with no margin to spend, the table says so
    return find_typed(character, margins[-1].losers, Phrase("those who lost that action")).id
