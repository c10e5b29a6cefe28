"""What resolving an action would give, from the same rules that will resolve it."""

from paravent import ardeur
from paravent.core.frozen import frozen
from paravent.core.i18n import _, number, whole_percent
from paravent.systems.ardeur import judging, offered_lines
from paravent.systems.ardeur.entries import LineView
from paravent.systems.ardeur.views import ActionView, ArdeurView, SideView


@frozen
class Forecast:
    """`chance` is the actor's of success. The rest is null while a die is yet to be thrown.

    `scores` go by character id.
    """

    words: str
    chance: float
    outcome: ardeur.Outcome | None = None
    margin: int | None = None
    scores: dict[str, int] | None = None


def counted_lines(side: SideView) -> tuple[LineView, ...]:
    return offered_lines.counted(side.bid.lines, side.bid.refused) if side.bid else ()


def dice_to_throw(side: SideView) -> list[str]:
    return judging.dice_to_throw(counted_lines(side), npc=side.npc)


def forecast(view: ArdeurView, action: ActionView) -> Forecast | None:
    """None until the bids and what they face are known. Raises what `resolve` would."""
    bids = [
        judging.library_bid(sheet, sheet.ardeur or 0, counted_lines(side), side.bid)
        for side in action.sides
        if side.ready and side.bid
        for sheet in [view.character(side.character_id)]
    ]
    if len(bids) < len(action.sides) or not (action.opponent or action.target is not None):
        return None
    against = (
        bids[1]
        if action.opponent
        else judging.library_number(action.target_kind, action.target or 0)
    )
    rules = judging.library_rules(view.rules)
    faces = [side.thrown.get(die, 0) for side in action.sides for die in dice_to_throw(side)]
    if all(faces):
        return _certain(action, ardeur.resolve(bids[0], against=against, rules=rules, dice=faces))
    if any(faces):
        return None
    chance = ardeur.chances(bids[0], against=against, rules=rules)[ardeur.Outcome.SUCCESS]
    words = _(
        "{character} has a chance of {percent}%",
        character=action.actor.name,
        percent=whole_percent(chance),
    )
    return Forecast(words=words, chance=float(chance))


def _certain(action: ActionView, result: ardeur.Result) -> Forecast:
    scored = [side for side in (result.actor, result.opponent) if side]
    sides = zip(action.sides, scored, strict=True)
    return Forecast(
        words=_verdict(action, result),
        chance=float(result.outcome is ardeur.Outcome.SUCCESS),
        outcome=result.outcome,
        margin=result.margin,
        scores={side.character_id: score.score for side, score in sides},
    )


def _verdict(action: ActionView, result: ardeur.Result) -> str:
    about = {"character": action.actor.name, "margin": number(result.margin)}
    if result.outcome is ardeur.Outcome.TIE:
        return _("It would be a tie")
    if result.outcome is ardeur.Outcome.SUCCESS and not action.opponent:
        return _("{character} would succeed, margin {margin}", **about)
    if not action.opponent:
        return _("{character} would fail, margin {margin}", **about)
    if result.outcome is ardeur.Outcome.FAILURE:
        about["character"] = action.opponent.name
    return _("{character} would win, margin {margin}", **about)
