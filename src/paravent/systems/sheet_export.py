"""A table's sheets as they stand, for whatever takes sheets from a file."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from paravent.core.sheets import (
    ArdeurSheet,
    ArdeurSheets,
    RollUnderSheet,
    RollUnderSheets,
    Sheets,
    line_key,
)
from paravent.systems.ardeur.views import ArdeurCharacter, ArdeurView
from paravent.systems.roll_under.views import RollUnderView
from paravent.table.character_view import CharacterView
from paravent.table.characters import Count


def sheets_of(view: ArdeurView | RollUnderView) -> Sheets:
    """As much of each sheet as the view holds, with all that play has added to it."""
    if isinstance(view, ArdeurView):
        return ardeur_sheets_of(view)
    return roll_under_sheets_of(view)


def roll_under_sheets_of(view: RollUnderView) -> RollUnderSheets:
    return RollUnderSheets(
        characters=tuple(
            RollUnderSheet(
                attributes=c.attributes,
                consequences=tuple(name for name in c.consequences if name not in c.conditions),
                conditions=c.conditions,
                **_shared(c),
            )
            for c in view.characters
        ),
        **_counters(view.counter_items),
    )


def ardeur_sheets_of(view: ArdeurView) -> ArdeurSheets:
    return ArdeurSheets(
        characters=tuple(map(_sheet, view.characters)),
        contexts=view.contexts,
        **_counters(view.counter_items),
    )


def _sheet(character: ArdeurCharacter) -> ArdeurSheet:
    full = character.full_ardeur
    sheet = ArdeurSheet(
        ardeur=character.ardeur,
        themes=character.themes,
        traits=character.traits,
        tools=character.tools,
        weaknesses=character.weaknesses,
        patron=character.patron,
        full_ardeur=None if full == character.ardeur else full,
        known_weaknesses=tuple(item.name for item in character.items if item.known),
        xp=character.xp,
        **_shared(character),
    )
    saved = {line_key(sheet, i.kind, i.name): i.xp for i in character.items if i.xp}
    return replace(sheet, saved_xp=saved)


def _shared(character: CharacterView) -> dict[str, Any]:
    return {
        "name": character.name,
        "npc": character.npc,
        "notes": character.notes,
        "secret_notes": character.secret_notes or "",
        "alias": character.alias or "",
        "away": character.away,
        **_counters(character.counter_items),
    }


def _counters(counts: Sequence[Count]) -> dict[str, Any]:
    return {
        "counters": {count.name: count.value for count in counts},
        "counter_maximums": {count.name: count.maximum for count in counts if count.maximum},
        "secret_counters": tuple(count.name for count in counts if count.secret),
    }
