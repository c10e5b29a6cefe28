"""What pending steps have in common, whatever the system."""

from collections.abc import Iterable

from paravent.core.refusal import Refusal
from paravent.table.characters import CharacterRecord, is_met
from paravent.table.entries import CancelEntry
from paravent.table.seat import EVERYONE, GM_ONLY
from paravent.table.state import Record
from paravent.table.transaction import Transaction

# For each character. Without a bound, one seat could grow every other seat's page for ever.
PENDING_LIMIT = 20


def no_longer_pending() -> Refusal:
    return Refusal(
        "out_of_date", "Nothing is pending under that id: it may have been settled or cancelled."
    )


def check_room(character: CharacterRecord, already: int) -> None:
    if already >= PENDING_LIMIT:
        raise Refusal(
            "out_of_range",
            "{character} already has {limit} actions pending: settle some first.",
            character=character.name,
            limit=PENDING_LIMIT,
        )


def log_cancelled(tx: Transaction, ids: Iterable[str], audience: str = EVERYONE) -> None:
    characters = [tx.table.one(CharacterRecord, id) for id in ids]
    met = tuple(each.name for each in characters if is_met(tx.table, each))
    told = CancelEntry(characters=tuple(each.name for each in characters))
    tx.log(told, public=CancelEntry(characters=met), audience=audience if met else GM_ONLY)


def keep_latest(tx: Transaction, kind: type[Record], count: int) -> None:
    """Older ones lapse: the state must not grow with the log."""
    for lapsed in list(tx.table.all(kind))[:-count]:
        tx.drop(lapsed)
