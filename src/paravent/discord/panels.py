"""What one player sees, as a private answer: their place, a move, their sheet, their handouts."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from paravent.core.i18n import N_, _
from paravent.discord.api import Json
from paravent.discord.components import Choice, Panel, button, chooser, rows
from paravent.discord.taps import Tap, Verb, digest, mark_of
from paravent.systems.ardeur.action_words import counted_words, returned_words
from paravent.systems.ardeur.moves.bidding_moves import BidMove
from paravent.systems.ardeur.views import ArdeurCharacter, ArdeurView, BidView
from paravent.systems.referee import View
from paravent.systems.roll_under.moves import RollMove
from paravent.table.character_view import CharacterView
from paravent.table.entry_words import handout_words
from paravent.table.handouts import HandoutView
from paravent.table.moves import Move, Option
from paravent.table.sheet_words import kind_heading, value_words
from paravent.table.story.escaping import escaped
from paravent.table.story.messages import in_parts

SWITCHES: dict[str, tuple[str, Json]] = {
    "advantage": (N_("Advantage"), {"advantage": True}),
    "disadvantage": (N_("Disadvantage"), {"disadvantage": True}),
    "private": (N_("Only the GM and me"), {"visibility": "private"}),
}
OPTION_MARK = 8  # letters. In a button that asks for a text, the name of that text follows
_AS_BUTTONS = 10  # two rows: more options make a list
_USUAL = ("change_bid", "bid", "roll")
_FIRST = ("pass_hand", "keep_weaknesses", "spend_xp")  # these are seldom there, and easy to miss


def place(
    tap: Tap, view: View, moves: Sequence[Move], move: Move | None, above: Iterable[str]
) -> Panel:
    """It shows the `move` that was opened, or else what waits, or else the usual one."""
    usual = [m for m in moves if m.awaited] + [m for k in _USUAL for m in moves if m.kind == k]
    if move is None and (move := next(iter(usual), None)):
        tap = replace(tap.afresh(move), page=tap.page)
    lines = [*above, *(line for me in _own(view) for line in _standing(view, me))]
    if move and (move.awaited or move.kind not in _USUAL):
        lines.append(f"{'⏳ ' * move.awaited}**{escaped(move.label)}**")
        lines += about(view, move)
    others = [
        Choice(mark_of(each), "⏳ " * each.awaited + each.label, _sum_of(bid_of(view, each)))
        for each in sorted(moves, key=lambda each: (not each.awaited, each.kind not in _FIRST))
        if each is not move
    ]
    menu = chooser(
        replace(tap.afresh().to("pick", "move"), page=tap.page), _("Something else…"), others
    )
    return Panel(lines, [*(_options(tap, move) if move else ()), *menu, *_ways(tap, view)])


def sheet(tap: Tap, view: View) -> Panel:
    lines: list[str] = []
    for me in _own(view):
        lines += _standing(view, me)
        for kind, items in groupby(sorted(me.items, key=lambda i: i.kind), lambda i: i.kind):
            listed = ", ".join(f"{item.name} {value_words(item)}".strip() for item in items)
            lines.append(f"**{escaped(kind_heading(kind))}** · {escaped(listed)}")
        lines += map(escaped, me.notes.splitlines())
    parts = in_parts(lines) or [""]
    at = int(tap.subject or 0) % len(parts)
    return Panel([parts[at]], [*_turning(tap, "sheet", at, len(parts)), *_ways(tap, view)])


def handout_parts(handouts: Sequence[HandoutView]) -> list[tuple[HandoutView, str]]:
    """Newest first, each in as many parts as it takes."""
    return [
        (each, part)
        for each in reversed(handouts)
        for title in [_("For you alone") if each.private else _("Handout")]
        for part in in_parts([f"**{title}**", *map(escaped, handout_words(each.text).splitlines())])
    ]


def handout(tap: Tap, view: View, text: str, at: int, count: int, images: list[bytes]) -> Panel:
    return Panel([text], [*_turning(tap, "handouts", at, count), *_ways(tap, view)], images)


def option_mark(option: Option) -> str:
    return digest(option.command, OPTION_MARK)


def about(view: View, move: Move) -> list[str]:
    """The intent of what waits, and what the game master said of the last bid."""
    intents = (each.intent for each in view.pending if each.id == move.about)
    bid = bid_of(view, move)
    return [escaped(each) for each in (*intents, returned_words(bid) if bid else "") if each]


def bid_of(view: View, move: Move) -> BidView | None:
    """The bid that this move would change or withdraw."""
    pending = view.pending if isinstance(view, ArdeurView) else ()
    sides = (each.side_of(move.character or "") for each in pending if each.id == move.about)
    return next((side.bid for side in sides if side), None)


def _sum_of(bid: BidView | None) -> str:
    return counted_words(bid) if bid else ""


def _own(view: View) -> list[CharacterView]:
    return [each for each in view.characters if each.id in view.seat.characters]


def _standing(view: View, me: CharacterView) -> Iterator[str]:
    held = [f"{count.name} {count.value}" for count in me.counter_items]
    held += (f"{i.name} {value_words(i)}".strip() for i in me.items if i.kind == "consequence")
    bids: list[BidView] = []
    if isinstance(view, ArdeurView) and isinstance(me, ArdeurCharacter):
        held.insert(0, _("{n} ardeur", n=me.ardeur))
        held += [_("out")] * bool(me.out)
        held += [_("{n} experience to spend", n=me.xp)] * bool(me.xp)
        if view.hand and view.hand.holder and view.hand.holder.id == me.id:
            held.append(_("You have the hand"))
        sides = (action.side_of(me.id) for action in view.pending)
        bids = [side.bid for side in sides if side and side.ready and side.bid]
    yield " · ".join([f"**{escaped(me.name)}**", *map(escaped, held + [_("away")] * me.away)])
    yield from (f"{_('Your bid is in')} · {escaped(_sum_of(bid))}" for bid in bids)


def _options(tap: Tap, move: Move) -> list[Json]:
    if isinstance(move, BidMove):
        label = _("Change") if move.kind == "change_bid" else _("Bid")
        return rows([button(tap.to("open", "bid"), f"{label}…", main=True)])
    typed = [each for each in move.options if each.asks]
    plain = [each for each in move.options if not each.asks]
    listed = plain if len(move.options) > _AS_BUTTONS else []
    buttons = [
        button(
            tap.to("ask" if each.asks else "do", option_mark(each) + "".join(each.asks[:1])),
            " · ".join(filter(None, (each.label + "…" * bool(each.asks), each.detail))),
            main=move.awaited and each is move.options[0],
        )
        for each in (typed if listed else move.options)
    ]
    choices = [Choice(option_mark(each), each.label, each.detail) for each in listed]
    names = (*move.switches, *["private"] * (not move.about)) if isinstance(move, RollMove) else ()
    switches = [
        button(tap.to("switch", name), _(SWITCHES[name][0]), on=digest(name) in tap.marks)
        for name in names
    ]
    return [*rows(switches), *chooser(tap.to("do"), move.label, choices), *rows(buttons)]


def _turning(tap: Tap, verb: Verb, at: int, count: int) -> list[Json]:
    steps = ((at - 1, "‹"), (at + 1, "›"))
    return rows(
        [button(tap.afresh().to(verb, str(n)), sign) for n, sign in steps if 0 <= n < count]
    )


def _ways(tap: Tap, view: View) -> list[Json]:
    home, unread = tap.afresh(), bool(view.unread)
    handouts = button(home.to("handouts"), f"{_('Handouts')} ({view.handouts})", main=unread)
    return rows(
        [
            button(home.to("open"), "↻ " + _("My place")),
            button(home.to("sheet"), _("My sheet")),
            *[handouts] * bool(view.handouts),
            button(home.to("link"), _("On my phone")),
        ]
    )
