"""What stands around every page of a table, and the notices that several screens carry."""

from markupsafe import Markup

from paravent.service.seats import Roster
from paravent.systems import referee
from paravent.systems.referee import View
from paravent.web.live.regions import region
from paravent.web.screens import result_cards, view_models
from paravent.web.screens.rendering import macros, templates
from paravent.web.screens.screen_context import ScreenContext


def framed(context: ScreenContext, content: str) -> str:
    screen, table, here = context.screen, context.table, context.here
    gm, live, fault = context.gm, context.live, context.relay_fault
    parts, notices = macros("parts/frame.html"), macros("remote/notices.html")
    history = region("history", parts.undo_and_redo, context.history) if gm and live else ""
    above = [region("top", parts.top, screen, here, table.name, table.scene, gm, live, history)]
    if table.seat.role != "spectator":
        above.append(region("turn", notices.turn_marker, referee.own_waits(table)))
    if live and fault in ("stopped", "unreachable"):
        above.append(region("relay-fault", notices.relay_notice, here, fault))
    return region("page", parts.frame, screen, here, gm, live, [*above, content])


def content(template: str, **values: object) -> str:
    """The region that a screen's own template draws."""
    return region("content", _drawn, template, values)


def _drawn(template: str, values: dict[str, object]) -> Markup:
    return Markup(templates.get_template(template).render(values))


def recap(context: ScreenContext) -> str:
    """Where the story stopped, once the table has slept."""
    if not view_models.has_slept(context.log):
        return ""
    card = macros("parts/recap.html").recap
    return region("recap", card, context.table, context.log, context.here)


def own_characters(context: ScreenContext, id: str) -> str:
    """For a player who has several."""
    if len(context.table.seat.characters) < 2:
        return ""
    choice = macros("parts/recap.html").own_characters
    return region("own-characters", choice, context.table, id, context.here)


def moment(context: ScreenContext) -> str:
    banner = macros("ardeur/result.html").banner
    return region("moment", banner, result_cards.moment(context.log.entries))


def seat_requests(table: View, roster: Roster) -> str:
    if not roster.requests:
        return ""
    return region("seat-requests", macros("parts/requests.html").seat_requests, table, roster)
