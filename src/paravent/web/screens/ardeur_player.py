"""A player's screen at an Ardeur table."""

from paravent.systems.ardeur.views import ArdeurCharacter, ArdeurView
from paravent.web.live.regions import joined, region
from paravent.web.screens import composing, frame, result_cards, view_models
from paravent.web.screens.log import log_section, ticker
from paravent.web.screens.rendering import macros
from paravent.web.screens.screen_context import ScreenContext

_ACTIONS_SHOWN = 4


def screen(context: ScreenContext, table: ArdeurView) -> str:
    me = view_models.own_character(table.characters, table.seat, context.screen.character)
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
    parts, asked, hand = macros("ardeur/hand.html"), context.screen.action, table.hand
    foes = [each.name for each in table.characters if each.on_stage and not each.out]
    actions = view_models.actions_of(table, me.id)
    latest = result_cards.latest(context.log.entries, me.id)
    has_hand = hand and hand.holder and hand.holder.id == me.id
    party = result_cards.party(table) if has_hand else []
    troubles = [each for each in table.troubles if each.character_id == me.id]
    bidding_in = composing.action_to_bid_in(table, me.id, asked)
    card, size = macros("ardeur/result.html").result_card, "brief" if actions else ""
    margins = view_models.margins(table, me.id)
    composer = region(
        "composer",
        macros("ardeur/composer.html").composer,
        composing.table_for(table, me.id, asked),
        me.id,
        asked,
        False,
    )
    return [
        frame.own_characters(context, me.id),
        region("me", parts.own_purse, me, foes, hand),
        frame.recap(context),
        region("latest", card, latest, colours, me.id, size),
        region("margins", macros("ardeur/margins.html").own_margins, margins),
        region("own-hand", parts.own_hand, hand, party, me.id) if party else "",
        region("after-adventure", macros("ardeur/experience.html").after_adventure, me),
        region("paying-in", macros("ardeur/parts.html").paying_in, table.context_items, me),
        region(
            "own-actions",
            parts.own_actions,
            me.id,
            me.out,
            actions,
            bidding_in,
            troubles,
            colours,
            context.here,
        ),
        region(
            "composing",
            parts.composer_with_ardeur,
            composing.available(me, bidding_in),
            me.out,
            composer,
        ),
        region("rare-acts", parts.own_rare_acts, composing.without_ardeur(me)),
    ]


def _around(table: ArdeurView, me: ArdeurCharacter | None, colours: dict[str, int]) -> str:
    """The rest of the table. The NPCs on stage come first, and those met elsewhere fold away."""
    parts = macros("ardeur/around.html")

    def listed(characters: list[ArdeurCharacter]) -> str:
        return joined([region(f"other-{each.id}", parts.companion, each) for each in characters])

    actions = [each for each in table.pending if not (me and view_models.side_of(each, me.id))]
    on_stage = [each for each in table.characters if each.on_stage]
    return region(
        "around",
        parts.around,
        region("watched", parts.watched, actions[:_ACTIONS_SHOWN], len(actions), colours),
        region("slips", macros("ardeur/parts.html").slips, table.context_items, False),
        listed(on_stage + [each for each in table.characters if not each.npc and each is not me]),
        listed([each for each in table.characters if each.npc and not each.on_stage]),
    )
