"""Making, changing and withdrawing a bid."""

from collections.abc import Iterator, Sequence
from typing import Any

from paravent.ardeur import LineKind, Outcome
from paravent.ardeur.lines import DICE, as_fields
from paravent.ardeur.resolution import Standing, outcome_between
from paravent.core.frozen import frozen
from paravent.core.i18n import _
from paravent.systems.ardeur import action_words
from paravent.systems.ardeur.moves.offers import Offer, ardeur_to_commit, can_go_together, offers
from paravent.systems.ardeur.offered_lines import GM_ONLY_DICE
from paravent.systems.ardeur.views import ActionView, ArdeurCharacter, ArdeurView, Party, SideView
from paravent.table.moves import Move, Option
from paravent.table.pending import PENDING_LIMIT


@frozen
class Opponent(Party):
    """Someone that a bid may go `against`. Those that are `near` are of the scene's other side."""

    colour: int | None
    shown: bool
    near: bool


@frozen
class BidMove(Move):
    """Add any of `lines` to an option's command, for `ardeur` at most.

    `to_meet` is the lowest score that succeeds, if this seat knows it and nothing can move it.
    With `typed_descriptions`, a trait or a tool needs a `description`.
    """

    ardeur: int
    lines: tuple[Offer, ...]
    opponents: tuple[Opponent, ...]
    to_meet: int | None
    typed_descriptions: bool

    def lines_of(self, *kinds: LineKind) -> list[Offer]:
        return [line for line in self.lines if line.kind in kinds]


def awaited_sides(action: ActionView) -> list[SideView]:
    """Where bids are open, the opponent answers only once the first one is in."""
    awaited = [side for side in action.sides if not side.ready]
    return awaited if action.sealed else awaited[:1]


def awaiting(view: ArdeurView, character: str) -> ActionView | None:
    """The oldest action that lacks this character's bid."""
    return next((a for a in view.pending if (s := a.side_of(character)) and not s.ready), None)


def in_action(view: ArdeurView, action: ActionView, side: SideView) -> Iterator[Move]:
    if bid := bid_in(view, action, side.character_id):
        yield bid
    if taking_back := withdrawal(view, action, side):
        yield taking_back


def new_bid(view: ArdeurView, me: ArdeurCharacter) -> BidMove | None:
    """A character whose bid is awaited makes that one first."""
    started = sum(action.actor.character_id == me.id for action in view.pending)
    if me.out or me.away or started >= PENDING_LIMIT or awaiting(view, me.id):
        return None
    return _bid_move(view, me, None)


def bid_in(view: ArdeurView, action: ActionView, character: str) -> BidMove | None:
    me, side = view.character(character), action.side_of(character)
    if side is None or me.out or not _may_change(view, side):
        return None
    too_early = not action.sealed and side is not action.actor and not action.actor.ready
    return None if too_early and not view.seat.is_gm else _bid_move(view, me, action)


def withdrawal(view: ArdeurView, action: ActionView, side: SideView) -> Move | None:
    if not ((side.ready or side.bid) and _may_change(view, side)):
        return None
    label = _("Withdraw the bid of {character}", character=side.name)
    command = {"type": "withdraw", "action": action.id, "character": side.character_id}
    option = Option(label=label if view.seat.is_gm else _("Withdraw"), command=command)
    return Move(
        kind="withdraw",
        label=label,
        character=side.character_id,
        about=action.id,
        options=(option,),
    )


def last_lines(me: ArdeurCharacter, lines: Sequence[Offer], ardeur: int) -> list[Offer]:
    """An NPC's latest bid, if it can make it again. An aura was the place's, and is left out."""

    def was_bid(line: Offer) -> bool:
        if line.kind in (LineKind.THEME, LineKind.SECONDARY_THEME):
            return line.id in (me.last_bid[:1] if line.kind is LineKind.THEME else me.last_bid[1:])
        return line.id in me.last_bid and line.kind not in GM_ONLY_DICE

    again = list(filter(was_bid, lines)) if me.last_bid else []
    return again if can_go_together(again, ardeur) else []


def lead_needed(me: ArdeurCharacter, foe: ArdeurCharacter) -> int:
    """How far above its opponent's a score must be to win."""
    tie = outcome_between(Standing(0, me.npc, False), Standing(0, foe.npc, False))
    return 0 if tie is Outcome.SUCCESS else 1


def _may_change(view: ArdeurView, side: SideView) -> bool:
    return view.seat.plays(side.character_id) and (view.seat.is_gm or not side.final)


def _bid_move(view: ArdeurView, me: ArdeurCharacter, action: ActionView | None) -> BidMove:
    side = action.side_of(me.id) if action else None
    if action is None or _may_choose_a_foe(action):
        listed = (c for c in view.characters if not (c.away or (c.put_away and not c.on_stage)))
        others = [each for each in listed if each.id != me.id and not each.out]
        opponents = tuple(_opponent(me, each) for each in others)
    else:
        others = [view.character(s.character_id) for s in action.sides if s is not side]
        opponents = ()
    lines, ardeur = offers(view, me, action, others), ardeur_to_commit(me, side)
    command: dict[str, Any] = {"type": "bid", "character": me.id, "spoken": True}
    label = _("Bid for {character}", character=me.name)
    if action:
        command["action"] = action.id
        label = _("{subject}: {what}", subject=label, what=action_words.facing_words(action, me.id))
    # Sent again with nothing added, a bare bid would change nothing.
    is_bare = (
        side and side.ready and all(ln.fixed or ln.id == side.theme for ln in lines if ln.chosen)
    )
    asks = ("description",) if is_bare else ()
    words = _("Change the bid") if side and side.ready else _("Bid")
    options = [Option(kind="bare", label=words, command=command, asks=asks)]
    options += (
        Option(
            kind="against",
            label=_("Bid against {character}", character=each.name),
            command=command | {"against": each.id},
        )
        for each in opponents
        if each.near and each.shown
    )
    if me.npc and not action and (usual := _usual_lines(me, lines, ardeur)):
        attack = command | as_fields((line.kind, line.id) for line in usual)
        detail = action_words.lines_words(usual)
        options += (
            Option(kind="attack", label=c.name, detail=detail, command=attack | {"against": c.id})
            for c in opponents
            if c.near
        )
    if side and not side.ready:
        options += _ready_answers(view, me, side, lines, command)
    # The game master plays the NPCs, and both sides of a secret action.
    for_this_seat = view.seat.is_gm == (me.npc or bool(action and action.secret))
    return BidMove(
        kind="change_bid" if side and side.ready else "bid",
        label=label,
        awaited=bool(action and side in awaited_sides(action) and for_this_seat),
        character=me.id,
        about=action.id if action else None,
        options=tuple(options),
        ardeur=ardeur,
        lines=lines,
        opponents=opponents,
        to_meet=_to_meet(view, me, action) if action else None,
        typed_descriptions=view.rules.typed_descriptions and not me.npc,
    )


def _usual_lines(me: ArdeurCharacter, lines: Sequence[Offer], ardeur: int) -> list[Offer]:
    """An NPC's latest bid, or else its best theme, or else its best trait."""
    plain = (LineKind.THEME, LineKind.TRAIT)
    usable = [line for line in lines if line.kind in plain and line.value and not line.unavailable]
    best = sorted(usable, key=lambda line: (line.kind is not LineKind.THEME, -line.value))[:1]
    last = last_lines(me, lines, ardeur)
    return best if not last or any(line.against for line in last) else last


def _may_choose_a_foe(action: ActionView) -> bool:
    return action.faces_nothing and not action.called and not action.actor.ready


def _opponent(me: ArdeurCharacter, other: ArdeurCharacter) -> Opponent:
    in_scene = other.on_stage if other.npc else not other.absent
    return Opponent(
        id=other.id,
        name=other.name,
        colour=other.colour,
        shown=other.shown,
        near=other.npc != me.npc and in_scene,
    )


def _ready_answers(
    view: ArdeurView,
    me: ArdeurCharacter,
    side: SideView,
    lines: Sequence[Offer],
    command: dict[str, Any],
) -> Iterator[Option]:
    """Bids for one tap: one that came back, an NPC's last, and each trait of one with no theme."""
    ardeur = ardeur_to_commit(me, side)

    def option(kind: str, bid: list[Offer], detail: str = "", **more: str) -> Option:
        fields = as_fields((line.kind, line.id) for line in bid)
        label = action_words.lines_words(bid)
        return Option(kind=kind, label=label, detail=detail, command=command | fields | more)

    held = [line for line in lines if line.chosen]
    if side.bid and held and can_go_together(held, ardeur):
        described = me.npc or side.bid.description or not view.rules.typed_descriptions
        if described:
            yield option("as_it_stands", held, _("As it stands"), description=side.bid.description)
    if not me.npc or side.theme:
        return
    if last := last_lines(me, lines, ardeur):
        yield option("again", last, _("Repeat the last bid"))
    for line in () if me.themes else lines:
        if line.kind is LineKind.TRAIT and not line.unavailable and [line] != last:
            yield option("trait", [line])


def _to_meet(view: ArdeurView, me: ArdeurCharacter, action: ActionView) -> int | None:
    foe = action.facing(me.id)
    if not (foe and foe.ready and foe.bid):
        return action.target
    # Their exploit would fall if this side suffered that weakness (A9).
    if any(line.kind in (*DICE, LineKind.EXPLOIT) for line in foe.bid.lines):
        return None
    return foe.bid.score + lead_needed(me, view.character(foe.character_id))
