"""Who is at the table."""

from pathlib import Path

import click

from paravent.cli.framework.base import Argument, Command, Group
from paravent.cli.framework.terminal import Ink
from paravent.cli.options.arguments import character_argument, name_argument, new_name_option
from paravent.cli.options.numbers import any_number, named_numbers, whole_number
from paravent.cli.options.output_option import ANY_PATH
from paravent.cli.options.sheets_option import npc_option, read_with_warnings
from paravent.cli.options.table_option import table_options
from paravent.cli.printers.layout import apart
from paravent.cli.printers.log_text import entry_lines
from paravent.cli.printers.sheet_text import character_lines
from paravent.cli.printers.table_text import kept_lines
from paravent.cli.session import Session, as_json, report
from paravent.core.i18n import N_, _
from paravent.core.limits import ARDEUR
from paravent.core.refusal import Refusal
from paravent.systems.ardeur.commands import AddQuickNpc
from paravent.table.commands import AddCharacter, EditCharacter, LoadSheets, RemoveCharacter
from paravent.table.entries import SheetEntry
from paravent.table.sheet_loading import known_scores, newly_visible

_SCORE = N_("NAME=N")
_secret_notes_option = click.option(
    "--secret-notes", metavar=N_("TEXT"), help=N_("Notes for the game master alone.")
)


@click.group(
    "character",
    cls=Group,
    help=N_("Add, change or remove a character."),
    examples=["paravent character add Gaspard --theme Cuisine=3 --table Col"],
)
@table_options
def characters() -> None:
    pass


@characters.command(
    help=N_("Add a character.\n\nEach option that gives a line of the sheet may be repeated."),
    examples=[
        "paravent character add Gaspard --theme Cuisine=3 --tool louche=1 --table Col",
        "paravent character add Soizic --attribute Vigueur=3 --table Phare",
    ],
)
@name_argument
@click.option("--npc", is_flag=True, help=N_("An NPC, hidden until it acts or is shown."))
@click.option("--attribute", metavar=_SCORE, multiple=True, help=N_("2d6: an attribute."))
@click.option("--theme", metavar=_SCORE, multiple=True, help=N_("Ardeur: a theme."))
@click.option("--trait", metavar=_SCORE, multiple=True, help=N_("Ardeur: a trait."))
@click.option("--tool", metavar=_SCORE, multiple=True, help=N_("Ardeur: a tool."))
@click.option("--weakness", metavar=_SCORE, multiple=True, help=N_("Ardeur: a weakness."))
@click.option("--patron", metavar=_SCORE, multiple=True, help=N_("Ardeur: its patron."))
@click.option("--ardeur", metavar="N", help=N_("Its ardeur, if not the table's starting ardeur."))
@click.option("--notes", metavar=N_("TEXT"), default="", help=N_("The notes on its sheet."))
@_secret_notes_option
@table_options
def add(
    name: str,
    npc: bool,
    ardeur: str | None,
    notes: str,
    secret_notes: str | None,
    **lines: tuple[str, ...],
) -> None:
    session = Session()
    given = {f"--{option}": values for option, values in lines.items()}
    session.check_options("2d6", {"--attribute": given.pop("--attribute")})
    session.check_options("ardeur", {**given, "--ardeur": ardeur})
    _bring_in(
        session,
        AddCharacter(
            name=name,
            npc=npc,
            notes=notes,
            secret_notes=secret_notes or "",
            ardeur=None if ardeur is None else whole_number(ardeur, ARDEUR),
            attributes=named_numbers(lines["attribute"]),
            themes=named_numbers(lines["theme"]),
            traits=named_numbers(lines["trait"]),
            tools=named_numbers(lines["tool"]),
            weaknesses=named_numbers(lines["weakness"]),
            patron=named_numbers(lines["patron"]),
        ),
    )


@characters.command(
    help=N_(
        "Ardeur: add a quick NPC, of a level from 3 to 11.\n\n"
        "Its first trait is worth its level, and each further one a point less."
    ),
    examples=["paravent character quick Ours 5 --trait griffes --trait énorme --table Col"],
)
@name_argument
@click.argument("level", cls=Argument, metavar=N_("LEVEL"))
@click.option(
    "--trait", metavar=N_("NAME"), multiple=True, help=N_("Up to five traits, the best first.")
)
@table_options
def quick(name: str, level: str, trait: tuple[str, ...]) -> None:
    _bring_in(Session(), AddQuickNpc(name=name, level=any_number(level), traits=trait))


@characters.command(
    help=N_("Rename a character, rewrite its notes, show or hide an NPC."),
    examples=["paravent character edit Morvan --shown --table Col"],
)
@character_argument
@new_name_option
@click.option("--notes", metavar=N_("TEXT"), help=N_("The notes on its sheet."))
@_secret_notes_option
@click.option("--alias", metavar=N_("NAME"), help=N_("The only name that the players read."))
@click.option("--npc/--pc", default=None, help=N_("Make it an NPC, or a PC."))
@click.option("--shown/--hidden", default=None, help=N_("Whether the players know of this NPC."))
@table_options
def edit(
    character: str,
    name: str | None,
    notes: str | None,
    secret_notes: str | None,
    alias: str | None,
    npc: bool | None,
    shown: bool | None,
) -> None:
    session = Session()
    who = session.character(character).id
    session.play(
        EditCharacter(
            character=who,
            name=name,
            notes=notes,
            secret_notes=secret_notes,
            alias=alias,
            npc=npc,
            shown=shown,
        )
    )


@characters.command(
    help=N_("Remove a character. Undo brings it back."),
    examples=["paravent character remove Louve --table Col"],
)
@character_argument
@table_options
def remove(character: str) -> None:
    session = Session()
    session.play(RemoveCharacter(character=session.character(character).id))


@click.command(
    cls=Command,
    help=N_(
        "Bring a file of sheets into a running table.\n\n"
        "New characters are added and the others updated, in one act that undo takes back. "
        "No line is removed, and those already at the table keep their ardeur."
    ),
    examples=["paravent load renforts.csv --dry-run --table Col"],
)
@click.argument("file", cls=Argument, metavar=N_("FILE"), type=ANY_PATH)
@click.option("--dry-run", is_flag=True, help=N_("Show what would change, and store nothing."))
@npc_option
@table_options
def load(file: Path, dry_run: bool, npc: bool) -> None:
    session = Session()
    known = known_scores(session.view.characters)
    sheets = read_with_warnings(file, session.table.system, npc=npc, known=known)
    command = LoadSheets(sheets=sheets)
    kept = list(kept_lines(session.view, command.sheets))
    play = session.service.play
    try:
        entry = (play.preview if dry_run else play.do)(session.gm, command)
    except Refusal as refusal:
        if refusal.code != "nothing_to_do":
            raise
        same = _("Nothing changes: the table already has all that this file holds.")
        report({"kind": "sheet", "edits": [], "contexts": []}, apart([[same], kept]))
        return
    assert isinstance(entry, SheetEntry)
    if visible := ", ".join(newly_visible(entry, sheets)):
        kept.insert(0, Ink(f"{_('The players will see these sheets:')} {visible}", "yellow"))
    if dry_run:
        reminder = Ink(_("Nothing was stored: to apply this, leave out --dry-run."), "yellow")
        report(entry, apart([entry_lines(entry), kept, [reminder]]))
    else:
        session.tell(entry, kept)


def _bring_in(session: Session, command: AddCharacter | AddQuickNpc) -> None:
    """Answer with the new sheet, which the table has filled in."""
    entry = session.do(command)
    assert isinstance(entry, SheetEntry)
    report(entry, character_lines(as_json(session.character(entry.edits[0].character_id))))
