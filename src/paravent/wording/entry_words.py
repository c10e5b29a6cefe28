"""The log in words, for the terminal, the pages and the chronicle. All of it is plain text."""

from paravent.core.i18n import N_, _, ngettext, quoted, signed
from paravent.roll_under import Mode
from paravent.systems.ardeur import entries as ardeur
from paravent.systems.roll_under.entries import RollEntry
from paravent.table.entries import (
    CancelEntry,
    Cause,
    ContextView,
    Movement,
    NarrationEntry,
    NoteEntry,
    SceneEntry,
    SessionEntry,
    SheetEdit,
    SheetEntry,
)
from paravent.table.journal import LogEntry, RecallEntry
from paravent.wording import action_words
from paravent.wording.sheet_words import context_edit_words, edit_words
from paravent.wording.terms import mode_word, outcome_word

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
_RULES: dict[ardeur.RuleName, str] = {
    "starting_ardeur": N_("Starting ardeur"),
    "several_contexts": N_("Several contexts in one bid"),
    "several_traits_and_tools": N_("Several traits and tools in one bid"),
    "open_bids": N_("Open bids between two characters"),
    "typed_descriptions": N_("Typed descriptions only"),
}
_CHANGES_LISTED = 4  # a load of sheets is one line
_RECALLS = {
    "undo": N_("Undone: {act}"),
    "redo": N_("Redone: {act}"),
    "reveal": N_("Revealed: {act}"),
}


def headline(entry: LogEntry) -> str:
    """What happened, in one line, after the intent if there was one."""
    intent = entry.intent if isinstance(entry, RollEntry | ardeur.ActionEntry) else ""
    return f"{intent} — {outcome_words(entry)}" if intent else outcome_words(entry)


def one_line(entry: LogEntry) -> str:
    """The headline, then what came with it: a fall, a mishap, a scene won."""
    return ". ".join([headline(entry), *details(entry)])


def outcome_words(entry: LogEntry) -> str:
    """The headline without the intent, for wherever that stands apart."""
    match entry:
        case RollEntry():
            return _("{subject}: {what}", subject=roll_subject(entry), what=_outcome(entry))
        case ardeur.ActionEntry():
            return action_words.result_words(entry)
        case NarrationEntry():
            story = " ".join(entry.story.split())
            return (
                _("{subject}: {what}", subject=entry.character, what=story)
                if entry.character
                else story
            )
        case SessionEntry():
            return _("End of the session")
        case ardeur.AdventureEntry():
            return _("End of the adventure: {n} experience for each PC", n=entry.xp)
        case ardeur.ExperienceEntry():
            return _experience(entry)
        case ardeur.ContextEntry(before=ContextView(), after=ContextView() as context) if (
            entry.movements
        ):
            return _(
                "{names} raises “{name}” to {value}",
                names=", ".join(moved.character for moved in entry.movements),
                name=context.name,
                value=signed(context.value),
            )
        case ardeur.MarginEntry():
            return _margin(entry)
        case ardeur.ContextEntry():
            return context_edit_words(entry.before, entry.after)
        case ardeur.TroubleEntry(character=name, weakness=weakness):
            return _(
                "“{weakness}” gets {character} into trouble", character=name, weakness=weakness
            )
        case ardeur.ConcedeEntry(character=name):
            return _("{character} concedes, and is out of the scene", character=name)
        case ardeur.AdjustEntry():
            return _adjustment(entry)
        case ardeur.RuleEntry(rule=rule, value=value):
            return _("{subject}: {what}", subject=rule_word(rule), what=rule_value_word(value))
        case SheetEntry():
            return _sheets(entry)
        case SceneEntry(title=title):
            return _("Scene: {title}", title=title)
        case NoteEntry(pinned=True, character=name):
            return _("Consequence for {character}: {note}", character=name, note=entry.note)
        case NoteEntry():
            return _("Note: {note}", note=entry.note) if entry.note else _("Note erased")
        case CancelEntry(characters=names):
            return _("The GM calls off what was pending for {names}", names=", ".join(names))
        case RecallEntry():
            return _(_RECALLS[entry.kind], act=headline(entry.target))


def details(entry: LogEntry) -> list[str]:
    """What the headline leaves out, but for dice, sums, descriptions, the note and movements."""
    lines: list[str] = []
    match entry:
        case SheetEntry() if len(entry.edits) + len(entry.contexts) <= _CHANGES_LISTED:
            lines += sheet_changes(entry)
        case SceneEntry():
            drains = (moved for moved in entry.movements if moved.cause == "drain")
            lines += map(_drain_taken, drains)
            lines += scene_cast(entry)
            if entry.cleared_contexts:
                lines.append(_("Contexts cleared: {names}", names=quoted(entry.cleared_contexts)))
        case ardeur.ActionEntry():
            lines += (action_words.mishap_words(s.name, s.mishap) for s in entry.sides if s.mishap)
            lines += map(edit_words, entry.edits)
            lines += map(is_out, entry.out)
        case ardeur.MarginEntry():
            if entry.out:
                lines.append(is_out(entry.character))
            if entry.capped:
                lines.append(_("The value stops at its limit"))
        case ardeur.AdventureEntry():
            lines += [_("Every PC is back at the starting ardeur")] * entry.refill
            if entry.to_keep:
                names = ", ".join(entry.to_keep)
                lines.append(_("Three weaknesses to keep: {names}", names=names))
        case ardeur.ExperienceEntry():
            lines += (edit_words(edit) for edit in entry.edits if entry.kept or _raises(edit))
    if conflict := conflict_of(entry):
        lines.append(action_words.conflict_words(conflict))
    return lines


def conflict_of(entry: LogEntry) -> ardeur.Conflict | None:
    ending = ardeur.ActionEntry | ardeur.MarginEntry | ardeur.ConcedeEntry | ardeur.AdjustEntry
    return entry.conflict if isinstance(entry, ending) else None


def sheet_changes(entry: SheetEntry) -> list[str]:
    """Each change of an edit or an import, less what its headline already says."""
    if len(entry.edits) + len(entry.contexts) == 1:
        return []
    edits = () if _only_arrivals(entry) else entry.edits
    contexts = (context_edit_words(edit.before, edit.after) for edit in entry.contexts)
    return [*map(edit_words, edits), *contexts]


def scene_cast(scene: SceneEntry) -> list[str]:
    lines = []
    if scene.cast:
        lines.append(_("On stage: {names}", names=", ".join(scene.cast)))
    if scene.absent:
        lines.append(_("Away from this scene: {names}", names=", ".join(scene.absent)))
    return lines


def remarks(entry: LogEntry) -> list[str]:
    """A few words each, on how the entry came about and who sees it."""
    said = {"secret": [_("secret")], "private": [_("private")]}.get(entry.visibility, [])
    if isinstance(entry, RollEntry):
        said += [_("asked for")] * entry.asked + [_("real dice")] * entry.entered
    if isinstance(entry, ardeur.ActionEntry):
        said += [_("real dice")] * entry.entered
    if _done_for_a_player(entry):
        thrown = isinstance(entry, RollEntry) and not entry.entered
        said.append(_("rolled by the GM") if thrown else _("entered by the GM"))
    if isinstance(entry, SheetEntry) and entry.by == "player":
        said.append(_("by its player"))
    return said


def roll_subject(entry: RollEntry) -> str:
    if entry.character is None:
        return _("Roll under {score}", score=entry.score)
    return f"{entry.character} · {entry.attribute} {entry.score}"


def dice_words(roll: RollEntry) -> str:
    dice = _("Dice: {faces}", faces=", ".join(map(str, roll.dice)))
    return dice if roll.mode is Mode.NORMAL else f"{dice} ({mode_word(roll.mode)})"


def cause_word(cause: Cause) -> str:
    return _(_CAUSES[cause])


def movement_words(movement: Movement) -> str:
    """Such as "Bastien −1 (panache)"."""
    why = [] if movement.cause == "bonus" else [cause_word(movement.cause)]
    why += [movement.item] * bool(movement.item) + [_("stopped at the limit")] * movement.capped
    return f"{movement.character} {signed(movement.amount)} ({', '.join(why)})"


def rule_word(rule: ardeur.RuleName) -> str:
    return _(_RULES[rule])


def rule_value_word(value: bool | int) -> str:
    return (_("yes") if value else _("no")) if isinstance(value, bool) else str(value)


def _outcome(entry: RollEntry) -> str:
    return outcome_word(entry.outcome).lower()


def _experience(entry: ardeur.ExperienceEntry) -> str:
    if entry.kept:
        return _("{character} keeps {names}", character=entry.character, names=quoted(entry.kept))
    line = next(edit.after.name for edit in entry.edits if edit.after)
    return _(
        "{character} puts {n} experience on “{name}”",
        character=entry.character,
        n=entry.xp,
        name=line,
    )


def _raises(edit: SheetEdit) -> bool:
    return not (edit.before and edit.after and edit.before.value == edit.after.value)


def _drain_taken(movement: Movement) -> str:
    return _(
        "{character} takes the drain of {n} that was waiting",
        character=movement.character,
        n=-movement.amount,
    )


def _margin(entry: ardeur.MarginEntry) -> str:
    who, value = entry.winner or _("The GM"), signed(entry.value or 0)
    name, victim = entry.name, entry.character
    match entry.choice:
        case "drain":
            # Players get no movement for an NPC, which may have had less to lose.
            lost = -entry.movements[0].amount if entry.movements else entry.margin
            return _("{who} drains {n} ardeur from {victim}", who=who, n=lost, victim=victim)
        case "weakness":
            return _(
                "{character} takes the weakness “{name}” {value} in place of a drain",
                character=victim,
                name=name,
                value=value,
            )
        case "context":
            return _("{who} creates the context “{name}” {value}", who=who, name=name, value=value)
        case "boost":
            return _("{who} boosts “{name}” to {value}", who=who, name=name, value=value)
        case "skip":
            return _("{who} leaves the margin unspent", who=who)


def _adjustment(entry: ardeur.AdjustEntry) -> str:
    name, total = entry.character, sum(movement.amount for movement in entry.movements)
    parts = []
    if entry.movements and total >= 0:
        parts.append(_("The GM gives {character} {n} ardeur", character=name, n=total))
    elif entry.movements:
        parts.append(_("The GM takes {n} ardeur from {character}", character=name, n=-total))
    if entry.out is not None:
        parts.append(
            is_out(name) if entry.out else _("{character} is back in play", character=name)
        )
    if entry.absent:
        parts.append(_("{character} sits this scene out", character=name))
    elif entry.absent is not None:
        parts.append(_("{character} joins the scene", character=name))
    if entry.on_stage:
        parts.append(_("{character} comes on stage", character=name))
    elif entry.on_stage is not None:
        parts.append(_("{character} leaves the stage", character=name))
    if entry.full_ardeur is not None:
        parts.append(
            _("The full ardeur of {character} is now {n}", character=name, n=entry.full_ardeur)
        )
    return ". ".join(parts)


def is_out(name: str | None) -> str:
    return _("{character} is out", character=name)


def _sheets(entry: SheetEntry) -> str:
    count = len(entry.edits) + len(entry.contexts)
    if count == 1 and entry.edits:
        return edit_words(entry.edits[0])
    if count == 1:
        return context_edit_words(entry.contexts[0].before, entry.contexts[0].after)
    if _only_arrivals(entry):
        return _("At the table: {names}", names=", ".join(edit.character for edit in entry.edits))
    return ngettext("{n} change to the sheets", "{n} changes to the sheets", count)


def _only_arrivals(entry: SheetEntry) -> bool:
    return bool(entry.edits) and all(edit.change == "joined" for edit in entry.edits)


def _done_for_a_player(entry: LogEntry) -> bool:
    match entry:
        case ardeur.ActionEntry():
            return any(side.by_gm and not side.npc for side in entry.sides)
        case RollEntry():
            return entry.by == "gm" and entry.character is not None
        case ardeur.MarginEntry():
            return entry.by == "gm" and (entry.winner is not None or entry.choice == "weakness")
        case ardeur.ConcedeEntry():
            return entry.by == "gm"
        case ardeur.ContextEntry():
            return entry.by == "gm" and bool(entry.movements)
    return False
