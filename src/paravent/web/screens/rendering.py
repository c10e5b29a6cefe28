"""Templates, and the words and sums that they may call on."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import cache
from pathlib import Path
from typing import Protocol, cast

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from pydantic_core import to_json
from starlette.requests import Request
from starlette.responses import HTMLResponse

from paravent.ardeur import terms as ardeur_terms
from paravent.core import i18n, limits
from paravent.core.frozen import fields_of
from paravent.core.i18n import Language
from paravent.core.refusal import Refusal
from paravent.roll_under import Outcome
from paravent.roll_under import terms as roll_terms
from paravent.systems.ardeur import action_words
from paravent.systems.ardeur import words as ardeur_words
from paravent.systems.ardeur.cast import LEVEL
from paravent.systems.roll_under import words as roll_words
from paravent.table import entry_words, sheet_words, turns
from paravent.table.characters import ITEM_KINDS, SPANS
from paravent.table.counters import THROWN
from paravent.table.story.latest import latest_narration, latest_result
from paravent.web.errors import message_of, status_of
from paravent.web.live.regions import region
from paravent.web.screens import (
    bid_chips,
    filters,
    markdown,
    moments,
    npcs,
    people,
    result_cards,
    roll_cards,
    sheet_cards,
    sheet_layout,
)
from paravent.web.screens.image_urls import image_url
from paravent.web.screens.screen_context import TELEVISION

LANGUAGE_COOKIE = "paravent-language"
TELEVISION_LANGUAGE_COOKIE = "paravent-television-language"
HIDING_COOKIE = "paravent-hide-secrets"


templates = Environment(
    loader=FileSystemLoader(Path(__file__).parent.parent / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.globals |= {
    "_": i18n._,
    "ngettext": i18n.ngettext,
    "signed": i18n.signed,
    "language": i18n.current_language,
    "limits": limits,
    "OUTCOMES": tuple(Outcome),
    "ITEM_KINDS": ITEM_KINDS,
    "SPANS": SPANS,
    "NPC_LEVEL": LEVEL,
    "ardeur_terms": ardeur_terms,
    "ardeur_words": ardeur_words,
    "roll_terms": roll_terms,
    "roll_words": roll_words,
    "turns": turns,
    "action_words": action_words,
    "entry_words": entry_words,
    "sheet_words": sheet_words,
    "people": people,
    "bid_chips": bid_chips,
    "result_cards": result_cards,
    "roll_cards": roll_cards,
    "sheet_layout": sheet_layout,
    "sheet_cards": sheet_cards,
    "latest_result": latest_result,
    "latest_narration": latest_narration,
    "fields_of": fields_of,
    "region": region,
    "image_url": image_url,
    "markdown": markdown.drawn,
    "moments": moments,
    "secret_names": npcs.secret_names,
    "THROWN": THROWN,
}
templates.filters["json"] = lambda value: to_json(value).decode()
templates.filters["initial"] = filters.initial
templates.filters["digest"] = filters.digest
templates.filters["hue"] = filters.hue
templates.filters["tied"] = filters.tied


class Macros(Protocol):
    def __getattr__(self, name: str) -> Callable[..., Markup]: ...


@cache
def macros(template: str) -> Macros:
    return cast("Macros", templates.get_template(template).module)


def is_television(request: Request) -> bool:
    path = request.url.path
    return path.startswith(f"{TELEVISION}/") or path.endswith("/tv")


def language_for(request: Request, seat_language: Language | None = None) -> Language:
    """A television's own choice, else the seat's, else this browser's, else its setting."""
    own = request.cookies.get(TELEVISION_LANGUAGE_COOKIE) if is_television(request) else None
    chosen = own or seat_language or request.cookies.get(LANGUAGE_COOKIE)
    return next((each for each in i18n.LANGUAGES if each == chosen), i18n.current_language())


def speaking_to(
    request: Request, seat_language: Language | None = None
) -> AbstractContextManager[None]:
    return i18n.speaking(language_for(request, seat_language))


def page(request: Request, template: str, **context: object) -> HTMLResponse:
    """A page that belongs to no table."""
    with speaking_to(request):
        return HTMLResponse(templates.get_template(template).render(context))


def refusal_page(request: Request, refusal: Refusal) -> HTMLResponse:
    with speaking_to(request):
        response = page(
            request,
            "refusal.html",
            message=message_of(refusal),
            code=refusal.code,
            hiding=getattr(request.state, "hiding", False),
            television=is_television(request),
        )
    response.status_code = status_of(refusal)
    if response.status_code == 503:
        response.headers["Refresh"] = "3"
    return response
