"""Rules A32 and A34: which NPCs are on stage, and when a conflict is over."""

from dataclasses import replace

from paravent.core.refusal import Refusal
from paravent.systems.ardeur import purses, review
from paravent.systems.ardeur.commands import DeclareWon
from paravent.systems.ardeur.entries import Conflict, VictoryEntry
from paravent.systems.ardeur.state import Action, FullArdeur, LastBid, Purse, Stage, party_purses
from paravent.table.characters import CharacterRecord, is_shown
from paravent.table.state import Table
from paravent.table.transaction import Transaction


def on_stage(table: Table) -> set[str]:
    """The ids of those on stage or in a pending action. Only an NPC's means anything."""
    acting = (side.character for a in table.all(Action) if not a.secret for side in a.sides)
    return {*table.single(Stage).on, *acting}


def come_on(tx: Transaction, npc: CharacterRecord) -> None:
    stage = tx.table.single(Stage)
    if npc.id not in stage.on:
        this_scene = tuple(dict.fromkeys((*stage.this_scene, npc.id)))
        tx.put(replace(stage, on=(*stage.on, npc.id), this_scene=this_scene))


def bring_on(tx: Transaction, npc: CharacterRecord) -> None:
    """By the game master's hand: an NPC that returns from an earlier scene is whole again."""
    stage = tx.table.single(Stage)
    if npc.id in stage.earlier and npc.id not in stage.this_scene:
        purses.set_balance(tx, npc, tx.table.one(FullArdeur, npc.id).value)
        tx.put(replace(tx.table.one(Purse, npc.id), out=False))
    come_on(tx, npc)


def take_off(tx: Transaction, npc: CharacterRecord) -> None:
    review.send_back_from_foes(tx, only=npc.id)
    stage = tx.table.single(Stage)
    if npc.id in stage.on:
        tx.put(replace(stage, on=tuple(id for id in stage.on if id != npc.id)))


def clear(tx: Transaction) -> None:
    review.send_back_from_foes(tx)
    stage = tx.table.single(Stage)
    # A table of format 1 has no stage on record, but knows which NPCs have bid.
    met = {*stage.earlier, *stage.this_scene, *(bid.id for bid in tx.table.all(LastBid))}
    cleared = Stage(earlier=tuple(c.id for c in tx.table.all(CharacterRecord) if c.id in met))
    if cleared != stage:
        tx.put(cleared)


def conflict(table: Table) -> Conflict | None:
    """A victory stands until the players see a foe on stage that it was not over."""
    if _is_lost(table):
        return "lost"
    beaten = table.single(Stage).beaten
    seen = (npc for npc in _foes(table) if is_shown(table, npc))
    still = beaten and all(npc.id in beaten and table.one(Purse, npc.id).out for npc in seen)
    return "won" if still else None


def can_be_won(table: Table) -> bool:
    """For the game master alone, since hidden NPCs count."""
    foes = _foes(table)
    all_out = bool(foes) and all(table.one(Purse, npc.id).out for npc in foes)
    return all_out and conflict(table) is None


def declare_won(tx: Transaction, _command: DeclareWon) -> None:
    if not can_be_won(tx.table):
        raise Refusal("out_of_date", "A scene is won once, when every NPC on stage is out.")
    tx.put(replace(tx.table.single(Stage), beaten=tuple(npc.id for npc in _foes(tx.table))))
    tx.log_act(VictoryEntry())


def rise_again(tx: Transaction, npc: CharacterRecord) -> None:
    """A victory over an NPC that is back in play will have to be declared anew."""
    stage = tx.table.single(Stage)
    if npc.id in stage.beaten and is_shown(tx.table, npc):
        tx.put(replace(stage, beaten=()))


def just_lost(tx: Transaction) -> Conflict | None:
    return "lost" if _is_lost(tx.table) and not _is_lost(tx.before) else None


def _is_lost(table: Table) -> bool:
    party = [purse.out for purse in party_purses(table) if not purse.absent]
    return bool(party) and all(party)


def _foes(table: Table) -> list[CharacterRecord]:
    staged = on_stage(table)
    return [each for each in table.all(CharacterRecord) if each.npc and each.id in staged]
