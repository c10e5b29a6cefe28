"""The one place where a balance changes, so that every change is a movement with its cause."""

from dataclasses import replace

from paravent.core.limits import ARDEUR
from paravent.play.ardeur.state import Purse
from paravent.play.draft import Draft
from paravent.play.log import Cause, Movement
from paravent.play.state import Character


def move(
    draft: Draft,
    character: Character,
    amount: int,
    cause: Cause,
    item: str = "",
    *,
    capped: bool = False,
) -> None:
    """A gain stops at the limit. The caller has made sure that a loss can be paid."""
    purse = draft.table.one(Purse, character.id)
    moved = min(amount, ARDEUR.highest - purse.ardeur)
    revived = character.npc and moved > 0  # A18: an NPC is out until it is given ardeur
    draft.put(replace(purse, ardeur=purse.ardeur + moved, out=purse.out and not revived))
    movement = Movement(
        character=character.name,
        character_id=character.id,
        amount=moved,
        cause=cause,
        item=item,
        capped=capped or moved < amount,
    )
    draft.account(movement, public=not character.npc)


def put_out(draft: Draft, character: Character) -> None:
    draft.put(replace(draft.table.one(Purse, character.id), out=True))
