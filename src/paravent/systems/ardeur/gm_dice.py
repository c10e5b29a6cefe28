"""The dice that the game master puts on a side: an aura, displeasure, a supernatural act."""

from dataclasses import replace

from paravent.ardeur import LineKind, bids
from paravent.ardeur.lines import USAGES, named_in
from paravent.core import limits
from paravent.core.refusal import Refusal
from paravent.systems.ardeur import commands, offered_lines, patrons
from paravent.systems.ardeur.actions import side_in
from paravent.systems.ardeur.offered_lines import GM_ONLY_DICE, SECRET_KINDS
from paravent.systems.ardeur.state import Action, LineRef
from paravent.table.characters import CharacterRecord
from paravent.table.state import Table
from paravent.table.transaction import Transaction

IMPOSABLE = (LineKind.SUPERNATURAL, *GM_ONLY_DICE)


def impose_dice(
    tx: Transaction, action: Action, character: CharacterRecord, command: commands.EditAction
) -> Action:
    limits.AURA.check(command.aura or 0)
    side = side_in(action, character)
    given = [kind for kind in IMPOSABLE if getattr(command, USAGES[kind].field) is not None]
    added = [offered_lines.die(kind) for kind in given if named_in(command, kind)]
    for pick in added:
        check_may_impose(tx.table, action, character, pick.kind)

    def changed(picks: tuple[LineRef, ...]) -> tuple[LineRef, ...]:
        return (*(pick for pick in picks if pick.kind not in given), *added)

    action = action.with_side(
        replace(
            side,
            imposed=changed(side.imposed),
            offer=side.offer.with_lines(changed(side.offer.picks)) if side.offer else None,
            accepted=tuple(dict.fromkeys((*side.accepted, *(pick.id for pick in added)))),
            refused=tuple(line for line in side.refused if line.kind not in given),
        )
    )
    patrons.check_dice_left(tx.table.holding(action), character)
    return action


def check_may_impose(
    table: Table, action: Action, character: CharacterRecord, kind: LineKind
) -> None:
    """Checked now, or the player would be refused a bid for a die that is not theirs."""
    check_not_secret(action, [kind])
    has_patron = bool(character.each("patron"))
    if refusal := bids.die_refusal(kind, character.name, npc=character.npc, has_patron=has_patron):
        raise refusal
    if patrons.dice_left(table, character).get(kind) == 0:
        raise patrons.no_die_left(kind, character.name)


def check_not_secret(action: Action, kinds: list[LineKind]) -> None:
    if action.secret and not set(kinds) <= set(SECRET_KINDS):
        raise Refusal(
            "not_allowed",
            "Nothing is spent unseen: a secret action takes a bare theme, and an aura at most.",
        )
