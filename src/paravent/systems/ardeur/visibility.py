"""Who sees what at an Ardeur table."""

from collections import Counter, defaultdict
from dataclasses import replace
from functools import partial

from paravent.ardeur import LineKind
from paravent.core.frozen import fields_of
from paravent.systems.ardeur import approval, offered_lines, patrons, stage, state, views
from paravent.systems.ardeur.actions import actions_seen
from paravent.systems.ardeur.entries import LineView, nameless
from paravent.systems.ardeur.experience import can_take_back, proposed_weaknesses
from paravent.systems.ardeur.hand import hand_of, still_to_go
from paravent.systems.ardeur.state import Action, PendingSide
from paravent.table.character_view import CharacterView
from paravent.table.characters import CharacterRecord
from paravent.table.entries import ContextView
from paravent.table.masks import masks_of
from paravent.table.seat import Seat
from paravent.table.state import Table
from paravent.table.views import BaseView, with_own_notes

_Priced = dict[tuple[str, str], tuple[LineView, ...]]


def view(table: Table, seat: Seat, base: BaseView) -> views.ArdeurView:
    pending, committed = _pending(table, seat)
    rules = state.rules_of(table)
    contexts = table.all(state.Context)
    staged = stage.on_stage(table)
    return views.ArdeurView(
        **fields_of(base),
        characters=tuple(
            _character(table, seat, each, committed[each.id], staged) for each in seat.cast(table)
        ),
        contexts={context.name: context.value for context in contexts},
        context_items=tuple(_context(table, seat, context) for context in contexts),
        pending=pending,
        margins=tuple(_margin(table, seat, margin) for margin in table.all(state.Margin)),
        troubles=tuple(_trouble(table, trouble) for trouble in table.all(state.Trouble)),
        mishaps=tuple(map(_mishap, table.all(state.Mishap))) if seat.is_gm else (),
        hand=_hand(table, seat),
        conflict=stage.conflict(table),
        can_be_won=seat.is_gm and stage.can_be_won(table),
        rules=views.RulesView(
            starting_ardeur=rules.starting_ardeur,
            several_contexts=rules.several_contexts,
            several_traits_and_tools=rules.several_traits_and_tools,
            open_bids=rules.open_bids,
            typed_descriptions=rules.typed_descriptions,
        ),
    )


def player_view(public: views.ArdeurView, table: Table, seat: Seat) -> views.ArdeurView:
    """All that a player sees and a spectator does not is its own notes and bids."""
    seated = public.seat
    characters, pending = with_own_notes(public.characters, table, seated), public.pending
    if any(action.side_of(id) for action in pending for id in seated.characters):
        pending, committed = _pending(table, seat)
        characters = tuple(
            replace(each, committed=committed[each.id]) if each.id in seated.characters else each
            for each in characters
        )
    return replace(public, pending=pending, characters=characters)


def _pending(table: Table, seat: Seat) -> tuple[tuple[views.ActionView, ...], Counter[str]]:
    """The actions that a seat sees, and by character the ardeur that it sees them commit."""
    priced: _Priced = {}
    committed: Counter[str] = Counter()
    for action, side, lines in offered_lines.standing_bids(table, partial(_sees_cost, table, seat)):
        priced[action.id, side.character] = lines
        committed[side.character] += offered_lines.total_cost(lines)
    actions = tuple(_action(table, seat, each, priced) for each in actions_seen(table, seat))
    return actions, committed


def _sees_cost(table: Table, seat: Seat, action: Action, side: PendingSide) -> bool:
    character = table.one(CharacterRecord, side.character)
    if seat.plays(character):
        return seat.is_gm or not action.secret
    if action.secret or side.returned:
        return False
    if action.opponent:
        return not action.sealed
    # Until it faces a number, a bid may yet become one side of a sealed duel.
    return not character.npc and (action.target is not None or not action.sealed)


def _sees_lines(table: Table, seat: Seat, action: Action, side: PendingSide) -> bool:
    """The game master may enter, for anyone, a weakness that the players do not know."""
    facing = action.facing(side)
    if seat.is_gm or facing is None or side.offer is None:
        return True
    foe = seat.sees(table, table.one(CharacterRecord, facing.character))
    known = {item.id for item in foe.items} if foe else set()
    exploited = {pick.id for pick in side.offer.picks if pick.kind is LineKind.EXPLOIT}
    return exploited <= known


def _sees_bid(table: Table, seat: Seat, action: Action, side: PendingSide) -> bool:
    return _sees_cost(table, seat, action, side) and _sees_lines(table, seat, action, side)


def _suffered(side: PendingSide) -> set[str]:
    """The ids of the weaknesses that this side's bid suffers, once it is in."""
    picks = side.standing.picks if side.standing else ()
    suffered = {pick.id for pick in picks if pick.kind is LineKind.SUFFER}
    return suffered - {line.id for line in side.refused}


def _character(
    table: Table, seat: Seat, sheet: CharacterView, committed: int, staged: set[str]
) -> views.ArdeurCharacter:
    id, pc = sheet.id, not sheet.npc
    record, purse = table.one(CharacterRecord, id), table.one(state.Purse, id)
    open_purse = seat.is_gm or pc
    last = table.get(state.LastBid, id) if seat.is_gm else None
    full = table.get(state.FullArdeur, id) if seat.is_gm and sheet.npc else None
    dice = patrons.dice_left(table, record) if pc else {}
    learnt = table.get(state.Experience, id) if pc else None
    scores: dict[str, dict[str, int]] = defaultdict(dict)
    for item in sheet.items:
        scores[item.kind][item.name] = item.value
    return views.ArdeurCharacter(
        **fields_of(sheet),
        ardeur=purse.ardeur if open_purse else None,
        committed=committed if open_purse else None,
        out=purse.out if open_purse else purse.out or None,
        absent=purse.absent and pc,
        themes=scores["theme"],
        traits=scores["trait"],
        tools=scores["tool"],
        weaknesses=scores["weakness"],
        level=purse.level if seat.is_gm else None,
        last_bid=tuple(pick.id for pick in last.picks) if last else (),
        on_stage=sheet.npc and id in staged,
        full_ardeur=full.value if full else None,
        patron=scores["patron"],
        patron_calls=dice.get(LineKind.PATRON, 0),
        displeasure=dice.get(LineKind.DISPLEASURE, 0),
        xp=learnt.unspent if learnt else 0,
        can_take_back=can_take_back(table, record) if learnt else {},
        used_lines=learnt.offered if learnt else (),
        proposed_weaknesses=proposed_weaknesses(table, record) if learnt else (),
    )


def _context(table: Table, seat: Seat, context: state.Context) -> ContextView:
    payers = (table.get(CharacterRecord, id) for id in context.free_for)
    free_for = tuple(payer.id for payer in payers if payer and (seat.is_gm or not payer.npc))
    return ContextView(
        id=context.id, name=context.name, value=context.value, free_for=free_for, open=context.open
    )


def _action(table: Table, seat: Seat, action: Action, priced: _Priced) -> views.ActionView:
    target = action.target if seat.is_gm or not action.hidden else None
    seen = {s.character for s in action.sides if s.offer and _sees_bid(table, seat, action, s)}
    actor, *others = (_side(table, seat, action, side, priced, seen) for side in action.sides)
    return views.ActionView(
        id=action.id,
        actor=actor,
        opponent=others[0] if others else None,
        target=target.value if target else None,
        target_kind=target.kind if target else None,
        hidden=action.hidden,
        secret=action.secret,
        sealed=action.sealed,
        called=action.called,
        intent=action.intent,
        reopened=action.undone_result is not None,
        seen=approval.mark_of(table, action, *action.sides) if seat.is_gm else None,
    )


def _side(
    table: Table, seat: Seat, action: Action, side: PendingSide, priced: _Priced, seen: set[str]
) -> views.SideView:
    """`seen` holds the ids of the characters whose bid in this action the seat may read."""
    character = table.one(CharacterRecord, side.character)
    bid = None
    offer = side.offer
    if offer and character.id in seen:
        lines = priced.get((action.id, side.character))
        if lines is None:  # it was sent back, and commits nothing
            lines = offered_lines.lines_of(table, action, side, offer)
        sees_refused = seat.is_gm or (seat.plays(character) and not offer.by_gm)
        masks, facing = None if seat.is_gm else masks_of(table), action.facing(side)
        shown = lines
        if masks:
            foe = facing is not None and facing.character in masks.by_id
            shown = nameless(lines, masks.known, own=character.id in masks.by_id, exploited=foe)
        counted = offered_lines.counted(lines, side.refused)
        suffered = _suffered(facing) if facing and facing.character in seen else set()
        bid = views.BidView(
            lines=shown,
            score=sum(line.value for line in counted if line.id not in suffered),
            cost=offered_lines.total_cost(lines),
            description=offer.description,
            spoken=offer.spoken,
            by_gm=offer.by_gm,
            accepted=tuple(line.id for line in shown if line.id in side.accepted),
            refused=side.refused if sees_refused else (),
            set_aside=tuple(line.id for line in shown if line.id in suffered),
            returned=side.returned,
        )
    return views.SideView(
        name=seat.name_of(table, character),
        character_id=character.id,
        npc=character.npc,
        ready=side.standing is not None,
        theme=side.theme if seat.plays(character) else None,
        imposed=tuple(pick.kind for pick in side.imposed) if seat.plays(character) else (),
        thrown=side.thrown,
        final=action.is_final(side),
        bid=bid,
    )


def _party(table: Table, seat: Seat, id: str) -> views.Party:
    return views.Party(id=id, name=seat.name_of(table, table.one(CharacterRecord, id)))


def _hand(table: Table, seat: Seat) -> views.HandView | None:
    if (hand := hand_of(table)) is None:
        return None
    to_go = still_to_go(table, hand)
    return views.HandView(
        holder=_party(table, seat, hand.holder) if hand.holder else None,
        round=hand.round,
        to_go=tuple(_party(table, seat, id) for id in to_go if id),
        gm_to_go=None in to_go,
    )


def _mishap(mishap: state.Mishap) -> views.MishapView:
    return views.MishapView(id=mishap.id, character=mishap.character, value=mishap.value)


def _margin(table: Table, seat: Seat, margin: state.Margin) -> views.MarginView:
    party = partial(_party, table, seat)
    drain = table.get(state.Drain, margin.id)
    return views.MarginView(
        action=margin.id,
        value=margin.value,
        winner=party(margin.winner) if margin.winner else None,
        losers=tuple(map(party, margin.losers)),
        drained=party(drain.character) if drain else None,
    )


def _trouble(table: Table, trouble: state.Trouble) -> views.TroubleView:
    character = table.one(CharacterRecord, trouble.character)
    weakness = next(item for item in character.items if item.id == trouble.weakness)
    return views.TroubleView(
        id=trouble.id,
        character=character.name,
        character_id=character.id,
        weakness=weakness.name,
        gain=-weakness.value,
        note=trouble.note,
    )
