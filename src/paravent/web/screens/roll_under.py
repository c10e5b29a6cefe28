"""The screens of a 2d6 table: a player's, and the game master's."""

from paravent.service.seats import Roster
from paravent.systems.roll_under.entries import RollEntry
from paravent.systems.roll_under.views import RollUnderCharacter, RollUnderView
from paravent.table.story.latest import latest_narration
from paravent.web.live.regions import joined, region
from paravent.web.screens import frame, result_cards, roll_cards, view_models
from paravent.web.screens.log import log_section, ticker
from paravent.web.screens.rendering import macros
from paravent.web.screens.screen_context import ScreenContext


def player_screen(context: ScreenContext, table: RollUnderView) -> str:
    log, here, colours = context.log, context.here, result_cards.colours(table)
    me = view_models.own_character(table.characters, table.seat, context.screen.character)
    others = [each for each in table.characters if each is not me]
    narrated = latest_narration(log.entries)
    return frame.content(
        "roll_under/player.html",
        own=region("own", joined, _own_side(context, table, me, colours)) if me else None,
        narration=region("narration", macros("parts/recap.html").narration, narrated),
        others=region("others", macros("roll_under/roller.html").others_section, others, here),
        log=log_section(log, False, here, colours, table.seat.characters),
    )


def _own_side(
    context: ScreenContext, table: RollUnderView, me: RollUnderCharacter, colours: dict[str, int]
) -> list[str]:
    """From the top of the phone down."""
    roller, cards = macros("roll_under/roller.html"), macros("roll_under/results.html")
    entries = context.log.entries
    shown, own = roll_cards.featured(entries, me.id), roll_cards.latest(entries, me.id)
    group = roll_cards.current_group(table, entries)
    asks = [each for each in table.pending if each.character_id == me.id]
    attributes = [each for each in me.items if each.kind == "attribute"]
    return [
        ticker(context.log),
        frame.own_characters(context, me.id),
        region("me", roller.own_heading, me, context.here),
        frame.recap(context),
        *[region(f"ask-{ask.id}", roller.asked_roll, ask) for ask in asks],
        latest_roll(shown, colours, own=shown is own),
        "" if shown or table.pending else region("no-roll", cards.no_roll),
        region("own-roll", cards.own_last_roll, own) if own and own is not shown else "",
        region("request", cards.request_card, group, colours) if group else "",
        region("roller", roller.roller, me.id, attributes),
    ]


def gm_screen(context: ScreenContext, table: RollUnderView, roster: Roster) -> str:
    log, here, colours = context.log, context.here, result_cards.colours(table)
    common, cards = macros("parts/gm.html"), macros("roll_under/results.html")
    parts, connected = macros("roll_under/grid.html"), view_models.presence(roster)
    awaited, grid = len(table.pending), ""
    if table.characters:
        grid = region(
            "grid", parts.grid, table.characters, roll_cards.who_has(table), connected, here
        )
    asked = [
        region(f"request-{each.id}", cards.request_card, each, colours, True)
        for each in roll_cards.requests(table, log.entries)
    ]
    owed = [
        region(f"owed-{each.entry}", cards.owed_line, each, pinnable)
        for each, pinnable in roll_cards.owed(table, log.entries)
    ]
    return frame.content(
        "roll_under/gm.html",
        here=here,
        requests=frame.seat_requests(table, roster),
        recap=frame.recap(context),
        grid=grid,
        first_steps=common.first_steps(table, roster, context.screen, here),
        asked=region("asked", joined, asked),
        latest=latest_roll(roll_cards.latest(log.entries), colours, gm=True),
        owed=region("owed", cards.owed_section, joined(owed), len(owed)),
        notepad=region("notepad", common.notepad, table.notepad),
        log=log_section(log, True, here, colours),
        signposts=region("signposts", parts.signposts, awaited, len(owed)),
    )


def latest_roll(
    roll: RollEntry | None, colours: dict[str, int], *, gm: bool = False, own: bool = False
) -> str:
    """The details are a region of their own, even when empty, so that all share the card."""
    if roll is None:
        return region("latest", str)
    cards = macros("roll_under/results.html")
    details = region("details", cards.details, roll, gm) if gm or own else region("details", str)
    return region("latest", cards.large_roll, roll, colours, details)
