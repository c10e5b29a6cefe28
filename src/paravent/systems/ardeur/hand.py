"""Rule A33: the hand goes round. It is shown and never enforced, so it is no act to log or undo."""

from paravent.core.i18n import Phrase
from paravent.core.names import fold
from paravent.core.refusal import Forbidden, Refusal
from paravent.systems.ardeur.commands import PassHand
from paravent.systems.ardeur.state import Hand, party_purses
from paravent.table.characters import CharacterRecord, check_present
from paravent.table.state import Table, find
from paravent.table.transaction import Transaction

_GAME_MASTER = ("gm", "mj")


def pass_hand(tx: Transaction, command: PassHand) -> None:
    hand = hand_of(tx.table)
    if hand is None or command.stop:
        tx.seat.must_be_gm()
    elif not (tx.seat.is_gm or hand.holder in tx.seat.characters):
        raise Forbidden("Only whoever has the hand passes it on, or the game master.")
    if command.stop:
        if hand is None:
            raise Refusal("nothing_to_do", "The hand is not going round.")
        tx.drop(hand)
        return
    holder = _receiver(tx.table, command.to)
    if hand and still_to_go(tx.table, hand):
        tx.put(Hand(holder=holder, round=hand.round, had=tuple(dict.fromkeys((*hand.had, holder)))))
    else:
        tx.put(Hand(holder=holder, round=hand.round + 1 if hand else 1, had=(holder,)))


def hand_of(table: Table) -> Hand | None:
    return next(iter(table.all(Hand)), None)


def still_to_go(table: Table, hand: Hand) -> list[str | None]:
    """Those in play who have not had the hand in this round. None is the game master."""
    in_play = [purse.id for purse in party_purses(table) if not (purse.out or purse.absent)]
    return [each for each in (*in_play, None) if each not in hand.had]


def _receiver(table: Table, reference: str | None) -> str | None:
    cast = [each for each in table.all(CharacterRecord) if not each.npc]
    names = {fold(each.name) for each in cast}
    if reference is None or fold(reference) in set(_GAME_MASTER) - names:
        return None
    return check_present(find(reference, cast, Phrase("the players' characters"))).id
