"""The one place where a balance changes, so that every change is a movement with its cause."""

from dataclasses import replace

from paravent.core.limits import ARDEUR
from paravent.systems.ardeur.state import Purse
from paravent.table.characters import CharacterRecord
from paravent.table.entries import Cause, Movement
from paravent.table.transaction import Transaction


def move(
    tx: Transaction,
    character: CharacterRecord,
    amount: int,
    cause: Cause,
    item: str = "",
    *,
    capped: bool = False,
) -> None:
    """A gain stops at the limit. The caller has made sure that a loss can be paid."""
    purse = tx.table.one(Purse, character.id)
    moved = min(amount, ARDEUR.highest - purse.ardeur)
    revived = character.npc and moved > 0  # A18: an NPC is out until it is given ardeur
    tx.put(replace(purse, ardeur=purse.ardeur + moved, out=purse.out and not revived))
    movement = Movement(
        character=character.name,
        character_id=character.id,
        amount=moved,
        cause=cause,
        item=item,
        capped=capped or moved < amount,
    )
    tx.add_movement(movement, public=not character.npc)


def set_balance(tx: Transaction, character: CharacterRecord, balance: int) -> None:
    if missing := balance - tx.table.one(Purse, character.id).ardeur:
        move(tx, character, missing, "refill")


def put_out(tx: Transaction, character: CharacterRecord) -> None:
    tx.put(replace(tx.table.one(Purse, character.id), out=True))
