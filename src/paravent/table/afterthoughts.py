"""What the game master adds to an earlier result: revealing it, and noting what came of it."""

from dataclasses import replace
from typing import cast

from paravent.core.limits import check_text
from paravent.core.refusal import Refusal, excerpt
from paravent.table import commands
from paravent.table.characters import CharacterRecord, is_shown, public_name
from paravent.table.entries import NoteEntry, ResultEntry, RevealEntry
from paravent.table.journal import MarkedEntry, Renamed
from paravent.table.seat import EVERYONE, GM_ONLY, NOBODY
from paravent.table.sheet_changes import nothing_changes
from paravent.table.sheet_editing import write_item
from paravent.table.state import Table
from paravent.table.transaction import Transaction


def reveal(tx: Transaction, command: commands.Reveal) -> None:
    logged, result = standing_result(tx, command.entry)
    if logged.marks.audience == EVERYONE:
        raise Refusal("nothing_to_do", "Everyone can already see that.")
    characters = _characters_of(tx.table, result)
    if len(characters) < len(result.names):
        raise Refusal(
            "not_allowed", "Someone in that result has left the table since: narrate it instead."
        )
    for character in characters:
        tx.show(character)
    played_as = cast(ResultEntry, logged.entry.public or result).names
    names = {each.id: public_name(tx.table, each) for each in characters}
    if renamed := {id: name for id, name in names.items() if name != played_as[id]}:
        tx.put(Renamed(id=result.id, names=renamed))
    shown = replace(logged, marks=replace(logged.marks, audience=EVERYONE))
    tx.amend(logged, shown.marks)

    def told(*, gm: bool) -> RevealEntry:
        return RevealEntry(target=cast(ResultEntry, shown.read(tx.table, gm=gm)))

    tx.log_act(told(gm=True), public=told(gm=False))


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


def standing_result(tx: Transaction, id: str) -> tuple[MarkedEntry, ResultEntry]:
    logged = tx.find_entry(id)
    readable = logged and tx.seat.may_read(logged.marks.audience)
    if not (logged and readable and isinstance(logged.entry.told, ResultEntry)):
        raise Refusal(
            "unknown_name", "The log has no roll or action with the id “{id}”.", id=excerpt(id)
        )
    if logged.marks.undone:
        raise Refusal("not_allowed", "That was undone: redo it first.")
    return logged, logged.entry.told


def _characters_of(table: Table, result: ResultEntry) -> list[CharacterRecord]:
    return [character for id in result.names if (character := table.get(CharacterRecord, id))]
