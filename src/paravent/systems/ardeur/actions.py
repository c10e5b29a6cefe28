"""Finding a pending action, and a side in it."""

from paravent.ardeur import LineKind, bids
from paravent.ardeur.themes import check_not_a_group
from paravent.core.refusal import Refusal
from paravent.systems.ardeur import offered_lines
from paravent.systems.ardeur.state import Action, PendingSide, Purse
from paravent.table import pending
from paravent.table.characters import CharacterRecord, check_present
from paravent.table.seat import Seat
from paravent.table.state import Table, find
from paravent.table.transaction import Transaction


def actions_seen(table: Table, seat: Seat) -> list[Action]:
    return [action for action in table.all(Action) if seat.is_gm or not action.secret]


def pending_action(tx: Transaction, id: str) -> Action:
    for action in actions_seen(tx.table, tx.seat):
        if action.id == id:
            tx.pending_id = id
            return action
    raise pending.no_longer_pending()


def side_in(action: Action, character: CharacterRecord) -> PendingSide:
    side = action.side_of(character.id)
    if side is None:
        raise Refusal("not_allowed", "{character} is not in that action.", character=character.name)
    return side


def named_theme(table: Table, character: str, reference: str) -> str:
    sheet = table.one(CharacterRecord, character)
    themes = (
        ln for ln in offered_lines.offered(sheet, (), ()).values() if ln.kind is LineKind.THEME
    )
    theme = find(reference, themes, bids.themes_of(sheet.name))
    check_not_a_group(theme.name)
    return theme.id


def faces(action: Action, character: CharacterRecord, against: str | None) -> bool:
    return not against or (against != character.id and action.side_of(against) is not None)


def awaiting(tx: Transaction, character: CharacterRecord, against: str | None) -> Action | None:
    """The oldest action that waits for this character's bid. One that lost its foe comes last."""
    for action in sorted(actions_seen(tx.table, tx.seat), key=lambda each: each.lost_its_foe):
        side = action.side_of(character.id)
        if side and not side.standing and faces(action, character, against):
            return action
    return None


def check_in_play(table: Table, character: CharacterRecord) -> None:
    check_present(character)
    if table.one(Purse, character.id).out:
        raise Refusal(
            "not_allowed",
            "{character} is out, and cannot bid until brought back into play.",
            character=character.name,
        )
