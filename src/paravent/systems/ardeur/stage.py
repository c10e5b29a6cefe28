"""Rules A32 and A34: which NPCs are on stage, and when a conflict is over."""

from dataclasses import replace

from paravent.core.refusal import Refusal
from paravent.systems.ardeur import purses
from paravent.systems.ardeur.entries import Conflict
from paravent.systems.ardeur.state import Action, FullArdeur, LastBid, Purse, Stage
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
    stage = tx.table.single(Stage)
    if npc.id in stage.on:
        tx.put(replace(stage, on=tuple(id for id in stage.on if id != npc.id)))


def clear(tx: Transaction) -> None:
    stage = tx.table.single(Stage)
    # A table of format 1 has no stage on record, but knows which NPCs have bid.
    met = {*stage.earlier, *stage.this_scene, *(bid.id for bid in tx.table.all(LastBid))}
    cleared = Stage(earlier=tuple(c.id for c in tx.table.all(CharacterRecord) if c.id in met))
    if cleared != stage:
        tx.put(cleared)


def check_npc(character: CharacterRecord) -> CharacterRecord:
    if not character.npc:
        raise Refusal(
            "not_allowed",
            "{character} is a PC: only an NPC goes on stage, or has a full ardeur to go back to.",
            character=character.name,
        )
    return character


def conflict(table: Table) -> Conflict | None:
    """Only the NPCs that the players know of count, so that this gives none away."""
    staged = on_stage(table)
    foes, party = [], []
    for character in table.all(CharacterRecord):
        purse = table.one(Purse, character.id)
        if not character.npc and not purse.absent:
            party.append(purse.out)
        elif character.npc and character.id in staged and is_shown(table, character):
            foes.append(purse.out)
    if party and all(party):
        return "lost"
    return "won" if foes and all(foes) else None


def conflict_ended(tx: Transaction) -> Conflict | None:
    """How the conflict stands, if this transaction has just changed that."""
    now = conflict(tx.table)
    return now if now and now != conflict(tx.before) else None
