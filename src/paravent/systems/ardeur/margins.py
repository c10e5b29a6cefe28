"""Rules A16 to A19: spending the margin of an action against someone."""

from dataclasses import replace

from paravent.core import limits
from paravent.core.i18n import Phrase
from paravent.core.refusal import Forbidden, Refusal
from paravent.systems.ardeur import commands, contexts, purses, stage
from paravent.systems.ardeur.entries import MarginEntry
from paravent.systems.ardeur.state import Drain, Margin, Purse
from paravent.table.characters import CharacterRecord, check_present
from paravent.table.sheet_editing import write_item
from paravent.table.state import find
from paravent.table.transaction import Transaction


def spend_margin(tx: Transaction, command: commands.SpendMargin) -> None:
    margins = [each for each in tx.table.all(Margin) if command.action in (None, each.id)]
    _check_still_there(margins, command.action)
    margin = _last_of_mine(tx, [(each, each.winner) for each in margins])
    if tx.table.get(Drain, margin.id) and not tx.seat.is_gm:
        raise Refusal(
            "out_of_date" if command.action else "not_allowed",
            "That margin is already being drained.",
        )
    spent = _spent(tx, margin)
    match command.choice:
        case "drain":
            victim = _victim(tx, margin, command.character)
            if victim.npc:
                _drain(tx, margin, victim)
            else:
                tx.put(Drain(id=margin.id, character=victim.id))
                tx.pending_id = margin.id
            return
        case "context":
            _check_worth_something(margin)
            value = min(margin.value, limits.CONTEXT.highest)
            made = contexts.create(tx, command.name or "", value)
            spent = replace(spent, name=made.name, value=value, capped=value < margin.value)
        case "boost":
            context = contexts.named(tx.table, command.name or "")
            value = min(context.value + 1, limits.CONTEXT.highest)
            tx.put(replace(context, value=value))
            spent = replace(spent, name=context.name, value=value, capped=value == context.value)
    tx.drop(margin)
    tx.log_act(replace(spent, choice=command.choice))


def take_drain(tx: Transaction, command: commands.TakeDrain) -> None:
    _drain(tx, *_being_drained(tx, command))


def take_weakness(tx: Transaction, command: commands.TakeWeakness) -> None:
    margin, victim = _being_drained(tx, command)
    if victim.npc:
        raise Refusal("not_allowed", "Only a PC can take a weakness in place of a drain.")
    value = max(-margin.value, limits.WEAKNESS.lowest)
    weakness = write_item(tx, victim, "weakness", command.name, value)
    tx.drop(margin)
    tx.log_act(
        replace(
            _spent(tx, margin),
            choice="weakness",
            character=victim.name,
            name=weakness.name,
            value=value,
            capped=-value < margin.value,
        )
    )


def take_chosen_drains(tx: Transaction) -> None:
    """A19: a drain that still awaits its victim when the scene ends is taken."""
    for drain in tx.table.all(Drain):
        victim = tx.table.one(CharacterRecord, drain.character)
        if not tx.table.one(Purse, victim.id).out:
            _take_loss(tx, tx.table.one(Margin, drain.id), victim)


def puts_out(margin: int, balance: int, *, npc: bool) -> bool:
    """A18: an NPC is out at 0, and a PC only when it cannot pay it all."""
    return margin >= balance if npc else margin > balance


def _take_loss(tx: Transaction, margin: Margin, victim: CharacterRecord) -> bool:
    """Returns whether the loss put the victim out."""
    purse = tx.table.one(Purse, victim.id)
    purses.move(tx, victim, -min(margin.value, purse.ardeur), "drain")
    if out := puts_out(margin.value, purse.ardeur, npc=victim.npc):
        purses.put_out(tx, victim)
    tx.drop(margin)
    return out


def _drain(tx: Transaction, margin: Margin, victim: CharacterRecord) -> None:
    out = _take_loss(tx, margin, victim)
    told = replace(_spent(tx, margin), choice="drain", character=victim.name, out=out)
    tx.log_act(replace(told, conflict=stage.just_lost(tx)))


def _spent(tx: Transaction, margin: Margin) -> MarginEntry:
    winner = tx.table.one(CharacterRecord, margin.winner).name if margin.winner else None
    return MarginEntry(action=margin.id, choice="skip", margin=margin.value, winner=winner)


def _check_still_there(margins: list[Margin], named: str | None) -> None:
    if named is not None and not margins:
        raise Refusal("out_of_date", "That action has no margin left to spend.")


def _last_of_mine(tx: Transaction, choices: list[tuple[Margin, str | None]]) -> Margin:
    """Each margin comes with the character whose player may choose, if there is one."""
    if not choices:
        raise Refusal(
            "nothing_to_do",
            "There is no such margin to spend: only an action against someone leaves one, "
            "until the scene ends.",
        )
    for margin, id in reversed(choices):
        if tx.seat.is_gm or (id and tx.seat.plays(tx.table.one(CharacterRecord, id))):
            return margin
    raise Forbidden("That choice is not yours to make.")


def _being_drained(
    tx: Transaction, command: commands.TakeDrain | commands.TakeWeakness
) -> tuple[Margin, CharacterRecord]:
    table, seat = tx.table, tx.seat
    drained = {drain.id: drain.character for drain in table.all(Drain)}
    margins = [each for each in table.all(Margin) if command.action in (None, each.id)]
    _check_still_there(margins, command.action)
    named = None if command.character is None else seat.acts_as(table, command.character).id
    if named:
        margins = [each for each in margins if named in each.losers]
        drained = {id: victim for id, victim in drained.items() if victim == named}
    margins.sort(key=lambda each: each.id in drained)  # a drain that waits is answered first
    margin = _last_of_mine(tx, [(each, drained.get(each.id)) for each in margins])
    return margin, _victim(tx, margin, named or drained.get(margin.id))


def _victim(tx: Transaction, margin: Margin, reference: str | None) -> CharacterRecord:
    _check_worth_something(margin)
    losers = [tx.table.one(CharacterRecord, id) for id in margin.losers]
    if not losers:
        raise Refusal("not_allowed", "There is nobody to drain: create or boost a context.")
    if reference is None and len(losers) > 1:
        raise Refusal(
            "ambiguous_name",
            "After a tie, say who is drained: choose among {candidates}.",
            candidates=tuple(loser.name for loser in losers),
        )
    sheets = (sheet for loser in losers if (sheet := tx.seat.sees(tx.table, loser)))
    named = find(reference or losers[0].id, sheets, Phrase("those who lost that action"))
    victim = check_present(tx.table.one(CharacterRecord, named.id))
    if tx.table.one(Purse, victim.id).out:
        raise Refusal(
            "not_allowed",
            "{character} is already out, and cannot be drained: spend the margin otherwise.",
            character=victim.name,
        )
    return victim


def _check_worth_something(margin: Margin) -> None:
    if margin.value == 0:
        raise Refusal("not_allowed", "A margin of 0 can only boost a context.")
