"""What a seat sees of a 2d6 table."""

from typing import Literal

from paravent.core.frozen import frozen
from paravent.roll_under import Mode, Outcome
from paravent.roll_under.rolls import mode_of
from paravent.systems.roll_under.rolling import asks_seen
from paravent.systems.roll_under.state import Ask, OwedConsequence
from paravent.table.characters import CharacterRecord, colours
from paravent.table.seat import Seat
from paravent.table.state import Table
from paravent.table.views import BaseView, CharacterView
from paravent.table.visible_sheets import VisibleSheet


@frozen
class RollUnderCharacter(CharacterView):
    attributes: dict[str, int]
    consequences: tuple[str, ...]


@frozen
class AskView:
    """A roll that the game master is waiting for."""

    id: str
    character: str
    character_id: str
    attribute: str
    score: int
    mode: Mode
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
    colour_of = colours(table)
    return RollUnderView(
        id=base.id,
        name=base.name,
        seat=base.seat,
        scene=base.scene,
        undo=base.undo,
        redo=base.redo,
        notepad=base.notepad,
        characters=tuple(_character(sheet, colour_of.get(sheet.id)) for sheet in seat.cast(table)),
        pending=asks(table, seat),
        consequences_owed=tuple(map(_owed, table.all(OwedConsequence))) if seat.is_gm else (),
    )


def asks(table: Table, seat: Seat) -> tuple[AskView, ...]:
    return tuple(_ask(table, ask) for ask in asks_seen(table, seat))


def _character(sheet: VisibleSheet, colour: int | None) -> RollUnderCharacter:
    return RollUnderCharacter(
        id=sheet.id,
        name=sheet.name,
        npc=sheet.npc,
        shown=sheet.shown,
        colour=colour,
        notes=sheet.notes,
        secret_notes=sheet.secret_notes,
        items=sheet.items,
        attributes=sheet.scores.get("attribute", {}),
        consequences=tuple(sheet.scores.get("consequence", {})),
    )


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
    return AskView(
        id=ask.id,
        character=character.name,
        character_id=character.id,
        attribute=attribute.name,
        score=attribute.value,
        mode=mode_of(ask.advantage, ask.disadvantage),
        visibility="private" if ask.private else "public",
        reason=ask.reason,
        intent=ask.intent,
        group=ask.group,
    )
