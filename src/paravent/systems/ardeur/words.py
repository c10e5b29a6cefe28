"""The entries of Ardeur in words."""

from paravent.core.i18n import N_, _, quoted, signed
from paravent.systems.ardeur import action_words
from paravent.systems.ardeur.entries import (
    ActionEntry,
    AdjustEntry,
    AdventureEntry,
    ConcedeEntry,
    Conflict,
    ContextEntry,
    ExperienceEntry,
    MarginEntry,
    RuleEntry,
    RuleName,
    TroubleEntry,
    VictoryEntry,
)
from paravent.table.entries import LogEntry, SheetEdit
from paravent.table.entry_words import Speech, Telling, tell
from paravent.table.sheet_words import context_edit_words, edit_words

_RULES: dict[RuleName, str] = {
    "starting_ardeur": N_("Starting ardeur"),
    "several_contexts": N_("Several contexts in one bid"),
    "several_traits_and_tools": N_("Several traits and tools in one bid"),
    "open_bids": N_("Open bids between two characters"),
    "typed_descriptions": N_("Typed descriptions only"),
}


@tell.register
def _action(entry: ActionEntry) -> Telling:
    mishaps = [action_words.mishap_words(s.name, s.mishap) for s in entry.sides if s.mishap]
    for_a_player = any(side.by_gm and not side.npc for side in entry.sides)
    return Telling(
        line=action_words.result_words(entry),
        details=[*mishaps, *map(edit_words, entry.edits), *_endings(entry)],
        remarks=[_("real dice")] * entry.entered + _by_the_gm(for_a_player),
        speeches=[
            Speech(speaker=side.name, words=side.description)
            for side in entry.sides
            if side.description.strip()
        ],
        figures=action_words.figures(entry),
        in_story=True,
        highlights=_endings(entry),
    )


@tell.register
def _margin_spent(entry: MarginEntry) -> Telling:
    wounds = []
    if entry.choice == "weakness":
        about = {
            "character": entry.character,
            "name": entry.name,
            "value": signed(entry.value or 0),
        }
        wounds.append(_("{character} is left with “{name}” {value}", **about))
    for_a_player = entry.winner is not None or entry.choice == "weakness"
    return Telling(
        line=_margin(entry),
        details=_endings(entry) + [_("The value stops at its limit")] * entry.capped,
        remarks=_by_the_gm(entry.by == "gm" and for_a_player),
        in_story=entry.choice != "skip",
        highlights=wounds + _endings(entry),
    )


@tell.register
def _context(entry: ContextEntry) -> Telling:
    line = context_edit_words(entry.before, entry.after)
    if entry.before and entry.after and entry.movements:
        line = _(
            "{names} raises “{name}” to {value}",
            names=", ".join(moved.character for moved in entry.movements),
            name=entry.after.name,
            value=signed(entry.after.value),
        )
    return Telling(
        line=line,
        remarks=_by_the_gm(entry.by == "gm" and bool(entry.movements)),
        in_story=entry.before is None or bool(entry.movements),
    )


@tell.register
def _trouble(entry: TroubleEntry) -> Telling:
    about = {"character": entry.character, "weakness": entry.weakness}
    return Telling(line=_("“{weakness}” gets {character} into trouble", **about), in_story=True)


@tell.register
def _concession(entry: ConcedeEntry) -> Telling:
    line = _("{character} concedes, and is out of the scene", character=entry.character)
    return Telling(
        line=line,
        details=_endings(entry),
        remarks=_by_the_gm(entry.by == "gm"),
        in_story=True,
        highlights=[line, *_endings(entry)],
    )


@tell.register
def _adjusted(entry: AdjustEntry) -> Telling:
    return Telling(
        line=_adjustment(entry),
        details=[action_words.conflict_words(entry.conflict)] if entry.conflict else (),
        in_story=bool(entry.note or entry.out is not None or entry.on_stage),
        highlights=_endings(entry),
    )


@tell.register
def _victory(entry: VictoryEntry) -> Telling:
    line = action_words.conflict_words(entry.conflict)
    return Telling(line=line, in_story=True, highlights=[line])


@tell.register
def _rule(entry: RuleEntry) -> Telling:
    rule, value = rule_word(entry.rule), rule_value_word(entry.value)
    return Telling(line=_("{subject}: {what}", subject=rule, what=value))


@tell.register
def _adventure(entry: AdventureEntry) -> Telling:
    line = _("End of the adventure: {n} experience for each PC", n=entry.xp)
    if entry.awards:
        awards = ", ".join(f"{name} {n}" for name, n in entry.awards.items())
        line = _(
            "End of the adventure. Experience: {awards}, and {n} for any other PC",
            awards=awards,
            n=entry.xp,
        )
    details: list[str] = []
    details += [_("Every PC is back at the starting ardeur")] * entry.refill
    if entry.to_keep:
        details.append(_("Three weaknesses to keep: {names}", names=", ".join(entry.to_keep)))
    return Telling(line=line, details=details, in_story=True, highlights=[line])


@tell.register
def _experience_spent(entry: ExperienceEntry) -> Telling:
    details = [edit_words(edit) for edit in entry.edits if entry.kept or _raises(edit)]
    return Telling(line=_experience(entry), details=details, in_story=bool(entry.kept))


def fallen(entry: LogEntry) -> tuple[str, ...]:
    """The names of those that this entry put out."""
    match entry:
        case ActionEntry():
            return entry.out
        case MarginEntry(out=True, character=str(name)) | AdjustEntry(out=True, character=name):
            return (name,)
    return ()


def conflict_of(entry: LogEntry) -> Conflict | None:
    ending = ActionEntry | MarginEntry | ConcedeEntry | AdjustEntry | VictoryEntry
    return entry.conflict if isinstance(entry, ending) else None


def _endings(entry: LogEntry) -> list[str]:
    """Who fell, and whether that ended the scene."""
    conflict = conflict_of(entry)
    ended = [action_words.conflict_words(conflict)] if conflict else []
    return [*map(is_out, fallen(entry)), *ended]


def _by_the_gm(entered: bool) -> list[str]:
    return [_("entered by the GM")] * entered


def rule_word(rule: RuleName) -> str:
    return _(_RULES[rule])


def rule_value_word(value: bool | int) -> str:
    return (_("yes") if value else _("no")) if isinstance(value, bool) else str(value)


def _experience(entry: ExperienceEntry) -> str:
    if entry.kept:
        return _("{character} keeps {names}", character=entry.character, names=quoted(entry.kept))
    line = next(item.name for edit in entry.edits if (item := edit.after or edit.before))
    if entry.xp < 0:
        return _(
            "{character} takes {n} experience back from “{name}”",
            character=entry.character,
            n=-entry.xp,
            name=line,
        )
    return _(
        "{character} puts {n} experience on “{name}”",
        character=entry.character,
        n=entry.xp,
        name=line,
    )


def _raises(edit: SheetEdit) -> bool:
    return not (edit.before and edit.after and edit.before.value == edit.after.value)


def _margin(entry: MarginEntry) -> str:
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


def _adjustment(entry: AdjustEntry) -> str:
    name, total = entry.character, sum(movement.amount for movement in entry.movements)
    parts = []
    if entry.movements and total >= 0:
        parts.append(_("The GM gives {character} {n} ardeur", character=name, n=total))
    elif entry.movements:
        parts.append(_("The GM takes {n} ardeur from {character}", character=name, n=-total))
    if entry.xp > 0:
        parts.append(_("The GM gives {character} {n} experience", character=name, n=entry.xp))
    elif entry.xp:
        parts.append(_("The GM takes {n} experience from {character}", character=name, n=-entry.xp))
    if entry.away is not None:
        parts.append(
            _("{character} is away", character=name)
            if entry.away
            else _("{character} is back", character=name)
        )
    if entry.out is not None:
        parts.append(
            is_out(name) if entry.out else _("{character} is back in play", character=name)
        )
    if entry.absent:
        parts.append(_("{character} sits this scene out", character=name))
    elif entry.absent is not None and not entry.away:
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
