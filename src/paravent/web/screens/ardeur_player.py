"""A player's screen at an Ardeur table."""

from paravent.systems import referee
from paravent.systems.ardeur.moves import bidding_moves
from paravent.systems.ardeur.views import ArdeurCharacter, ArdeurView
from paravent.table.story.latest import last_faced
from paravent.web.live.regions import joined, region
from paravent.web.screens import composer, frame, people, result_cards
from paravent.web.screens.log import log_section, ticker
from paravent.web.screens.rendering import macros
from paravent.web.screens.screen_context import ScreenContext

_ACTIONS_SHOWN = 4


def screen(context: ScreenContext, table: ArdeurView) -> str:
    me = people.own_character(table.characters, table.seat, context.screen.character)
    colours = result_cards.colours(table)
    return frame.content(
        "ardeur/player.html",
        ticker=ticker(context.log),
        own=_own_side(context, table, me, colours) if me else None,
        around=_around(table, me, colours),
        log=log_section(context.log, False, context.here, colours, table.seat.characters),
        moment=frame.moment(context),
    )


def _own_side(
    context: ScreenContext, table: ArdeurView, me: ArdeurCharacter, colours: dict[str, int]
) -> list[str]:
    """From the top of the phone down."""
    entries, own = context.log.entries, table.concerning(me.id)
    foes = [(each.name, each.out) for each in table.characters if each.on_stage]
    card, size = macros("ardeur/result.html").result_card, "brief" if own.pending else ""
    asked, fought = context.screen.action, last_faced(entries, me.id)
    return [
        frame.own_characters(context, me.id),
        region("me", macros("ardeur/hand.html").own_purse, me, foes, table.hand),
        frame.belongings(context, me),
        frame.recap(context),
        region("latest", card, result_cards.latest(entries, me.id), colours, me.id, size),
        # Listing every player's moves at every change would add a quarter to a command.
        region("moves", _moves, own, me, asked, fought, colours, context.here),
    ]


def _moves(
    table: ArdeurView,
    me: ArdeurCharacter,
    asked: str | None,
    fought: list[str],
    colours: dict[str, int],
    here: str,
) -> str:
    """`table` is the view as it concerns `me`, and `asked` the action of the screen's address."""
    parts, margin_parts = macros("ardeur/hand.html"), macros("ardeur/margins.html")
    moves = [move for move in referee.moves(table) if move.character == me.id]
    rare, bid = composer.between_actions(moves), composer.to_draw(moves, asked)
    bidding_in = composer.action_of(table, bid) if bid else bidding_moves.awaiting(table, me.id)
    withdrawals = {move.about: move.options[0] for move in moves if move.kind == "withdraw"}
    drains = [move for move in moves if move.kind == "answer_drain"]
    margins = [move for move in moves if move.kind == "spend_margin"]
    draining = [m for m in table.margins if m.drained and m.winner and m.winner.id == me.id]
    passing, hand = next((move for move in moves if move.kind == "pass_hand"), None), table.hand
    round_ = hand.round if hand and (hand.to_go or hand.gm_to_go) else None
    actions = sorted(table.pending, key=lambda action: action.actor.character_id != me.id)
    own_actions = (me.id, me.out, actions, bidding_in, withdrawals, table.troubles, colours, here)
    regions = [
        region("margins", margin_parts.cards, drains + margins[:1]),
        region("draining", margin_parts.awaiting_victims, draining),
        region("own-hand", parts.own_hand, passing, round_, colours) if passing else "",
        region("after-adventure", macros("ardeur/experience.html").after_adventure, me, rare),
        region("paying-in", macros("ardeur/parts.html").paying_in, rare),
        region("own-actions", parts.own_actions, *own_actions),
        composer.placed(table, bid, asked, fought) if bid else "",
        region("rare-acts", parts.own_rare_acts, me.id, me.name, rare),
    ]
    return joined(regions)


def _around(table: ArdeurView, me: ArdeurCharacter | None, colours: dict[str, int]) -> str:
    """The rest of the table. The NPCs met in other scenes are in the story's cast."""
    parts = macros("ardeur/around.html")

    def listed(characters: list[ArdeurCharacter]) -> str:
        return joined([region(f"other-{each.id}", parts.companion, each) for each in characters])

    actions = [each for each in table.pending if not (me and each.side_of(me.id))]
    on_stage = [each for each in table.characters if each.on_stage]
    return region(
        "around",
        parts.around,
        region("watched", parts.watched, actions[:_ACTIONS_SHOWN], len(actions), colours),
        region("slips", macros("ardeur/parts.html").slips, table.context_items, False),
        region("counters", macros("parts/counters.html").gauges, table.counter_items),
        listed(on_stage + [each for each in table.characters if not each.npc and each is not me]),
    )
