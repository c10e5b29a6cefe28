"""Rules A21 and A22: contexts are declared or bought, and everyone sees them."""

from collections.abc import Mapping
from dataclasses import replace

from paravent.core import limits
from paravent.core.i18n import Phrase
from paravent.core.names import check_name, check_unique, fold
from paravent.core.refusal import Refusal
from paravent.core.scores import Scores
from paravent.systems.ardeur import commands, offered_lines, purses
from paravent.systems.ardeur.entries import ContextEntry
from paravent.systems.ardeur.state import Context, Mishap, PendingBid, Purse
from paravent.table.characters import CharacterRecord
from paravent.table.entries import ContextEdit, ContextView
from paravent.table.pending import no_longer_pending
from paravent.table.sheet_changes import nothing_changes
from paravent.table.state import Table, find
from paravent.table.transaction import Transaction, new_id

_PAYMENT = limits.Span(Phrase("a payment"), 1, limits.CONTEXT.highest)


def _logged(context: Context | None) -> ContextView | None:
    return ContextView(id=context.id, name=context.name, value=context.value) if context else None


def named(table: Table, reference: str) -> Context:
    return find(reference, table.all(Context), Phrase("the contexts"))


def create(tx: Transaction, name: str, value: int) -> Context:
    limits.check_context_count(len(tx.table.all(Context)) + 1)
    rank = tx.table.next_rank(Context)
    return _keep(tx, Context(id=new_id(), rank=rank, name=name, value=value))


def load(tx: Transaction, values: Mapping[str, int]) -> tuple[ContextEdit, ...]:
    limits.check_context_count(len(values))
    known = {fold(context.name): context for context in tx.table.all(Context)}
    edits = []
    for name, value in Scores("contexts", values, limits.CONTEXT).items():
        old = known.get(fold(name))
        new = _keep(tx, replace(old, value=value)) if old else create(tx, name, value)
        if new != old:
            edits.append(ContextEdit(before=_logged(old), after=_logged(new)))
    return tuple(edits)


def add_context(tx: Transaction, command: commands.AddContext) -> None:
    if command.mishap is not None:
        tx.seat.must_be_gm()
        if (mishap := tx.table.get(Mishap, command.mishap)) is None:
            raise no_longer_pending()
        tx.drop(mishap)
        command = replace(command, value=command.value or mishap.value)
    if (command.value is None) == (not command.paid):
        raise Refusal("bad_value", "A context has a value or is paid for: give one of the two.")
    if command.value is not None:
        tx.seat.must_be_gm()
        context = create(tx, command.name, command.value)
    else:
        payments = _payments(tx, command.paid)
        context = create(tx, command.name, sum(amount for _payer, amount in payments))
        # NPCs may be hidden, so a context that only they buy must look like a declared one.
        by_a_pc = not all(payer.npc for payer, _amount in payments)
        context = _charge(tx, replace(context, open=by_a_pc), payments)
    tx.log_act(ContextEntry(before=None, after=_logged(context)))


def add_to_context(tx: Transaction, command: commands.AddToContext) -> None:
    old = named(tx.table, command.context)
    if not old.open:
        raise Refusal(
            "not_allowed",
            "Nobody can pay into “{name}”: that is for a bought context, until it is first used "
            "or the scene ends.",
            name=old.name,
        )
    if not (payments := _payments(tx, command.paid)):
        raise nothing_changes()
    value = old.value + sum(amount for _payer, amount in payments)
    new = _charge(tx, replace(old, value=value), payments)
    tx.log_act(ContextEntry(before=_logged(old), after=_logged(new)))


def edit_context(tx: Transaction, command: commands.EditContext) -> None:
    old = named(tx.table, command.context)
    name = old.name if command.name is None else command.name
    value = old.value if command.value is None else command.value
    new = _keep(tx, replace(old, name=name, value=value))
    if new == old:
        raise nothing_changes()
    tx.log_act(ContextEntry(before=_logged(old), after=_logged(new)))


def remove_context(tx: Transaction, command: commands.RemoveContext) -> None:
    context = named(tx.table, command.context)
    tx.drop(context)
    tx.log_act(ContextEntry(before=_logged(context), after=None))


def _payments(tx: Transaction, paid: Mapping[str, int]) -> list[tuple[CharacterRecord, int]]:
    limits.check_character_count(len(paid))
    return [(tx.seat.acts_as(tx.table, who), _PAYMENT.check(n)) for who, n in paid.items()]


def _charge(
    tx: Transaction, context: Context, payments: list[tuple[CharacterRecord, int]]
) -> Context:
    for payer, amount in payments:
        free = tx.table.one(Purse, payer.id).ardeur - offered_lines.committed(tx.table, payer.id)
        if amount > free:
            raise Refusal(
                "not_enough_ardeur",
                "{character} has {available} ardeur to spend, not {cost}: pay less.",
                character=payer.name,
                available=free,
                cost=amount,
            )
        purses.move(tx, payer, -amount, "context", context.name)
    payers = dict.fromkeys((*context.free_for, *(payer.id for payer, _amount in payments)))
    return _keep(tx, replace(context, free_for=tuple(payers)))


def use(tx: Transaction, character: CharacterRecord, bid: PendingBid) -> None:
    """A resolved bid closes its contexts to payments, and spends its character's free use."""
    for pick in bid.picks:
        if context := tx.table.get(Context, pick.id):
            others = tuple(id for id in context.free_for if id != character.id)
            tx.put(replace(context, free_for=others, open=False))


def _keep(tx: Transaction, context: Context) -> Context:
    context = replace(context, name=check_name(context.name))
    limits.CONTEXT.check(context.value)
    check_unique(context.name, (c.name for c in tx.table.all(Context) if c.id != context.id))
    tx.put(context)
    return context
