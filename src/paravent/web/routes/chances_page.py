"""The game master's page for weighing a scene before it is played."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel
from starlette.requests import Request
from starlette.responses import Response

from paravent.ardeur import LineKind
from paravent.ardeur.prices import cheapest_by_difficulty
from paravent.roll_under import Mode
from paravent.roll_under import odds_words as odds
from paravent.systems.ardeur import costs
from paravent.systems.ardeur.moves.offers import offers
from paravent.systems.ardeur.views import ArdeurCharacter, ArdeurView
from paravent.systems.referee import View
from paravent.table.character_view import CharacterView
from paravent.web.context import server_of
from paravent.web.routes.table_pages import asked_screen, table_page
from paravent.web.screens import charts, npcs, people

router = APIRouter()


class Question(BaseModel):
    """The page's form, by ids. An id that no longer exists is ignored."""

    character: str | None = None
    theme: str | None = None
    without: list[str] = []
    opponent: str | None = None
    opponent_theme: str | None = None
    opponent_without: list[str] = []
    mode: Mode = Mode.NORMAL
    everyone: bool = False


@router.get("/t/{table}/chances")
def chances(request: Request, table: str, asked: Annotated[Question, Query()]) -> Response:
    screen = asked_screen(request, table, "chances")
    screen.seat.must_be_gm()
    view = server_of(request).service.play.view(screen.seat)
    cast = _tonight(view, asked)
    if not isinstance(view, ArdeurView):
        return table_page(
            request,
            screen,
            "documents/chances.html",
            charts=charts,
            odds=odds,
            asked=asked,
            cast=cast,
        )
    return table_page(
        request,
        screen,
        "documents/costs.html",
        sides=_sides(view, asked) if view.characters else [],
        asked=asked,
        cast=cast,
        costs=costs,
        cheapest_by_difficulty=cheapest_by_difficulty,
        no_theme=_no_theme,
    )


def _tonight(view: View, asked: Question) -> list[CharacterView]:
    """The PCs who are here, and the NPCs of the last scenes."""
    chosen = {each.id for each in people.stage(view)} | {asked.character, asked.opponent}
    chosen |= {each.id for each in npcs.in_order(view) if each.near}
    listed = [each for each in view.characters if asked.everyone or each.id in chosen]
    return sorted(listed, key=lambda each: each.npc)


def _sides(view: ArdeurView, asked: Question) -> list[costs.Prices]:
    cast = {each.id: each for each in view.characters}
    actor = cast.pop(asked.character or "", None) or cast.pop(
        (people.party(view) or view.characters)[0].id
    )
    foe = cast.get(asked.opponent or "")
    sides = [(actor, asked.theme, foe, asked.without)]
    if foe:
        sides.append((foe, asked.opponent_theme, actor, asked.opponent_without))
    return [
        costs.prices_for(view, me.id, _theme(view, me, theme), other.id if other else None, without)
        for me, theme, other, without in sides
    ]


def _no_theme(character: ArdeurCharacter) -> str:
    """The value for "no theme". It holds the id, so it does not carry over to another character."""
    return f"none-{character.id}"


def _theme(view: ArdeurView, character: ArdeurCharacter, id: str | None) -> str | None:
    """The id of the one asked for, or else of the character's best."""
    themes = [each for each in offers(view, character, None, ()) if each.kind is LineKind.THEME]
    if id == _no_theme(character) or not themes:
        return None
    return max(themes, key=lambda each: (each.id == id, each.value)).id
