"""Commands about earlier entries: undo, redo, reveal, and the note on a result."""

from dataclasses import replace
from typing import Literal

from paravent.core.limits import check_text
from paravent.core.refusal import Refusal, excerpt
from paravent.play import commands
from paravent.play.ardeur.log import ActionEntry
from paravent.play.draft import Draft, Past
from paravent.play.journal import Act, Entry, Logged, RecallEntry
from paravent.play.log import NoteEntry
from paravent.play.roll_under.log import RollEntry
from paravent.play.seats import EVERYONE, GM_ONLY, NOBODY
from paravent.play.sheet_edits import nothing_changes
from paravent.play.sheets import write_item
from paravent.play.state import Character, is_shown
from paravent.play.table import History, Table


def next_undo(table: Table, past: Past) -> Logged | None:
    return past(table.history.undo) if table.history.undo else None


def next_redo(table: Table, past: Past) -> Logged | None:
    """The redo stack holds the undo entries, each of which names the act that it took back."""
    undo = past(table.history.redo) if table.history.redo else None
    return past(undo.entry.amendments[0].entry) if undo else None


def act_of(logged: Logged, *, gm: bool) -> Act:
    told = logged.read(gm=gm)
    if not isinstance(told, Act):
        raise LookupError(f"entry {logged.entry.id} is no act")
    return told


def undo(draft: Draft, command: commands.Undo) -> None:
    act = next_undo(draft.table, draft.past)
    if act is None:
        raise Refusal("nothing_to_do", "There is nothing to undo.")
    _check_target(act, command.entry)
    _reverse(draft, act.entry)
    _tell_recall(draft, act, "undo")
    draft.restack(History(undo=act.entry.below, redo=draft.id), below=draft.table.history.redo)


def redo(draft: Draft, command: commands.Redo) -> None:
    act = next_redo(draft.table, draft.past)
    undoing = draft.past(draft.table.history.redo or "")
    if act is None or undoing is None:
        raise Refusal("nothing_to_do", "There is nothing to redo.")
    _check_target(act, command.entry)
    _reverse(draft, undoing.entry)
    _tell_recall(draft, act, "redo")
    draft.restack(History(undo=act.entry.id, redo=undoing.entry.below), below=None)


def _check_target(act: Logged, expected: str | None) -> None:
    if expected is not None and expected != act.entry.id:
        raise Refusal(
            "out_of_date", "Something else has happened since: look at the log, then try again."
        )


def _reverse(draft: Draft, entry: Entry) -> None:
    """Entries are reversed latest first, so each record goes back to exactly what it was."""
    for change in entry.changes:
        if change.lasting:
            continue
        if change.before:
            draft.put(change.before)
        elif change.after:
            draft.drop(change.after)


def _tell_recall(draft: Draft, act: Logged, way: Literal["undo", "redo"]) -> None:
    back = way == "undo"
    draft.amend(act, replace(act.marks, undone=back))
    for amendment in act.entry.amendments:
        noted = draft.past(amendment.entry)
        # Once a result is revealed its note stays: the notes that it had before are still secret.
        if noted and noted.marks.audience == amendment.after.audience:
            note = (amendment.before if back else amendment.after).note
            draft.amend(noted, replace(noted.marks, note=note))

    def recalled(*, gm: bool) -> RecallEntry:
        target = replace(act_of(act, gm=gm), undone=back)
        movements = tuple(
            replace(moved, amount=-moved.amount if back else moved.amount, cause=way, capped=False)
            for moved in target.movements
        )
        return RecallEntry(kind=way, target=target, movements=movements)

    draft.tell(recalled(gm=True), public=recalled(gm=False), audience=act.marks.audience)


def reveal(draft: Draft, command: commands.Reveal) -> None:
    logged, result = _result(draft, command.entry)
    if logged.marks.audience == EVERYONE:
        raise Refusal("nothing_to_do", "Everyone can already see that.")
    shown = replace(logged, marks=replace(logged.marks, audience=EVERYONE))
    draft.amend(logged, shown.marks)
    for character in _characters_of(draft.table, result):
        draft.bring_on(character)
    draft.tell(
        RecallEntry(kind="reveal", target=act_of(shown, gm=True)),
        public=RecallEntry(kind="reveal", target=act_of(shown, gm=False)),
    )


def note(draft: Draft, command: commands.Note) -> None:
    logged, result = _result(draft, command.entry)
    text = check_text(command.text).strip()
    character = next(iter(_characters_of(draft.table, result)), None)
    audience = NOBODY  # a plain note reads on its result, and needs no line of its own
    if command.pin:
        pinned_on = _pin(draft, logged, character, text)
        audience = EVERYONE if is_shown(draft.table, pinned_on) else GM_ONLY
    elif text == logged.marks.note:
        raise nothing_changes()
    if not (command.pin and logged.marks.note):  # a pin's few words never erase a longer telling
        draft.amend(logged, replace(logged.marks, note=text))
    draft.settle(
        NoteEntry(
            about=result.id,
            character=character.name if character else None,
            note=text,
            pinned=command.pin,
        ),
        audience=audience,
    )


def _pin(draft: Draft, logged: Logged, character: Character | None, text: str) -> Character:
    if character is None:
        raise Refusal("not_allowed", "This roll has no character to pin a consequence on.")
    if logged.marks.audience != EVERYONE:
        raise Refusal(
            "not_allowed", "Everyone sees a pinned consequence: reveal the roll before pinning it."
        )
    write_item(draft, character, "consequence", text, None)
    return character


def _result(draft: Draft, id: str) -> tuple[Logged, RollEntry | ActionEntry]:
    logged = draft.past(id)
    if logged is None or not isinstance(logged.entry.told, RollEntry | ActionEntry):
        raise Refusal(
            "unknown_name", "The log has no roll or action with the id “{id}”.", id=excerpt(id)
        )
    if logged.marks.undone:
        raise Refusal("not_allowed", "That was undone: redo it first.")
    return logged, logged.entry.told


def _characters_of(table: Table, result: RollEntry | ActionEntry) -> list[Character]:
    if isinstance(result, RollEntry):
        ids = [result.character_id or ""]
    else:
        ids = [side.character_id for side in (result.actor, result.opponent) if side]
    return [character for id in ids if (character := table.get(Character, id))]
