"""Rule A5: the game master accepts or refuses each line of a bid."""

from dataclasses import replace

from paravent.ardeur import LineKind
from paravent.core.i18n import Phrase
from paravent.core.limits import check_text
from paravent.core.names import look_up
from paravent.core.refusal import Refusal
from paravent.systems.ardeur import commands, offered_lines
from paravent.systems.ardeur.actions import named_theme, pending_action, side_in
from paravent.systems.ardeur.entries import LineView
from paravent.systems.ardeur.state import Action, LineRef, PendingBid, PendingSide, Returned
from paravent.table.characters import CharacterRecord
from paravent.table.transaction import Transaction


def awaited(character: CharacterRecord) -> Refusal:
    return Refusal(
        "not_ready",
        "The bid of {character} is not in: wait, or enter it.",
        character=character.name,
    )


def validate(tx: Transaction, command: commands.Validate) -> None:
    action, side, offer, lines = _lines_named(tx, command)
    if taken_back := [line for line in lines if line in side.refused]:
        side, offer = _without_refusals(tx, action, side, offer, taken_back)
    refused = {line.id for line in side.refused}
    accepted = {*side.accepted, *(line.id for line in lines or offer.picks)} - refused
    in_order = tuple(pick.id for pick in offer.picks if pick.id in accepted)
    tx.put(action.with_side(replace(side, offer=offer, accepted=in_order)))


def _without_refusals(
    tx: Transaction, action: Action, side: PendingSide, offer: PendingBid, lines: list[LineView]
) -> tuple[PendingSide, PendingBid]:
    for line in lines:
        if line.kind is LineKind.THEME:
            side, offer = replace(side, theme=None), offered_lines.with_theme(offer, line.id)
        else:
            pick = LineRef(kind=line.kind, id=line.id)
            offer = offer.with_lines(dict.fromkeys((*offer.picks, pick)))
    offered_lines.check_legal(tx.table, action, side, offer)
    refused = tuple(line for line in side.refused if line not in lines)
    mended = not refused and side.returned and side.returned.reason == "refused"
    return replace(side, refused=refused, returned=None if mended else side.returned), offer


def check_refusals_upheld(side: PendingSide, offer: PendingBid) -> None:
    if again := [line.name for line in side.refused if offer.has(line)]:
        raise Refusal(
            "not_ready",
            "The bid again holds {names}, which you refused: accept or refuse that first.",
            names=tuple(again),
        )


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
    if traits and traits <= refused:
        refused.add(LineKind.FATE)  # A25: it has no trait left to be thrown on
    struck = [
        ln for ln in offered_lines.lines_of(tx.table, action, side, offer) if ln.id in refused
    ]
    offer = replace(offer, picks=tuple(pick for pick in offer.picks if pick.id not in refused))
    returned = Returned(reason="refused", note=check_text(command.reason))
    side = replace(
        side,
        theme=theme,
        offer=offer
        if command.theme is None or theme is None
        else offered_lines.with_theme(offer, theme),
        refused=(
            *(line for line in side.refused if line.id not in {s.id for s in struck}),
            *struck,
        ),
        imposed=tuple(pick for pick in side.imposed if pick.id not in refused),
        # With both bids in, its player could otherwise bid again knowing the other's.
        returned=None if action.both_bids_in else returned,
    )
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
