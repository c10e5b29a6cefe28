import json
import os
import shlex
from pathlib import Path

import click
import pytest
from babel.messages.extract import extract_from_dir

import paravent as package
from paravent.cli import app
from paravent.systems.ardeur.commands import OpenAction
from tests import catalogues
from tests.cli.running import from_a_page, installed

COMMANDS = [name for section in app.SECTIONS.values() for name in section]


@pytest.mark.parametrize(
    ("locale", "french"),
    [
        ({"LANG": "fr_FR.UTF-8"}, True),
        ({"LANG": "French_France.1252"}, True),
        ({"LANG": "fr_FR", "LC_MESSAGES": "en_GB"}, False),
        ({"LC_MESSAGES": "en_GB", "LC_ALL": "fr_CA"}, True),
        ({"LANGUAGE": "br:fr:en", "LANG": "br_FR"}, True),
        ({"LANG": "de_DE.UTF-8"}, False),
        ({"LANG": "frr_DE"}, False),
    ],
)
def test_the_language_follows_the_locale(paravent, monkeypatch, locale, french):
    for name, value in locale.items():
        monkeypatch.setenv(name, value)

    assert ("Échec" if french else "Failure") in paravent("roll", 1, "--dice=2,3").out
    assert os.environ.get("LANGUAGE") == locale.get("LANGUAGE")


@pytest.mark.parametrize(
    "args",
    ["--lang fr --json roll 7", "roll --json 7 --lang=FR", "--lang en roll 7 --lang fr --json"],
)
def test_json_and_lang_go_before_or_after_the_command(paravent, args):
    assert json.loads(paravent(*args.split()).out)["error"]["message"].startswith("Un attribut")


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_in_both_languages_with_an_example(paravent, command):
    english, french = (paravent(command, "--help", "--lang", each).out for each in ("en", "fr"))

    assert f"\nExamples\n  paravent {command}" in english
    assert f"\nExemples\n  paravent {command}" in french
    assert "--json" in english and "Affiche cette aide." in french
    assert f"\n  {command} " in paravent("--help").out


def examples_of(command):
    for line in "\n".join(command.examples).replace("\\\n", "").splitlines():
        yield shlex.split(line)[1:]
    for subcommand in getattr(command, "commands", {}).values():
        yield from examples_of(subcommand)


def runnable_examples():
    """All but those that need a server, or a file of the user's own."""
    for name in COMMANDS:
        for args in examples_of(app.paravent.get_command(None, name)):
            if not {"serve", "personnages.xlsx", "postgresql:///paravent"} & set(args):
                yield args


DUEL = 'act "Morvan: Autorité" --against Bastien --table Col'
BEFORE_THE_EXAMPLE = {
    "hand": "hand Bastien --table Col",
    "pay": "context add embuscade --paid Isaure=1 --table Col",
    "xp": "end adventure --xp 2 --table Col",
    "keep": """
        item add Bastien weakness balafre --value 2 --table Col
        item add Bastien weakness boiteux --value 1 --table Col
        end adventure --table Col
    """,
    "conflict": "adjust Morvan --on-stage --out --table Col",
    "unmask": "character edit Morvan --alias Inconnu --shown --table Col",
    "counter": "counter Rations --new 2 --of Célestin --table Phare",
    "--remove": "condition Anouk Faim --table Phare",
    "margin": DUEL,
    "undo": DUEL,
    "redo": f"{DUEL}\nundo --table Col",
    "note": "roll Anouk Vigueur --table Phare",
    "reveal": "roll Anouk Vigueur --secret --table Phare",
    "import": "export --output col.json --table Col",
}


@pytest.mark.parametrize("args", list(runnable_examples()), ids=" ".join)
@pytest.mark.slow
def test_the_examples_in_the_help_work_on_the_example_sheets(
    desk, example_tables, monkeypatch, args
):
    if args[0] != "new":
        example_tables("Col", "Phare")
    if before := next(filter(None, map(BEFORE_THE_EXAMPLE.get, args[:4])), None):
        desk.play(before)
    if args[0] == "cancel":
        monkeypatch.setenv("PARAVENT_TABLE", "Col")
        from_a_page(OpenAction(character="Isaure"))
    Path("renforts.csv").write_text("nom;thèmes\nGaspard;Cuisine 3\n", encoding="utf-8")

    Path("aventure.md").write_text("# Le col\n\nIl neige.\n", encoding="utf-8")
    run = desk(*args, *["--yes"] * (args[0] == "delete"))

    assert (run.status, bool(run.err)) == (0, False)


@pytest.mark.parametrize("args", [[], ["--db", "other.db"], ["--db", "other.db", "serve"]])
def test_without_a_command_it_serves_with_the_usual_settings(paravent, monkeypatch, args):
    served = []
    serve = app.paravent.get_command(None, "serve")
    monkeypatch.setattr(serve, "callback", lambda **settings: served.append(settings))
    monkeypatch.setenv("PARAVENT_PORT", "8123")

    assert paravent(*args).status == 0
    assert [(settings["port"], settings["db"]) for settings in served] == [
        (8123, "other.db" if args else os.environ["PARAVENT_DB"])
    ]


USAGE_ERRORS = [
    ("rolll", "did you mean “roll”?", "vouliez-vous dire « roll » ?"),
    ("roll", "Missing argument SCORE|CHARACTER.", "Il manque l’argument SCORE|PERSONNAGE."),
    ("roll 4 --dice", "requires an argument", "L’option « --dice » attend une valeur."),
    ("roll 4 --advantage=1", "does not take a value", "ne prend pas de valeur"),
    ("roll 4 --avantage", "Did you mean “--advantage”?", "Vouliez-vous dire « --advantage » ?"),
    ("sheets a --system d20", "is not one of", "choisissez parmi « 2d6 », « ardeur »"),
    ("act Ysé: Forêt + arc", "goes in quotes", "entre guillemets"),
]


@pytest.mark.parametrize(("args", "english", "french"), USAGE_ERRORS)
def test_bad_usage_gets_one_line_in_either_language(paravent, args, english, french):
    for language, words in (("en", english), ("fr", french)):
        run = paravent("--lang", language, *args.split())

        assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
        assert words in run.err and "--help" in run.err


@pytest.mark.parametrize("args", [each[0] for each in USAGE_ERRORS] + ["roll 4 --lang de"])
def test_bad_usage_under_json_gives_the_error_object(paravent, args):
    run = paravent("--json", *args.split())

    assert (run.status, json.loads(run.out)["error"]["code"], run.err) == (2, "bad_usage", "")


def test_french_has_its_plurals(paravent):
    assert paravent("sheets", "sheets/ravine.yaml", "--lang=fr").out.startswith(
        "2d6 · 3 personnages"
    )


def test_clicks_catalogue_translates_what_this_version_of_click_says():
    said = {message for _, _, message, *_ in extract_from_dir(Path(click.__file__).parent)}

    assert {m.id for name, m in catalogues.in_french() if name == "click.po"} - said == set()


def test_the_version_is_the_packages(paravent):
    assert paravent("--version").out == f"paravent {package.__version__}\n"
    assert paravent.json("--version") == {"version": package.__version__}


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("ro", "roll\n2d6\xa0: lance deux dés"), ("roll --adv", "--advantage\nTrois dés")],
)
def test_the_shell_completes_commands_and_options_in_the_users_language(typed, offered):
    asking = {
        "_PARAVENT_COMPLETE": "zsh_complete",
        "COMP_WORDS": f"paravent {typed}",
        "COMP_CWORD": str(len(typed.split())),
        "LANGUAGE": "fr",
    }

    assert offered in installed(env=asking).stdout.decode()
