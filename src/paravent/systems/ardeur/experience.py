"""Rules A25 and A35 to A37: experience, and the weaknesses that a PC keeps from an adventure."""

from collections.abc import Sequence
from dataclasses import replace

from paravent.ardeur import LineKind
from paravent.ardeur.bids import weaknesses_of
from paravent.ardeur.themes import check_not_a_group, group_named
from paravent.core import limits
from paravent.core.i18n import Phrase
from paravent.core.refusal import Refusal
from paravent.systems.ardeur import commands, purses, scenes
from paravent.systems.ardeur.economy import check_pc
from paravent.systems.ardeur.entries import AdventureEntry, ExperienceEntry
from paravent.systems.ardeur.inherited_themes import unlisted_themes
from paravent.systems.ardeur.state import (
    Action,
    Experience,
    PendingBid,
    Spending,
    experience_of,
    rules_of,
)
from paravent.table.characters import SPANS, CharacterRecord, Item, ItemKind, check_present
from paravent.table.sheet_changes import sheet_edits
from paravent.table.sheet_editing import editable, put_item, write_item
from paravent.table.state import Table, find
from paravent.table.transaction import Transaction

WEAKNESSES_KEPT = 3
IMPROVABLE: tuple[ItemKind, ...] = ("theme", "trait", "tool", "patron")

_OWN_LINES = (LineKind.THEME, LineKind.SECONDARY_THEME, LineKind.TRAIT, LineKind.TOOL)


def with_xp(item: Item, gain: int) -> Item:
    """Reaching N costs N. A weakness grows by its magnitude, and saved experience stops at 0."""
    span, size, saved = SPANS[item.kind], abs(item.value), max(item.xp + gain, 0)
    while saved > size and size < max(span.highest, -span.lowest):
        size += 1
        saved -= size
    raised = size > abs(item.value) or item.raised
    return replace(item, value=-size if item.value < 0 else size, xp=saved, raised=raised)


def learn_from(tx: Transaction, character: CharacterRecord, bid: PendingBid, *, won: bool) -> None:
    """A PC's bid is resolved: its lines count as used, and fate moves its first trait (A25)."""
    used = [pick.id for pick in bid.picks if pick.kind in _OWN_LINES]
    if bid.holds(LineKind.PATRON):
        used += [patron.id for patron in character.each("patron")]
    record = experience_of(tx.table, character.id)
    if new := [id for id in used if id not in record.used]:
        tx.put(replace(record, used=(*record.used, *new)))
    if bid.holds(LineKind.FATE):
        first = next(pick.id for pick in bid.picks if pick.kind is LineKind.TRAIT)
        trait = next(item for item in character.items if item.id == first)
        put_item(tx, character, with_xp(trait, 1 if won else -1))


def end_adventure(tx: Transaction, command: commands.EndAdventure) -> None:
    gain = limits.EXPERIENCE.check(command.xp)
    awards = {
        check_present(check_pc(tx.seat.names(tx.table, who))).id: limits.EXPERIENCE.check(amount)
        for who, amount in command.awards.items()
    }
    scenes.end_scene(tx)
    scenes.forget_patron_calls(tx)
    for action in tx.table.all(Action):
        if not any(side.offer for side in action.sides):
            tx.drop(action)  # a forgotten call would lock its character's sheet
    to_keep = []
    for character in tx.table.all(CharacterRecord):
        if character.npc or character.away:
            continue
        if command.refill:
            purses.set_balance(tx, character, rules_of(tx.table).starting_ardeur)
        record = experience_of(tx.table, character.id)
        proposed = _proposal(character.each("weakness"), record.began_with or ())
        to_keep += [character.name] * bool(proposed)
        unspent = record.unspent + awards.get(character.id, gain)
        tx.put(
            replace(
                record,
                unspent=unspent,
                used=(),
                began_with=None,
                offered=record.used,
                proposed=proposed,
            )
        )
    apart = {tx.table.one(CharacterRecord, id).name: n for id, n in awards.items() if n != gain}
    tx.log_act(AdventureEntry(xp=gain, awards=apart, refill=command.refill, to_keep=tuple(to_keep)))


def _proposal(weaknesses: list[Item], began_with: tuple[str, ...]) -> tuple[str, ...]:
    """A36: those that the PC began the adventure with, then the gravest."""
    if len(weaknesses) <= WEAKNESSES_KEPT:
        return ()
    ranked = sorted(weaknesses, key=lambda item: (item.id not in began_with, item.value))
    return tuple(item.id for item in ranked[:WEAKNESSES_KEPT])


def proposed_weaknesses(table: Table, character: CharacterRecord) -> tuple[str, ...]:
    """Empty once there is nothing left to choose, however the sheet came to that."""
    proposed = experience_of(table, character.id).proposed
    held = {item.id for item in character.each("weakness")} if proposed else set()
    return tuple(id for id in proposed if id in held) if len(held) > WEAKNESSES_KEPT else ()


def spend_xp(tx: Transaction, command: commands.SpendXp) -> None:
    character = editable(tx, command.character)
    if command.by < 0:
        _take_back(tx, character, command)
        return
    record, amount = (
        experience_of(tx.table, character.id),
        limits.EXPERIENCE_SPENT.check(command.by),
    )
    if amount > record.unspent:
        raise Refusal(
            "not_enough_experience",
            "{character} has {available} experience to spend, not {cost}: "
            "more comes at the end of an adventure.",
            character=character.name,
            available=record.unspent,
            cost=amount,
        )
    if command.new:
        item = replace(write_item(tx, character, command.new, command.item, 1), value=0)
    else:
        item = _line_to_improve(tx, character, command)
        if item.value == SPANS[item.kind].highest:
            raise Refusal(
                "out_of_range", "“{name}” can go no higher: choose another line.", name=item.name
            )
    put_item(tx, tx.table.one(CharacterRecord, character.id), with_xp(item, amount))
    added = all(each.id != item.id for each in character.items)
    spending = _spent_on(record, item) or Spending(line=item, points=0, added=added)
    _note_spending(tx, character, spending, amount)


def can_take_back(table: Table, character: CharacterRecord) -> dict[str, int]:
    """The points, by the id of their line."""
    record = experience_of(table, character.id)
    found = (_spent_on(record, item) for item in (character.items if record.spent else ()))
    return {spending.line.id: spending.points for spending in found if spending}


def _spent_on(record: Experience, item: Item) -> Spending | None:
    """None if the line has been changed in another way since."""
    for spending in record.spent:
        expected = with_xp(spending.line, spending.points)
        if (expected.id, expected.value, expected.xp) == (item.id, item.value, item.xp):
            return spending
    return None


def _take_back(tx: Transaction, character: CharacterRecord, command: commands.SpendXp) -> None:
    lines = [item for item in character.items if command.kind in (None, item.kind)]
    item = find(command.item, lines, Phrase("the lines of {character}", character=character.name))
    spending = _spent_on(experience_of(tx.table, character.id), item)
    if spending is None or -command.by > spending.points:
        raise Refusal(
            "not_allowed",
            "Only the points put on “{name}” since the scene started can be taken back: {n}.",
            name=item.name,
            n=spending.points if spending else 0,
        )
    left = spending.points + command.by
    if spending.added and not left:
        tx.put(replace(character, items=tuple(each for each in character.items if each != item)))
    else:
        put_item(tx, character, with_xp(replace(spending.line, name=item.name), left))
    _note_spending(tx, character, spending, command.by)


def _note_spending(
    tx: Transaction, character: CharacterRecord, spending: Spending, by: int
) -> None:
    record, spending = (
        experience_of(tx.table, character.id),
        replace(spending, points=spending.points + by),
    )
    others = tuple(each for each in record.spent if each.line.id != spending.line.id)
    spent = (*others, spending) if spending.points else others
    tx.put(replace(record, unspent=record.unspent - by, spent=spent))
    tx.log_act(ExperienceEntry(character=character.name, xp=by, edits=sheet_edits(tx)))


def improvable_lines(items: Sequence[Item]) -> list[Item]:
    """The sheet's own, then the themes that it inherits and those of the book that it lacks."""
    own = (item for item in items if item.kind in IMPROVABLE and not _is_group(item))
    return [*own, *unlisted_themes(items)]


def _is_group(item: Item) -> bool:
    return item.kind == "theme" and group_named(item.name) is not None


def _line_to_improve(
    tx: Transaction, character: CharacterRecord, command: commands.SpendXp
) -> Item:
    """A theme that is not on the sheet becomes a line of its own."""
    lines = [*improvable_lines(character.items), *filter(_is_group, character.items)]
    lines = [line for line in lines if command.kind in (None, line.kind)]
    among = Phrase("the themes, traits, tools and patron of {character}", character=character.name)
    line = find(command.item, lines, among)
    if line.kind == "theme":
        check_not_a_group(line.name)
    listed = next((item for item in character.items if item.id == line.id), None)
    return listed or write_item(tx, character, "theme", line.name, line.value)


def keep_weaknesses(tx: Transaction, command: commands.KeepWeaknesses) -> None:
    character = editable(tx, command.character)
    if not (proposed := proposed_weaknesses(tx.table, character)):
        raise Refusal(
            "not_allowed",
            "{character} has no weaknesses to choose among: "
            "that comes at the end of an adventure, with more than three.",
            character=character.name,
        )
    weaknesses = character.each("weakness")
    among = weaknesses_of(character.name)
    kept = list(
        dict.fromkeys(find(each, weaknesses, among) for each in command.weaknesses or proposed)
    )
    if len(kept) != WEAKNESSES_KEPT:
        raise Refusal("out_of_range", "A PC keeps exactly three weaknesses: name three.")
    shed = [item for item in weaknesses if item not in kept]
    gain = -sum(item.value for item in shed)
    lighter = replace(character, items=tuple(item for item in character.items if item not in shed))
    put_item(tx, lighter, with_xp(kept[0], gain))
    tx.put(replace(experience_of(tx.table, character.id), proposed=()))
    names = tuple(item.name for item in kept)
    tx.log_act(
        ExperienceEntry(character=character.name, xp=gain, kept=names, edits=sheet_edits(tx))
    )
