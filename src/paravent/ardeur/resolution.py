"""Rules A6, A9 and A11 to A15: both sides pay, gains arrive, and the scores are compared."""

from collections.abc import Iterator
from dataclasses import replace

from paravent.ardeur.bids import Bid, Line, LineKind, Rules, check_affordable, legal_lines
from paravent.ardeur.characters import Character
from paravent.ardeur.results import Cause, Movement, Outcome, Result, Side, Winner
from paravent.ardeur.targets import Difficulty, Opposition
from paravent.core import limits
from paravent.core.names import fold
from paravent.core.refusal import Refusal

_TEXT_RULES = Rules()
_OUTCOMES = {
    Winner.ACTOR: Outcome.SUCCESS,
    Winner.OPPONENT: Outcome.FAILURE,
    Winner.GM: Outcome.TIE,
}


def resolve(
    bid: Bid, *, against: Difficulty | Opposition | Bid, rules: Rules = _TEXT_RULES
) -> Result:
    """Resolve `bid` against a number or another character's bid.

    The characters are not changed: their new balances are in the result.

    Raises a `Refusal`: `too_many_bonuses`, `description_required`, `not_enough_ardeur`,
    `unknown_name` for an exploited weakness, `not_allowed` against oneself, or `bad_value`.
    """
    if not isinstance(bid, Bid):
        raise limits.wrong_type("bid", "Bid", bid)
    if not isinstance(rules, Rules):
        raise limits.wrong_type("rules", "Rules", rules)
    if isinstance(against, Bid):
        return _against_character(bid, against, rules)
    if isinstance(against, Difficulty | Opposition):
        return _against_number(bid, against.value, rules)
    raise limits.wrong_type("against", "Difficulty | Opposition | Bid", against)


def own_opponent(name: str) -> Refusal:
    return Refusal(
        "not_allowed", "{character} cannot be on both sides: name another opponent.", character=name
    )


def _against_number(bid: Bid, target: int, rules: Rules) -> Result:
    side = _side(bid, None, rules)
    gains = tuple(_gains(side, facing=()))
    succeeds = side.score >= target
    return Result(
        outcome=Outcome.SUCCESS if succeeds else Outcome.FAILURE,
        winner=Winner.ACTOR if succeeds else Winner.GM,
        margin=abs(side.score - target),
        target=target,
        context_offer=None,
        actor=_receiving(side, gains),
        opponent=None,
        movements=(*_payments(side), *gains),
    )


def _against_character(bid: Bid, reply: Bid, rules: Rules) -> Result:
    if fold(bid.character.name) == fold(reply.character.name):
        raise own_opponent(bid.character.name)
    actor, opponent = _side(bid, reply, rules), _side(reply, bid, rules)
    actor_gains = tuple(_gains(actor, facing=opponent.lines))
    opponent_gains = tuple(_gains(opponent, facing=actor.lines))
    winner = _winner(actor.score - opponent.score, bid.character, reply.character)
    players_tie = winner is Winner.GM and not bid.character.npc
    margin = max(actor.score, 0) if players_tie else abs(actor.score - opponent.score)
    return Result(
        outcome=_OUTCOMES[winner],
        winner=winner,
        margin=margin,
        target=None,
        context_offer=min(margin, limits.CONTEXT.highest) if players_tie and margin else None,
        actor=_receiving(actor, actor_gains),
        opponent=_receiving(opponent, opponent_gains),
        movements=(*_payments(actor), *_payments(opponent), *actor_gains, *opponent_gains),
    )


def _winner(lead: int, actor: Character, opponent: Character) -> Winner:
    if lead:
        return Winner.ACTOR if lead > 0 else Winner.OPPONENT
    if actor.npc == opponent.npc:
        return Winner.GM
    return Winner.OPPONENT if actor.npc else Winner.ACTOR  # a PC wins a tie with an NPC


def _side(bid: Bid, other: Bid | None, rules: Rules) -> Side:
    """The side once it has paid, before any gain: a gain cannot fund its own action (A9)."""
    who = bid.character
    offered = legal_lines(bid, other.character if other else None, rules)
    check_affordable(who.name, sum(line.cost for line in offered), who.ardeur)
    suffered = other.suffer if other else None
    dropped = tuple(
        line for line in offered if line.kind is LineKind.EXPLOIT and line.name == suffered
    )
    lines = tuple(line for line in offered if line not in dropped)
    cost = sum(line.cost for line in lines)
    return Side(
        name=who.name,
        score=sum(line.value for line in lines),
        cost=cost,
        ardeur=who.ardeur - cost,
        lines=lines,
        dropped=dropped,
        description=bid.description,
    )


def _payments(side: Side) -> Iterator[Movement]:
    for line in side.lines:
        if line.cost:
            yield Movement(
                character=side.name, amount=-line.cost, cause=Cause.BONUS, item=line.name
            )


def _gains(side: Side, facing: tuple[Line, ...]) -> Iterator[Movement]:
    owed = [(Cause.EXPLOITED, ln.name, ln.cost) for ln in facing if ln.kind is LineKind.EXPLOIT]
    owed += [
        (Cause.SUFFERED, ln.name, -ln.value) for ln in side.lines if ln.kind is LineKind.SUFFER
    ]
    room = limits.ARDEUR.highest - side.ardeur
    for cause, weakness, due in owed:
        amount = min(due, room)
        room -= amount
        yield Movement(
            character=side.name, amount=amount, cause=cause, item=weakness, capped=amount < due
        )


def _receiving(side: Side, gains: tuple[Movement, ...]) -> Side:
    return replace(side, ardeur=side.ardeur + sum(gain.amount for gain in gains))
