"""The screens of a 2d6 table: a player's, and the game master's."""

from paravent.service.seats import Roster
from paravent.systems.roll_under.entries import RollEntry
from paravent.systems.roll_under.moves import conditions_of
from paravent.systems.roll_under.views import RollUnderCharacter, RollUnderView
from paravent.table.moves import counter_moves
from paravent.table.story.latest import latest_narration
from paravent.web.live.regions import joined, region
from paravent.web.screens import (
    frame,
    gm_screen,
    npcs,
    people,
    reader,
    result_cards,
    roll_cards,
)
from paravent.web.screens.log import log_section, ticker
from paravent.web.screens.rendering import macros
from paravent.web.screens.screen_context import ScreenContext


def player_screen(context: ScreenContext, table: RollUnderView) -> str:
    log, here, colours = context.log, context.here, result_cards.colours(table)
    me = people.own_character(table.characters, table.seat, context.screen.character)
    few = sum(each.npc for each in table.characters) <= npcs.FEW  # or the story's cast lists them
    others = [each for each in table.characters if each is not me and (few or not each.npc)]
    narrated = latest_narration(log.entries)
    return frame.content(
        "roll_under/player.html",
        own=region("own", joined, _own_side(context, table, me, colours)) if me else None,
        narration=region("narration", macros("parts/recap.html").narration, narrated),
        others=region("others", macros("roll_under/roller.html").others_section, others, here),
        counters=region("counters", macros("parts/counters.html").gauges, table.counter_items),
        log=log_section(log, False, here, colours, table.seat.characters),
        moment=frame.moment(context),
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
        frame.belongings(context, me),
        frame.recap(context),
        *[region(f"ask-{ask.id}", roller.asked_roll, ask) for ask in asks],
        latest_roll(shown, colours, own=shown is own),
        "" if shown or table.pending else region("no-roll", cards.no_roll),
        region("own-roll", cards.own_last_roll, own) if own and own is not shown else "",
        region("request", cards.request_card, group, colours) if group else "",
        "" if me.away else region("roller", roller.roller, me.id, attributes, me.affected),
    ]


def game_masters_screen(context: ScreenContext, table: RollUnderView, roster: Roster) -> str:
    entries, here, colours = context.log.entries, context.here, result_cards.colours(table)
    cards, parts = macros("roll_under/results.html"), macros("roll_under/grid.html")
    page, latest, grid = reader.page_of(context), roll_cards.latest(entries), ""
    me = people.character(table.characters, context.screen.character)
    if table.characters:
        first = [*(page.cast if page else ()), me.id if me else None]
        first.append(latest.character_id if latest else None)
        rows = roll_cards.rows(table, first)
        others = sum(
            each.npc and not each.put_away for each in table.characters if each not in rows
        )
        taking = [m for m in counter_moves(table, table.characters) if m.kind == "take_from_all"]
        about = roll_cards.who_has(table), people.presence(roster), taking, others
        grid = region("grid", parts.grid, rows, *about)
    asked = [
        region(f"request-{each.id}", cards.request_card, each, colours, True)
        for each in roll_cards.requests(table, entries)
    ]
    owed = any(latest and each.entry == latest.id for each in table.consequences_owed)
    character = macros("roll_under/character.html").character
    return gm_screen.screen(
        context,
        roster,
        page,
        cast=grid,
        panel=region("playing", character, me, conditions_of(me), here) if me else "",
        cards=[*asked, latest_roll(latest, colours, gm=True, owed=owed)],
        awaited=0,
    )


def latest_roll(
    roll: RollEntry | None,
    colours: dict[str, int],
    *,
    gm: bool = False,
    own: bool = False,
    owed: bool = False,
) -> str:
    """The details are a region of their own, even when empty, so that all share the card."""
    if roll is None:
        return region("latest", str)
    cards = macros("roll_under/results.html")
    details = (
        region("details", cards.details, roll, gm, owed) if gm or own else region("details", str)
    )
    return region("latest", cards.large_roll, roll, colours, details)
