"""What everyone may see: on a television, or on a spectator's phone."""

from paravent.service.log_pages import LogPage
from paravent.systems.ardeur.views import ArdeurView
from paravent.table.story.latest import latest_narration, latest_result
from paravent.web.live.regions import region
from paravent.web.screens import frame, people, result_cards, roll_cards
from paravent.web.screens.log import log_section
from paravent.web.screens.rendering import macros
from paravent.web.screens.roll_under import latest_roll
from paravent.web.screens.screen_context import ScreenContext

_ENTRIES_SHOWN = 7


def screen(context: ScreenContext) -> str:
    table, log, colours = context.table, context.log, result_cards.colours(context.table)
    parts, cards = macros("parts/television.html"), macros("roll_under/results.html")
    result, narrated = latest_result(log.entries), latest_narration(log.entries)
    if isinstance(table, ArdeurView):
        card, holder = macros("ardeur/result.html").result_card, table.hand and table.hand.holder
        standing = region("standing", parts.scene_standing, table.conflict, table.hand, colours)
        latest = region("latest", card, result, colours, None, "large")
        stage = region("stage", parts.stage, people.stage(table), table.system, holder)
    else:
        standing = ""
        latest = latest_roll(roll_cards.latest(log.entries), colours)
        if group := roll_cards.current_group(table, log.entries):
            stage = region("request", cards.request_card, group, colours)
        else:
            stage = region("stage", parts.stage, people.stage(table), table.system, None)
    return frame.content(
        "tv.html",
        title=table.scene or table.name,
        calm=not (result or narrated),
        standing=standing,
        latest=latest,
        narration=region("narration", macros("parts/recap.html").narration, narrated),
        stage=stage,
        contexts=region(
            "contexts", parts.contexts, getattr(table, "context_items", ()), table.counter_items
        ),
        awaited=region("awaited", parts.awaited, people.waits_alike(table)),
        log=log_section(_last_entries(log, _ENTRIES_SHOWN), False, context.here, colours),
        moment=frame.moment(context),
    )


def _last_entries(log: LogPage, count: int) -> LogPage:
    """A shorter page, whose `older` leads to the entries that it leaves out."""
    if len(log.entries) <= count:
        return log
    return LogPage(entries=log.entries[-count:], older=log.entries[-count].id)
