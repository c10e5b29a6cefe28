"""An Ardeur action in words, once for the terminal, the pages and the chronicle."""

from collections.abc import Iterable

from paravent.ardeur import Outcome, Winner
from paravent.ardeur.lines import DICE, USAGES
from paravent.ardeur.terms import difficulty_word, line_kind_word
from paravent.core.i18n import _, number, signed
from paravent.core.limits import CONTEXT
from paravent.core.refusal import excerpt
from paravent.systems.ardeur.entries import ActionEntry, Conflict, LineView, SideResult, TargetKind
from paravent.systems.ardeur.offered_lines import counted
from paravent.systems.ardeur.views import ActionView, BidView
from paravent.table.moves import Move


def result_words(action: ActionEntry) -> str:
    """Who won, and by how much."""
    actor, margin = action.actor.name, action.margin
    if action.opponent is None and action.outcome is Outcome.SUCCESS:
        return _("{character} succeeds, margin {margin}", character=actor, margin=margin)
    if action.opponent is None:
        return _("{character} fails, margin {margin}", character=actor, margin=margin)
    pair = actor, action.opponent.name
    if action.winner is not Winner.GM:
        winner, loser = pair if action.winner is Winner.ACTOR else pair[::-1]
        return _(
            "{winner} beats {loser}, margin {margin}", winner=winner, loser=loser, margin=margin
        )
    if action.actor.mishap:
        return _("{one} and {other} both fall short", one=pair[0], other=pair[1])
    if action.actor.npc:
        return _("{one} and {other} tie: the GM decides", one=pair[0], other=pair[1])
    return _("{one} and {other} tie: both fail", one=pair[0], other=pair[1])


def verdict_words(action: ActionEntry) -> str:
    """The result as a title, to stand beside the scores."""
    if action.outcome is Outcome.TIE:
        return _("Tie")
    if action.opponent:
        winner = action.actor if action.winner is Winner.ACTOR else action.opponent
        return _("{character} wins", character=winner.name)
    if action.outcome is Outcome.SUCCESS:
        return _("{character} succeeds", character=action.actor.name)
    return _("{character} fails", character=action.actor.name)


def scores_words(action: ActionEntry) -> str:
    """Such as "5 to 4", the winner's first, or "5 against difficulty 3 (routine)"."""
    score, target = number(action.actor.score), action.target or 0
    if action.opponent:
        pair = score, number(action.opponent.score)
        high, low = pair[::-1] if action.winner is Winner.OPPONENT else pair
        return _("{high} to {low}", high=high, low=low)
    if action.target_kind == "opposition":
        return _("{score} against opposition {target}", score=score, target=target)
    scores = _("{score} against difficulty {target}", score=score, target=target)
    label = difficulty_word(target)
    return f"{scores} ({label})" if label else scores


def target_words(kind: TargetKind | None, value: int | None) -> str:
    if kind == "opposition":
        return _("opposition {value}", value=value)
    return _("difficulty {value}", value=value)


def line_name(line: LineView) -> str:
    """A die, or a masked NPC's line, has no name: it takes its kind's, in the reader's language."""
    if line.kind in DICE:
        return line_kind_word(line.kind)
    return line.name or _("mystery {kind}", kind=line_kind_word(line.kind))


def lines_words(lines: Iterable[LineView]) -> str:
    """As a sheet writes them: "Escrime 3 panache +2 fate"."""

    def value(line: LineView) -> str:
        return str(line.value) if line.kind == "theme" else signed(line.value) if line.value else ""

    return " ".join(f"{line_name(line)} {value(line)}".strip() for line in lines)


def faces_words(line: LineView) -> str:
    """Such as "5 − 2" for the white and black dice. One die alone is already its line's value."""
    return " − ".join(map(str, line.faces)) if len(line.faces) > 1 else ""


def sum_words(lines: Iterable[LineView]) -> str:
    """Such as "Escrime 3 + panache 2 − vaniteux 2 + fate (5 − 2)"."""
    return " ".join(map(_term, lines)).removeprefix("+ ") or _("no theme")


def counted_words(bid: BidView) -> str:
    lines = counted(bid.lines, bid.refused)
    return sum_words(line for line in lines if line.id not in bid.set_aside)


def _term(line: LineView) -> str:
    name = line_name(line)
    if faces := faces_words(line):
        return f"+ {name} ({faces})"
    if line.kind in DICE and not line.faces:
        return f"{signed(USAGES[line.kind].signs[0])[0]} {name}"
    return f"{signed(line.value)[0]} {name} {abs(line.value)}"


def side_words(side: SideResult) -> str:
    terms = sum_words(side.lines)
    alone = len(side.lines) < 2 and not any(line.kind in DICE for line in side.lines)
    return terms if alone else f"{terms} = {number(side.score)}"


def figures(action: ActionEntry) -> tuple[str, ...]:
    """The sum of each side, with the number that it faced or else its name."""
    if action.opponent is None:
        other = target_words(action.target_kind, action.target)
        return (_("{one} against {other}", one=side_words(action.actor), other=other),)
    return tuple(
        _("{subject}: {what}", subject=side.name, what=side_words(side)) for side in action.sides
    )


def mishap_words(character: str, value: int) -> str:
    return _(
        "The supernatural act of {character} falls short: a mishap of {value}",
        character=character,
        value=signed(value),
    )


def conflict_words(conflict: Conflict) -> str:
    return _("The PCs win the scene") if conflict == "won" else _("The PCs lose the scene")


def what_follows(action: ActionEntry, spending: Move | None) -> str:
    """What the result asks of the table. `spending` is the move for its margin, if it left one."""
    if spending is None and action.opponent:
        return _("Between two NPCs, the GM decides.")
    if spending is None and action.winner is Winner.ACTOR:
        return _("The action works: the margin tells how well.")
    if spending is None:
        return _("The GM tells what goes wrong: the margin says how badly.")
    value = signed(min(action.margin, CONTEXT.highest))
    if action.winner is Winner.GM:
        return _left_to_the_gm(action, value)
    winner, *losers = action.sides if action.winner is Winner.ACTOR else action.sides[::-1]
    if not action.margin:
        tie = _("A PC wins a tie with an NPC.") + " " if losers and not losers[0].mishap else ""
        return tie + _(
            "With no margin, {winner} can only boost a context by 1.", winner=winner.name
        )
    if not spending.of("drain"):
        return _(
            "{winner} may create a context worth {value}, or boost a context by 1.",
            winner=winner.name,
            value=value,
        )
    return _(
        "{winner} may drain {margin} ardeur from {loser}, create a context worth {value}, "
        "or boost a context by 1.",
        winner=winner.name,
        loser=losers[0].name,
        margin=action.margin,
        value=value,
    )


def _left_to_the_gm(action: ActionEntry, value: str) -> str:
    about = {"value": value, "margin": action.margin, "loser": action.actor.name}
    if not action.opponent and action.margin:
        return _(
            "The GM may drain {margin} ardeur from {loser}, create a context worth {value}, "
            "or boost a context by 1.",
            **about,
        )
    if not action.opponent:
        return _("With no margin, {winner} can only boost a context by 1.", winner=_("the GM"))
    if not action.margin:
        return _("Both fail. With no margin, the GM can only boost a context by 1.")
    return _(
        "Both fail. The GM may create a context worth {value}, drain {margin} ardeur "
        "from one of them, or boost a context by 1.",
        **about,
    )


def facing_words(action: ActionView, character: str) -> str:
    if foe := action.facing(character):
        return _("against {character}", character=foe.name)
    if action.target is not None:
        return target_words(action.target_kind, action.target)
    return _("hidden difficulty") if action.hidden else _("the GM will set the difficulty")


def action_title(action: ActionView) -> str:
    sides = action.actor.name
    if action.opponent:
        sides += " " + _("against {character}", character=action.opponent.name)
    return excerpt(action.intent, 160) or sides


def returned_words(bid: BidView) -> str:
    """Why a bid is back with its player."""
    if bid.returned is None:
        return ""
    refused = ", ".join(map(line_name, bid.refused))
    reason = {
        "refused": _("The GM refuses {names}.", names=refused)
        if refused
        else _("The GM names the theme."),
        "too_costly": _(
            "This bid costs {cost}, and that much ardeur is no longer there.", cost=bid.cost
        ),
        "suggested": _("The GM suggests this bid."),
        "opponent_gone": _("The opponent is no longer there."),
        "opponent_out": _("The opponent is out."),
        "out": _("A character who is out cannot bid."),
        "illegal": _("A sheet, a context or a rule has changed under this bid."),
    }[bid.returned.reason]
    return f"{reason} {bid.returned.note}".strip()
