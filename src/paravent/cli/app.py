"""The way in and the way out: the list of commands, and what becomes of a refusal."""

import gc
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from itertools import takewhile

import click

from paravent import __version__
from paravent.cli.framework import terminal
from paravent.cli.framework.base import Group, Invocation, answer, eager_flag
from paravent.cli.framework.language import chosen_language, everything_speaking
from paravent.cli.options.table_option import table_options
from paravent.core.i18n import N_, _
from paravent.core.refusal import Refusal

# The sections of --help. Each command is named with the module of `commands` that defines it.
SECTIONS = {
    N_("Sit down at a table"): {
        "serve": "serve",
        "new": "tables",
        "tables": "tables",
        "show": "show",
        "moves": "moves",
        "link": "tables",
    },
    N_("Resolve an action"): {
        "roll": "roll",
        "act": "act",
        "margin": "margin",
        "note": "corrections",
        "reveal": "corrections",
    },
    N_("Tell the story"): {
        **dict.fromkeys(["scene", "narrate", "hand", "notepad", "end"], "story"),
        **dict.fromkeys(["scenario", "handout", "unmask"], "scenario"),
    },
    N_("Between two actions"): {
        "context": "contexts",
        "trouble": "economy",
        "concede": "economy",
        "adjust": "economy",
        **dict.fromkeys(["counter", "condition", "throw"], "expedition"),
    },
    N_("After the adventure"): dict.fromkeys(["xp", "keep"], "experience"),
    N_("Mend a mistake"): dict.fromkeys(["undo", "redo", "cancel"], "corrections"),
    N_("Prepare a session"): {
        "sheets": "sheets",
        "load": "characters",
        "character": "characters",
        "item": "items",
        "rule": "economy",
        "odds": "odds",
        "costs": "costs",
    },
    N_("Look back"): dict.fromkeys(["recap", "log", "chronicle", "ledger"], "show"),
    N_("Keep your tables"): dict.fromkeys(
        ["export", "import", "rename", "delete", "copy-database"], "tables"
    ),
}
_MODULES = {name: module for section in SECTIONS.values() for name, module in section.items()}

_REFUSED, _BAD_USAGE, _INTERRUPTED = 1, 2, 130
_CLICKS_QUOTES = re.compile(r"(?<!\S)'([\w-]+)'(?!\w)")  # it quotes as Python does, in any language


class _Paravent(Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        module = import_module(f"paravent.cli.commands.{_MODULES[cmd_name]}")
        commands = (each for each in vars(module).values() if isinstance(each, click.Command))
        return next(command for command in commands if command.name == cmd_name)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        if name == "serve" and (database := ctx.meta.get("db")) is not None:
            rest = ["--db", database, *rest]  # it reads its settings itself
        return name, command, rest

    def sections(self, ctx: click.Context) -> dict[str, list[str]]:
        return {title: list(names) for title, names in SECTIONS.items()}


def _show_version(ctx: click.Context) -> None:
    answer({"version": __version__}, lambda shape: [f"paravent {shape['version']}"])


@click.group(
    cls=_Paravent,
    invoke_without_command=True,
    help=N_(
        "A referee for two tabletop role-playing systems, 2d6 and Ardeur.\n\n"
        "Without a command, it starts the live table, as “serve” does."
    ),
    params=[eager_flag(["--version"], N_("Show the version."), _show_version)],
    examples=["paravent roll 4 --advantage", "paravent act --help"],
)
@table_options
@click.pass_context
def paravent(ctx: click.Context) -> None:
    if ctx.invoked_subcommand is None:
        _name, serve, args = paravent.resolve_command(ctx, ["serve"])
        assert serve is not None
        # Parsed as if typed, so that its settings are read from the environment.
        with serve.make_context("serve", args, parent=ctx) as serving:
            serve.invoke(serving)


def main(args: Sequence[str] | None = None) -> int:
    """Run one command, and give its exit status."""
    gc.set_threshold(100_000)  # at its default, the collector adds a fifth to a served command
    args = sys.argv[1:] if args is None else args
    # Read ahead of click, since they also govern how click's own complaints are told.
    options = list(takewhile(lambda arg: arg != "--", args))
    invocation = Invocation(json="--json" in options)
    with everything_speaking(chosen_language(options)):
        try:
            status = paravent.main(args, "paravent", standalone_mode=False, obj=invocation)
        except click.UsageError as error:
            return _refuse("bad_usage", _with_way_to_help(error), invocation)
        except Refusal as refusal:
            return _refuse(refusal.code, str(refusal), invocation)
        except click.Abort:
            return _INTERRUPTED
    return status if isinstance(status, int) else 0


def _with_way_to_help(error: click.UsageError) -> str:
    command = error.ctx.command_path if error.ctx else "paravent"
    problem = _CLICKS_QUOTES.sub(lambda word: _("“{name}”", name=word[1]), error.format_message())
    return _("{problem} See “{command} --help”.", problem=problem, command=command)


def _refuse(code: str, message: str, invocation: Invocation) -> int:
    if invocation.json:
        terminal.show_json({"error": {"code": code, "message": message}})
    else:
        terminal.complain(terminal.Ink(message, "red"))
    return _BAD_USAGE if code == "bad_usage" else _REFUSED
