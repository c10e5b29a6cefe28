"""The lines that can go into a bid, each with what it allows and what it excludes."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Literal

from paravent.ardeur import LineKind, Rules
from paravent.ardeur.bids import allows_several, die_refusal
from paravent.ardeur.dice import SUPERNATURAL_SCORE, die_name, signs_of
from paravent.ardeur.lines import DICE, USAGES
from paravent.ardeur.themes import group_named, group_of
from paravent.core.frozen import fields_of, frozen
from paravent.core.i18n import N_, _
from paravent.systems.ardeur import judging, offered_lines
from paravent.systems.ardeur.entries import LineView
from paravent.systems.ardeur.inherited_themes import is_inherited
from paravent.systems.ardeur.moves.forecast import counted_lines
from paravent.systems.ardeur.offered_lines import GM_ONLY_DICE, SECRET_KINDS
from paravent.systems.ardeur.views import ActionView, ArdeurCharacter, ArdeurView, SideView

Unavailable = Literal["secret_action", "other_theme_named", "no_die_left", "no_ardeur"]

_WHY: dict[Unavailable, str] = {
    "secret_action": N_("not in secret"),
    "other_theme_named": N_("the GM named another"),
    "no_die_left": N_("none left"),
    "no_ardeur": N_("no ardeur left"),
}
_THEMES = (LineKind.THEME, LineKind.SECONDARY_THEME)


@frozen
class Offer(LineView):
    """A line that can be bid: put `sends` in the command's `field`, in a list if it is `listed`.

    Lines that share one of their `slots` exclude each other, and one that `needs` a field goes
    only with a line of that field. `dice` are by name, each added (1) or taken (−1): a die that
    two lines share is thrown once. With this line, a score under `at_least` fails.

    `remark` says why it is `unavailable`, or else what to know of it. The bid already holds those
    that are `chosen`, and cannot drop one that is `fixed`. A weakness counts only `against` the
    character of that id. A theme has the book's `group`, from which it may be `inherited`.
    """

    field: str
    sends: str | int | bool
    listed: bool
    slots: tuple[str, ...]
    needs: str | None = None
    dice: dict[str, int]
    at_least: int | None = None
    unavailable: Unavailable | None = None
    remark: str = ""
    chosen: bool = False
    fixed: bool = False
    against: str | None = None
    group: str | None = None
    inherited: bool = False


def offers(
    view: ArdeurView,
    me: ArdeurCharacter,
    action: ActionView | None,
    opponents: Iterable[ArdeurCharacter],
) -> tuple[Offer, ...]:
    """For a bid in that action, or else in a new one, which may face any of `opponents`."""
    side = action.side_of(me.id) if action else None
    rules, ardeur = judging.library_rules(view.rules), ardeur_to_commit(me, side)
    elsewhere = _bid_elsewhere(view, me, action)
    lines = [
        *_from_the_sheet(me, rules),
        *_contexts(view, me, rules, {line.id for line in elsewhere}),
        *(line for foe in opponents for line in _weaknesses(foe, action, rules)),
        *_dice(view, me, side, rules, elsewhere),
    ]
    if action and side:
        lines = [_in_action(line, action, side, gm=view.seat.is_gm) for line in lines]
    return tuple(_without(line, "no_ardeur") if line.cost > ardeur else line for line in lines)


def offered_dice(view: ArdeurView, action: ActionView, side: SideView) -> list[Offer]:
    me, rules = view.character(side.character_id), judging.library_rules(view.rules)
    dice = _dice(view, me, side, rules, _bid_elsewhere(view, me, action))
    return [_in_action(die, action, side, gm=view.seat.is_gm) for die in dice]


def ardeur_to_commit(me: ArdeurCharacter, side: SideView | None) -> int:
    """A bid that is in gives its own cost back to the one that replaces it."""
    replaced = side.bid.cost if side and side.ready and side.bid else 0
    return (me.ardeur or 0) - (me.committed or 0) + replaced


def can_go_together(lines: Sequence[Offer], ardeur: int) -> bool:
    slots = [slot for line in lines for slot in line.slots]
    fields = {line.field for line in lines}
    return (
        len(slots) == len(set(slots))
        and sum(line.cost for line in lines) <= ardeur
        and all(not line.unavailable and line.needs in (None, *fields) for line in lines)
    )


def _bid_elsewhere(
    view: ArdeurView, me: ArdeurCharacter, action: ActionView | None
) -> list[LineView]:
    return [
        line
        for other in view.pending
        if other is not action and (own := other.side_of(me.id)) and own.ready and own.bid
        for line in own.bid.lines
    ]


def _from_the_sheet(me: ArdeurCharacter, rules: Rules) -> Iterator[Offer]:
    for line in offered_lines.own_lines(me.items).values():
        if line.kind not in DICE and not (line.kind in _THEMES and group_named(line.name)):
            yield _offer(line, me.npc, rules)


def _contexts(
    view: ArdeurView, me: ArdeurCharacter, rules: Rules, used: set[str]
) -> Iterator[Offer]:
    for line in offered_lines.context_lines(me.id, view.context_items, used):
        yield replace(_offer(line, me.npc, rules), remark="" if line.cost else _("free"))


def _weaknesses(foe: ArdeurCharacter, action: ActionView | None, rules: Rules) -> Iterator[Offer]:
    theirs = action.side_of(foe.id) if action else None
    bid = counted_lines(theirs) if theirs and theirs.ready else ()
    suffered = {line.id for line in bid if line.kind is LineKind.SUFFER}
    for line in offered_lines.exploit_lines(foe):
        offer = _offer(line, False, rules, against=foe.id)
        if line.id in suffered:  # A9
            offer = replace(offer, value=0, remark=_("set aside: it is already suffered"))
        yield offer


def _dice(
    view: ArdeurView,
    me: ArdeurCharacter,
    side: SideView | None,
    rules: Rules,
    elsewhere: list[LineView],
) -> Iterator[Offer]:
    left = {LineKind.PATRON: me.patron_calls, LineKind.DISPLEASURE: me.displeasure}
    for kind in DICE:
        imposed = side is not None and kind in side.imposed
        never = die_refusal(kind, me.name, npc=me.npc, has_patron=bool(me.patron))
        if never or (kind is LineKind.FATE and not me.traits):
            continue
        if kind in GM_ONLY_DICE and not (view.seat.is_gm or imposed):
            continue
        offer = _offer(offered_lines.die_line(kind), me.npc, rules)
        if kind in left:
            count = left[kind] - sum(line.kind is kind for line in elsewhere)
            if count <= 0 and kind is LineKind.DISPLEASURE and not imposed:
                continue
            offer = (
                replace(offer, remark=f"×{count}") if count > 0 else _without(offer, "no_die_left")
            )
        yield offer


def _in_action(line: Offer, action: ActionView, side: SideView, *, gm: bool) -> Offer:
    named = line.kind is LineKind.THEME and line.id == side.theme
    imposed = line.kind in side.imposed
    if not gm and (named or imposed):
        return replace(line, chosen=True, fixed=True, remark=_("set by the GM"))
    if action.secret and line.kind not in SECRET_KINDS:
        return _without(line, "secret_action")
    if not gm and side.theme and (line.kind is LineKind.THEME or line.id == side.theme):
        return _without(line, "other_theme_named")
    if side.bid is None:
        return replace(line, chosen=True) if named or imposed else line
    if not gm and line.kind not in DICE and any(each.id == line.id for each in side.bid.refused):
        line = replace(line, value=0, remark=_("already refused"))  # A5
    held = any((each.kind, each.id) == (line.kind, line.id) for each in side.bid.lines)
    return replace(line, chosen=True) if held else line


def _without(line: Offer, reason: Unavailable) -> Offer:
    return line if line.unavailable else replace(line, unavailable=reason, remark=_(_WHY[reason]))


@lru_cache(maxsize=4096)  # it saves a twentieth of a command at real size, which its target needs
def _offer(line: LineView, npc: bool, rules: Rules, against: str | None = None) -> Offer:
    kind, usage, theme = line.kind, USAGES[line.kind], line.kind in _THEMES
    slots = () if allows_several(kind, npc=npc, rules=rules) else (usage.field,)
    return Offer(
        **fields_of(line),
        field=usage.field,
        sends=usage.switch or line.id,
        listed=usage.listed,
        slots=(*slots, line.id) if theme else slots,
        needs=USAGES[LineKind.TRAIT].field if kind is LineKind.FATE else None,
        dice={die_name(kind, sign): sign for sign in signs_of(kind, (), npc=npc)},
        at_least=SUPERNATURAL_SCORE if kind is LineKind.SUPERNATURAL else None,
        against=against,
        group=group_of(line.name) if theme else None,
        inherited=theme and is_inherited(line.id),
    )
