"""What a result or a player leaves to settle: margins, drains, mishaps and offers of trouble."""

from collections.abc import Iterator

from paravent.core import limits
from paravent.core.i18n import _, signed
from paravent.systems.ardeur import action_words
from paravent.systems.ardeur.margins import puts_out
from paravent.systems.ardeur.views import (
    ArdeurCharacter,
    ArdeurView,
    MarginView,
    MishapView,
    TroubleView,
)
from paravent.table.moves import Move, Option


def moves(view: ArdeurView) -> Iterator[Move]:
    yield from margins(view)
    if view.seat.is_gm:
        yield from (_mishap(view, each) for each in view.mishaps)
        yield from map(_trouble, view.troubles)


def margins(view: ArdeurView) -> list[Move]:
    """Those that leave this seat a choice, the latest first."""
    return [
        (_answer_drain if margin.drained else spend_margin)(view, margin)
        for margin in reversed(view.margins)
        if view.seat.plays(_chooser(margin)) and (margin.drained or has_a_use(view, margin))
    ]


def has_a_use(view: ArdeurView, margin: MarginView) -> bool:
    """A margin can always be skipped, but with nothing else to do nobody need be asked."""
    return bool(margin.value or view.context_items)


def spend_margin(view: ArdeurView, margin: MarginView) -> Move:
    """A16."""
    spend = {"type": "spend_margin", "action": margin.action}
    victims = [view.character(each.id) for each in margin.losers] if margin.value else []
    options = [
        Option(
            kind="drain",
            label=_("Drain {n} from {character}", n=margin.value, character=victim.name),
            detail=_after_drain(margin, victim),
            command=spend | {"choice": "drain", "character": victim.id},
        )
        for victim in victims
        if not (victim.out or victim.away)
    ]
    if margin.value and len(view.context_items) < limits.CONTEXTS:
        label = _("Create a context worth {n}", n=min(margin.value, limits.CONTEXT.highest))
        command = spend | {"choice": "context"}
        options.append(Option(kind="context", label=label, command=command, asks=("name",)))
    options += (
        Option(
            kind="boost",
            label=_("Boost “{name}” to {value}", name=each.name, value=signed(each.value + 1)),
            command=spend | {"choice": "boost", "name": each.id},
        )
        for each in view.context_items
        if each.value < limits.CONTEXT.highest
    )
    options.append(Option(kind="skip", label=_("Leave it"), command=spend | {"choice": "skip"}))
    return _on_margin(view, margin, "spend_margin", _margin_words(view, margin), options)


def _answer_drain(view: ArdeurView, margin: MarginView) -> Move:
    """A17: the loss, or a new weakness in its place."""
    victim = view.character(_chooser(margin) or "")
    about = {"action": margin.action, "character": victim.id}
    outcome = _after_drain(margin, victim)
    label = _("Take the loss: {outcome}", outcome=outcome) if outcome else _("Take the loss")
    options = [Option(kind="loss", label=label, command={"type": "take_drain", **about})]
    if not victim.npc and len(victim.items) < limits.ITEMS:
        value = signed(max(-margin.value, limits.WEAKNESS.lowest))
        options.append(
            Option(
                kind="weakness",
                label=_("Or a new weakness worth {value}", value=value),
                command={"type": "take_weakness", **about},
                asks=("name",),
            )
        )
    label = _("You are about to lose {n} ardeur", n=margin.value)
    if view.seat.is_gm:
        cancel = {"type": "cancel", "action": margin.action}
        options.append(Option(kind="cancel", label=_("Call off this loss"), command=cancel))
        label = _("{character} is about to lose {n} ardeur", character=victim.name, n=margin.value)
    return _on_margin(view, margin, "answer_drain", label, options)


def _chooser(margin: MarginView) -> str | None:
    party = margin.drained or margin.winner
    return party.id if party else None


def _on_margin(
    view: ArdeurView, margin: MarginView, kind: str, label: str, options: list[Option]
) -> Move:
    chooser = _chooser(margin)
    for_a_player = chooser is not None and not view.character(chooser).npc
    return Move(
        kind=kind,
        label=label,
        awaited=view.seat.is_gm != for_a_player,
        character=chooser,
        about=margin.action,
        options=tuple(options),
    )


def _margin_words(view: ArdeurView, margin: MarginView) -> str:
    if not view.seat.is_gm:
        return _("You have a margin of {n} to spend", n=margin.value)
    if margin.winner:
        name = margin.winner.name
        return _("{character} has a margin of {n} to spend", character=name, n=margin.value)
    if len(margin.losers) > 1:
        return _("A tie: the GM has a margin of {n} to spend", n=margin.value)
    return _("The opposition leaves the GM a margin of {n} to spend", n=margin.value)


def _after_drain(margin: MarginView, victim: ArdeurCharacter) -> str:
    """Nothing, if this seat may not know the victim's balance."""
    if victim.ardeur is None:
        return ""
    if puts_out(margin.value, victim.ardeur, npc=victim.npc):
        return _("0 ardeur, out")
    return _("{n} ardeur left", n=victim.ardeur - margin.value)


def _mishap(view: ArdeurView, mishap: MishapView) -> Move:
    create = Option(
        kind="context",
        label=_("The context that it leaves"),
        command={"type": "add_context", "mishap": mishap.id},
        asks=("name",),
    )
    leave = Option(
        kind="cancel", label=_("Leave it"), command={"type": "cancel", "action": mishap.id}
    )
    return Move(
        kind="mishap",
        label=action_words.mishap_words(mishap.character, mishap.value),
        awaited=True,
        about=mishap.id,
        options=(create, leave) if len(view.context_items) < limits.CONTEXTS else (leave,),
    )


def _trouble(offer: TroubleView) -> Move:
    about = {"character": offer.character_id, "weakness": offer.weakness, "offer": offer.id}
    agree = Option(
        kind="agree",
        label=_("Agree, and give {n} ardeur", n=offer.gain),
        detail=offer.note,
        command={"type": "trouble", **about},
    )
    decline = Option(
        kind="cancel", label=_("Decline"), command={"type": "cancel", "action": offer.id}
    )
    return Move(
        kind="answer_trouble",
        label=_(
            "{character} offers trouble from “{weakness}”",
            character=offer.character,
            weakness=offer.weakness,
        ),
        awaited=True,
        character=offer.character_id,
        about=offer.id,
        options=(agree, decline),
    )
