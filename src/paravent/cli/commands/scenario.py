"""The scenario, and showing the players a part of it."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from paravent.cli.framework import terminal
from paravent.cli.framework.base import Argument, Command, Group
from paravent.cli.options.arguments import character_argument
from paravent.cli.options.output_option import ANY_PATH, deliver, output_option
from paravent.cli.options.table_option import table_options
from paravent.cli.printers.layout import INDENT, apart, wrapped
from paravent.cli.printers.log_text import entry_lines
from paravent.cli.session import Session, report
from paravent.core import limits
from paravent.core.i18n import N_, _
from paravent.core.refusal import Refusal
from paravent.documents.sheet_reading import read_up_to
from paravent.service import scenario_work
from paravent.table.commands import Unmask
from paravent.table.entries import LogEntry
from paravent.table.pages import PageView
from paravent.table.scenario_commands import HandOut, LoadScenario


@click.group(
    cls=Group,
    help=N_("Load or read the GM's private pages."),
    examples=["paravent scenario show --table Col"],
)
@table_options
def scenario() -> None:
    pass


@scenario.command(
    help=N_(
        "Load an adventure from Markdown, docx, odt or PDF.\n\n"
        "Each heading becomes a page, and each stat block a hidden NPC. "
        "Loading it again keeps your own edits, and what was played."
    ),
    examples=["paravent scenario load aventure.md --table Col"],
)
@click.argument("file", cls=Argument, metavar=N_("FILE"), type=ANY_PATH)
@click.option("--dry-run", is_flag=True, help=N_("Show what would change, and store nothing."))
@table_options
def load(file: Path, dry_run: bool) -> None:
    session = Session()
    service, content = session.service, read_up_to(file, limits.SCENARIO_BYTES)
    reading = scenario_work.read(service, session.gm, content, file.name)
    for warning in reading.warnings:
        terminal.warn(str(warning))
    try:
        if dry_run:
            entry = service.play.preview(session.gm, LoadScenario(pages=reading.scenario.pages))
        else:
            entry = service.scenarios.load(session.gm, reading.scenario)
    except Refusal as refusal:
        if refusal.code != "nothing_to_do":
            raise
        same = _("Nothing changes: the table already has all that this file holds.")
        report({"kind": "pages", "added": [], "changed": []}, [same])
        return
    assert isinstance(entry, LogEntry)
    reminder = [_("Nothing was stored: to apply this, leave out --dry-run.")] * dry_run
    report(entry, apart([entry_lines(entry), reminder]))


@scenario.command(
    help=N_("Read the pages or, with --output, save them as Markdown that loads back."),
    examples=["paravent scenario show --table Col"],
)
@output_option
@table_options
def show(output: Path | None) -> None:
    session = Session()
    if output:
        deliver(scenario_work.markdown(session.service, session.gm).encode(), output, private=True)
        return
    pages = session.service.scenarios.pages(session.gm)
    report(
        {"pages": pages}, apart(map(_page_lines, pages)) if pages else [_("There is no page yet.")]
    )


def _page_lines(page: PageView) -> Iterator[terminal.Text]:
    played: Iterable[terminal.Text] = [" · ", _("played")] * page.played
    yield [INDENT * page.depth, terminal.Ink(page.title, bold=True), *played]
    yield from wrapped(page.text)


@click.command(
    cls=Command,
    help=N_("Show a text to everyone, or to some PCs, who keep it."),
    examples=['paravent handout "La tombe est vide." --to Isaure --table Col'],
)
@click.argument("text", cls=Argument, metavar=N_("TEXT"))
@click.option(
    "--to", metavar=N_("CHARACTER"), multiple=True, help=N_("For this PC. May be repeated.")
)
@table_options
def handout(text: str, to: tuple[str, ...]) -> None:
    session = Session()
    readers = tuple(session.player_character(each).id for each in to)
    session.play(HandOut(text=text, to=readers or None))


@click.command(
    cls=Command,
    help=N_("Tell everyone who an NPC with an alias is."),
    examples=["paravent unmask Morvan --table Col"],
)
@character_argument
@table_options
def unmask(character: str) -> None:
    session = Session()
    session.play(Unmask(character=session.character(character).id))
