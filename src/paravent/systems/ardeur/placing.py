"""Putting a bid on one side of an action, once it is legal and can be paid."""

from dataclasses import replace

from paravent.ardeur import LineKind, bids
from paravent.core.refusal import Forbidden, Refusal
from paravent.systems.ardeur import commands, judging, offered_lines, patrons
from paravent.systems.ardeur.actions import check_in_play
from paravent.systems.ardeur.gm_dice import IMPOSABLE, check_may_impose, check_not_secret
from paravent.systems.ardeur.offered_lines import GM_ONLY_DICE
from paravent.systems.ardeur.state import Action, PendingBid, PendingSide, Purse, Returned
from paravent.table.characters import CharacterRecord
from paravent.table.transaction import Transaction


def suggest(tx: Transaction, action: Action, side: PendingSide, lines: commands.BidLines) -> Action:
    """The game master's lines go to the player as a bid to keep or change, and commit nothing."""
    offer = offered_lines.pending_bid(tx.table, tx.seat, action, side, lines)
    if side.theme is not None:
        offer = offered_lines.with_theme(offer, side.theme)
    imposed = tuple(pick for pick in offer.picks if pick.kind in IMPOSABLE)
    for pick in imposed:
        check_may_impose(tx.table, action, tx.table.one(CharacterRecord, side.character), pick.kind)
    suggested = replace(side, offer=offer, returned=Returned(reason="suggested"), imposed=imposed)
    tx.put(action := action.with_side(suggested))
    return action


def enter(tx: Transaction, action: Action, side: PendingSide, lines: commands.BidLines) -> Action:
    table = tx.table
    character = table.one(CharacterRecord, side.character)
    check_in_play(table, character)
    offer = offered_lines.pending_bid(table, tx.seat, action, side, lines)
    if side.theme is not None:
        offer = _on_named_theme(tx, action, side, side.theme, offer)
    imposed = tuple(p for p in offer.picks if p.kind in GM_ONLY_DICE or p in side.imposed)
    if not tx.seat.is_gm:
        if not set(imposed) <= set(side.imposed):
            raise Forbidden("An aura and a patron's displeasure are the game master's dice.")
        imposed = side.imposed
        offer = offer.with_lines(dict.fromkeys((*offer.picks, *imposed)))
    check_not_secret(action, [pick.kind for pick in offer.picks])
    judging.check_legal(table, action, side, offer)

    # What the game master struck from a bid of their own may be a secret.
    refused = () if side.offer and side.offer.by_gm else side.refused
    refused = tuple(ln for ln in refused if not (side.fate_fell and ln.kind is LineKind.FATE))
    accepted = tuple(pick.id for pick in (offer.picks if offer.by_gm else imposed))
    entered = replace(
        side,
        offer=offer,
        returned=None,
        validated=None if offer.by_gm else side.validated,
        accepted=accepted,
        refused=tuple(line for line in refused if line.id not in accepted),
        fate_fell=False,
        imposed=imposed,
    )
    emptied = table.holding(action.with_side(PendingSide(character=character.id)))
    elsewhere = offered_lines.committed(emptied, character.id)
    action = action.with_side(entered)
    tx.put(action)
    bids.check_affordable(
        character.name,
        cost=offered_lines.committed(tx.table, character.id) - elsewhere,
        available=table.one(Purse, character.id).ardeur - elsewhere,
    )
    patrons.check_dice_left(tx.table, character)
    return action


def _on_named_theme(
    tx: Transaction, action: Action, side: PendingSide, theme: str, offer: PendingBid
) -> PendingBid:
    chosen = next((pick.id for pick in offer.picks if pick.kind is LineKind.THEME), theme)
    if chosen == theme:
        return offered_lines.with_theme(offer, theme)
    if tx.seat.is_gm:
        return offer
    raise Refusal(
        "not_allowed",
        "The game master named the theme “{theme}”: bid with that one.",
        theme=offered_lines.offered_to(tx.table, action, side)[LineKind.THEME, theme].name,
    )
