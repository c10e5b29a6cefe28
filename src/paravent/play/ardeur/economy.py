"""Ardeur between actions (A20): trouble, conceding, scenes, and the game master's own hand."""

from dataclasses import replace

from paravent.ardeur.bids import weaknesses_of
from paravent.core import limits
from paravent.core.i18n import Phrase
from paravent.core.names import check_name
from paravent.core.refusal import Refusal
from paravent.play.ardeur import commands, purses
from paravent.play.ardeur.cast import quick_ardeur
from paravent.play.ardeur.log import AdjustEntry, ConcedeEntry, RuleEntry, TroubleEntry
from paravent.play.ardeur.state import Action, Context, Drain, Margin, Purse, Trouble, rules_of
from paravent.play.commands import StartScene
from paravent.play.draft import Draft, new_id
from paravent.play.log import SceneEntry
from paravent.play.seats import EVERYONE, GM_ONLY
from paravent.play.sheet_edits import nothing_changes
from paravent.play.state import Character, Scene
from paravent.play.table import find

_ADJUSTMENT = limits.Span(Phrase("an adjustment"), -limits.ARDEUR.highest, limits.ARDEUR.highest)


def trouble(draft: Draft, command: commands.CauseTrouble) -> None:
    character = draft.seat.acts_as(draft.table, command.character)
    weakness = find(command.weakness, character.each("weakness"), weaknesses_of(character.name))
    offer = next((t for t in draft.table.all(Trouble) if t.weakness == weakness.id), None)
    note = limits.check_text(command.note) or (offer.note if offer else "")
    if not draft.seat.is_gm:
        draft.waiting = offer.id if offer else new_id()
        rank = offer.rank if offer else draft.table.next_rank(Trouble)
        draft.put(
            Trouble(
                id=draft.waiting, rank=rank, character=character.id, weakness=weakness.id, note=note
            )
        )
        return
    if offer:
        draft.drop(offer)
    purses.move(draft, character, -weakness.value, "trouble", weakness.name)
    told = TroubleEntry(character=character.name, weakness=weakness.name, note=note)
    draft.settle(told, audience=_audience(character))


def concede(draft: Draft, command: commands.Concede) -> None:
    table = draft.table
    character = draft.seat.acts_as(table, command.character)
    if table.one(Purse, character.id).out:
        raise Refusal("not_allowed", "{character} is already out.", character=character.name)
    acting = any(action.locks(character.id) for action in table.all(Action))
    if acting or any(drain.character == character.id for drain in table.all(Drain)):
        raise Refusal(
            "not_allowed",
            "{character} can concede only between two actions: settle the pending one first.",
            character=character.name,
        )
    purses.move(draft, character, 1, "concession")
    purses.put_out(draft, character)
    draft.settle(ConcedeEntry(character=character.name), audience=_audience(character))


def adjust(draft: Draft, command: commands.Adjust) -> None:
    character = draft.seat.names(draft.table, command.character)
    before = draft.table.one(Purse, character.id)
    if command.refill:
        if before.level is None:
            raise Refusal(
                "not_allowed", "Only a quick NPC can be refilled: give it ardeur instead."
            )
        if (missing := quick_ardeur(before.level) - before.ardeur) > 0:
            purses.move(draft, character, missing, "refill")
    if amount := _ADJUSTMENT.check(command.by):
        if -amount > (balance := draft.table.one(Purse, character.id).ardeur):
            raise Refusal(
                "not_enough_ardeur",
                "{character} has only {available} ardeur, and there is no debt: take less.",
                character=character.name,
                available=balance,
            )
        purses.move(draft, character, amount, "adjustment")
    after = draft.table.one(Purse, character.id)
    if command.out is not None:
        after = replace(after, out=command.out)
    if command.absent is not None:
        after = replace(after, absent=command.absent and bool(_player_character(character)))
    if after == before and not amount:
        raise nothing_changes()
    draft.put(after)
    told = AdjustEntry(
        character=character.name,
        out=None if after.out == before.out else after.out,
        absent=None if after.absent == before.absent else after.absent,
        note=limits.check_text(command.reason),
    )
    draft.settle(told, audience=_audience(character))


def start_scene(draft: Draft, command: StartScene) -> None:
    scene = Scene(title=check_name(command.title))
    named = (draft.seat.names(draft.table, reference) for reference in command.absent)
    absent = {character.id: character.name for character in map(_player_character, named)}
    for character in draft.table.all(Character):
        if character.npc:
            continue
        if draft.table.one(Purse, character.id).absent:
            purses.move(draft, character, 1, "absence")
        purse = draft.table.one(Purse, character.id)
        if (fresh := replace(purse, out=False, absent=character.id in absent)) != purse:
            draft.put(fresh)
    for margin in draft.table.all(Margin):
        draft.drop(margin)
    cleared = draft.table.all(Context) if command.clear_contexts else ()
    for context in cleared:
        draft.drop(context)
    draft.put(scene)
    draft.settle(
        SceneEntry(
            title=scene.title,
            absent=tuple(absent.values()),
            cleared_contexts=tuple(context.name for context in cleared),
        )
    )


def set_rule(draft: Draft, command: commands.SetRule) -> None:
    rules = rules_of(draft.table)
    if command.rule == "starting_ardeur":
        changed = replace(rules, starting_ardeur=limits.ARDEUR.check(command.value))
    else:
        switch = {command.rule: limits.check_flag(command.rule, command.value)}
        changed = replace(rules, **switch)  # type: ignore[arg-type]  # mypy cannot follow the key
    if changed == rules:
        raise nothing_changes()
    draft.put(changed)
    draft.settle(RuleEntry(rule=command.rule, value=command.value))


def _player_character(character: Character) -> Character:
    if character.npc:
        raise Refusal(
            "not_allowed",
            "{character} is an NPC, and only a PC sits a scene out.",
            character=character.name,
        )
    return character


def _audience(character: Character) -> str:
    return GM_ONLY if character.npc else EVERYONE
