"""The atomic step of an action: dice are thrown, both sides pay, and the result is fixed."""

from dataclasses import replace

from paravent import ardeur
from paravent.core.limits import CONTEXT
from paravent.core.refusal import Refusal
from paravent.systems.ardeur import (
    approval,
    commands,
    contexts,
    experience,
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
    Margin,
    Mishap,
    PendingBid,
    PendingSide,
    Purse,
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
    if command.uphold_refusals:
        for side in action.sides:
            approval.check_refusals_upheld(side, _bid_of(tx.table, side))
    _settle(tx, face(tx, action, number), command.dice)


def _settle(tx: Transaction, action: Action, dice: tuple[int, ...] | None) -> None:
    table = tx.table
    result = _result(tx, action, dice)
    characters = [table.one(CharacterRecord, side.character) for side in action.sides]
    by_name = {character.name: character for character in characters}
    winners = {ardeur.Winner.ACTOR: characters[:1], ardeur.Winner.OPPONENT: characters[1:]}
    winner = next(iter(winners.get(result.winner, [])), None)
    scored = [side for side in (result.actor, result.opponent) if side]

    tx.id = action.id  # one id from the first bid to the spent margin
    tx.drop(action)
    for moved in result.movements:
        who = by_name[moved.character]
        purses.move(tx, who, moved.amount, moved.cause.value, moved.item, capped=moved.capped)
    for character, side, score in zip(characters, action.sides, scored, strict=True):
        bid = _bid_of(table, side)
        if character.npc:
            tx.put(LastBid(id=character.id, picks=bid.picks))
        if not action.secret:  # the players would notice any of this
            _take_part(tx, character, bid, won=character is winner)
            _offer_mishap(tx, character, score.mishap)
    losers = [each for each in characters if each is not winner]
    out = () if result.outcome is ardeur.Outcome.TIE else _put_out_npcs(tx, action, losers)
    if action.opponent and not action.secret and (winner or not all(c.npc for c in characters)):
        _offer_margin(tx, result.margin, winner, losers)  # A15: a tie of NPCs is only narrated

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
        entered=bool(dice),
        edits=sheet_edits(tx),
        conflict=stage.conflict_ended(tx),
    )
    public = replace(
        told, actor=_public(told.actor), opponent=_public(told.opponent) if told.opponent else None
    )
    tx.log_act(told, public=public, audience=GM_ONLY if action.secret else EVERYONE)


def _bid_of(table: Table, side: PendingSide) -> PendingBid:
    if side.standing is None:
        raise approval.awaited(table.one(CharacterRecord, side.character))
    return side.standing


def _result(tx: Transaction, action: Action, dice: tuple[int, ...] | None) -> ardeur.Result:
    table = tx.table
    bid, *replies = (
        offered_lines.library_bid(table, action, s, _bid_of(table, s)) for s in action.sides
    )
    against: ardeur.Bid | ardeur.Difficulty | ardeur.Opposition
    if replies:
        against = replies[0]
    elif action.target is None:
        raise Refusal(
            "not_ready", "This action faces nothing yet: give a difficulty or an opponent."
        )
    elif action.target.kind == "difficulty":
        against = ardeur.Difficulty(action.target.value)
    else:
        against = ardeur.Opposition(action.target.value)
    rules = offered_lines.library_rules(table)
    return ardeur.resolve(bid, against=against, rules=rules, dice=dice, source=tx.dice)


def _take_part(tx: Transaction, character: CharacterRecord, bid: PendingBid, *, won: bool) -> None:
    contexts.use(tx, character, bid)
    if character.npc:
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
        refused=() if bid.by_gm else tuple(line for line in side.refused if not bid.has(line)),
        description=bid.description,
        by_gm=bid.by_gm,
        mishap=scored.mishap,
    )


def _public(side: SideResult) -> SideResult:
    return replace(side, ardeur=None) if side.npc else side
