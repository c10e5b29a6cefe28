"""A table's sheets as they stand, for whatever takes sheets from a file."""

from dataclasses import replace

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


def sheets_of(view: ArdeurView | RollUnderView) -> Sheets:
    """As much of each sheet as the view holds, with all that play has added to it."""
    if isinstance(view, ArdeurView):
        return ardeur_sheets_of(view)
    return roll_under_sheets_of(view)


def roll_under_sheets_of(view: RollUnderView) -> RollUnderSheets:
    return RollUnderSheets(
        characters=tuple(
            RollUnderSheet(
                name=c.name,
                npc=c.npc,
                attributes=c.attributes,
                consequences=c.consequences,
                notes=c.notes,
                secret_notes=c.secret_notes or "",
            )
            for c in view.characters
        )
    )


def ardeur_sheets_of(view: ArdeurView) -> ArdeurSheets:
    return ArdeurSheets(characters=tuple(map(_sheet, view.characters)), contexts=view.contexts)


def _sheet(character: ArdeurCharacter) -> ArdeurSheet:
    full = character.full_ardeur
    sheet = ArdeurSheet(
        name=character.name,
        npc=character.npc,
        ardeur=character.ardeur,
        themes=character.themes,
        traits=character.traits,
        tools=character.tools,
        weaknesses=character.weaknesses,
        patron=character.patron,
        notes=character.notes,
        secret_notes=character.secret_notes or "",
        full_ardeur=None if full == character.ardeur else full,
        known_weaknesses=tuple(item.name for item in character.items if item.known),
        xp=character.xp,
    )
    saved = {line_key(sheet, i.kind, i.name): i.xp for i in character.items if i.xp}
    return replace(sheet, saved_xp=saved)
