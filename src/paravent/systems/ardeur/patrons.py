"""Rule A29: a patron is called on so many times a session, and each call may come back."""

from dataclasses import replace

from paravent.ardeur import LineKind
from paravent.core.refusal import Refusal
from paravent.systems.ardeur.state import Action, PendingBid, patron_calls_of
from paravent.table.characters import CharacterRecord
from paravent.table.state import Table
from paravent.table.transaction import Transaction


def dice_left(table: Table, character: CharacterRecord) -> dict[LineKind, int]:
    """How many of each of a patron's two dice can still be thrown this session."""
    calls = patron_calls_of(table, character.id)
    score = sum(patron.value for patron in character.each("patron"))
    return {LineKind.PATRON: max(score - calls.made, 0), LineKind.DISPLEASURE: calls.displeasure}


def check_dice_left(table: Table, character: CharacterRecord) -> None:
    """A die that is in a pending bid is not there for another."""
    sides = (action.side_of(character.id) for action in table.all(Action))
    bids = [side.standing for side in sides if side and side.standing]
    for kind, left in dice_left(table, character).items():
        if sum(bid.holds(kind) for bid in bids) > left:
            raise no_die_left(kind, character.name)


def no_die_left(kind: LineKind, character: str) -> Refusal:
    if kind is LineKind.PATRON:
        return Refusal(
            "not_allowed",
            "{character} has no call on the patron left this session: leave that die out.",
            character=character,
        )
    return Refusal(
        "not_allowed",
        "No displeasure is owed to {character}: each earlier call on the patron allows one die.",
        character=character,
    )


def count_dice(tx: Transaction, character: CharacterRecord, bid: PendingBid) -> None:
    called, displeased = bid.holds(LineKind.PATRON), bid.holds(LineKind.DISPLEASURE)
    if called or displeased:
        calls = patron_calls_of(tx.table, character.id)
        displeasure = calls.displeasure + called - displeased
        tx.put(replace(calls, made=calls.made + called, displeasure=displeasure))
