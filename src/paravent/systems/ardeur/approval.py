"""Rule A5: the game master accepts or refuses each line of a bid."""

from dataclasses import replace
from hashlib import blake2b

from paravent.ardeur import LineKind
from paravent.core.i18n import Phrase
from paravent.core.limits import check_text
from paravent.core.names import look_up
from paravent.core.refusal import Refusal
from paravent.systems.ardeur import commands, judging, offered_lines
from paravent.systems.ardeur.actions import named_theme, pending_action, side_in
from paravent.systems.ardeur.entries import LineView
from paravent.systems.ardeur.state import Action, LineRef, PendingBid, PendingSide, Returned
from paravent.table.characters import CharacterRecord
from paravent.table.state import Table
from paravent.table.transaction import Transaction


def awaited(character: CharacterRecord) -> Refusal:
    return Refusal(
        "not_ready",
        "The bid of {character} is not in: wait, or enter it.",
        character=character.name,
    )


def mark_of(table: Table, action: Action, *sides: PendingSide) -> str:
    """A short text that changes whenever one of these bids does, but for the GM's own dice."""
    seen: list[object] = []
    for side in sides:
        lines = offered_lines.lines_of(table, action, side, side.offer) if side.offer else ()
        imposed = {pick.id for pick in side.imposed}
        own = [(ln.id, ln.kind, ln.name, ln.value) for ln in lines if ln.id not in imposed]
        seen.append((side.character, own, side.offer and side.offer.description))
    return blake2b(repr(seen).encode(), digest_size=8).hexdigest()


def check_seen(table: Table, action: Action, seen: str | None) -> None:
    """The game master accepts what the game master saw."""
    if seen is None:
        same = all(s.validated in (None, mark_of(table, action, s)) for s in action.sides)
    else:
        same = seen == mark_of(table, action, *action.sides)
    if not same:
        raise Refusal(
            "out_of_date", "A bid has changed since you saw it: read it again, then validate it."
        )


def validate(tx: Transaction, command: commands.Validate) -> None:
    action, side, offer, lines = _lines_named(tx, command)
    if command.seen is not None:
        check_seen(tx.table, action, command.seen)
    if taken_back := [line for line in lines if line in side.refused]:
        side, offer = _without_refusals(tx, action, side, offer, taken_back)
    refused = {line.id for line in side.refused}
    accepted = {*side.accepted, *(line.id for line in lines or offer.picks)} - refused
    in_order = tuple(pick.id for pick in offer.picks if pick.id in accepted)
    side = replace(side, offer=offer, accepted=in_order)
    tx.put(action.with_side(replace(side, validated=mark_of(tx.table, action, side))))


def _without_refusals(
    tx: Transaction, action: Action, side: PendingSide, offer: PendingBid, lines: list[LineView]
) -> tuple[PendingSide, PendingBid]:
    held = {pick.id for pick in offer.picks}
    for line in (each for each in lines if each.id not in held):
        if line.kind is LineKind.THEME:
            side, offer = replace(side, theme=None), offered_lines.with_theme(offer, line.id)
        else:
            pick = LineRef(kind=line.kind, id=line.id)
            offer = offer.with_lines(dict.fromkeys((*offer.picks, pick)))
    judging.check_legal(tx.table, action, side, offer)
    refused = tuple(line for line in side.refused if line not in lines)
    mended = not refused and side.returned and side.returned.reason == "refused"
    return replace(side, refused=refused, returned=None if mended else side.returned), offer


def refuse(tx: Transaction, command: commands.Refuse) -> None:
    action, side, offer, lines = _lines_named(tx, command)
    if not lines and command.theme is None:
        raise Refusal("bad_value", "Name the lines to refuse, or the theme to use instead.")
    refused = {line.id for line in lines}
    theme = None if side.theme in refused else side.theme
    if command.theme is not None:
        theme = named_theme(tx.table, side.character, command.theme)
        refused |= {pick.id for pick in offer.picks if pick.kind is LineKind.THEME} - {theme}
    traits = {pick.id for pick in offer.picks if pick.kind is LineKind.TRAIT}
    with_fate = any(pick.kind is LineKind.FATE for pick in offer.picks)
    fate_fell = side.fate_fell and LineKind.FATE not in refused
    if with_fate and traits <= refused:  # A25: it has no trait left to be thrown on
        fate_fell = LineKind.FATE not in {*refused, *(line.id for line in side.refused)}
        refused.add(LineKind.FATE)
    struck = [
        ln for ln in offered_lines.lines_of(tx.table, action, side, offer) if ln.id in refused
    ]
    offer = replace(offer, picks=tuple(pick for pick in offer.picks if pick.id not in refused))
    returned = Returned(reason="refused", note=check_text(command.reason))
    was_validated = side.validated == mark_of(tx.table, action, side)
    side = replace(
        side,
        theme=theme,
        offer=offer
        if command.theme is None or theme is None
        else offered_lines.with_theme(offer, theme),
        refused=(
            *(line for line in side.refused if line.id not in {theme, *refused}),
            *struck,
        ),
        fate_fell=fate_fell,
        imposed=tuple(pick for pick in side.imposed if pick.id not in refused),
        # With both bids in, its player could otherwise bid again knowing the other's.
        returned=None if action.both_bids_in else returned,
    )
    if was_validated:  # the game master's own change calls for no second look
        side = replace(side, validated=mark_of(tx.table, action, side))
    tx.put(action.with_side(side))


def _lines_named(
    tx: Transaction, command: commands.Validate | commands.Refuse
) -> tuple[Action, PendingSide, PendingBid, list[LineView]]:
    action = pending_action(tx, command.action)
    character = tx.seat.names(tx.table, command.character)
    side = side_in(action, character)
    # The game master may refuse a second line of a bid that the first refusal sent back.
    if side.offer is None:
        raise awaited(character)
    lines = {line.id: line for line in offered_lines.lines_of(tx.table, action, side, side.offer)}
    # Naming a refused line takes its refusal back, if that line still exists.
    existing = offered_lines.offered_to(tx.table, action, side)
    lines |= {line.id: line for line in side.refused if (line.kind, line.id) in existing}
    named = [(line.name, line) for line in lines.values()]
    among = Phrase("the lines of this bid")
    chosen = [lines.get(given) or look_up(given, named, among) for given in command.lines]
    return action, side, side.offer, chosen
