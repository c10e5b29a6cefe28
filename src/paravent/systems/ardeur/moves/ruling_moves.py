"""The game master's moves on an action that waits."""

from collections.abc import Iterator, Mapping

from paravent.ardeur import LineKind
from paravent.ardeur.terms import difficulty_word, line_kind_word
from paravent.core.frozen import frozen
from paravent.core.i18n import _, signed
from paravent.core.limits import DIFFICULTY
from paravent.core.refusal import Refusal
from paravent.systems.ardeur import action_words
from paravent.systems.ardeur.entries import LineView
from paravent.systems.ardeur.moves.forecast import Forecast, dice_to_throw, forecast
from paravent.systems.ardeur.moves.offers import offered_dice, offers
from paravent.systems.ardeur.offered_lines import GM_ONLY_DICE
from paravent.systems.ardeur.views import ActionView, ArdeurView, SideView
from paravent.table.moves import Move, Option


@frozen
class ResolveMove(Move):
    """`dice` names those to throw, in the order in which an option takes real `dice`."""

    forecast: Forecast | None
    dice: tuple[str, ...]


def rulings(view: ArdeurView, action: ActionView) -> Iterator[Move]:
    if not view.seat.is_gm:
        return
    if resolving := resolution(view, action):
        yield resolving
    for side in action.sides:
        yield on_lines(view, action, side)
        yield other_theme(view, action, side)
        yield gm_dice(view, action, side)
    yield announcement(action)
    yield cancellation(action)


def needs_a_number(action: ActionView) -> bool:
    """One that is reopened may well have had the wrong one."""
    unknown = action.target is None and (action.seen is not None or not action.hidden)
    return not action.opponent and (
        unknown or (action.reopened and action.target_kind == "difficulty")
    )


def resolution(view: ArdeurView, action: ActionView) -> ResolveMove | None:
    if not all(side.ready for side in action.sides):
        return None
    try:
        expected = forecast(view, action)
    except Refusal:  # a bid on a whole group, which a table may have kept from an older release
        return None
    command = {"type": "resolve", "action": action.id, "seen": action.seen}
    options = []
    if action.opponent or action.target is not None or not needs_a_number(action):
        options.append(Option(kind="resolve", label=_("Validate all and resolve"), command=command))
    if needs_a_number(action):
        options += _difficulties(command)
    return ResolveMove(
        kind="resolve",
        label=_("To resolve: {action}", action=action_words.action_title(action)),
        awaited=True,
        about=action.id,
        options=tuple(options),
        forecast=expected,
        dice=tuple(die for side in action.sides for die in dice_to_throw(side)),
    )


def announcement(action: ActionView) -> Move:
    unknown = needs_a_number(action) and action.target is None
    options = _difficulties({"type": "edit_action", "action": action.id}) if unknown else ()
    label = _("Announce the difficulty")
    return Move(kind="announce", label=label, about=action.id, options=tuple(options))


def cancellation(action: ActionView) -> Move:
    option = Option(label=_("Call it off"), command={"type": "cancel", "action": action.id})
    label = action_words.action_title(action)
    return Move(kind="cancel", label=label, about=action.id, options=(option,))


def own_lines(side: SideView) -> list[LineView]:
    """Those of its bid that are to be ruled on: the game master's dice are not."""
    return [line for line in side.bid.lines if line.kind not in GM_ONLY_DICE] if side.bid else []


def on_lines(view: ArdeurView, action: ActionView, side: SideView) -> Move:
    """Refusing each line, accepting it, and taking back a refusal."""
    about = {"action": action.id, "character": side.character_id}

    def option(kind: str, label: str, line: LineView) -> Option:
        command = {
            "type": "refuse" if kind == "refuse" else "validate",
            **about,
            "lines": [line.id],
        }
        return Option(kind=kind, label=label, command=command)

    options = []
    for line in own_lines(side):
        name = action_words.line_name(line)
        options.append(option("refuse", _("Refuse “{name}”", name=name), line))
        if side.bid and line.id not in side.bid.accepted:
            options.append(option("accept", _("Accept “{name}”", name=name), line))
    for line in _could_come_back(view, action, side):
        label = _("Accept after all: {name}", name=action_words.line_name(line))
        options.append(option("take_back", label, line))
    label = _("Rule on the bid of {character}", character=side.name)
    return _on_side("rule_on_lines", label, action, side, options)


def other_theme(view: ArdeurView, action: ActionView, side: SideView) -> Move:
    """The themes that could replace this side's, the best first."""
    used = {line.id for line in own_lines(side) if line.kind is LineKind.THEME}
    lines = offers(view, view.character(side.character_id), action, ()) if side.bid else ()
    themes = [line for line in lines if line.kind is LineKind.THEME and line.id not in used]
    refuse = {"type": "refuse", "action": action.id, "character": side.character_id}
    options = [
        Option(label=action_words.lines_words([theme]), command=refuse | {"theme": theme.id})
        for theme in sorted(themes, key=lambda theme: -theme.value)
    ]
    label = _("Name another theme for {character}", character=side.name)
    return _on_side("name_theme", label, action, side, options)


def gm_dice(view: ArdeurView, action: ActionView, side: SideView) -> Move:
    """An option of kind `die_off` takes a die away."""
    held = {*side.imposed, *(line.kind for line in (side.bid.lines if side.bid else ()))}
    edit = {"type": "edit_action", "action": action.id, "character": side.character_id}
    options = []
    for line in (each for each in offered_dice(view, action, side) if each.kind in GM_ONLY_DICE):
        on, label = line.kind in held, line_kind_word(line.kind)
        if on or not line.unavailable:
            off = 0 if line.field == "aura" else False
            command = edit | {line.field: off if on else line.sends}
            throws = f"{signed(sum(line.dice.values()))}d6"
            kind = "die_off" if on else "die"
            options.append(Option(kind=kind, label=label, detail=throws, command=command))
    label = _("The GM's dice for {character}", character=side.name)
    return _on_side("gm_dice", label, action, side, options)


def _could_come_back(view: ArdeurView, action: ActionView, side: SideView) -> list[LineView]:
    """The refused lines that are out of the bid, and for which it still has room."""
    if not (side.bid and side.bid.refused):
        return []
    foes = [view.character(each.character_id) for each in action.sides if each is not side]
    lines = offers(view, view.character(side.character_id), action, foes)
    held = [line for line in lines if line.chosen]
    taken = {slot for line in held for slot in line.slots}
    undescribed = view.rules.typed_descriptions and not (side.npc or side.bid.description)
    refused = {(line.kind, line.id) for line in side.bid.refused}
    return [
        line
        for line in lines
        if (line.kind, line.id) in refused and all(line.id != each.id for each in held)
        if line.kind is LineKind.THEME or taken.isdisjoint(line.slots)
        if line.needs in (None, *(each.field for each in held))
        if not (undescribed and line.kind in (LineKind.TRAIT, LineKind.TOOL))
    ]


def _difficulties(command: Mapping[str, object]) -> Iterator[Option]:
    for n in range(DIFFICULTY.lowest, DIFFICULTY.highest + 1):
        yield Option(
            kind="difficulty",
            label=action_words.target_words("difficulty", n),
            detail=difficulty_word(n) or "",
            command={**command, "difficulty": n},
        )


def _on_side(
    kind: str, label: str, action: ActionView, side: SideView, options: list[Option]
) -> Move:
    return Move(
        kind=kind, label=label, character=side.character_id, about=action.id, options=tuple(options)
    )
