"""Intents, narration and notes."""

from dataclasses import replace

from paravent.core.sheets import ArdeurSheet, ArdeurSheets
from paravent.systems.ardeur.commands import Bid, OpenAction, Resolve
from paravent.systems.roll_under.commands import Roll
from paravent.table.characters import CharacterRecord
from paravent.table.commands import (
    AddCharacter,
    EditCharacter,
    EditItem,
    EditNotepad,
    LoadSheets,
    Narrate,
    Redo,
    Undo,
)
from paravent.table.sheet_changes import log_sheet_changes
from paravent.table.transaction import Transaction


def test_the_intent_is_read_while_the_bids_are_sealed_and_stays_on_the_result(camp):
    action = camp["Marcel"].bids("Marcel: Bagarre", against="Raoul", intent=" Le mettre\ndehors ")
    seen = camp.spectator.action
    assert (seen.intent, seen.actor.bid) == ("Le mettre dehors", None)
    assert camp["Raoul"].is_refused(Bid(character="Raoul", intent="Rester")) == "not_allowed"

    camp["Raoul"].bids("Raoul: Bagarre")

    assert camp.gm.do(Resolve(action=action)).intent == "Le mettre dehors"


def test_a_player_who_is_called_on_keeps_the_gms_question(camp):
    camp.gm.do(OpenAction(character="Ysé", intent="Où est le corps ?"))

    assert camp["Ysé"].is_refused(Bid(character="Ysé", intent="Dormir")) == "not_allowed"


def test_the_gm_narrates_and_only_the_winner_adds_how_it_went(camp):
    camp.gm.do(Narrate(text="La nuit tombe."))
    duel = camp.duel("Marcel: Bagarre", "Raoul: Bagarre")
    assert camp["Raoul"].is_refused(Narrate(text="Il pleut.")) == "not_allowed"
    assert camp["Marcel"].is_refused(Narrate(text="J'ai glissé.", entry=duel.id)) == "not_allowed"
    assert camp["Raoul"].is_refused(Narrate(text=" ", entry=duel.id)) == "bad_value"

    camp["Raoul"].do(Narrate(text="D'un seul coup.", entry=duel.id))

    told = [(e.character, e.story) for e in camp.spectator.log if e.kind == "narration"]
    assert told == [(None, "La nuit tombe."), ("Raoul", "D'un seul coup.")]


def test_a_hidden_result_is_not_told(ravine):
    rolled = {"character": "Sarana", "attribute": "Force", "dice": (1, 2)}
    results = (ravine.gm.do(Roll(**rolled, visibility=v)) for v in ("private", "secret"))

    codes = [ravine["Sarana"].is_refused(Narrate(text="Chut.", entry=r.id)) for r in results]

    assert codes == ["not_allowed", "unknown_name"]


def test_undo_passes_over_the_notepad(camp):
    camp.gm.do(Narrate(text="La nuit tombe."))
    camp.gm.do(EditNotepad(text="Le traître est Raoul."))

    assert camp.gm.do(Undo()).target.kind == "narration"
    assert (camp.gm.view.notepad, camp.spectator.view.notepad) == ("Le traître est Raoul.", None)


def test_an_edit_that_started_from_an_older_text_is_refused(camp):
    marcel = camp["Marcel"]
    camp.gm.do(EditCharacter(character="Marcel", notes="Doit 3 sous.", secret_notes="Ment."))
    camp.gm.do(EditNotepad(text="un"))

    stale = EditCharacter(character="Marcel", notes="A soif.", notes_were="")

    assert marcel.is_refused(stale) == "out_of_date"
    assert camp.gm.is_refused(EditNotepad(text="deux", text_was="")) == "out_of_date"
    marcel.do(replace(stale, notes_were="Doit 3 sous."))
    sheet = camp.gm.sheet("Marcel")
    assert (sheet.notes, sheet.secret_notes) == ("A soif.", "Ment.")
    assert marcel.is_refused(EditCharacter(character="Marcel", secret_notes="")) == "not_allowed"


def test_loading_keeps_the_notes_written_in_play_and_adds_nothing_twice(camp):
    camp["Marcel"].do(EditCharacter(character="Marcel", notes="Doit 3 sous."))
    file = ArdeurSheets(characters=(ArdeurSheet(name="Marcel", notes="Joueur: Léa"),))

    camp.gm.do(LoadSheets(sheets=file))

    assert camp.gm.sheet("Marcel").notes == "Doit 3 sous.\nJoueur: Léa"
    assert camp.gm.is_refused(LoadSheets(sheets=file)) == "nothing_to_do"


def test_an_undone_addition_no_longer_names_the_character_to_the_players(camp):
    camp.gm.do(AddCharacter(name="Assassin", ardeur=9))

    read = []
    for recall in (Undo(), Redo(), Undo()):
        camp.gm.do(recall)
        read.append(camp.spectator.can_read("Assassin"))

    assert read == [False, True, False]


def test_hiding_an_npc_or_a_weakness_again_tells_the_players_nothing(camp):
    camp.gm.do(EditCharacter(character="Espion", shown=True))
    camp.gm.do(EditItem(character="Espion", item="cupide", known=True))
    before = camp.spectator.log

    camp.gm.do(EditItem(character="Espion", item="cupide", known=False))
    camp.gm.do(EditCharacter(character="Espion", shown=False))

    assert camp.spectator.log == before


def test_a_change_to_a_field_that_has_no_words_still_counts(camp):
    tx = Transaction(camp.state, camp.gm.seat, lambda _id: None, None)
    character = next(iter(camp.state.all(CharacterRecord)))

    tx.put(replace(character, colour=7))

    log_sheet_changes(tx)
    assert [edit.change for edit in tx.entry().told.edits] == ["edited"]
