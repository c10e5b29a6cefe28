"""What a seat can do now at a 2d6 table."""

from collections import Counter
from collections.abc import Iterator

from paravent.core import limits
from paravent.core.frozen import frozen
from paravent.core.i18n import _
from paravent.core.names import fold
from paravent.roll_under.terms import outcome_word
from paravent.systems.roll_under.views import AskView, OwedView, RollUnderCharacter, RollUnderView
from paravent.systems.roll_under.words import affected_words, mode_words
from paravent.table.moves import Move, Option, Wait
from paravent.table.pending import PENDING_LIMIT


@frozen
class RollMove(Move):
    """`attributes` are those that can be rolled, and `switches` the fields that the roll may set
    to true. Any roll also takes real `dice`.
    """

    attributes: dict[str, int]
    switches: tuple[str, ...]


def moves(view: RollUnderView) -> Iterator[Move]:
    for ask in view.pending:
        if view.seat.plays(ask.character_id):
            yield asked_roll(view, ask)
    for character in view.characters:
        if view.seat.plays(character.id) and not (character.away or character.put_away):
            yield own_roll(character)
        if view.seat.is_gm and not (character.npc or character.away):
            yield conditions_of(character)
    if view.seat.is_gm:
        yield from map(consequence, reversed(view.consequences_owed))
        yield ask_everyone(view)


def waits(view: RollUnderView) -> Iterator[Wait]:
    for ask in view.pending:
        yield Wait(
            id=ask.id,
            kind="roll",
            character_id=ask.character_id,
            character=ask.character,
            intent=" · ".join(filter(None, (ask.intent, ask.attribute, mode_words(ask.mode)))),
        )


def asked_roll(view: RollUnderView, ask: AskView) -> RollMove:
    label = _("Roll {attribute}", attribute=ask.attribute)
    options = [Option(kind="roll", label=label, command={"type": "roll", "ask": ask.id})]
    if view.seat.is_gm:
        cancel = {"type": "cancel", "action": ask.id}
        options.append(Option(kind="cancel", label=_("Call it off"), command=cancel))
    what = f"{ask.attribute} {ask.score} {mode_words(ask.mode)}".strip()
    return RollMove(
        kind="asked_roll",
        label=_("{character} is asked to roll {what}", character=ask.character, what=what),
        awaited=not view.seat.is_gm,
        character=ask.character_id,
        about=ask.id,
        options=tuple(options),
        attributes={ask.attribute: ask.score},
        switches=("advantage", "disadvantage"),
    )


def own_roll(character: RollUnderCharacter) -> RollMove:
    """A hidden NPC rolls in secret, since a public roll would show it."""
    roll = {"type": "roll", "character": character.id}
    roll |= {} if character.shown else {"visibility": "secret"}
    scores = character.attributes | {name: s.score for name, s in character.affected.items()}
    return RollMove(
        kind="roll",
        label=_("Roll for {character}", character=character.name),
        character=character.id,
        options=tuple(
            Option(
                label=f"{item.name} {scores[item.name]}",
                detail=affected_words(character.affected.get(item.name)),
                command=roll | {"attribute": item.id},
            )
            for item in character.items
            if item.kind == "attribute"
        ),
        attributes=scores,
        switches=("advantage", "disadvantage"),
    )


def conditions_of(character: RollUnderCharacter) -> Move:
    """Hunger and thirst come ready-made. An option of kind `end` removes a condition."""
    add = {"type": "add_condition", "character": character.id}
    held = {fold(item.name): item for item in character.items if item.kind == "consequence"}
    hunger, thirst = held.get(fold(_("Hunger"))), held.get(fold(_("Thirst")))
    has_room = len(held) < limits.COUNTERS and len(character.items) < limits.ITEMS
    options = []
    if hunger.effect and hunger.effect.modifier > limits.MODIFIER.lowest if hunger else has_room:
        command = add | {"name": _("Hunger"), "modifier": -1, "worsen": True}
        options.append(Option(kind="add", label=_("A day of hunger: −1"), command=command))
    if has_room and not thirst:
        command = add | {"name": _("Thirst"), "disadvantage": True}
        options.append(Option(kind="add", label=_("Thirst: a disadvantage"), command=command))
    options += (
        Option(
            kind="end",
            label=_("Remove “{name}”", name=item.name),
            command={"type": "remove_condition", "character": character.id, "condition": item.id},
        )
        for item in held.values()
    )
    label = _("Conditions of {character}", character=character.name)
    return Move(kind="conditions", label=label, character=character.id, options=tuple(options))


def ask_everyone(view: RollUnderView) -> Move:
    """An option for each of the PCs' attributes, asked of all those who have it."""
    asked = Counter(ask.character_id for ask in view.pending)
    holders: dict[str, list[str]] = {}
    for each in view.characters:
        for name in (
            () if each.npc or each.away or asked[each.id] >= PENDING_LIMIT else each.attributes
        ):
            holders.setdefault(name, []).append(each.id)
    options = (
        Option(label=name, command={"type": "ask_roll", "attribute": name, "characters": ids})
        for name, ids in holders.items()
    )
    return Move(kind="ask_roll", label=_("Ask everyone"), options=tuple(options))


def consequence(owed: OwedView) -> Move:
    good = owed.outcome == "critical_success"
    note = Option(
        kind="note",
        label=_("Which benefit?") if good else _("Which complication?"),
        command={"type": "note", "entry": owed.entry},
        asks=("text",),
    )
    none = Option(
        kind="cancel", label=_("No consequence"), command={"type": "cancel", "action": owed.entry}
    )
    subject = (owed.character, owed.attribute, owed.intent, outcome_word(owed.outcome))
    label = " · ".join(filter(None, subject))
    return Move(kind="consequence", label=label, about=owed.entry, options=(note, none))
