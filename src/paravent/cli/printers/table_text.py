"""A stored table: where it stopped, then its sheets."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, get_args

from paravent.cli.framework.terminal import Ink, Text
from paravent.cli.printers.layout import INDENT, apart, columns, hanging
from paravent.cli.printers.sheet_text import (
    character_lines,
    context_lines,
    counter_lines,
    system_word,
)
from paravent.core.i18n import _
from paravent.core.names import fold
from paravent.core.sheets import Sheets
from paravent.roll_under.terms import outcome_word
from paravent.systems.ardeur import action_words
from paravent.systems.ardeur.entries import RuleName
from paravent.systems.ardeur.views import (
    ActionView,
    ArdeurCharacter,
    ArdeurView,
    HandView,
    MarginView,
    RulesView,
)
from paravent.systems.ardeur.words import rule_value_word, rule_word
from paravent.systems.referee import View
from paravent.table import entry_words
from paravent.table.sheet_loading import SHEET_KEYS

if TYPE_CHECKING:
    from paravent.service import TableSummary

_MOST_TOKENS = 12


def tables_lines(tables: Sequence["TableSummary"]) -> Iterator[Text]:
    rows: list[list[Text]] = [
        [
            Ink(table.name, bold=True),
            system_word(table.system),
            Ink(f"{table.played_at.astimezone():%Y-%m-%d %H:%M}", dim=True),
            Ink(table.id, dim=True),
            _("a visitor's") if table.by_visitor else "",
        ]
        for table in tables
    ]
    yield from columns(rows, "<<<<<", indent="")


def view_lines(view: View) -> Iterator[Text]:
    ardeur = view if isinstance(view, ArdeurView) else None
    return apart(
        [
            [*_heading(view), *(_conflict_lines(ardeur) if ardeur else ())],
            _balances(ardeur.characters) if ardeur else (),
            context_lines(ardeur.contexts) if ardeur else (),
            counter_lines(view.counters),
            _section(_("Waiting"), waiting(view)),
            _section(_("Margins to spend"), _margins(ardeur) if ardeur else {}),
            _section(_("Mishaps to create"), _mishaps(ardeur) if ardeur else {}),
            _section(_("Consequences to note"), _consequences_owed(view)),
            *(character_lines(asdict(character)) for character in view.characters),
        ]
    )


def kept_lines(view: View, file: Sheets) -> Iterator[Text]:
    """What is at the table but not in the file, and which loading it leaves alone."""
    sheets = {fold(sheet.name): sheet for sheet in file.characters}
    kept = {_("Characters"): [c.name for c in view.characters if fold(c.name) not in sheets]}
    if isinstance(view, ArdeurView) and file.system == "ardeur":
        kept[_("Contexts")] = _lacking(view.contexts, file.contexts)
    rows = list(kept.items())
    for character in view.characters:
        if sheet := sheets.get(fold(character.name)):
            lists = [key for key in SHEET_KEYS.values() if hasattr(sheet, key)]
            lines = [n for k in lists for n in _lacking(getattr(character, k), getattr(sheet, k))]
            rows.append((character.name, lines))
    if any(names for _owner, names in rows):
        yield Ink(_("Not in the file, and kept"), bold=True)
        yield from columns([[owner, ", ".join(names)] for owner, names in rows if names], "<~")


def _lacking(names: Iterable[str], given: Iterable[str]) -> list[str]:
    folded = set(map(fold, given))
    return [name for name in names if fold(name) not in folded]


def rules_lines(rules: RulesView) -> Iterator[Text]:
    rows: list[list[Text]] = [
        [
            rule,
            Ink(rule_value_word(getattr(rules, rule)), bold=True),
            rule_word(rule),
        ]
        for rule in get_args(RuleName)
    ]
    return columns(rows, "<<~", indent="")


def waiting(view: View) -> dict[str, str]:
    """Whatever waits for someone, in words, by the id that cancels it."""
    if not isinstance(view, ArdeurView):
        return {
            ask.id: _(
                "{character} is to roll {attribute}",
                character=ask.character,
                attribute=ask.attribute,
            )
            for ask in view.pending
        }
    drains = {
        margin.action: _(
            "{character} is to choose between a drain of {n} and a weakness",
            character=margin.drained.name,
            n=margin.value,
        )
        for margin in view.margins
        if margin.drained
    }
    troubles = {
        offer.id: _(
            "{character} offers to get into trouble through “{weakness}”",
            character=offer.character,
            weakness=offer.weakness,
        )
        for offer in view.troubles
    }
    return {action.id: _pending(action) for action in view.pending} | drains | troubles


def _heading(view: View) -> Iterator[Text]:
    yield [Ink(view.name, bold=True), f" · {system_word(view.system)}"]
    if view.scene:
        yield _("Scene: {title}", title=view.scene)
    if view.undo:
        yield from hanging("", _("Latest: {act}", act=entry_words.headline(view.undo)))
    if not view.characters:
        yield _("Nobody is here yet: see “paravent character add” and “paravent load”.")


def _conflict_lines(view: ArdeurView) -> Iterator[Text]:
    if view.conflict:
        yield Ink(action_words.conflict_words(view.conflict), bold=True)
    yield from hand_lines(view.hand)


def hand_lines(hand: HandView | None) -> list[Text]:
    if hand is None:
        return []
    holder = hand.holder.name if hand.holder else _("The GM")
    lines: list[Text] = [_("Round {n}: {character} has the hand", n=hand.round, character=holder)]
    if to_go := [*(each.name for each in hand.to_go), *[_("the GM")] * hand.gm_to_go]:
        lines += hanging("", _("Still to go: {names}", names=", ".join(to_go)))
    return lines


def _mishaps(view: ArdeurView) -> dict[str, str]:
    return {each.id: action_words.mishap_words(each.character, each.value) for each in view.mishaps}


def _consequences_owed(view: View) -> dict[str, str]:
    owed = () if isinstance(view, ArdeurView) else view.consequences_owed
    return {
        each.entry: " · ".join(
            filter(None, (each.character, each.attribute, outcome_word(each.outcome), each.intent))
        )
        for each in owed
    }


def _balances(cast: Sequence[ArdeurCharacter]) -> Iterator[Text]:
    rows: list[list[Text]] = [
        [each.name, *_ardeur(each.ardeur), _standing(each)]
        for each in cast
        if each.ardeur is not None or each.on_stage or each.out
    ]
    if rows:
        yield Ink(_("Ardeur"), bold=True)
        yield from columns(rows, "<><<")


def _ardeur(balance: int | None) -> list[Text]:
    """The number and its tokens. A player gets neither for an NPC."""
    if balance is None:
        return ["", ""]
    tokens = "●" * min(balance, _MOST_TOKENS) + "+" * (balance > _MOST_TOKENS)
    return [Ink(str(balance), bold=True), Ink(tokens, "yellow")]


def _standing(character: ArdeurCharacter) -> str:
    words = {
        _("NPC"): character.npc,
        _("{n} committed to a bid", n=character.committed): character.committed,
        _("on stage"): character.on_stage,
        _("out of the scene"): character.out,
        _("sitting this scene out"): character.absent,
        _("{n} experience to spend", n=character.xp): character.xp,
        _("three weaknesses to keep"): character.proposed_weaknesses,
    }
    return " · ".join(word for word, applies in words.items() if applies)


def _pending(action: ActionView) -> str:
    subject = action.actor.name
    if action.opponent:
        subject = _("{one} against {other}", one=subject, other=action.opponent.name)
    elif action.target is not None:
        target = action_words.target_words(action.target_kind, action.target)
        subject = _("{one} against {other}", one=subject, other=target)
    awaited = ", ".join(side.name for side in action.sides if not side.ready)
    state = _("waiting for {names}", names=awaited) if awaited else _("waiting for the GM")
    words = _("{subject}: {what}", subject=subject, what=state)
    return f"{action.intent} — {words}" if action.intent else words


def _margins(view: ArdeurView) -> dict[str, str]:
    return {margin.action: _margin(margin) for margin in view.margins if not margin.drained}


def _margin(margin: MarginView) -> str:
    return _(
        "{winner}: margin {margin} over {losers}",
        winner=margin.winner.name if margin.winner else _("The GM"),
        margin=margin.value,
        losers=", ".join(loser.name for loser in margin.losers),
    )


def _section(title: str, by_id: dict[str, str]) -> Iterator[Text]:
    if by_id:
        yield Ink(title, bold=True)
    for id, words in by_id.items():
        yield from hanging([INDENT, Ink(id, dim=True), "  "], words)
