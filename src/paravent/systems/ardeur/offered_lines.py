"""Every line that a character can bid, and the lines that the bids at a table hold."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import lru_cache

from paravent.ardeur import LineKind, bids
from paravent.ardeur.lines import DICE, cost_of, named_in
from paravent.core import limits
from paravent.core.i18n import Phrase
from paravent.systems.ardeur.commands import BidLines
from paravent.systems.ardeur.entries import LineView
from paravent.systems.ardeur.inherited_themes import inherited_themes
from paravent.systems.ardeur.state import (
    Action,
    Context,
    LineRef,
    PendingBid,
    PendingSide,
)
from paravent.table.character_view import CharacterView
from paravent.table.characters import CharacterRecord, Item, ItemKind
from paravent.table.entries import ContextView
from paravent.table.seat import Seat
from paravent.table.state import Table, find

Lines = dict[tuple[LineKind, str], LineView]
"""By kind and id: one theme can be the main or the secondary one."""

GM_ONLY_DICE = (LineKind.AURA, LineKind.HOSTILE_AURA, LineKind.DISPLEASURE)
SECRET_KINDS = (LineKind.THEME, LineKind.AURA, LineKind.HOSTILE_AURA)  # A30

# What each line of a character's own sheet can be bid as.
_BID_AS: dict[ItemKind, tuple[LineKind, ...]] = {
    "theme": (LineKind.THEME, LineKind.SECONDARY_THEME),
    "trait": (LineKind.TRAIT,),
    "tool": (LineKind.TOOL,),
    "weakness": (LineKind.SUFFER,),
}


Sheet = CharacterRecord | CharacterView


def offered(
    sheet: Sheet,
    opponents: Iterable[Sheet],
    contexts: Iterable[Context | ContextView],
    used: Collection[str] = (),
) -> Lines:
    lines = context_lines(sheet.id, contexts, used)
    lines += [line for opponent in opponents for line in exploit_lines(opponent)]
    return own_lines(sheet.items) | {(line.kind, line.id): line for line in lines}


def context_lines(
    character: str, contexts: Iterable[Context | ContextView], used: Collection[str]
) -> list[LineView]:
    """`used` holds the contexts whose free use another bid of this character has claimed."""
    return [
        _line(LineKind.CONTEXT, c.id, c.name, c.value, character in c.free_for and c.id not in used)
        for c in contexts
    ]


def exploit_lines(opponent: Sheet) -> list[LineView]:
    weaknesses = (item for item in opponent.items if item.kind == "weakness")
    return [_line(LineKind.EXPLOIT, item.id, item.name, -item.value) for item in weaknesses]


def die_line(kind: LineKind) -> LineView:
    return _line(kind, kind.value, kind.value, 0)


@lru_cache(maxsize=2048)  # with 100 bids pending, a command would take 2.5 times as long
def own_lines(items: tuple[Item, ...]) -> Lines:
    lines = [
        _line(kind, item.id, item.name, item.value)
        for item in (*items, *inherited_themes(items))
        for kind in _BID_AS.get(item.kind, ())
    ]
    lines += map(die_line, DICE)
    return {(line.kind, line.id): line for line in lines}


def _line(kind: LineKind, id: str, name: str, value: int, free: bool = False) -> LineView:
    return LineView(id=id, kind=kind, name=name, value=value, cost=cost_of(kind, free=free))


def die(kind: LineKind) -> LineRef:
    return LineRef(kind=kind, id=kind.value)


def among(kind: LineKind, character: str, opponent: str | None) -> Phrase:
    """Where a name of that kind is looked for, as a refusal says it."""
    match kind:
        case LineKind.THEME | LineKind.SECONDARY_THEME:
            return bids.themes_of(character)
        case LineKind.TRAIT:
            return bids.traits_of(character)
        case LineKind.TOOL:
            return bids.tools_of(character)
        case LineKind.CONTEXT:
            return Phrase("the contexts")
        case LineKind.SUFFER:
            return bids.weaknesses_of(character)
        case LineKind.EXPLOIT:
            if opponent is None:
                raise bids.no_opponent_to_exploit()
            return bids.weaknesses_of(opponent)
    return Phrase("the dice")


def pending_bid(
    table: Table, seat: Seat, action: Action, side: PendingSide, given: BidLines
) -> PendingBid:
    """Look up a bid's names, among those that `seat` may know."""
    limits.AURA.check(given.aura)
    sheet, facing = table.one(CharacterRecord, side.character), action.facing(side)
    opponent = table.one(CharacterRecord, facing.character) if facing else None
    seen = seat.sees(table, opponent) if opponent else None
    lines = offered(sheet, [seen] if seen else [], table.all(Context)).values()
    picks: list[LineRef] = []
    for kind in LineKind:
        for reference in named_in(given, kind):
            place = among(kind, sheet.name, opponent.name if opponent else None)
            line = find(reference, (each for each in lines if each.kind is kind), place)
            if (pick := LineRef(kind=kind, id=line.id)) in picks:
                raise bids.counted_twice(line.name)
            picks.append(pick)
    return PendingBid(
        picks=tuple(picks),
        description=limits.check_text(given.description).strip(),
        spoken=given.spoken,
        by_gm=seat.is_gm,
    )


def with_theme(bid: PendingBid, theme: str) -> PendingBid:
    rest = (p for p in bid.picks if p.kind is not LineKind.THEME and p.id != theme)
    return bid.with_lines([LineRef(kind=LineKind.THEME, id=theme), *rest])


def offered_to(
    table: Table, action: Action, side: PendingSide, used: Collection[str] = ()
) -> Lines:
    facing = action.facing(side)
    opponents = [table.one(CharacterRecord, facing.character)] if facing else []
    return offered(table.one(CharacterRecord, side.character), opponents, table.all(Context), used)


def lines_of(
    table: Table, action: Action, side: PendingSide, bid: PendingBid, used: Collection[str] = ()
) -> tuple[LineView, ...]:
    lines = offered_to(table, action, side, used)
    return tuple(lines[pick.kind, pick.id] for pick in bid.picks)


def standing_bids(
    table: Table, counted: Callable[[Action, PendingSide], bool]
) -> Iterator[tuple[Action, PendingSide, tuple[LineView, ...]]]:
    """The `counted` bids that are in, oldest first: the oldest gets a context's free use."""
    used: dict[str, set[str]] = {}
    for action in table.all(Action):
        for side in action.sides:
            if (bid := side.standing) and counted(action, side):
                claimed = used.setdefault(side.character, set())
                yield action, side, lines_of(table, action, side, bid, claimed)
                claimed.update(pick.id for pick in bid.picks)


def committed(table: Table, character: str) -> int:
    mine = standing_bids(table, lambda _action, side: side.character == character)
    return sum(total_cost(lines) for _action, _side, lines in mine)


def total_cost(lines: Iterable[LineView]) -> int:
    return sum(line.cost for line in lines)


def counted(lines: Sequence[LineView], refused: Iterable[LineView]) -> tuple[LineView, ...]:
    """A5: a bid without the refused lines that came back, and without the fate that needed one."""
    struck = {line.id for line in refused}
    if not any(line.kind is LineKind.TRAIT and line.id not in struck for line in lines):
        struck.add(LineKind.FATE)
    return tuple(line for line in lines if line.id not in struck)
