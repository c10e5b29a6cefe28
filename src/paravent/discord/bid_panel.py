"""A bid being made, drawn from its move. The table alone says whether it is legal."""

from collections.abc import Iterable
from typing import Any

from paravent.ardeur.lines import DICE, LineKind, as_fields
from paravent.ardeur.terms import line_kind_word
from paravent.core.i18n import _
from paravent.core.refusal import excerpt
from paravent.discord.components import Choice, Panel, button, chooser, rows
from paravent.discord.taps import MOST_PICKS, Tap, digest
from paravent.systems.ardeur import action_words
from paravent.systems.ardeur.moves.bidding_moves import BidMove, Opponent
from paravent.systems.ardeur.moves.offers import Offer
from paravent.table.story.escaping import escaped

_THEMES = (LineKind.THEME, LineKind.SECONDARY_THEME)


def begun(tap: Tap, move: BidMove) -> Tap:
    """With the lines that the bid already holds."""
    return tap.afresh(move).with_marks([_mark(line) for line in move.lines if line.chosen])


def picked(tap: Tap, move: BidMove, values: list[str]) -> Tap:
    """`values` replace what was chosen in the list that was tapped."""
    offered = {choice.value for choice in _lists(tap, move).get(tap.subject, ())}
    kept = [mark for mark in tap.marks if mark not in offered]
    return tap.with_marks(kept + [value for value in values if value in offered])


def command(tap: Tap, move: BidMove) -> dict[str, Any]:
    foe = _foe(tap, move)
    fields = as_fields((line.kind, line.id) for line in _chosen(tap, move))
    return move.options[0].command | fields | ({"against": foe.id} if foe else {})


def panel(tap: Tap, move: BidMove, above: Iterable[str], description: str) -> Panel:
    lines, lists = _chosen(tap, move), _lists(tap, move)
    score, cost = sum(line.value for line in lines), sum(line.cost for line in lines)
    scored = _("{score} + dice", score=score) if any(line.dice for line in lines) else score
    total = _(
        "Score {score} · cost {cost} · {left} left",
        score=scored,
        cost=cost,
        left=move.ardeur - cost,
    )
    prompts = {
        "theme": _("Theme"),
        "bonus": _("Traits, tools, contexts and dice"),
        "second": _("Secondary theme, for 1 ardeur"),
        "against": _("Against someone?"),
    }
    choosers = [
        row
        for name, prompt in prompts.items()
        for row in chooser(
            tap.to("pick", name), prompt, lists[name], MOST_PICKS - 3 if name == "bonus" else 1
        )
    ]
    to_type = move.typed_descriptions and not description
    sending = [
        *[button(tap.to("bid"), _("Bid"), main=True)] * (not to_type),
        button(tap.to("describe"), _("Describe it and bid") + "…", main=to_type),
        button(tap.afresh().to("open"), _("My place")),
    ]
    text = [f"**{escaped(move.label)}**", escaped(action_words.sum_words(lines)), escaped(total)]
    text += [f"> {escaped(excerpt(description, 200))}"] * bool(description)
    return Panel([*above, *text], [*choosers, *rows(sending)])


def _mark(thing: Offer | Opponent) -> str:
    return digest([thing.kind, thing.id] if isinstance(thing, Offer) else thing.id)


def _foe(tap: Tap, move: BidMove) -> Opponent | None:
    return next((each for each in move.opponents if _mark(each) in tap.marks), None)


def _usable(tap: Tap, move: BidMove) -> list[Offer]:
    """A weakness is offered once its owner is the one that the bid is against."""
    foe = _foe(tap, move)
    facing = (None, foe.id if foe else None)
    lines = (line for line in move.lines if line.chosen or line.fixed or not line.unavailable)
    return [line for line in lines if line.against in facing or not move.opponents]


def _chosen(tap: Tap, move: BidMove) -> list[Offer]:
    return [line for line in _usable(tap, move) if line.fixed or _mark(line) in tap.marks]


def _lists(tap: Tap, move: BidMove) -> dict[str, list[Choice]]:
    def choice(line: Offer) -> Choice:
        kind = "" if line.kind in (*DICE, *_THEMES) else line_kind_word(line.kind)
        detail = " · ".join(filter(None, (kind, line.remark)))
        return Choice(_mark(line), action_words.lines_words([line]), detail, line in chosen)

    chosen, lines = _chosen(tap, move), _usable(tap, move)
    best_first = sorted(lines, key=lambda line: -line.value)
    foes = sorted(move.opponents, key=lambda each: not each.near)
    return {
        "theme": [choice(line) for line in best_first if line.kind is LineKind.THEME],
        "second": [choice(n) for n in best_first if n.kind is LineKind.SECONDARY_THEME and n.value],
        "bonus": [choice(n) for n in lines if n.kind not in _THEMES and not n.fixed],
        "against": [Choice(_mark(c), c.name, chosen=_mark(c) in tap.marks) for c in foes],
    }
