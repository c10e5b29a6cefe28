"""What a seat can play. Every door shows these lists, and none rebuilds them.

They are read from the seat's own view, so they cannot hold a secret.
"""

from collections.abc import Collection
from typing import Any, Literal

from paravent.ardeur import LineKind
from paravent.ardeur.bids import allows_several, die_refusal
from paravent.ardeur.lines import USAGES, as_fields
from paravent.ardeur.themes import group_named, group_of
from paravent.core.frozen import frozen
from paravent.core.limits import CONTEXT, WEAKNESS
from paravent.systems.ardeur import offered_lines
from paravent.systems.ardeur.entries import LineView
from paravent.systems.ardeur.margins import puts_out
from paravent.systems.ardeur.views import (
    ActionView,
    ArdeurCharacter,
    ArdeurView,
    MarginView,
    SideView,
)
from paravent.systems.sheet_export import rules_of

Unavailable = Literal[
    "never",  # the rules do not give it to this character, or to this seat: not worth showing
    "out",
    "secret_action",
    "other_theme_named",
    "main_theme",
    "no_trait",
    "no_die_left",
    "no_ardeur",
]


@frozen
class Choice:
    """A line that can be bid. A command holds it as `sends` in its `field`, in a list if `listed`.

    `several` allows more than one of its kind. `group` is the book's group of a theme, which may
    be `inherited` from it or be the `whole_group`. `owner` is the id of the character whose
    weakness it exploits, and `signs` gives each of its dice: 1 if added, −1 if taken.
    """

    id: str
    kind: LineKind
    name: str
    value: int
    cost: int
    unavailable: Unavailable | None
    field: str
    sends: str | int | bool
    listed: bool
    several: bool
    group: str | None
    inherited: bool
    whole_group: bool
    owner: str | None
    signs: tuple[int, ...]


@frozen
class BidChoices:
    """`ardeur` is what this bid can commit. `chosen` is the bid so far, `last` an NPC's latest."""

    character: ArdeurCharacter
    action: ActionView | None
    side: SideView | None
    ardeur: int
    lines: tuple[Choice, ...]
    chosen: tuple[Choice, ...]
    last: tuple[Choice, ...]

    def of(self, kind: LineKind) -> list[Choice]:
        return [line for line in self.lines if line.kind == kind]


@frozen
class MarginChoice:
    """One way to spend a margin, with its `command`. That of a new context still needs a `name`.

    `name` is the victim's or the context's. A drain has the ardeur `left`, and whether it
    `puts_out`, if this seat may know.
    """

    choice: Literal["drain", "context", "boost", "weakness"]
    value: int
    command: dict[str, str]
    name: str | None = None
    left: int | None = None
    puts_out: bool | None = None


def bid_choices(
    view: ArdeurView,
    character_id: str,
    action_id: str | None = None,
    opponent_ids: Collection[str] | None = None,
) -> BidChoices:
    """For a bid in that action or else a new one, which by default may face anyone in view."""
    cast = {each.id: each for each in view.characters}
    me = cast.pop(character_id)
    sides = {a.id: side for a in view.pending for side in a.sides if side.character_id == me.id}
    action = next((a for a in view.pending if a.id == action_id and a.id in sides), None)
    side = sides.pop(action.id) if action else None
    if action:
        opponent_ids = [each.character_id for each in action.sides]
    opponents = [c for c in cast.values() if opponent_ids is None or c.id in opponent_ids]
    elsewhere = [line for s in sides.values() if s.ready and s.bid for line in s.bid.lines]
    ardeur = ardeur_to_commit(me, side)

    own = {item.id for item in me.items}
    owners = {item.id: each.id for each in opponents for item in each.items}
    rules = rules_of(view)
    dice_left = {LineKind.PATRON: me.patron_calls, LineKind.DISPLEASURE: me.displeasure}
    for kind in dice_left:
        dice_left[kind] -= sum(line.kind is kind for line in elsewhere)

    def choice(line: LineView) -> Choice:
        usage, theme = USAGES[line.kind], line.kind in (LineKind.THEME, LineKind.SECONDARY_THEME)
        unavailable = _never(view, me, line) or _unavailable(view, me, action, side, line)
        if unavailable is None and dice_left.get(line.kind, 1) <= 0:
            unavailable = "no_die_left"
        return Choice(
            id=line.id,
            kind=line.kind,
            name=line.name,
            value=line.value,
            cost=line.cost,
            unavailable=unavailable or ("no_ardeur" if line.cost > ardeur else None),
            field=usage.field,
            sends=usage.switch or line.id,
            listed=usage.listed,
            several=allows_several(line.kind, npc=me.npc, rules=rules),
            group=group_of(line.name) or group_named(line.name) if theme else None,
            inherited=theme and line.id not in own,
            whole_group=theme and group_named(line.name) is not None,
            owner=owners[line.id] if line.kind is LineKind.EXPLOIT else None,
            signs=() if me.npc and line.kind is LineKind.SUPERNATURAL else usage.signs,
        )

    used = {line.id for line in elsewhere}
    offered = offered_lines.offered(me, opponents, view.context_items, used)
    lines = {key: choice(line) for key, line in offered.items()}
    last = zip(me.last_kinds, me.last_bid, strict=True)
    return BidChoices(
        character=me,
        action=action,
        side=side,
        ardeur=ardeur,
        lines=tuple(line for kind in LineKind for line in lines.values() if line.kind is kind),
        chosen=tuple(lines[key] for key in _chosen(side) if key in lines),
        # An aura belongs to a place, not to the NPC.
        last=tuple(lines[k] for k in last if k in lines and k[0] not in offered_lines.GM_ONLY_DICE),
    )


def ardeur_to_commit(me: ArdeurCharacter, side: SideView | None) -> int:
    """A bid that is in gives its own cost back to the one that replaces it."""
    replaced = side.bid.cost if side and side.ready and side.bid else 0
    return (me.ardeur or 0) - (me.committed or 0) + replaced


def limits_other_bids(side: SideView) -> bool:
    """Apart from ardeur, a bid holds back only the free use of a context, and counted dice."""
    held = (LineKind.CONTEXT, LineKind.PATRON, LineKind.DISPLEASURE)
    return side.bid is not None and any(line.kind in held for line in side.bid.lines)


def bid_fields(lines: Collection[Choice]) -> dict[str, Any]:
    """The fields of the command that bids these lines."""
    return as_fields((line.kind, line.id) for line in lines)


def _chosen(side: SideView | None) -> list[tuple[LineKind, str]]:
    if side is None:
        return []
    if side.bid:
        return [(line.kind, line.id) for line in side.bid.lines]
    named = [(LineKind.THEME, side.theme)] if side.theme else []
    return [*named, *((kind, kind.value) for kind in side.imposed)]


def _never(view: ArdeurView, me: ArdeurCharacter, line: LineView) -> Unavailable | None:
    if line.kind in offered_lines.GM_ONLY_DICE and view.seat.role != "gm":
        return "never"
    refused = die_refusal(line.kind, me.name, npc=me.npc, has_patron=bool(me.patron))
    return "never" if refused else None


def _unavailable(
    view: ArdeurView,
    me: ArdeurCharacter,
    action: ActionView | None,
    side: SideView | None,
    line: LineView,
) -> Unavailable | None:
    if me.out:
        return "out"
    if action and action.secret and line.kind not in offered_lines.SECRET_KINDS:
        return "secret_action"
    if side and side.theme and view.seat.role != "gm":
        if line.kind is LineKind.THEME and line.id != side.theme:
            return "other_theme_named"
        if line.kind is LineKind.SECONDARY_THEME and line.id == side.theme:
            return "main_theme"
    return "no_trait" if line.kind is LineKind.FATE and not me.traits else None


def margin_choices(view: ArdeurView, margin: MarginView) -> list[MarginChoice]:
    """A16. It can always be skipped; with nothing else to do, nobody need be asked."""
    spend = {"type": "spend_margin", "action": margin.action}
    boosts = [
        MarginChoice(
            choice="boost",
            value=min(context.value + 1, CONTEXT.highest),
            name=context.name,
            command=spend | {"choice": "boost", "name": context.id},
        )
        for context in view.context_items
    ]
    if not margin.value:
        return boosts
    drains = [
        _drain(view, margin, loser.id, spend | {"choice": "drain", "character": loser.id})
        for loser in margin.losers
    ]
    value = min(margin.value, CONTEXT.highest)
    context = MarginChoice(choice="context", value=value, command=spend | {"choice": "context"})
    return [*drains, context, *boosts]


def drain_choices(view: ArdeurView, margin: MarginView) -> list[MarginChoice]:
    """A17: the loss, then the weakness that a drained PC may take instead, which needs a `name`."""
    if margin.drained is None:
        return []
    weakness = MarginChoice(
        choice="weakness",
        value=max(-margin.value, WEAKNESS.lowest),
        command={"type": "take_weakness", "action": margin.action},
    )
    loss = _drain(view, margin, margin.drained.id, {"type": "take_drain", "action": margin.action})
    return [loss, weakness]


def _drain(view: ArdeurView, margin: MarginView, id: str, command: dict[str, str]) -> MarginChoice:
    victim = next(each for each in view.characters if each.id == id)
    balance = victim.ardeur
    return MarginChoice(
        choice="drain",
        value=margin.value,
        name=victim.name,
        command=command,
        left=None if balance is None else max(balance - margin.value, 0),
        puts_out=None if balance is None else puts_out(margin.value, balance, npc=victim.npc),
    )
