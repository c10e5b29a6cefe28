"""Which regions each live screen holds, and what each is drawn from.

This runs for every seat at every change of a table, so it is Python and not templates, which are
many times slower. A screen's own template is only given slots, and so is seldom drawn again.
"""

from typing import NamedTuple

from paravent.systems.ardeur.views import ArdeurView
from paravent.web.screens import ardeur_gm, ardeur_player, roll_under, television
from paravent.web.screens.frame import content
from paravent.web.screens.screen_context import ScreenContext


class Content(NamedTuple):
    """What goes within the frame, and the names of the style sheets that it alone needs."""

    html: str
    styles: tuple[str, ...]


def content_of(context: ScreenContext) -> Content:
    name, table, roster = context.screen.name, context.table, context.roster
    if name not in ("play", "tv"):
        styles = {"sheets": ("sheet",), "clues": ("story",)}.get(name, ())
        return Content(content(f"{name}.html", **context.for_templates()), styles)
    if context.role == "spectator":
        return Content(television.screen(context), ("rolls", "tv"))
    if isinstance(table, ArdeurView):
        if roster:
            return Content(ardeur_gm.screen(context, table, roster), ("gm", "reader"))
        return Content(ardeur_player.screen(context, table), ("phone",))
    if roster:
        return Content(
            roll_under.game_masters_screen(context, table, roster),
            ("gm", "reader", "rolls", "grid"),
        )
    return Content(roll_under.player_screen(context, table), ("rolls",))
