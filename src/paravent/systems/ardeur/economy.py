"""Ardeur between actions (A20): trouble, conceding, and the game master's adjustments."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from paravent.ardeur.bids import weaknesses_of
from paravent.core import limits
from paravent.core.i18n import Phrase
from paravent.core.refusal import Refusal
from paravent.systems.ardeur import commands, purses, stage
from paravent.systems.ardeur.entries import AdjustEntry, ConcedeEntry, RuleEntry, TroubleEntry
from paravent.systems.ardeur.state import (
    Action,
    Drain,
    FullArdeur,
    Purse,
    Trouble,
    experience_of,
    rules_of,
)
from paravent.table.characters import CharacterRecord, check_present, is_met, is_shown
from paravent.table.commands import Adjust
from paravent.table.pending import no_longer_pending
from paravent.table.seat import EVERYONE, GM_ONLY
from paravent.table.sheet_changes import nothing_changes
from paravent.table.sheet_editing import set_away
from paravent.table.staging import check_npc
from paravent.table.state import Table, find
from paravent.table.transaction import Transaction, new_id

T = TypeVar("T")

_ADJUSTMENT = limits.Span(Phrase("an adjustment"), -limits.ARDEUR.highest, limits.ARDEUR.highest)


def trouble(tx: Transaction, command: commands.CauseTrouble) -> None:
    character = check_present(tx.seat.acts_as(tx.table, command.character))
    weakness = find(command.weakness, character.each("weakness"), weaknesses_of(character.name))
    offer = next((t for t in tx.table.all(Trouble) if t.weakness == weakness.id), None)
    if command.offer not in (None, offer and offer.id):
        raise no_longer_pending()
    note = limits.check_text(command.note) or (offer.note if offer else "")
    if not tx.seat.is_gm:
        tx.pending_id = offer.id if offer else new_id()
        rank = offer.rank if offer else tx.table.next_rank(Trouble)
        tx.put(
            Trouble(
                id=tx.pending_id, rank=rank, character=character.id, weakness=weakness.id, note=note
            )
        )
        return
    if offer:
        tx.drop(offer)
    purses.move(tx, character, -weakness.value, "trouble", weakness.name)
    told = TroubleEntry(character=character.name, weakness=weakness.name, note=note)
    tx.log_act(told, audience=GM_ONLY if character.npc else EVERYONE)


def concede(tx: Transaction, command: commands.Concede) -> None:
    table = tx.table
    character = check_present(tx.seat.acts_as(table, command.character))
    if table.one(Purse, character.id).out:
        raise Refusal("not_allowed", "{character} is already out.", character=character.name)
    acting = any(action.locks(character.id) for action in table.all(Action))
    if acting or any(drain.character == character.id for drain in table.all(Drain)):
        raise Refusal(
            "not_allowed",
            "{character} can concede only between two actions: settle the pending one first.",
            character=character.name,
        )
    purses.move(tx, character, 1, "concession")
    purses.put_out(tx, character)
    told = ConcedeEntry(character=character.name, conflict=stage.just_lost(tx))
    tx.log_act(told, audience=EVERYONE if is_met(table, character) else GM_ONLY)


def adjust(tx: Transaction, command: Adjust) -> None:
    character = tx.seat.names(tx.table, command.character)
    if command.refill or (command.on_stage, command.full_ardeur) != (None, None):
        _adjust_npc(tx, check_npc(character), command)
    if amount := _ADJUSTMENT.check(command.by):
        if -amount > (balance := tx.table.one(Purse, character.id).ardeur):
            raise Refusal(
                "not_enough_ardeur",
                "{character} has only {available} ardeur, and there is no debt: take less.",
                character=character.name,
                available=balance,
            )
        purses.move(tx, character, amount, "adjustment")
    purse = tx.table.one(Purse, character.id)
    if command.out is not None:
        purse = replace(purse, out=command.out)
    if command.absent is not None:
        purse = replace(purse, absent=command.absent and bool(check_pc(character)))
    if command.away is not None:
        set_away(tx, character, command.away)
    tx.put(replace(purse, absent=purse.absent and not tx.table.one(CharacterRecord, purse.id).away))
    if command.xp:
        _give_xp(tx, check_pc(character), _ADJUSTMENT.check(command.xp))
    if not purse.out:
        stage.rise_again(tx, character)
    if not (amount or tx.entry().changes):
        raise nothing_changes()
    _log_adjustment(tx, character, limits.check_text(command.reason))


def _give_xp(tx: Transaction, character: CharacterRecord, amount: int) -> None:
    record = experience_of(tx.table, character.id)
    if -amount > record.unspent:
        raise Refusal(
            "not_enough_experience",
            "{character} has only {available} experience left to spend: take less.",
            character=character.name,
            available=record.unspent,
        )
    tx.put(replace(record, unspent=limits.EXPERIENCE_HELD.check(record.unspent + amount)))


def _adjust_npc(tx: Transaction, npc: CharacterRecord, command: Adjust) -> None:
    if command.full_ardeur is not None:
        tx.put(FullArdeur(id=npc.id, value=limits.ARDEUR.check(command.full_ardeur)))
    full = tx.table.one(FullArdeur, npc.id).value
    if command.refill and full > tx.table.one(Purse, npc.id).ardeur:
        purses.set_balance(tx, npc, full)
    if command.on_stage is not None:
        (stage.bring_on if command.on_stage else stage.take_off)(tx, npc)


def _log_adjustment(tx: Transaction, character: CharacterRecord, reason: str) -> None:
    def changed(read: Callable[[Table], T]) -> T | None:
        return None if read(tx.table) == read(tx.before) else read(tx.table)

    id = character.id
    public = AdjustEntry(
        character=character.name,
        out=changed(lambda table: table.one(Purse, id).out),
        absent=changed(lambda table: table.one(Purse, id).absent),
        on_stage=changed(lambda table: character.npc and id in stage.on_stage(table)),
        away=changed(lambda table: table.one(CharacterRecord, id).away),
        xp=experience_of(tx.table, id).unspent - experience_of(tx.before, id).unspent,
        conflict=stage.just_lost(tx),
    )
    full = changed(lambda table: table.one(FullArdeur, id).value)
    told = replace(public, full_ardeur=full, note=reason)
    if not character.npc:
        tx.log_act(told)
    elif is_shown(tx.before, character) and (public.out, public.on_stage) != (None, None):
        tx.log_act(told, public=public)  # its ardeur and the reason stay the game master's
    else:
        tx.log_act(told, audience=GM_ONLY)


def set_rule(tx: Transaction, command: commands.SetRule) -> None:
    rules = rules_of(tx.table)
    if command.rule == "starting_ardeur":
        changed = replace(rules, starting_ardeur=limits.ARDEUR.check(command.value))
    else:
        switch = {command.rule: limits.check_flag(command.rule, command.value)}
        changed = replace(rules, **switch)  # type: ignore[arg-type]  # mypy cannot follow the key
    if changed == rules:
        raise nothing_changes()
    tx.put(changed)
    tx.log_act(RuleEntry(rule=command.rule, value=command.value))


def check_pc(character: CharacterRecord) -> CharacterRecord:
    if character.npc:
        raise Refusal(
            "not_allowed",
            "{character} is an NPC, and this is for a PC.",
            character=character.name,
        )
    return character
