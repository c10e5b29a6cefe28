"""What ardeur buys a character at a table, for preparing a scene."""

from collections.abc import Collection, Sequence

from paravent.ardeur import Character, Line, LineKind, prices
from paravent.core.frozen import frozen
from paravent.systems.ardeur import judging
from paravent.systems.ardeur.moves.offers import Offer, offers
from paravent.systems.ardeur.views import ArdeurCharacter, ArdeurView


@frozen
class Prices:
    """`ladder` is the best bid at each price, from the `bonuses` that were not left out."""

    character: ArdeurCharacter
    themes: list[Offer]
    theme: Offer | None
    bonuses: list[Offer]
    ladder: list[prices.Reach]


def prices_for(
    view: ArdeurView,
    character_id: str,
    theme_id: str | None,
    opponent_id: str | None,
    without: Collection[str] = (),
) -> Prices:
    """`without` holds the ids of the bonuses that do not fit the scene."""
    me = view.character(character_id)
    lines = offers(view, me, None, [view.character(opponent_id)] if opponent_id else [])
    themes = [line for line in lines if line.kind is LineKind.THEME]
    theme = next((each for each in themes if each.id == theme_id), None)
    bonuses = [
        line
        for line in lines
        if line.kind is not LineKind.THEME and line.value > 0
        if line.id != theme_id
    ]
    fitting = [Line(b.kind, b.name, b.value, b.cost) for b in bonuses if b.id not in without]
    sheet = Character(me.name, npc=me.npc, ardeur=me.ardeur or 0, themes=me.themes)
    ladder = prices.best_by_price(
        sheet, theme.name if theme else None, fitting, judging.library_rules(view.rules)
    )
    return Prices(character=me, themes=themes, theme=theme, bonuses=bonuses, ladder=ladder)


def _bonuses(reach: prices.Reach) -> list[Line]:
    return [line for line in reach.lines if line.kind is not LineKind.THEME]


def needed_for(difficulty: int, reach: prices.Reach) -> list[Line]:
    """The bonuses of this bid, or none if its theme is enough: a free context is better kept."""
    bonuses = _bonuses(reach)
    return bonuses if reach.score - sum(line.value for line in bonuses) < difficulty else []


def step(ladder: Sequence[prices.Reach], price: int) -> tuple[list[Line], list[Line]]:
    """The bonuses that the last point of this price buys, and those given up for them."""
    now, before = _bonuses(ladder[price]), _bonuses(ladder[price - 1]) if price else []
    kept = set(now) & set(before)
    return [ln for ln in now if ln not in kept], [ln for ln in before if ln not in kept]
