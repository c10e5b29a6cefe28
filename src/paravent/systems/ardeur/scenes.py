"""What the end of a scene and of a session settle (A18 to A22, A29, A32)."""

from dataclasses import replace

from paravent.core.names import check_name
from paravent.systems.ardeur import contexts, margins, purses, stage
from paravent.systems.ardeur.economy import check_pc
from paravent.systems.ardeur.state import (
    Action,
    Context,
    Experience,
    Hand,
    Margin,
    Mishap,
    PatronCalls,
    Purse,
    experience_of,
)
from paravent.table import narration, staging
from paravent.table.characters import CharacterRecord
from paravent.table.commands import EndSession, StartScene
from paravent.table.entries import SceneEntry
from paravent.table.transaction import Transaction


def start_scene(tx: Transaction, command: StartScene) -> None:
    named = (check_pc(tx.seat.names(tx.table, each)) for each in command.absent)
    absent = dict.fromkeys(each for each in named if not each.away)
    end_scene(tx)
    begin_adventure(tx)
    for character in absent:
        tx.put(replace(tx.table.one(Purse, character.id), absent=True))
    for record in tx.table.all(Experience):
        if record.spent:
            tx.put(replace(record, spent=()))
    cast = staging.set_scene(tx, command)
    for npc in cast:
        stage.bring_on(tx, npc)
    cleared = tx.table.all(Context) if command.clear_contexts else ()
    for context in cleared:
        tx.drop(context)
    told = SceneEntry(
        title=check_name(command.title),
        absent=tuple(character.name for character in absent),
        cleared_contexts=tuple(context.name for context in cleared),
        contexts=contexts.load(tx, command.contexts),
    )
    staging.log_scene(tx, told, cast)


def begin_adventure(tx: Transaction) -> None:
    """With its first scene or action. A36 asks later which weaknesses each PC had then."""
    for character in tx.table.all(CharacterRecord):
        if (
            not character.npc
            and (record := experience_of(tx.table, character.id)).began_with is None
        ):
            held = tuple(item.id for item in character.each("weakness"))
            tx.put(replace(record, began_with=held))


def end_scene(tx: Transaction) -> None:
    margins.take_chosen_drains(tx)
    for character in tx.table.all(CharacterRecord):
        if character.npc:
            continue
        if tx.table.one(Purse, character.id).absent:
            purses.move(tx, character, 1, "absence")
        purse = tx.table.one(Purse, character.id)
        if purse.out or purse.absent:
            tx.put(replace(purse, out=False, absent=False))
    for action in tx.table.all(Action):
        if action.lost_its_foe:
            tx.drop(action)
    for margin in tx.table.all(Margin):
        tx.drop(margin)
    for mishap in tx.table.all(Mishap):
        tx.drop(mishap)
    for hand in tx.table.all(Hand):
        tx.drop(hand)
    for context in tx.table.all(Context):
        if context.open:
            tx.put(replace(context, open=False))
    stage.clear(tx)


def end_session(tx: Transaction, command: EndSession) -> None:
    forget_patron_calls(tx)
    narration.end_session(tx, command)


def forget_patron_calls(tx: Transaction) -> None:
    for calls in tx.table.all(PatronCalls):
        tx.drop(calls)
