"""The game master's screen at an Ardeur table.

While the secrets are hidden, the view is a spectator's: an NPC's ardeur or a bid may be None.
"""

from paravent.service.seats import Roster
from paravent.systems.ardeur.moves import between_actions, bidding_moves, ruling_moves, spending
from paravent.systems.ardeur.views import ArdeurView
from paravent.table.story.latest import latest_result
from paravent.web.live.regions import joined, region
from paravent.web.screens import composer, frame, gm_cards, result_cards, view_models
from paravent.web.screens.log import log_section
from paravent.web.screens.rendering import macros
from paravent.web.screens.screen_context import ScreenContext


def screen(context: ScreenContext, table: ArdeurView, roster: Roster) -> str:
    table = gm_cards.in_charge(table)
    here, colours = context.here, result_cards.colours(table)
    common, scene = macros("parts/gm.html"), macros("ardeur/gm_scene.html")
    cast, connected = gm_cards.cast(table), view_models.presence(roster)
    mine = gm_cards.waiting(table, connected)
    count = len(mine) + len(roster.requests)
    waiting = region("waiting", scene.waiting_sign, count)
    return frame.content(
        "ardeur/gm.html",
        count=region("count", common.tab_count, count),
        cast=_cast(context, table, cast, connected),
        scene_bar=region("scene-bar", scene.scene_bar, table.scene, table.conflict, waiting, here),
        panel=_panel(context, table, cast, connected, mine),
        requests=frame.seat_requests(table, roster),
        actions=region("actions", joined, _actions(context, table, mine)),
        aftermath=region(
            "aftermath",
            macros("ardeur/gm_waiting.html").aftermath,
            latest_result(context.log.entries),
            colours,
            list(spending.moves(table)),
            between_actions.victory(table),
        ),
        recap=frame.recap(context),
        first_steps=common.first_steps(table, roster, context.screen, here),
        contexts=region("contexts", scene.contexts, table.context_items, view_models.payers(table)),
        notepad=region("notepad", common.notepad, table.notepad),
        log=log_section(context.log, True, here, colours),
        moment=frame.moment(context),
    )


def _cast(
    context: ScreenContext, table: ArdeurView, cast: gm_cards.Cast, connected: dict[str, bool]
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
    context: ScreenContext,
    table: ArdeurView,
    cast: gm_cards.Cast,
    connected: dict[str, bool],
    mine: set[str],
) -> str:
    """The card that the screen's address opens, if any."""
    here, asked = context.here, context.screen.action
    if me := view_models.character(table.characters, context.screen.character):
        playing = macros("ardeur/gm_playing.html").playing
        own = [
            a for a in table.pending if (s := a.side_of(me.id)) and (a.id == asked or not s.ready)
        ]
        in_actions = (bidding_moves.bid_in(table, action, me.id) for action in own)
        bid = composer.to_draw(filter(None, [*in_actions, bidding_moves.new_bid(table, me)]), asked)
        form = composer.placed(table, bid, asked) if bid and me.ardeur is not None else ""
        moves = composer.between_actions(between_actions.own_moves(table, me))
        return region("playing", playing, me, moves, form, me.id in connected, here)
    match context.screen.panel:
        case "scene":
            unspent = sum(move.kind == "spend_margin" for move in spending.margins(table))
            change = macros("ardeur/gm_scene.html").scene_change
            return region("scene-change", change, cast, bool(table.contexts), unspent, here)
        case "off-stage":
            off_stage = macros("ardeur/gm_cast.html").off_stage
            return region("off-stage", off_stage, cast.off_stage, here)
        case "actions":
            all_actions = macros("ardeur/gm_waiting.html").all_actions
            return region("all-actions", all_actions, table.pending, mine, here)
    return ""


def _actions(context: ScreenContext, table: ArdeurView, mine: set[str]) -> list[str]:
    """The pending ones. That of the address is being changed, unless a bid is being made in it."""
    parts, screen, here = macros("ardeur/pending.html"), context.screen, context.here
    opened = None if view_models.character(table.characters, screen.character) else screen.action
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
