"""Scenes, narration, the hand, and the end of a session or an adventure."""

import click

from paravent.cli.framework.base import Argument, Command, Group
from paravent.cli.options.numbers import whole_number
from paravent.cli.options.table_option import table_options
from paravent.cli.printers.layout import wrapped
from paravent.cli.printers.table_text import hand_lines
from paravent.cli.session import Session, report
from paravent.core.i18n import N_, _
from paravent.core.limits import EXPERIENCE
from paravent.core.refusal import Refusal
from paravent.systems.ardeur.commands import DeclareWon, EndAdventure, PassHand
from paravent.systems.ardeur.views import ArdeurView
from paravent.table.commands import EditNotepad, EndSession, Narrate, StartScene


@click.command(
    cls=Command,
    help=N_(
        "Start a new scene.\n\n"
        "In Ardeur, unspent margins lapse, PCs who were out come back, "
        "and those who sat the last scene out gain 1 ardeur."
    ),
    examples=['paravent scene "Le péage" --absent Pépin --clear-contexts --table Col'],
)
@click.argument("title", cls=Argument, metavar=N_("TITLE"))
@click.option(
    "--absent",
    metavar=N_("CHARACTER"),
    multiple=True,
    help=N_("Ardeur: a PC who sits this scene out. May be repeated."),
)
@click.option(
    "--cast", metavar=N_("NPC"), multiple=True, help=N_("Ardeur: an NPC on stage. May be repeated.")
)
@click.option("--clear-contexts", is_flag=True, help=N_("Ardeur: remove every context."))
@table_options
def scene(title: str, absent: tuple[str, ...], cast: tuple[str, ...], clear_contexts: bool) -> None:
    session = Session()
    session.check_options(
        "ardeur", {"--absent": absent, "--cast": cast, "--clear-contexts": clear_contexts}
    )
    away = tuple(session.player_character(each).id for each in absent)
    on_stage = tuple(session.character(each).id for each in cast)
    session.play(StartScene(title=title, absent=away, cast=on_stage, clear_contexts=clear_contexts))


@click.command(
    cls=Command,
    help=N_("Tell what happens. Every seat reads it, and it goes into the chronicle."),
    examples=['paravent narrate "La neige commence à tomber." --table Col'],
)
@click.argument("text", cls=Argument, metavar=N_("TEXT"))
@table_options
def narrate(text: str) -> None:
    Session().play(Narrate(text=text))


@click.command(
    cls=Command,
    help=N_(
        "Ardeur: give the hand to a PC or, without one, take it.\n\n"
        "It shows whose turn it is, and stops nobody from acting."
    ),
    examples=["paravent hand Isaure --table Col", "paravent hand --stop --table Col"],
)
@click.argument("character", cls=Argument, metavar=N_("CHARACTER"), required=False)
@click.option("--stop", is_flag=True, help=N_("The hand no longer goes round."))
@table_options
def hand(character: str | None, stop: bool) -> None:
    if stop and character is not None:
        raise Refusal("bad_usage", "Choose between a character and --stop, not both.")
    session = Session()
    session.must_play("ardeur")
    to = None if character is None else session.player_character(character).id
    session.service.play.do(session.gm, PassHand(to=to, stop=stop))
    view = session.current_view()
    assert isinstance(view, ArdeurView)
    report({"hand": view.hand}, hand_lines(view.hand) or [_("The hand is not going round.")])


@click.command(
    cls=Command,
    help=N_("Read the GM's private notepad, or add a line to it."),
    examples=['paravent notepad "Morvan sait où est le frère." --table Col'],
)
@click.argument("text", cls=Argument, metavar=N_("TEXT"), required=False)
@table_options
def notepad(text: str | None) -> None:
    session = Session()
    written = session.view.notepad or ""
    if text is not None:
        command = EditNotepad(text="\n".join(filter(None, (written, text))), text_was=written)
        session.service.play.do(session.gm, command)
        written = session.current_view().notepad or ""
    report({"notepad": written}, wrapped(written) or [_("The notepad is empty.")])


@click.group(
    cls=Group,
    help=N_("End the session or, in Ardeur, the adventure."),
    examples=["paravent end session --table Col"],
)
@table_options
def end() -> None:
    pass


@end.command(
    "session",
    help=N_("End the session. In Ardeur, each patron may be called on afresh."),
    examples=["paravent end session --table Col"],
)
@table_options
def end_session() -> None:
    Session().play(EndSession())


@end.command(
    "conflict",
    help=N_("Ardeur: tell the players that they have won, once every NPC on stage is out."),
    examples=["paravent end conflict --table Col"],
)
@table_options
def end_conflict() -> None:
    session = Session()
    session.must_play("ardeur")
    session.play(DeclareWon())


@end.command(
    "adventure",
    help=N_(
        "Ardeur: end the adventure, and give each PC experience.\n\n"
        "It ends the scene and the session too. Then see “paravent xp” and “paravent keep”."
    ),
    examples=["paravent end adventure --xp 2 --refill --table Col"],
)
@click.option("--xp", metavar="N", default="1", help=N_("The experience of each PC. Default: 1."))
@click.option("--refill", is_flag=True, help=N_("Put every PC back to the starting ardeur."))
@table_options
def end_adventure(xp: str, refill: bool) -> None:
    session = Session()
    session.must_play("ardeur")
    session.play(EndAdventure(xp=whole_number(xp, EXPERIENCE), refill=refill))
