"""The game master's screen at an Ardeur table.

While the secrets are hidden, the view is a spectator's: an NPC's ardeur or a bid may be None.
"""

from paravent.service.seats import Roster
from paravent.systems.ardeur.moves import between_actions, bidding_moves, ruling_moves, spending
from paravent.systems.ardeur.views import ArdeurView
from paravent.table.story.latest import latest_result
from paravent.web.live.regions import joined, region
from paravent.web.screens import (
    composer,
    gm_cards,
    gm_screen,
    people,
    reader,
    result_cards,
)
from paravent.web.screens.rendering import macros
from paravent.web.screens.screen_context import ScreenContext


def screen(context: ScreenContext, table: ArdeurView, roster: Roster) -> str:
    table, waiting = gm_cards.in_charge(table), macros("ardeur/gm_waiting.html")
    connected, moves = people.presence(roster), list(spending.moves(table))
    mine, colours = gm_cards.waiting(table, connected), result_cards.colours(table)
    result, victory = latest_result(context.log.entries), between_actions.victory(table)
    troubles = [each for each in moves if each.kind == "answer_trouble"]
    contexts = macros("ardeur/parts.html").gm_contexts
    return gm_screen.screen(
        context,
        roster,
        reader.page_of(context),
        cast=_cast(context, table, gm_cards.cast(table), connected),
        panel=_panel(context, table, connected, mine),
        cards=[
            region("aftermath", waiting.aftermath, result, colours, moves, victory),
            *_actions(context, table, mine),
            *[region(f"trouble-{each.about}", waiting.trouble_offer, each) for each in troubles],
        ],
        awaited=len(mine),
        contexts=region("contexts", contexts, table.context_items, people.payers(table)),
    )


def _cast(
    context: ScreenContext, table: ArdeurView, cast: gm_cards.Cast, connected: dict[str, str]
) -> str:
    parts, here, chosen = macros("ardeur/gm_cast.html"), context.here, context.screen.character
    holder = table.hand.holder.id if table.hand and table.hand.holder else None

    passing, colours = between_actions.hand(table), result_cards.colours(table)

    def listed(row: gm_cards.Row) -> str:
        state = connected.get(row.id), row.id == holder, row.id == chosen
        buttons = region(f"adjust-{row.id}", parts.give_and_take, row.id, row.name)
        return region(f"cast-{row.id}", parts.cast_row, row, *state, buttons, here)

    return region(
        "cast",
        parts.cast_list,
        joined(map(listed, cast.pcs)),
        joined(map(listed, cast.on_stage)),
        "" if cast.folds else joined(map(listed, cast.off_stage)),
        len(cast.off_stage) if cast.folds else 0,
        region("hand", parts.hand_round, table.hand, passing, colours) if passing.options else "",
        here,
    )


def _panel(
    context: ScreenContext, table: ArdeurView, connected: dict[str, str], mine: set[str]
) -> str:
    here, asked = context.here, context.screen.action
    if me := people.character(table.characters, context.screen.character):
        playing = macros("ardeur/gm_playing.html").playing
        own = [
            a for a in table.pending if (s := a.side_of(me.id)) and (a.id == asked or not s.ready)
        ]
        in_actions = (bidding_moves.bid_in(table, action, me.id) for action in own)
        bid = composer.to_draw(filter(None, [*in_actions, bidding_moves.new_bid(table, me)]), asked)
        form = composer.placed(table, bid, asked) if bid and me.ardeur is not None else ""
        moves = composer.between_actions(between_actions.own_moves(table, me))
        attacks = bid.of("attack") if bid else []
        return region("playing", playing, me, moves, attacks, form, me.id in connected, here)
    if context.screen.panel == "actions":
        all_actions = macros("ardeur/gm_waiting.html").all_actions
        return region("all-actions", all_actions, table.pending, mine)
    return ""


def _actions(context: ScreenContext, table: ArdeurView, mine: set[str]) -> list[str]:
    """A card for each pending action. The one that the address names is open for changes."""
    parts, screen, here = macros("ardeur/pending.html"), context.screen, context.here
    opened = None if people.character(table.characters, screen.character) else screen.action
    cards = []
    for each in gm_cards.pending(table, mine, opened):
        action = each.action
        changes = None
        if action.id == opened:
            themes = [ruling_moves.other_theme(table, action, side) for side in action.sides]
            changes = parts.changes(table, each, themes, screen.hiding, here)
        cards.append(region(f"action-{action.id}", parts.action_card, each, changes, here))
    if others := len(table.pending) - len(cards):
        link = macros("ardeur/gm_waiting.html").other_actions
        cards.append(region("other-actions", link, others, here))
    return cards
