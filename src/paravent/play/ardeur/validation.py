"""Rule A5: the game master accepts or refuses each line of a bid."""

from dataclasses import replace

from paravent.ardeur import LineKind
from paravent.core.i18n import Phrase
from paravent.core.limits import check_text
from paravent.core.names import look_up
from paravent.core.refusal import Refusal
from paravent.play.ardeur import commands, offers
from paravent.play.ardeur.bidding import named_theme, pending_action, side_in
from paravent.play.ardeur.log import LineView
from paravent.play.ardeur.state import Action, Offer, Returned, Side
from paravent.play.draft import Draft
from paravent.play.state import Character


def awaited(character: Character) -> Refusal:
    return Refusal(
        "not_ready",
        "The bid of {character} is not in: wait, or enter it.",
        character=character.name,
    )


def validate(draft: Draft, command: commands.Validate) -> None:
    action, side, offer, lines = _lines_named(draft, command)
    accepted = {*side.accepted, *(line.id for line in lines or offer.picks)}
    in_order = tuple(pick.id for pick in offer.picks if pick.id in accepted)
    draft.put(action.with_side(replace(side, accepted=in_order)))


def refuse(draft: Draft, command: commands.Refuse) -> None:
    action, side, offer, lines = _lines_named(draft, command)
    if not lines and command.theme is None:
        raise Refusal("bad_value", "Name the lines to refuse, or the theme to use instead.")
    refused = {line.id for line in lines}
    theme = None if side.theme in refused else side.theme
    if command.theme is not None:
        theme = named_theme(draft.table.one(Character, side.character), command.theme)
        refused |= {pick.id for pick in offer.picks if pick.kind is LineKind.THEME} - {theme}
    struck = [ln for ln in offers.lines_of(draft.table, action, side, offer) if ln.id in refused]
    offer = replace(offer, picks=tuple(pick for pick in offer.picks if pick.id not in refused))
    returned = Returned(reason="refused", note=check_text(command.reason))
    side = replace(
        side,
        theme=theme,
        offer=offer if command.theme is None or theme is None else offers.with_theme(offer, theme),
        refused=(*side.refused, *struck),
        # With both bids in, a second thought would be had in the knowledge of the other's.
        returned=None if action.both_bids_in else returned,
    )
    draft.put(action.with_side(side))


def _lines_named(
    draft: Draft, command: commands.Validate | commands.Refuse
) -> tuple[Action, Side, Offer, list[LineView]]:
    action = pending_action(draft, command.action)
    character = draft.seat.names(draft.table, command.character)
    side = side_in(action, character)
    # The game master may refuse a second line of a bid that the first refusal sent back.
    if side.offer is None:
        raise awaited(character)
    lines = {line.id: line for line in offers.lines_of(draft.table, action, side, side.offer)}
    named = [(line.name, line) for line in lines.values()]
    among = Phrase("the lines of this bid")
    chosen = [lines.get(given) or look_up(given, named, among) for given in command.lines]
    return action, side, side.offer, chosen
