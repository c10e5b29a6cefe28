"""Rule D11: conditions last until they are removed, and every roll applies them."""

from collections.abc import Iterable
from dataclasses import replace

from paravent.core import limits
from paravent.core.effects import Effect
from paravent.core.frozen import frozen
from paravent.core.i18n import Phrase
from paravent.core.names import fold
from paravent.systems.roll_under.commands import AddCondition, RemoveCondition
from paravent.table.characters import Item
from paravent.table.commands import RemoveItem
from paravent.table.sheet_changes import log_sheet_changes
from paravent.table.sheet_editing import put_item, remove_item, write_item
from paravent.table.state import find
from paravent.table.transaction import Transaction


@frozen
class Affected:
    """How an attribute is rolled under the `conditions` of these names."""

    score: int
    advantage: bool
    disadvantage: bool
    conditions: tuple[str, ...]


def affected(attribute: Item, items: Iterable[Item]) -> Affected:
    """`items` are the lines of its sheet."""
    effects = {
        item.name: item.effect
        for item in items
        if item.effect and fold(item.effect.attribute or attribute.name) == fold(attribute.name)
    }
    score = attribute.value + sum(effect.modifier for effect in effects.values())
    return Affected(
        score=max(limits.ATTRIBUTE.lowest, min(score, limits.ATTRIBUTE.highest)),
        advantage=any(effect.advantage for effect in effects.values()),
        disadvantage=any(effect.disadvantage for effect in effects.values()),
        conditions=tuple(effects),
    )


def add_condition(tx: Transaction, command: AddCondition) -> None:
    character = tx.seat.names(tx.table, command.character)
    attribute = None
    if command.attribute is not None:
        among = Phrase("the attributes of {character}", character=character.name)
        attribute = find(command.attribute, character.each("attribute"), among).name
    effect = Effect(
        modifier=limits.MODIFIER.check(command.modifier),
        attribute=attribute,
        advantage=command.advantage,
        disadvantage=command.disadvantage,
    )
    held = character.each("consequence")
    same = next((each for each in held if fold(each.name) == fold(command.name)), None)
    if command.worsen and same and same.effect:
        modifier = max(same.effect.modifier + effect.modifier, limits.MODIFIER.lowest)
        put_item(tx, character, replace(same, effect=replace(effect, modifier=modifier)))
    else:
        limits.check_count(len(held) + 1, limits.COUNTERS, Phrase("conditions"))
        has_effect = replace(effect, attribute=None) != Effect()
        write_item(
            tx, character, "consequence", command.name, None, effect=effect if has_effect else None
        )
    log_sheet_changes(tx)


def remove_condition(tx: Transaction, command: RemoveCondition) -> None:
    line = RemoveItem(character=command.character, item=command.condition, kind="consequence")
    remove_item(tx, line)
