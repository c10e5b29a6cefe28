"""A table's screen within its frame: as a whole document, or as regions to keep up to date."""

from functools import partial

from paravent.core.i18n import Language, speaking
from paravent.service import Service
from paravent.service.screens import ScreenData
from paravent.service.seats import no_such_seat
from paravent.web.live.feeds import Page
from paravent.web.screens import content_of
from paravent.web.screens.frame import framed
from paravent.web.screens.image_urls import drawing
from paravent.web.screens.rendering import templates
from paravent.web.screens.screen_context import Screen, context_of


def page_html(service: Service, screen: Screen, template: str | None, **more: object) -> str:
    """With `template`, a page that does not follow the table live.

    It needs no request, so that a heavy page can be drawn in another process.
    """
    seat = screen.own_seat
    data = service.screens.screen_data(seat.table, [seat.id]).get(seat.id)
    if data is None:
        raise no_such_seat()
    context = context_of(service, screen, data, live=template is None)
    with speaking(_language(screen, data)), drawing(screen.seat.table):
        content, styles = ("", ()) if template else content_of(context)
        return templates.get_template(template or "table.html").render(
            context.for_templates(),
            framed=partial(framed, context),
            content=content,
            styles=styles,
            **more,
        )


def live_page(service: Service, screen: Screen) -> Page:
    def place(data: ScreenData) -> None:
        context = context_of(service, screen, data)
        with speaking(_language(screen, data)), drawing(screen.seat.table):
            framed(context, content_of(context).html)

    return place


def _language(screen: Screen, data: ScreenData) -> Language:
    """The seat may have changed its language since the request. A television keeps its own."""
    return screen.language if screen.television else data.language or screen.language
