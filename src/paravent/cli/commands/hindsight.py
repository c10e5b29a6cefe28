"""Coming back to what was played, or to what is still waiting."""

import click

from paravent.cli.framework import Argument, Command
from paravent.cli.printers.layout import wrapped
from paravent.cli.printers.tables import waiting
from paravent.cli.sitting import Sitting, report
from paravent.cli.table_options import table_options
from paravent.cli.terminal import Ink
from paravent.core.i18n import N_, _
from paravent.core.refusal import Refusal
from paravent.play import commands
from paravent.reports.telling import headline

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
    Sitting().play(commands.Undo())


@click.command(
    cls=Command,
    help=N_("Restore what was just undone, with the same dice."),
    examples=["paravent redo --table Col"],
)
@table_options
def redo() -> None:
    Sitting().play(commands.Redo())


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
    sitting = Sitting()
    sitting.check_options("2d6", {"--pin": pin})
    if entry is not None:
        noted = sitting.do(commands.Note(entry=entry, text=text, pin=pin))
        report(noted, [headline(noted)])
        return
    result = next(sitting.results(), None)
    if result is None:
        raise Refusal("nothing_to_do", "There is no roll or action to note yet.")
    noted = sitting.do(commands.Note(entry=result.id, text=text, pin=pin))
    report(noted, [Ink(headline(result), bold=True), headline(noted)])


@click.command(
    cls=Command,
    help=N_("Show everyone the latest secret or private roll or action.\n\nThis cannot be undone."),
    examples=["paravent reveal --table Phare"],
)
@_entry_option
@table_options
def reveal(entry: str | None) -> None:
    sitting = Sitting()
    if entry is None:
        entry = next((each.id for each in sitting.results() if each.visibility != "public"), None)
    if entry is None:
        raise Refusal("nothing_to_do", "There is no secret or private result to reveal.")
    final = _("A reveal cannot be undone: “paravent undo” would take back the latest act instead.")
    sitting.tell(sitting.do(commands.Reveal(entry=entry)), wrapped(final))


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
    sitting = Sitting()
    ids = list(waiting(sitting.view)) if action is None else [action]
    if not ids:
        raise Refusal(
            "nothing_to_do", "Nothing is waiting: to take back a result, use “paravent undo”."
        )
    if len(ids) > 1:
        raise Refusal(
            "ambiguous_name",
            "Several things are waiting: give --action one of the ids that “paravent show” lists.",
        )
    sitting.play(commands.Cancel(action=ids[0]))
