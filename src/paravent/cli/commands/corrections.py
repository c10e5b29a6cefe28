"""Coming back to what was played, or to what is still waiting."""

import click

from paravent.cli.framework.base import Argument, Command
from paravent.cli.framework.terminal import Ink
from paravent.cli.options.table_option import table_options
from paravent.cli.printers.table_text import waiting
from paravent.cli.session import Session, report
from paravent.core.i18n import N_
from paravent.core.refusal import Refusal
from paravent.table import commands
from paravent.table.entry_words import headline

_entry_option = click.option(
    "--entry", metavar="ID", help=N_("An earlier roll or action, by its id in the log.")
)


@click.command(
    cls=Command,
    help=N_("Take back the latest act, as many times as needed."),
    examples=["paravent undo --table Col"],
)
@table_options
def undo() -> None:
    Session().play(commands.Undo())


@click.command(
    cls=Command,
    help=N_("Restore what was just undone, with the same dice."),
    examples=["paravent redo --table Col"],
)
@table_options
def redo() -> None:
    Session().play(commands.Redo())


@click.command(
    cls=Command,
    help=N_(
        "Note the consequence of the latest roll or action.\n\n"
        "A new note replaces the earlier one, and an empty note erases it."
    ),
    examples=['paravent note "cheville tordue" --pin --table Phare'],
)
@click.argument("text", cls=Argument, metavar=N_("TEXT"))
@click.option("--pin", is_flag=True, help=N_("2d6: also keep it on the character's sheet."))
@_entry_option
@table_options
def note(text: str, pin: bool, entry: str | None) -> None:
    session = Session()
    session.check_options("2d6", {"--pin": pin})
    if entry is not None:
        noted = session.do(commands.Note(entry=entry, text=text, pin=pin))
        report(noted, [headline(noted)])
        return
    result = next(session.results(), None)
    if result is None:
        raise Refusal("nothing_to_do", "There is no roll or action to note yet.")
    noted = session.do(commands.Note(entry=result.id, text=text, pin=pin))
    report(noted, [Ink(headline(result), bold=True), headline(noted)])


@click.command(
    cls=Command,
    help=N_("Show everyone the latest secret or private roll or action."),
    examples=["paravent reveal --table Phare"],
)
@_entry_option
@table_options
def reveal(entry: str | None) -> None:
    session = Session()
    if entry is None:
        entry = next((each.id for each in session.results() if each.visibility != "public"), None)
    if entry is None:
        raise Refusal("nothing_to_do", "There is no secret or private result to reveal.")
    session.play(commands.Reveal(entry=entry))


@click.command(
    cls=Command,
    help=N_(
        "Call off an action or a roll that is still waiting.\n\n"
        "“paravent show” lists them. When several are waiting, say which."
    ),
    examples=["paravent cancel --table Col"],
)
@click.option("--action", metavar="ID", help=N_("Its id, as “paravent show” gives it."))
@table_options
def cancel(action: str | None) -> None:
    session = Session()
    ids = list(waiting(session.view)) if action is None else [action]
    if not ids:
        raise Refusal(
            "nothing_to_do", "Nothing is waiting: to take back a result, use “paravent undo”."
        )
    if len(ids) > 1:
        raise Refusal(
            "ambiguous_name",
            "Several things are waiting: give --action one of the ids that “paravent show” lists.",
        )
    session.play(commands.Cancel(action=ids[0]))
