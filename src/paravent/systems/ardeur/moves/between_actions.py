"""The moves that need no action: ardeur gained and paid, experience, the hand and the stage."""

from collections.abc import Iterable, Iterator
from typing import Any

from paravent.ardeur.themes import group_named
from paravent.core import limits
from paravent.core.i18n import _, signed
from paravent.core.names import fold
from paravent.systems.ardeur.experience import WEAKNESSES_KEPT, improvable_lines
from paravent.systems.ardeur.inherited_themes import inherited_themes, is_inherited
from paravent.systems.ardeur.views import ArdeurCharacter, ArdeurView
from paravent.table.characters import SPANS
from paravent.table.moves import Move, Option, one_option
from paravent.table.pending import PENDING_LIMIT


def own_moves(view: ArdeurView, me: ArdeurCharacter) -> Iterator[Move]:
    """Some may have no option."""
    acting = any(action.side_of(me.id) and not action.secret for action in view.pending)
    if view.seat.is_gm or not acting:
        yield _keep_weaknesses(me)
        yield _spend_xp(me)
        yield _take_back_xp(me)
    yield _pay_for_contexts(view, me)
    yield _trouble(view, me)
    drained = any(margin.drained and margin.drained.id == me.id for margin in view.margins)
    if not (me.out or acting or drained):
        label = _("Concede: gain 1 and leave the scene")
        option = Option(label=label, command={"type": "concede", "character": me.id})
        yield _own("concede", _("{character} concedes", character=me.name), me, [option])


def hand(view: ArdeurView) -> Move:
    """A33. An option of kind `again` is for someone who has had the hand in this round."""
    going = view.hand
    holder = going.holder.id if going and going.holder else None
    to_go: list[str | None] = [each.id for each in going.to_go] if going else []
    to_go += [None] if going and going.gm_to_go else []

    def passing(to: str | None, label: str) -> Option:
        command = {"type": "pass_hand"} | ({"to": to} if to else {})
        return Option(
            kind="again" if to_go and to not in to_go else "pass", label=label, command=command
        )

    in_play = [
        each for each in view.characters if not (each.npc or each.out or each.absent or each.away)
    ]
    options = [passing(each.id, each.name) for each in in_play if each.id != holder]
    if holder or (in_play and not going):
        options.append(passing(None, _("The GM")))
    if going and view.seat.is_gm:
        stop = {"type": "pass_hand", "stop": True}
        options.append(Option(kind="stop", label=_("Stop passing it"), command=stop))
    return Move(
        kind="pass_hand",
        label=_("Pass the hand"),
        character=holder,
        options=tuple(options) if view.seat.plays(holder) else (),
    )


def victory(view: ArdeurView) -> Move | None:
    if not view.can_be_won:
        return None
    option = Option(label=_("Declare the scene won"), command={"type": "declare_won"})
    return Move(kind="declare_won", label=_("Every NPC on stage is out"), options=(option,))


def gm_moves(view: ArdeurView) -> Iterator[Move]:
    if not view.seat.is_gm:
        return
    if won := victory(view):
        yield won
    started = [action.actor.character_id for action in view.pending]
    callable_ = (
        c
        for c in view.characters
        if not (c.npc or c.out or c.away) and started.count(c.id) < PENDING_LIMIT
    )
    yield _for_each("call_on", _("Ask the player"), callable_, {"type": "open_action"})
    off_stage = (
        each for each in view.characters if each.npc and not (each.on_stage or each.put_away)
    )
    yield _for_each("bring_on", _("Bring on"), off_stage, {"type": "adjust", "on_stage": True})
    hidden = (each for each in view.characters if each.on_stage and not each.shown)
    show = {"type": "edit_character", "shown": True}
    yield _for_each("show", _("Show to the players"), hidden, show)
    if len(view.context_items) < limits.CONTEXTS:
        yield one_option(
            "declare_context", _("New context"), {"type": "add_context", "value": 1}, "name"
        )
    yield one_option("end_adventure", _("End the adventure"), {"type": "end_adventure"})


def _keep_weaknesses(me: ArdeurCharacter) -> Move:
    """A36. Each option keeps those proposed, and puts the experience on another of them."""
    held = {item.id: item for item in me.items if item.kind == "weakness"}
    proposed = [*me.proposed_weaknesses, *held] if me.proposed_weaknesses else []
    kept = list(dict.fromkeys(proposed))[:WEAKNESSES_KEPT]
    options = (
        Option(
            label=_("On “{name}”", name=held[first].name),
            detail=", ".join(held[id].name for id in kept),
            command={
                "type": "keep_weaknesses",
                "character": me.id,
                "weaknesses": list(dict.fromkeys([first, *kept])),
            },
        )
        for first in kept
    )
    return _own("keep_weaknesses", _("Keep three weaknesses"), me, options)


def _spend_xp(me: ArdeurCharacter) -> Move:
    """A35. The lines that were `used` in the last adventure come first.

    An inherited theme gets a line of its own, and a new id, at its first point. It must not move
    under the finger, so it is known by its name, and the lines are in the order of their names.
    """
    if not me.xp:
        return _own("spend_xp", "", me, [])
    spend, has_room = {"type": "spend_xp", "character": me.id}, len(me.items) < limits.ITEMS
    groups = [item for item in me.items if group_named(item.name)]
    inherited = {theme.name for theme in inherited_themes(groups) if theme.id in me.used_lines}
    options = [
        Option(
            kind="used" if line.id in me.used_lines or line.name in inherited else "other",
            label=f"{line.name} {line.value}",
            detail=_("{saved} of {needed} to reach {needed}", saved=line.xp, needed=line.value + 1),
            command=spend | {"item": line.id},
        )
        for line in sorted(improvable_lines(me.items), key=lambda line: fold(line.name))
        if line.value < SPANS[line.kind].highest and (has_room or not is_inherited(line.id))
    ]
    options.sort(key=lambda option: option.kind != "used")
    for new, label in (("trait", _("A trait")), ("tool", _("A tool"))) if has_room else ():
        options.append(
            Option(kind="new", label=label, command=spend | {"new": new}, asks=("item",))
        )
    return _own("spend_xp", _("{n} experience to spend", n=me.xp), me, options)


def _take_back_xp(me: ArdeurCharacter) -> Move:
    back = {"type": "spend_xp", "character": me.id, "by": -1}
    options = (
        Option(label=item.name, command=back | {"item": item.id})
        for item in me.items
        if item.id in me.can_take_back
    )
    return _own("take_back_xp", _("Take a point back"), me, options)


def _pay_for_contexts(view: ArdeurView, me: ArdeurCharacter) -> Move:
    """A21. Each option pays 1, which a program may raise."""
    paid = {"paid": {me.id: 1}}
    options = [
        Option(
            kind="pay_in",
            label=_("Add 1 ardeur to “{name}”", name=each.name),
            detail=f"{each.name} {signed(each.value)}",
            command={"type": "add_to_context", "context": each.id, **paid},
        )
        for each in view.context_items
        if each.open and each.value < limits.CONTEXT.highest
    ]
    if len(view.context_items) < limits.CONTEXTS:
        command = {"type": "add_context", **paid}
        options.append(
            Option(kind="buy", label=_("Context to buy"), command=command, asks=("name",))
        )
    can_pay = not me.npc and (me.ardeur or 0) > (me.committed or 0)
    label = _("{character} pays for a context", character=me.name)
    return _own("pay_for_context", label, me, options if can_pay else [])


def _trouble(view: ArdeurView, me: ArdeurCharacter) -> Move:
    """A20. A weakness that is already on offer waits for the game master's answer."""
    offered = {each.weakness for each in view.troubles if each.character_id == me.id}
    options = (
        Option(
            label=_("{weakness}: gain {n}", weakness=item.name, n=-item.value),
            command={"type": "trouble", "character": me.id, "weakness": item.id},
        )
        for item in me.items
        if item.kind == "weakness" and item.name not in offered
    )
    label = _("A weakness of {character} causes trouble", character=me.name)
    return _own("trouble", label, me, options)


def _own(kind: str, label: str, me: ArdeurCharacter, options: Iterable[Option]) -> Move:
    return Move(kind=kind, label=label, character=me.id, options=tuple(options))


def _for_each(
    kind: str, label: str, characters: Iterable[ArdeurCharacter], command: dict[str, Any]
) -> Move:
    options = (Option(label=c.name, command=command | {"character": c.id}) for c in characters)
    return Move(kind=kind, label=label, options=tuple(options))
