"""Characters come to an Ardeur table with a purse, and leave with it."""

from paravent.core import limits
from paravent.core.i18n import Phrase
from paravent.core.names import check_unique
from paravent.core.refusal import Refusal
from paravent.core.sheets import ArdeurSheet
from paravent.play import sheets
from paravent.play.ardeur import contexts, purses
from paravent.play.ardeur.commands import AddQuickNpc
from paravent.play.ardeur.state import LastBid, Purse, rules_of
from paravent.play.commands import AddCharacter, LoadSheets, RemoveCharacter
from paravent.play.draft import Draft
from paravent.play.sheet_edits import settle_edits
from paravent.play.state import Character

LEVEL = limits.Span(Phrase("a level"), 3, 11)
_FEWEST_TRAITS, _MOST_TRAITS = 3, 5


def quick_ardeur(level: int) -> int:
    """A23."""
    return sum(range(1, level + 1))


def add_character(draft: Draft, command: AddCharacter) -> None:
    _give_purse(draft, sheets.create_character(draft, command), command.ardeur)
    settle_edits(draft)


def add_quick_npc(draft: Draft, command: AddQuickNpc) -> None:
    level = LEVEL.check(command.level)
    if len(command.traits) > _MOST_TRAITS:
        raise Refusal("out_of_range", "A quick NPC has three to five traits: name fewer.")
    # "trait" is the word in both languages.
    unnamed = (f"trait {n + 1}" for n in range(len(command.traits), _FEWEST_TRAITS))
    traits: dict[str, int] = {}
    for place, name in enumerate((*command.traits, *unnamed)):
        check_unique(name, traits)
        traits[name] = max(level - place, 1)
    npc = sheets.create_character(draft, ArdeurSheet(name=command.name, npc=True, traits=traits))
    _give_purse(draft, npc, quick_ardeur(level), level)
    settle_edits(draft)


def remove_character(draft: Draft, command: RemoveCharacter) -> None:
    character = draft.seat.names(draft.table, command.character)
    if balance := draft.table.one(Purse, character.id).ardeur:
        purses.move(draft, character, -balance, "departure")
    draft.drop(Purse(id=character.id))
    draft.drop(LastBid(id=character.id, picks=()))
    sheets.drop_character(draft, character)
    settle_edits(draft)


def load_sheets(draft: Draft, command: LoadSheets) -> None:
    if command.sheets.system != "ardeur":
        raise sheets.wrong_system(draft.table)
    for sheet in command.sheets.characters:
        character = sheets.load_character(draft, sheet)
        if draft.table.get(Purse, character.id) is None:
            _give_purse(draft, character, sheet.ardeur)
    settle_edits(draft, contexts.load(draft, command.sheets.contexts))


def _give_purse(
    draft: Draft, character: Character, ardeur: int | None, level: int | None = None
) -> None:
    draft.put(Purse(id=character.id, level=level))
    if ardeur is None:
        ardeur = rules_of(draft.table).starting_ardeur
    if limits.ARDEUR.check(ardeur):
        purses.move(draft, character, ardeur, "start")
