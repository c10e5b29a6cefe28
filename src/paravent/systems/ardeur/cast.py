"""Characters come to an Ardeur table with a purse, and leave with it."""

from paravent.ardeur.characters import quick_ardeur
from paravent.core import limits
from paravent.core.i18n import Phrase, _
from paravent.core.names import check_unique
from paravent.core.refusal import Refusal
from paravent.core.sheets import ArdeurSheet
from paravent.systems.ardeur import contexts, purses, stage
from paravent.systems.ardeur.commands import AddQuickNpc
from paravent.systems.ardeur.state import (
    Experience,
    FullArdeur,
    LastBid,
    PatronCalls,
    Purse,
    rules_of,
)
from paravent.table import counters, sheet_editing, sheet_loading
from paravent.table.characters import THE_TABLE, CharacterRecord
from paravent.table.commands import AddCharacter, LoadSheets, RemoveCharacter
from paravent.table.entries import SheetEdit
from paravent.table.sheet_changes import log_sheet_changes
from paravent.table.transaction import Transaction

LEVEL = limits.Span(Phrase("a level"), 3, 11)
_MOST_TRAITS = 5


def add_character(tx: Transaction, command: AddCharacter) -> None:
    _give_purse(tx, sheet_loading.create_character(tx, command), command.ardeur)
    log_sheet_changes(tx)


def add_quick_npc(tx: Transaction, command: AddQuickNpc) -> None:
    level = LEVEL.check(command.level)
    if len(command.traits) > _MOST_TRAITS:
        raise Refusal("out_of_range", "A quick NPC has three to five traits: name fewer.")
    unnamed = [_("main strength"), _("second strength"), _("third strength")][len(command.traits) :]
    traits: dict[str, int] = {}
    for place, name in enumerate((*command.traits, *unnamed)):
        check_unique(name, traits)
        traits[name] = max(level - place, 1)
    sheet = AddCharacter(name=command.name, numbered=command.numbered, npc=True, traits=traits)
    npc = sheet_loading.create_character(tx, sheet)
    _give_purse(tx, npc, quick_ardeur(level), level)
    if command.on_stage:
        tx.show(npc)
        stage.come_on(tx, npc)
    log_sheet_changes(tx)


def remove_character(tx: Transaction, command: RemoveCharacter) -> None:
    character = tx.seat.names(tx.table, command.character)
    if balance := tx.table.one(Purse, character.id).ardeur:
        purses.move(tx, character, -balance, "departure")
    tx.drop(Purse(id=character.id))
    tx.drop(LastBid(id=character.id, picks=()))
    tx.drop(FullArdeur(id=character.id, value=0))
    tx.drop(PatronCalls(id=character.id))
    tx.drop(Experience(id=character.id))
    sheet_editing.drop_character(tx, character)
    log_sheet_changes(tx)


def load_sheets(tx: Transaction, command: LoadSheets) -> None:
    if command.sheets.system != "ardeur":
        raise sheet_editing.wrong_system(tx.table)
    kept: tuple[SheetEdit, ...] = ()
    for sheet in command.sheets.characters:
        before = sheet_loading.character_of(tx.table, sheet)
        if before is None:
            arrive(tx, sheet)
        else:
            sheet_loading.load_character(tx, sheet)
            has_played = tx.table.get(Experience, before.id) is not None
            kept += sheet_loading.keep_raises(tx, before, has_played=has_played)
    counters.load(tx, THE_TABLE, command.sheets)
    log_sheet_changes(tx, contexts.load(tx, command.sheets.contexts), kept)


def arrive(tx: Transaction, sheet: ArdeurSheet) -> CharacterRecord:
    character = sheet_loading.create_character(tx, sheet)
    _give_purse(tx, character, sheet.ardeur)
    if sheet.full_ardeur is not None:
        tx.put(FullArdeur(id=character.id, value=limits.ARDEUR.check(sheet.full_ardeur)))
    if sheet.xp:
        tx.put(Experience(id=character.id, unspent=limits.EXPERIENCE_HELD.check(sheet.xp)))
    return character


def _give_purse(
    tx: Transaction, character: CharacterRecord, ardeur: int | None, level: int | None = None
) -> None:
    tx.put(Purse(id=character.id, level=level))
    if ardeur is None:
        ardeur = rules_of(tx.table).starting_ardeur
    tx.put(FullArdeur(id=character.id, value=limits.ARDEUR.check(ardeur)))
    if ardeur:
        purses.move(tx, character, ardeur, "start")
