"""The log in plain words, for every door. Each system adds the words of its own entries."""

import re
from collections.abc import Sequence
from functools import singledispatch

from paravent.core.frozen import frozen
from paravent.core.i18n import N_, _, ngettext, quoted, signed
from paravent.table.entries import (
    CancelEntry,
    Cause,
    CounterEntry,
    HandoutEntry,
    LogEntry,
    Movement,
    NarrationEntry,
    NoteEntry,
    PagesEntry,
    RecallEntry,
    ResultEntry,
    RevealEntry,
    SceneEntry,
    SessionEntry,
    SheetEntry,
    ThrowEntry,
    UnmaskEntry,
)
from paravent.table.handouts import IMAGE
from paravent.table.sheet_words import context_edit_words, counter_words, edit_words

_CAUSES: dict[Cause, str] = {
    "start": N_("starting ardeur"),
    "bonus": N_("bonus"),
    "exploited": N_("exploited weakness"),
    "suffered": N_("suffered weakness"),
    "drain": N_("drain"),
    "trouble": N_("trouble"),
    "concession": N_("concession"),
    "absence": N_("absence"),
    "context": N_("bought context"),
    "adjustment": N_("adjustment"),
    "refill": N_("refill"),
    "departure": N_("departure"),
    "undo": N_("undone"),
    "redo": N_("redone"),
}

_CHANGES_LISTED = 4  # a load of sheets is one line


@frozen
class Speech:
    speaker: str | None
    words: str


@frozen
class Telling:
    """An entry in words. `line` says what happened, and `details` what came with it.

    `remarks` are a few words each on how it came about, and `figures` its dice or its sums.
    The chronicle tells those that are `in_story`, and the recap only their `highlights`.
    """

    line: str
    details: Sequence[str] = ()
    remarks: Sequence[str] = ()
    speeches: Sequence[Speech] = ()
    figures: Sequence[str] = ()
    in_story: bool = False
    highlights: Sequence[str] = ()


@singledispatch
def tell(entry: LogEntry) -> Telling:
    raise NotImplementedError(f"an entry of kind {entry.kind} has no words")


def headline(entry: LogEntry) -> str:
    """What happened, in one line, after the intent if there was one."""
    intent = entry.intent if isinstance(entry, ResultEntry) else ""
    return f"{intent} — {tell(entry).line}" if intent else tell(entry).line


def details(entry: LogEntry) -> list[str]:
    return list(tell(entry).details)


def one_line(entry: LogEntry) -> str:
    """The headline, then what came with it: a fall, a mishap, a scene lost."""
    return ". ".join([headline(entry), *details(entry)])


def remarks(entry: LogEntry) -> list[str]:
    """Who sees the entry, and how it came about."""
    seen = {"secret": [_("secret")], "private": [_("private")]}.get(entry.visibility, [])
    return [*seen, *tell(entry).remarks]


@tell.register
def _narration(entry: NarrationEntry) -> Telling:
    story = " ".join(entry.story.split())
    if entry.character is None:
        return Telling(line=story, in_story=True)
    return Telling(
        line=_("{subject}: {what}", subject=entry.character, what=story),
        speeches=[Speech(speaker=entry.character, words=entry.story)],
        in_story=True,
    )


@tell.register
def _session(_entry: SessionEntry) -> Telling:
    return Telling(line=_("End of the session"), in_story=True)


@tell.register
def _sheet(entry: SheetEntry) -> Telling:
    few = _count(entry) <= _CHANGES_LISTED
    return Telling(
        line=_sheets(entry),
        details=sheet_changes(entry) if few else (),
        remarks=[_("by its player")] if entry.by == "player" else (),
    )


@tell.register
def _scene(entry: SceneEntry) -> Telling:
    lines = [_drain_taken(moved) for moved in entry.movements if moved.cause == "drain"]
    lines += scene_setting(entry)
    if entry.cleared_contexts:
        lines.append(_("Contexts cleared: {names}", names=quoted(entry.cleared_contexts)))
    return Telling(line=_("Scene: {title}", title=entry.title), details=lines)


@tell.register
def _note(entry: NoteEntry) -> Telling:
    if not entry.pinned:
        return Telling(line=_("Note: {note}", note=entry.note) if entry.note else _("Note erased"))
    line = _("Consequence for {character}: {note}", character=entry.character, note=entry.note)
    return Telling(line=line, highlights=[line])


@tell.register
def _cancel(entry: CancelEntry) -> Telling:
    names = ", ".join(entry.characters)
    return Telling(line=_("The GM calls off what was pending for {names}", names=names))


@tell.register
def _reveal(entry: RevealEntry) -> Telling:
    return Telling(line=_("Revealed: {act}", act=headline(entry.target)))


@tell.register
def _recall(entry: RecallEntry) -> Telling:
    act = headline(entry.target)
    undone = entry.kind == "undo"
    return Telling(line=_("Undone: {act}", act=act) if undone else _("Redone: {act}", act=act))


@tell.register
def _counter(entry: CounterEntry) -> Telling:
    changes = list(map(counter_words, entry.changes))
    short = [_("Not enough for {names}", names=", ".join(entry.short))] * bool(entry.short)
    return Telling(
        line=" ; ".join(changes) or short.pop(),
        details=short,
        remarks=[_("by its player")] if entry.by == "player" else (),
        in_story=any(change.character is None for change in entry.changes),
    )


@tell.register
def _throw(entry: ThrowEntry) -> Telling:
    faces = " + ".join(map(str, entry.dice)) + (f" = {entry.total}" if entry.dice[1:] else "")
    dice = f"{len(entry.dice)}d6"
    line = _("{subject}: {what}", subject=dice, what=faces)
    return Telling(line=line, remarks=[_("real dice")] * entry.entered, in_story=True)


@tell.register
def _handout(entry: HandoutEntry) -> Telling:
    words = " ".join(handout_words(entry.handout).split())
    return Telling(
        line=_("Handout: {text}", text=words),
        remarks=[_("for {names}", names=", ".join(entry.to))] * bool(entry.to),
        in_story=True,
    )


@tell.register
def _unmasking(entry: UnmaskEntry) -> Telling:
    line = _(
        "“{alias}” is none other than {character}", alias=entry.alias, character=entry.character
    )
    return Telling(line=line, in_story=True, highlights=[line])


@tell.register
def _pages(entry: PagesEntry) -> Telling:
    if not (entry.added or entry.changed or entry.kept or entry.npcs):
        return Telling(
            line=_("Pages removed from “{title}”: {n}", title=entry.title, n=entry.removed)
        )
    counts = [
        entry.added and ngettext("{n} new page", "{n} new pages", len(entry.added)),
        entry.changed and ngettext("{n} page changed", "{n} pages changed", len(entry.changed)),
        entry.removed and ngettext("{n} page removed", "{n} pages removed", entry.removed),
        entry.npcs and ngettext("{n} NPC", "{n} NPCs", len(entry.npcs)),
    ]
    details = [", ".join(each for each in counts if each)] * any(counts)
    if entry.kept:
        details.append(_("Your own edits are kept: {names}", names=quoted(entry.kept)))
    return Telling(line=_("Scenario: {title}", title=entry.title), details=details)


def handout_words(markdown: str) -> str:
    """Without the commonest marks, for where Markdown is not drawn."""
    unmarked = re.sub(r"(?m)^(?:> ?|#+ )++|(?<!\\)\*{1,3}", "", IMAGE.sub(_("(image)"), markdown))
    return re.sub(r"\\(?=[^\w\s]|_)", "", unmarked)


def sheet_changes(entry: SheetEntry) -> list[str]:
    """Each change of an edit or an import, less what its headline already says."""
    if _count(entry) == 1:
        return []
    edits = () if _only_arrivals(entry) else entry.edits
    contexts = (context_edit_words(edit.before, edit.after) for edit in entry.contexts)
    return [*map(edit_words, edits), *contexts, *map(counter_words, entry.counters)]


def scene_setting(scene: SceneEntry) -> list[str]:
    lines = []
    if scene.cast:
        lines.append(_("On stage: {names}", names=", ".join(scene.cast)))
    if scene.absent:
        lines.append(_("Sitting this scene out: {names}", names=", ".join(scene.absent)))
    return lines + [context_edit_words(edit.before, edit.after) for edit in scene.contexts]


def cause_word(cause: Cause) -> str:
    return _(_CAUSES[cause])


def movement_words(movement: Movement) -> str:
    """Such as "Bastien −1 (panache)"."""
    why = [] if movement.cause == "bonus" else [cause_word(movement.cause)]
    why += [movement.item] * bool(movement.item) + [_("stopped at the limit")] * movement.capped
    return f"{movement.character} {signed(movement.amount)} ({', '.join(why)})"


def _drain_taken(movement: Movement) -> str:
    return _(
        "{character} takes the drain of {n} that was waiting",
        character=movement.character,
        n=-movement.amount,
    )


def _sheets(entry: SheetEntry) -> str:
    count = _count(entry)
    if count == 1 and entry.counters:
        return counter_words(entry.counters[0])
    if count == 1 and entry.edits:
        return edit_words(entry.edits[0])
    if count == 1:
        return context_edit_words(entry.contexts[0].before, entry.contexts[0].after)
    if _only_arrivals(entry):
        return _("At the table: {names}", names=", ".join(edit.character for edit in entry.edits))
    return ngettext("{n} change to the sheets", "{n} changes to the sheets", count)


def _count(entry: SheetEntry) -> int:
    return len(entry.edits) + len(entry.contexts) + len(entry.counters)


def _only_arrivals(entry: SheetEntry) -> bool:
    return bool(entry.edits) and all(edit.change == "joined" for edit in entry.edits)
