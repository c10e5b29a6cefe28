"""The atomic step of an action: dice are thrown, both sides pay, and the result is fixed."""

from dataclasses import replace

from paravent import ardeur
from paravent.ardeur.dice import faces_for
from paravent.core.limits import CONTEXT
from paravent.core.refusal import Refusal
from paravent.systems.ardeur import (
    approval,
    commands,
    contexts,
    experience,
    judging,
    offered_lines,
    patrons,
    purses,
    scenes,
    stage,
)
from paravent.systems.ardeur.actions import pending_action
from paravent.systems.ardeur.entries import ActionEntry, SideResult
from paravent.systems.ardeur.opening import begin, face
from paravent.systems.ardeur.state import (
    Action,
    LastBid,
    LineRef,
    Margin,
    Mishap,
    PendingBid,
    PendingSide,
    Purse,
    rules_of,
)
from paravent.table.characters import CharacterRecord, is_shown
from paravent.table.pending import keep_latest
from paravent.table.seat import EVERYONE, GM_ONLY
from paravent.table.sheet_changes import sheet_edits
from paravent.table.state import Table
from paravent.table.transaction import Transaction, new_id

UNSPENT_MARGINS = 30


def act(tx: Transaction, command: commands.ActNow) -> None:
    nothing = commands.BidLines()
    reply = command.opponent_bid or (None if command.against is None else nothing)
    opening = replace(command, bid=command.bid or nothing, opponent_bid=reply)
    _settle(tx, begin(tx, opening), command.dice)


def resolve(tx: Transaction, command: commands.Resolve) -> None:
    action = pending_action(tx, command.action)
    number = commands.Facing(difficulty=command.difficulty, opposition=command.opposition)
    if action.opponent and number != commands.Facing():
        raise Refusal("bad_value", "This action has an opponent, so it takes no number.")
    if command.seen is not None or all(side.standing for side in action.sides):
        approval.check_seen(tx.table, action, command.seen)
    _settle(tx, face(tx, action, number), command.dice)


def _settle(tx: Transaction, action: Action, dice: tuple[int, ...] | None) -> None:
    table = tx.table
    for side in action.sides:
        action = action.with_side(_as_it_counts(table, action, side))
    result = _result(tx, action, dice)
    characters = [table.one(CharacterRecord, side.character) for side in action.sides]
    by_name = {character.name: character for character in characters}
    winners = {ardeur.Winner.ACTOR: characters[:1], ardeur.Winner.OPPONENT: characters[1:]}
    winner = next(iter(winners.get(result.winner, [])), None)
    scored = [side for side in (result.actor, result.opponent) if side]

    if action.undone_result is None:  # or else the undone entry has it
        tx.id = action.id  # one id from the first bid to the spent margin
    tx.drop(action)
    for moved in result.movements:
        who = by_name[moved.character]
        purses.move(tx, who, moved.amount, moved.cause.value, moved.item, capped=moved.capped)
    for character, side, score in zip(characters, action.sides, scored, strict=True):
        bid = _bid_of(table, side)
        if character.npc:
            tx.put(LastBid(id=character.id, picks=bid.picks))
        if not action.secret:  # a secret action must change nothing that the players see
            _take_part(tx, character, bid, won=character is winner)
            _offer_mishap(tx, character, score.mishap)
    losers = [each for each in characters if each is not winner]
    out = () if result.outcome is ardeur.Outcome.TIE else _put_out_npcs(tx, action, losers)
    if _leaves_a_margin(action, characters, winner):
        _offer_margin(tx, result.margin, winner, losers)

    sides = [_side_result(table, action, *pair) for pair in zip(action.sides, scored, strict=True)]
    told = ActionEntry(
        outcome=result.outcome,
        winner=result.winner,
        margin=result.margin,
        target=result.target,
        target_kind=action.target.kind if action.target else None,
        context_offer=result.context_offer,
        actor=sides[0],
        opponent=sides[1] if action.opponent else None,
        out=out,
        intent=action.intent,
        action=action.id,
        entered=bool(dice) or (action.entered and any(ln.faces for s in scored for ln in s.lines)),
        edits=sheet_edits(tx),
        conflict=stage.just_lost(tx),
    )
    public = replace(
        told, actor=_public(told.actor), opponent=_public(told.opponent) if told.opponent else None
    )
    tx.log_act(told, public=public, audience=GM_ONLY if action.secret else EVERYONE)


def _bid_of(table: Table, side: PendingSide) -> PendingBid:
    if side.standing is None:
        raise approval.awaited(table.one(CharacterRecord, side.character))
    return side.standing


def _as_it_counts(table: Table, action: Action, side: PendingSide) -> PendingSide:
    bid = _bid_of(table, side)
    lines = offered_lines.counted(offered_lines.lines_of(table, action, side, bid), side.refused)
    return replace(side, offer=bid.with_lines(LineRef(kind=ln.kind, id=ln.id) for ln in lines))


def _result(tx: Transaction, action: Action, dice: tuple[int, ...] | None) -> ardeur.Result:
    table, bids, kept = tx.table, [], list[int | None]()
    for side in action.sides:
        sheet, bid = table.one(CharacterRecord, side.character), _bid_of(table, side)
        lines = offered_lines.lines_of(table, action, side, bid)
        bids.append(judging.library_bid(sheet, table.one(Purse, sheet.id).ardeur, lines, bid))
        kept += map(side.thrown.get, judging.dice_to_throw(lines, npc=sheet.npc))
    if dice is None and any(kept):  # the dice of an undone result are not thrown again
        new = faces_for(kept.count(None), None, tx.dice)
        dice = tuple(face or next(new) for face in kept)
    against: judging.Against
    if action.opponent:
        against = bids[1]
    elif action.target:
        against = judging.library_number(action.target.kind, action.target.value)
    else:
        raise Refusal(
            "not_ready", "This action faces nothing yet: give a difficulty or an opponent."
        )
    rules = judging.library_rules(rules_of(table))
    return ardeur.resolve(bids[0], against=against, rules=rules, dice=dice, source=tx.dice)


def _leaves_a_margin(
    action: Action, characters: list[CharacterRecord], winner: CharacterRecord | None
) -> bool:
    """A15 and A16: against a difficulty, and in a tie between NPCs, it is only narrated."""
    if action.secret or (action.target and action.target.kind == "difficulty"):
        return False
    return not all(each.npc for each in characters) or bool(action.opponent and winner)


def _take_part(tx: Transaction, character: CharacterRecord, bid: PendingBid, *, won: bool) -> None:
    contexts.use(tx, character, bid)
    if character.npc:
        tx.show(character)
        stage.come_on(tx, character)
        return
    scenes.begin_adventure(tx)
    tx.put(replace(tx.table.one(Purse, character.id), absent=False))  # A20
    patrons.count_dice(tx, character, bid)
    experience.learn_from(tx, character, bid, won=won)


def _put_out_npcs(
    tx: Transaction, action: Action, losers: list[CharacterRecord]
) -> tuple[str, ...]:
    """A18: an NPC that stands at 0 after an action that it lost.

    A secret action spares one that the players know, since they would see it fall.
    """
    beaten = [
        npc
        for npc in losers
        if npc.npc and tx.table.one(Purse, npc.id).ardeur == 0
        if not (action.secret and is_shown(tx.table, npc))
    ]
    for npc in beaten:
        purses.put_out(tx, npc)
    return tuple(npc.name for npc in beaten)


def _offer_margin(
    tx: Transaction, value: int, winner: CharacterRecord | None, losers: list[CharacterRecord]
) -> None:
    tx.put(
        Margin(
            id=tx.id,
            rank=tx.table.next_rank(Margin),
            value=value,
            winner=winner.id if winner else None,
            losers=tuple(loser.id for loser in losers),
        )
    )
    keep_latest(tx, Margin, UNSPENT_MARGINS)


def _offer_mishap(tx: Transaction, character: CharacterRecord, value: int | None) -> None:
    if value:
        rank, value = tx.table.next_rank(Mishap), min(value, CONTEXT.highest)
        tx.put(Mishap(id=new_id(), rank=rank, character=character.name, value=value))
        keep_latest(tx, Mishap, UNSPENT_MARGINS)


def _side_result(
    table: Table, action: Action, side: PendingSide, scored: ardeur.Side
) -> SideResult:
    bid = _bid_of(table, side)
    lines = offered_lines.lines_of(table, action, side, bid)
    fell = {line.kind for line in scored.dropped}
    counted = zip((line for line in lines if line.kind not in fell), scored.lines, strict=True)
    return SideResult(
        name=scored.name,
        character_id=side.character,
        npc=table.one(CharacterRecord, side.character).npc,
        score=scored.score,
        cost=scored.cost,
        ardeur=scored.ardeur,
        lines=tuple(
            replace(line, value=rolled.value, faces=rolled.faces) for line, rolled in counted
        ),
        dropped=tuple(line for line in lines if line.kind in fell),
        # What the game master took out of a bid of their own was never said at the table.
        refused=() if bid.by_gm else side.refused,
        description=bid.description,
        by_gm=bid.by_gm,
        mishap=scored.mishap,
    )


def _public(side: SideResult) -> SideResult:
    return replace(side, ardeur=None) if side.npc else side
