"""What the game master adds to an earlier result: revealing it, and noting what came of it."""

from dataclasses import replace

from paravent.core.limits import check_text
from paravent.core.refusal import Refusal, excerpt
from paravent.systems.ardeur.entries import ActionEntry
from paravent.systems.roll_under.entries import RollEntry
from paravent.systems.roll_under.state import OwedConsequence
from paravent.table import commands
from paravent.table.characters import CharacterRecord, is_shown
from paravent.table.entries import NoteEntry
from paravent.table.journal import MarkedEntry, RecallEntry
from paravent.table.seat import EVERYONE, GM_ONLY, NOBODY
from paravent.table.sheet_changes import nothing_changes
from paravent.table.sheet_editing import write_item
from paravent.table.state import Table
from paravent.table.transaction import Transaction
from paravent.table.undo import act_of


def reveal(tx: Transaction, command: commands.Reveal) -> None:
    logged, result = standing_result(tx, command.entry)
    if logged.marks.audience == EVERYONE:
        raise Refusal("nothing_to_do", "Everyone can already see that.")
    shown = replace(logged, marks=replace(logged.marks, audience=EVERYONE))
    tx.amend(logged, shown.marks)
    for character in _characters_of(tx.table, result):
        tx.show(character)
    tx.log(
        RecallEntry(kind="reveal", target=act_of(shown, gm=True)),
        public=RecallEntry(kind="reveal", target=act_of(shown, gm=False)),
    )


def note(tx: Transaction, command: commands.Note) -> None:
    logged, result = standing_result(tx, command.entry)
    text = check_text(command.text).strip()
    character = next(iter(_characters_of(tx.table, result)), None)
    audience = NOBODY  # a plain note reads on its result, and needs no line of its own
    if command.pin:
        pinned_on = _pin(tx, logged, character, text)
        audience = EVERYONE if is_shown(tx.table, pinned_on) else GM_ONLY
    elif text == logged.marks.note:
        raise nothing_changes()
    if not (command.pin and logged.marks.note):  # a pin's few words never erase a longer telling
        tx.amend(logged, replace(logged.marks, note=text))
    if text and (owed := tx.table.get(OwedConsequence, result.id)):
        tx.drop(owed)
    tx.log_act(
        NoteEntry(
            about=result.id,
            character=character.name if character else None,
            note=text,
            pinned=command.pin,
        ),
        audience=audience,
    )


def _pin(
    tx: Transaction, logged: MarkedEntry, character: CharacterRecord | None, text: str
) -> CharacterRecord:
    if character is None:
        raise Refusal("not_allowed", "This roll has no character to pin a consequence on.")
    if logged.marks.audience != EVERYONE:
        raise Refusal(
            "not_allowed", "Everyone sees a pinned consequence: reveal the roll before pinning it."
        )
    write_item(tx, character, "consequence", text, None)
    return character


def standing_result(tx: Transaction, id: str) -> tuple[MarkedEntry, RollEntry | ActionEntry]:
    logged = tx.find_entry(id)
    readable = logged and tx.seat.may_read(logged.marks.audience)
    if not (logged and readable and isinstance(logged.entry.told, RollEntry | ActionEntry)):
        raise Refusal(
            "unknown_name", "The log has no roll or action with the id “{id}”.", id=excerpt(id)
        )
    if logged.marks.undone:
        raise Refusal("not_allowed", "That was undone: redo it first.")
    return logged, logged.entry.told


def _characters_of(table: Table, result: RollEntry | ActionEntry) -> list[CharacterRecord]:
    if isinstance(result, RollEntry):
        ids = [result.character_id or ""]
    else:
        ids = [side.character_id for side in result.sides]
    return [character for id in ids if (character := table.get(CharacterRecord, id))]
