"""Every command, with the function that handles it. It is registered nowhere else."""

from collections.abc import Callable
from typing import Any

from paravent.core.sheets import System
from paravent.systems.ardeur import (
    approval,
    bidding,
    contexts,
    economy,
    experience,
    hand,
    margins,
    opening,
    resolving,
    review,
    scenes,
)
from paravent.systems.ardeur import cast as ardeur_characters
from paravent.systems.ardeur import commands as ardeur
from paravent.systems.roll_under import commands as roll_under
from paravent.systems.roll_under import party as roll_under_characters
from paravent.systems.roll_under import rolling
from paravent.table import annotations, notepad, sheet_editing, story, undo
from paravent.table import commands as shared
from paravent.table.transaction import Transaction

_Handlers = dict[type[shared.BaseCommand], Callable[[Transaction, Any], None]]

_IN_BOTH: _Handlers = {
    shared.EditCharacter: sheet_editing.edit_character,
    shared.AddItem: sheet_editing.add_item,
    shared.EditItem: sheet_editing.edit_item,
    shared.RemoveItem: sheet_editing.remove_item,
    shared.Narrate: story.narrate,
    shared.EditNotepad: notepad.edit_notepad,
    shared.Note: annotations.note,
    shared.Reveal: annotations.reveal,
    shared.Undo: undo.undo,
    shared.Redo: undo.redo,
}
HANDLERS: dict[System, _Handlers] = {
    "2d6": {
        roll_under.Roll: rolling.roll,
        roll_under.AskRoll: rolling.ask_roll,
        shared.Cancel: rolling.cancel,
        shared.AddCharacter: roll_under_characters.add_character,
        shared.RemoveCharacter: roll_under_characters.remove_character,
        shared.LoadSheets: roll_under_characters.load_sheets,
        shared.StartScene: roll_under_characters.start_scene,
        shared.EndSession: story.end_session,
        **_IN_BOTH,
    },
    "ardeur": {
        ardeur.OpenAction: opening.open_action,
        ardeur.EditAction: opening.edit_action,
        ardeur.Bid: bidding.bid,
        ardeur.Withdraw: bidding.withdraw,
        ardeur.Validate: approval.validate,
        ardeur.Refuse: approval.refuse,
        ardeur.Resolve: resolving.resolve,
        ardeur.ActNow: resolving.act,
        ardeur.SpendMargin: margins.spend_margin,
        ardeur.TakeDrain: margins.take_drain,
        ardeur.TakeWeakness: margins.take_weakness,
        ardeur.CauseTrouble: economy.trouble,
        ardeur.Concede: economy.concede,
        ardeur.Adjust: economy.adjust,
        ardeur.SetRule: economy.set_rule,
        ardeur.AddContext: contexts.add_context,
        ardeur.AddToContext: contexts.add_to_context,
        ardeur.EditContext: contexts.edit_context,
        ardeur.RemoveContext: contexts.remove_context,
        ardeur.PassHand: hand.pass_hand,
        ardeur.EndAdventure: experience.end_adventure,
        ardeur.SpendXp: experience.spend_xp,
        ardeur.KeepWeaknesses: experience.keep_weaknesses,
        ardeur.AddQuickNpc: ardeur_characters.add_quick_npc,
        shared.Cancel: review.cancel,
        shared.AddCharacter: ardeur_characters.add_character,
        shared.RemoveCharacter: ardeur_characters.remove_character,
        shared.LoadSheets: ardeur_characters.load_sheets,
        shared.StartScene: scenes.start_scene,
        shared.EndSession: scenes.end_session,
        **_IN_BOTH,
    },
}
COMMANDS = tuple(HANDLERS["2d6"] | HANDLERS["ardeur"])

# After any command, undo included: what is pending must still be true of the table.
REVIEWS = {"2d6": rolling.drop_orphan_asks, "ardeur": review.review_pending}
