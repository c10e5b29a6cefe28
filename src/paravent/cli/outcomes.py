"""`roll` and `act` with characters, where each takes all its steps in one go. Slow to import."""

from dataclasses import replace
from pathlib import Path

from paravent.cli.framework.terminal import Ink, Text
from paravent.cli.options.numbers import whole_number
from paravent.cli.printers.action_text import action_lines
from paravent.cli.printers.layout import apart
from paravent.cli.printers.log_text import aside_lines
from paravent.cli.printers.roll_text import roll_lines
from paravent.cli.session import Session, as_json, find_typed, report
from paravent.cli.trial import open_table
from paravent.core.i18n import Phrase, _
from paravent.core.limits import ATTRIBUTE
from paravent.core.refusal import Refusal
from paravent.systems.ardeur.action_words import mishap_words, what_follows
from paravent.systems.ardeur.commands import ActNow
from paravent.systems.ardeur.entries import ActionEntry
from paravent.systems.ardeur.moves.spending import spend_margin
from paravent.systems.ardeur.name_matching import character_named
from paravent.systems.ardeur.notation import parse_bid
from paravent.systems.ardeur.views import ArdeurView
from paravent.systems.roll_under.commands import Roll


def play_roll(sheet_file: Path | None, subject: str, attribute: str | None, manner: Roll) -> None:
    """`manner` is the roll, less what is rolled."""
    table = open_table(sheet_file, "2d6")
    if attribute is None and not any(map(str.isalpha, subject)):
        command = replace(manner, score=whole_number(subject, ATTRIBUTE))
    else:
        who = find_typed(subject, table.current_view().characters, Phrase("the characters"))
        if attribute is None:
            raise Refusal(
                "bad_usage",
                "Say which attribute {character} rolls, after the name.",
                character=who.name,
            )
        among = Phrase("the attributes of {character}", character=who.name)
        rolled = find_typed(attribute, [i for i in who.items if i.kind == "attribute"], among)
        command = replace(manner, character=who.id, attribute=rolled.id)
    entry = table.do(command)
    report(entry, apart([roll_lines(as_json(entry)), aside_lines(entry)]))


def play_action(sheet_file: Path | None, command: ActNow) -> None:
    table = open_table(sheet_file, "ardeur")
    try:
        entry = table.do(command)
    except Refusal as refusal:
        view = table.current_view()
        if refusal.code != "description_required" or not isinstance(view, ArdeurView):
            raise
        raise _naming_the_option(refusal, view, command) from None
    view = table.current_view()
    assert isinstance(entry, ActionEntry)
    assert isinstance(view, ArdeurView)
    margins = [margin for margin in view.margins if margin.action == entry.id]
    spending = spend_margin(view, margins[0]) if margins else None
    asides: list[Text] = [mishap_words(s.name, s.mishap) for s in entry.sides if s.mishap]
    if isinstance(table, Session):  # on a file of sheets, nothing lasts
        asides = [*aside_lines(entry), *table.victory_lines()]
        if any(side.mishap for side in entry.sides):
            asides.append(
                Ink(_("To create the mishap: paravent context add NAME --mishap"), dim=True)
            )
        if margins:
            asides.append(Ink(_("To spend the margin, see “paravent margin --help”."), dim=True))
    follows = "" if command.secret else what_follows(entry, spending)
    report(entry, apart([action_lines(entry, follows), asides]))


def _naming_the_option(refusal: Refusal, view: ArdeurView, command: ActNow) -> Refusal:
    """The rules ask for a description; here, the remedy is an option."""
    assert command.bid
    actor = character_named(view, parse_bid(command.bid.written or "").character)
    option = "--say" if refusal.parameters["character"] == actor.name else "--reply"
    about = {"option": option, **refusal.parameters}
    if view.rules.typed_descriptions:
        return Refusal(
            "description_required",
            "This table wants descriptions in writing: "
            "tell how {character} uses {names}, with {option}.",
            **about,
        )
    return Refusal(
        "description_required",
        "Describe how {character} uses {names}, with {option}, "
        "or add --spoken if it was said aloud.",
        **about,
    )
