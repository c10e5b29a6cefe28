"""What a seat sees of a 2d6 table."""

from dataclasses import replace
from typing import Literal

from paravent.core.effects import Effect
from paravent.core.frozen import fields_of, frozen
from paravent.core.names import fold
from paravent.roll_under import Mode, Outcome
from paravent.roll_under.rolls import mode_of
from paravent.systems.roll_under.conditions import Affected, affected
from paravent.systems.roll_under.rolling import asks_seen
from paravent.systems.roll_under.spelling import first_spellings, spelt
from paravent.systems.roll_under.state import Ask, OwedConsequence
from paravent.table.character_view import CharacterView
from paravent.table.characters import CharacterRecord, Item, scores_of
from paravent.table.seat import Seat
from paravent.table.state import Table
from paravent.table.views import BaseView, with_own_notes


@frozen
class RollUnderCharacter(CharacterView):
    """`consequences` names its conditions too, and `conditions` gives the effect of each.

    `affected` says, for each attribute that they bear on, how it is rolled.
    """

    attributes: dict[str, int]
    consequences: tuple[str, ...]
    conditions: dict[str, Effect]
    affected: dict[str, Affected]


@frozen
class AskView:
    """A roll that the game master is waiting for."""

    id: str
    character: str
    character_id: str
    attribute: str
    score: int
    mode: Mode
    conditions: tuple[str, ...]
    visibility: Literal["public", "private"]
    reason: str
    intent: str
    group: str | None


@frozen
class OwedView:
    """A partial success or a critical that lacks its consequence. `entry` is the roll's id."""

    entry: str
    character: str | None
    attribute: str | None
    outcome: Outcome
    intent: str


@frozen
class RollUnderView(BaseView):
    """Only the game master gets `consequences_owed`."""

    system: Literal["2d6"] = "2d6"
    characters: tuple[RollUnderCharacter, ...]
    pending: tuple[AskView, ...]
    consequences_owed: tuple[OwedView, ...]


def view(table: Table, seat: Seat, base: BaseView) -> RollUnderView:
    cast = seat.cast(table)
    spellings = first_spellings(cast)
    return RollUnderView(
        **fields_of(base),
        characters=tuple(_character(sheet, spellings) for sheet in cast),
        pending=_asks(table, seat),
        consequences_owed=tuple(map(_owed, table.all(OwedConsequence))) if seat.is_gm else (),
    )


def player_view(public: RollUnderView, table: Table, seat: Seat) -> RollUnderView:
    characters = with_own_notes(public.characters, table, public.seat)
    return replace(public, characters=characters, pending=_asks(table, seat))


def _asks(table: Table, seat: Seat) -> tuple[AskView, ...]:
    return tuple(_ask(table, ask) for ask in asks_seen(table, seat))


def _character(sheet: CharacterView, spellings: dict[str, str]) -> RollUnderCharacter:
    items = tuple(_respelt(item, spellings) for item in sheet.items)
    conditions = {item.name: item.effect for item in items if item.effect}
    rolled = {i.name: affected(i, items) for i in items if conditions and i.kind == "attribute"}
    return RollUnderCharacter(
        conditions=conditions,
        affected={name: state for name, state in rolled.items() if state.conditions},
        **fields_of(replace(sheet, items=items)),
        attributes=scores_of(items, "attribute"),
        consequences=tuple(scores_of(items, "consequence")),
    )


def _respelt(item: Item, spellings: dict[str, str]) -> Item:
    name = spellings[fold(item.name)] if item.kind == "attribute" else item.name
    return item if name == item.name else replace(item, name=name)


def _owed(owed: OwedConsequence) -> OwedView:
    return OwedView(
        entry=owed.id,
        character=owed.character,
        attribute=owed.attribute,
        outcome=owed.outcome,
        intent=owed.intent,
    )


def _ask(table: Table, ask: Ask) -> AskView:
    character = table.one(CharacterRecord, ask.character)
    attribute = next(item for item in character.items if item.id == ask.attribute)
    state = affected(attribute, character.items)
    return AskView(
        id=ask.id,
        character=character.name,
        character_id=character.id,
        attribute=spelt(table, attribute),
        score=state.score,
        conditions=state.conditions,
        mode=mode_of(ask.advantage or state.advantage, ask.disadvantage or state.disadvantage),
        visibility="private" if ask.private else "public",
        reason=ask.reason,
        intent=ask.intent,
        group=ask.group,
    )
