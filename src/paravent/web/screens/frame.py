"""What stands around every page of a table, and the notices that several screens carry."""

from markupsafe import Markup

from paravent.service.seats import Roster
from paravent.systems import referee
from paravent.systems.referee import View
from paravent.table.character_view import CharacterView
from paravent.table.story.sessions import is_between_sessions
from paravent.web.live.regions import region
from paravent.web.screens import moments, people
from paravent.web.screens.rendering import macros, templates
from paravent.web.screens.screen_context import ScreenContext


def framed(context: ScreenContext, content: str) -> str:
    screen, table, here = context.screen, context.table, context.here
    gm, live = context.gm, context.live
    parts, notices = macros("parts/frame.html"), macros("remote/notices.html")
    history = region("history", parts.undo_and_redo, context.history) if gm and live else ""
    menu = region("menu", parts.menu, screen, here, gm, table.handouts > 0)
    above = [region("top", parts.top, here, table.name, table.scene, gm, live, history, menu)]
    if screen.hiding:
        above.append(macros("parts/controls.html").hiding_notice("narrow-only" if gm else ""))
    if table.seat.role != "spectator":
        above.append(region("turn", notices.turn_marker, referee.own_waits(table)))
    just_showed = any(entry.kind == "handout" for entry in context.log.entries[-1:])
    for kind, fault in context.relay_faults.items() if live else ():
        if fault not in ("skipped", "no_images") or just_showed:
            above.append(region(f"{kind}-fault", notices.relay_notice, here, kind, fault))
    if live and gm and screen.tunnel_lost:
        above.append(region("tunnel-fault", notices.tunnel_notice, here))
    return region("page", parts.frame, screen, here, gm, live, [*above, content])


def content(template: str, **values: object) -> str:
    """The region that a screen's own template draws."""
    return region("content", _drawn, template, values)


def _drawn(template: str, values: dict[str, object]) -> Markup:
    return Markup(templates.get_template(template).render(values))


def recap(context: ScreenContext) -> str:
    """Where the story stopped, once the session is over."""
    if not is_between_sessions(context.log.entries):
        return ""
    card = macros("parts/recap.html").recap
    awaited = list(people.awaited(context.table).values())
    return region("recap", card, context.table.scene, awaited, context.here)


def own_characters(context: ScreenContext, id: str) -> str:
    """For a player who has several."""
    if len(context.table.seat.characters) < 2:
        return ""
    choice = macros("parts/recap.html").own_characters
    return region("own-characters", choice, context.table, id, context.here)


def moment(context: ScreenContext) -> str:
    latest = moments.latest(context.log.entries, gm=context.gm)
    return region("moment", macros("parts/moment.html").banner, latest)


def belongings(context: ScreenContext, me: CharacterView) -> str:
    """On a phone: a handout that waits to be read, and the character's counters."""
    parts, unread = macros("parts/counters.html"), len(context.table.unread)
    return region("belongings", parts.belongings, me.counter_items, unread, context.here)


def seat_requests(table: View, roster: Roster) -> str:
    if not roster.requests:
        return ""
    return region("seat-requests", macros("parts/requests.html").seat_requests, table, roster)
