"""The game master's screen in both systems: the cast, the page being read, and the log."""

from collections.abc import Sequence

from paravent.service.seats import Roster
from paravent.systems.ardeur.moves import spending
from paravent.systems.ardeur.views import ArdeurView
from paravent.systems.referee import waits
from paravent.table.pages import PageView
from paravent.table.story.sessions import has_just_rewarded
from paravent.web.live.regions import joined, region
from paravent.web.screens import frame, npcs, people, reader, result_cards
from paravent.web.screens.log import log_section
from paravent.web.screens.rendering import macros
from paravent.web.screens.screen_context import ScreenContext


def screen(
    context: ScreenContext,
    roster: Roster,
    page: PageView | None,
    *,
    cast: str,
    panel: str,
    cards: Sequence[str],
    awaited: int,
    contexts: str = "",
) -> str:
    """A system gives its `cast`, its `panel` if one is open, and the `cards` of what waits.

    What others can bring about comes last among those, so that it pushes nothing.
    """
    table, here, parts = context.table, context.here, macros("gm/parts.html")
    count, conflict = awaited + len(roster.requests), getattr(table, "conflict", None)
    sign = region("waiting", parts.waiting_sign, count)
    owed = [*table.unread, *(each.entry for each in getattr(table, "consequences_owed", ()))]
    thrown = [each for each in context.log.entries[-1:] if each.kind == "throw"]
    return frame.content(
        "gm/screen.html",
        system=table.system,
        count=region("count", parts.tab_count, count),
        cast=cast,
        scene_bar=region("scene-bar", parts.scene_bar, table.scene, conflict, sign, here),
        panel=panel or _panel(context, page),
        cards=region(
            "cards",
            joined,
            [
                frame.recap(context),
                *cards,
                region("thrown", parts.thrown, thrown),
                frame.seat_requests(table, roster),
                "" if context.screen.panel == "play" else _first_steps(context, roster, page),
            ],
        ),
        reader=reader.reader(context, page),
        contexts=contexts,
        counters=region("counters", macros("parts/counters.html").steppers, table.counter_items),
        secret_names=region("secret-names", parts.names_to_keep, npcs.names(table)),
        log=log_section(context.log, True, here, result_cards.colours(table), owed=owed),
        moment=frame.moment(context),
    )


def _first_steps(context: ScreenContext, roster: Roster, page: PageView | None) -> str:
    parts, screen = macros("gm/first_steps.html"), context.screen
    if not (context.table.characters or screen.hiding):
        return parts.first_character(context.table, context.here)
    if len(roster.seats) > 1:
        return ""
    arguments = roster.invitation, screen.origins[0], screen.hosted, context.here, page is not None
    return region("invitation", parts.invitation, *arguments)


def _panel(context: ScreenContext, page: PageView | None) -> str:
    """The card that the screen's address opens, if any."""
    table, parts = context.table, macros("gm/panels.html")
    party, first = people.party(table), page.cast if page else ()
    match context.screen.panel:
        case "scene" | "play" as panel:
            played = page if panel == "play" else None
            cast = npcs.in_order(table, played.cast if played else ())
            form, left = macros("gm/scene.html").next_scene, len(list(waits(table)))
            if not isinstance(table, ArdeurView):
                return region("panel", form, played, cast, None, (), left, 0)
            unspent = sum(move.kind == "spend_margin" for move in spending.margins(table))
            left -= sum(action.lost_its_foe for action in table.pending)  # they end with the scene
            return region("panel", form, played, cast, party, list(table.contexts), left, unspent)
        case "end":
            again = has_just_rewarded(context.log.entries)
            return region("panel", macros("gm/scene.html").ending, table.system, party, again)
        case "npcs":
            staged = {each.id for each in table.characters if getattr(each, "on_stage", False)}
            cast = [each for each in npcs.in_order(table, first) if each.id not in staged]
            return region("panel", parts.npcs, table.system, cast, context.here)
        case "quick-npc":
            return region("panel", parts.quick_npc)
        case "handout":
            return region("panel", parts.handout, party)
        case "counter":
            return region("panel", parts.counters, table.counter_items)
        case "throw":
            return region("panel", parts.throw)
    return ""
