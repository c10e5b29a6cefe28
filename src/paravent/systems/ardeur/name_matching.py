"""Bids as they are written, "Aldric: Medicina + savant", matched against what a seat sees.

No rule is judged here: a line that is unavailable still matches, and the table says why not.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from paravent.ardeur import LineKind
from paravent.ardeur.bids import counted_twice, too_many
from paravent.ardeur.lines import USAGES, as_fields, named_in
from paravent.core.i18n import Phrase
from paravent.core.limits import NAME_LENGTH, check_text
from paravent.core.names import ambiguous, fitting, fold, look_up, unknown
from paravent.core.refusal import Refusal, excerpt
from paravent.systems.ardeur import offered_lines, visibility
from paravent.systems.ardeur.commands import ActNow, Bid, BidLines, OpenAction, Opening
from paravent.systems.ardeur.entries import LineView
from paravent.systems.ardeur.inherited_themes import is_inherited
from paravent.systems.ardeur.notation import Term, WrittenBid, parse_bid
from paravent.systems.ardeur.views import ArdeurCharacter, ArdeurView
from paravent.table.transaction import Transaction
from paravent.table.views import base_view

Lines = TypeVar("Lines", bound=BidLines)
Opened = TypeVar("Opened", bound=Opening)
C = TypeVar("C", Bid, OpenAction, ActNow)

# The words for dice, after a plus and after a minus.
_DIE_WORDS = {
    "fate": (LineKind.FATE, None),
    "destin": (LineKind.FATE, None),
    "supernatural": (LineKind.SUPERNATURAL, None),
    "surnaturel": (LineKind.SUPERNATURAL, None),
    "aura": (LineKind.AURA, LineKind.HOSTILE_AURA),
    "patron": (LineKind.PATRON, LineKind.DISPLEASURE),
}
# A bid has one field for each of these, so a second one could not even be put to the rules.
_SINGLE = {
    "secondary_theme": Phrase("one secondary theme"),
    "exploit": Phrase("one weakness of the opponent"),
    "suffer": Phrase("one weakness of its own character"),
    "aura": Phrase("an aura"),
}
_PREFIXES = {
    LineKind.THEME: Phrase("theme"),
    LineKind.TRAIT: Phrase("trait"),
    LineKind.TOOL: Phrase("tool"),
    LineKind.CONTEXT: Phrase("context"),
    LineKind.EXPLOIT: Phrase("weakness"),
}


def maybe_written(handler: Callable[[Transaction, C], None]) -> Callable[[Transaction, C], None]:
    """The same handler, given ids in place of any `written` bid."""

    def handle(tx: Transaction, command: C) -> None:
        def view() -> ArdeurView:
            base = base_view(tx.table, "", tx.seat, tx.find_entry)
            return visibility.view(tx.table, tx.seat, base)

        if isinstance(command, Bid):
            if command.written is not None:
                command = _spelt_bid(view(), command)
        elif any(b and b.written is not None for b in (command.bid, command.opponent_bid)):
            command = _spelt_opening(view(), command)
        if not command.character:
            raise Refusal("bad_request", "The field “{field}” is missing.", field="character")
        handler(tx, command)

    return handle


def _spelt_bid(view: ArdeurView, command: Bid) -> Bid:
    me = _bidder(view, command.character, command)
    against = character_named(view, command.against) if command.against else None
    for action in () if against else view.pending:
        sides = {side.character_id: side for side in action.sides}
        mine = sides.pop(me.id, None)
        if mine and (action.id == command.action if command.action else not mine.ready):
            against = next((each for each in view.characters if each.id in sides), None)
            break
    spelt = _spelt_lines(view, command, me, against)
    return replace(
        spelt, character=me.id, against=against.id if command.against and against else None
    )


def _spelt_opening(view: ArdeurView, command: Opened) -> Opened:
    me, bid, reply = (
        _bidder(view, command.character, command.bid),
        command.bid,
        command.opponent_bid,
    )
    duel = command.against or (reply and reply.written is not None)
    foe = _bidder(view, command.against or "", reply) if duel else None
    return replace(
        command,
        character=me.id,
        against=foe.id if foe else None,
        bid=_spelt_lines(view, bid, me, foe) if bid else None,
        opponent_bid=_spelt_lines(view, reply, foe, me) if reply and foe else reply,
    )


def _bidder(view: ArdeurView, reference: str, lines: BidLines | None) -> ArdeurCharacter:
    if lines is None or lines.written is None:
        return character_named(view, reference)
    written = character_named(view, parse_bid(check_text(lines.written)).character)
    if reference and character_named(view, reference) is not written:
        raise Refusal(
            "bad_bid",
            "This bid is written for {character}, and sent for another: name only one.",
            character=written.name,
        )
    return written


def _spelt_lines(
    view: ArdeurView, lines: Lines, me: ArdeurCharacter, foe: ArdeurCharacter | None
) -> Lines:
    if lines.written is None:
        return lines
    if any(named_in(lines, kind) for kind in LineKind):
        raise Refusal("bad_bid", "A bid is either written or given line by line: choose one way.")
    chosen = matched(view, parse_bid(lines.written), me, foe)
    return replace(lines, written=None, **as_fields((line.kind, line.id) for line in chosen))


def character_named(view: ArdeurView, typed: str) -> ArdeurCharacter:
    """By id, by whole name, or by a fragment that fits only one."""
    if by_id := next((each for each in view.characters if each.id == typed), None):
        return by_id
    cast = [(each.name, each) for each in view.characters]
    if not fitting(typed, cast, fragments=True):
        _check_colon(typed, cast)
    return look_up(typed, cast, Phrase("the characters"), fragments=True)


def matched(
    view: ArdeurView, bid: WrittenBid, me: ArdeurCharacter, foe: ArdeurCharacter | None
) -> list[LineView]:
    lines = offered_lines.offered(me, [foe] if foe else [], view.context_items).values()
    secondary = {line.id: line for line in lines if line.kind is LineKind.SECONDARY_THEME}
    available = [line for line in lines if line.kind is not LineKind.SECONDARY_THEME]
    chosen: list[LineView] = []
    for term in bid.terms:
        line = _line(term, available, me, foe)
        if any(line.id == other.id for other in chosen):
            raise counted_twice(term.name if USAGES[line.kind].signs else line.name)
        has_main = any(other.kind is LineKind.THEME for other in chosen)
        chosen.append(secondary[line.id] if line.kind is LineKind.THEME and has_main else line)
    for field, what in _SINGLE.items():
        if len(names := [line.name for line in chosen if USAGES[line.kind].field == field]) > 1:
            raise too_many(what, names)
    return chosen


def pick(term: Term, lines: Iterable[LineView], among: Phrase) -> LineView:
    """The one line of a sheet, or the one context, that `term` stands for."""
    candidates = _candidates(term, lines)
    found = _fitting(term, candidates)
    if not found:
        raise unknown(term.name, [line.name for line in candidates], among)
    if len(found) > 1:
        raise ambiguous(term.name, [_with_prefix(line) for line in found])
    return found[0]


def _line(
    term: Term, lines: Sequence[LineView], me: ArdeurCharacter, foe: ArdeurCharacter | None
) -> LineView:
    """What is written on the sheets comes first, then inherited themes, then the words for dice."""
    if term.die or not _fitting(term, _candidates(term, lines)):
        if die := _die(term):
            return next(line for line in lines if line.kind is die)
        _check_sign(term, me)
    if term.kind is None:
        return pick(term, lines, Phrase("the themes and bonuses of {character}", character=me.name))
    return pick(term, lines, offered_lines.among(term.kind, me.name, foe.name if foe else None))


def _candidates(term: Term, lines: Iterable[LineView]) -> list[LineView]:
    return [
        line
        for line in lines
        if (line.kind is term.kind if term.kind else line.kind is not LineKind.SUFFER)
        and not USAGES[line.kind].signs
    ]


def _fitting(term: Term, lines: Sequence[LineView]) -> list[LineView]:
    def by_name(*, inherited: bool) -> list[LineView]:
        named = ((line.name, line) for line in lines if is_inherited(line.id) == inherited)
        return fitting(term.name, named, fragments=True)

    by_id = [line for line in lines if line.id == term.name]
    return by_id or by_name(inherited=False) or by_name(inherited=True)


def _die(term: Term) -> LineKind | None:
    minus = term.kind is LineKind.SUFFER
    words = {word: kind for word, kinds in _DIE_WORDS.items() if (kind := kinds[minus])}
    if term.die and fold(term.name) not in words:
        raise unknown(term.name, list(words), Phrase("the dice"))
    return words.get(fold(term.name)) if term.kind is None or minus else None


def _with_prefix(line: LineView) -> str:
    """As it must be typed, to tell it from a namesake of another kind."""
    if line.kind not in _PREFIXES:
        return line.name
    return str(Phrase("{kind}: {name}", kind=_PREFIXES[line.kind], name=line.name))


def _check_sign(term: Term, me: ArdeurCharacter) -> None:
    """Refuse a weakness that lacks its minus, where “there is no such name” would puzzle."""
    own = fitting(term.name, ((name, name) for name in me.weaknesses))
    if own and term.kind is None:
        raise Refusal(
            "unknown_name",
            "“{name}” is a weakness of {character}, not a bonus: write “- {name}” to suffer it.",
            name=own[0],
            character=me.name,
        )
    _check_minus(term.name, me)


def _check_colon(typed: str, cast: Sequence[tuple[str, ArdeurCharacter]]) -> None:
    """Refuse a character followed by a line of its sheet, saying that the colon is missing."""
    for gap in re.finditer(r"[\s,;]+", typed[:NAME_LENGTH]):
        rest = typed[gap.end() :]
        for sheet in fitting(typed[: gap.start()], cast, fragments=True):
            _check_minus(typed, sheet)
            if _names_fitting(rest, [*sheet.themes, *sheet.traits, *sheet.tools]):
                raise Refusal(
                    "unknown_name",
                    "A colon is missing after the character: write “{character}: {rest}”.",
                    character=sheet.name,
                    rest=excerpt(rest),
                )


def _check_minus(typed: str, sheet: ArdeurCharacter) -> None:
    """Refuse a name that ends on a weakness, saying that its minus was read as a hyphen."""
    for minus in re.finditer("[-−–]", typed[: 2 * NAME_LENGTH]):
        if weaknesses := _names_fitting(typed[minus.end() :], sheet.weaknesses):
            raise Refusal(
                "unknown_name",
                "The minus in “{typed}” needs a space on each side: write “… - {name}”.",
                typed=excerpt(typed),
                name=weaknesses[0],
            )


def _names_fitting(typed: str, names: Iterable[str]) -> list[str]:
    return fitting(typed, ((name, name) for name in names), fragments=True)
