"""Rules A21 and A22: contexts are declared or bought, and everyone sees them."""

from collections.abc import Mapping
from dataclasses import replace

from paravent.core import limits
from paravent.core.i18n import Phrase
from paravent.core.names import check_name, check_unique, fold
from paravent.core.refusal import Refusal
from paravent.core.scores import Scores
from paravent.play.ardeur import commands, offers, purses
from paravent.play.ardeur.log import ContextEntry
from paravent.play.ardeur.state import Context, Purse
from paravent.play.draft import Draft, new_id
from paravent.play.log import ContextEdit, ContextView
from paravent.play.sheet_edits import nothing_changes
from paravent.play.table import Table, find

_PAYMENT = limits.Span(Phrase("a payment"), 1, limits.CONTEXT.highest)


def _told(context: Context | None) -> ContextView | None:
    return ContextView(id=context.id, name=context.name, value=context.value) if context else None


def named(table: Table, reference: str) -> Context:
    return find(reference, table.all(Context), Phrase("the contexts"))


def create(draft: Draft, name: str, value: int) -> Context:
    limits.check_context_count(len(draft.table.all(Context)) + 1)
    rank = draft.table.next_rank(Context)
    return _keep(draft, Context(id=new_id(), rank=rank, name=name, value=value))


def load(draft: Draft, values: Mapping[str, int]) -> tuple[ContextEdit, ...]:
    limits.check_context_count(len(values))
    known = {fold(context.name): context for context in draft.table.all(Context)}
    edits = []
    for name, value in Scores("contexts", values, limits.CONTEXT).items():
        old = known.get(fold(name))
        new = _keep(draft, replace(old, value=value)) if old else create(draft, name, value)
        if new != old:
            edits.append(ContextEdit(before=_told(old), after=_told(new)))
    return tuple(edits)


def add_context(draft: Draft, command: commands.AddContext) -> None:
    if (command.value is None) == (not command.paid):
        raise Refusal("bad_value", "A context has a value or is paid for: give one of the two.")
    if command.value is not None:
        draft.seat.must_be_gm()
        context = create(draft, command.name, command.value)
    else:
        context = _buy(draft, command.name, command.paid)
    draft.settle(ContextEntry(before=None, after=_told(context)))


def edit_context(draft: Draft, command: commands.EditContext) -> None:
    old = named(draft.table, command.context)
    name = old.name if command.name is None else command.name
    value = old.value if command.value is None else command.value
    new = _keep(draft, replace(old, name=name, value=value))
    if new == old:
        raise nothing_changes()
    draft.settle(ContextEntry(before=_told(old), after=_told(new)))


def remove_context(draft: Draft, command: commands.RemoveContext) -> None:
    context = named(draft.table, command.context)
    draft.drop(context)
    draft.settle(ContextEntry(before=_told(context), after=None))


def _buy(draft: Draft, name: str, paid: Mapping[str, int]) -> Context:
    limits.CONTEXT.check(len(paid))  # each pays 1 at least
    payers = [(draft.seat.acts_as(draft.table, who), _PAYMENT.check(n)) for who, n in paid.items()]
    context = create(draft, name, sum(amount for _payer, amount in payers))
    for payer, amount in payers:
        free = draft.table.one(Purse, payer.id).ardeur - offers.committed(draft.table, payer.id)
        if amount > free:
            raise Refusal(
                "not_enough_ardeur",
                "{character} has {available} ardeur to spend, not {cost}: pay less.",
                character=payer.name,
                available=free,
                cost=amount,
            )
        purses.move(draft, payer, -amount, "context", context.name)
    return _keep(draft, replace(context, free_for=tuple({payer.id: None for payer, _ in payers})))


def _keep(draft: Draft, context: Context) -> Context:
    context = replace(context, name=check_name(context.name))
    limits.CONTEXT.check(context.value)
    check_unique(context.name, (c.name for c in draft.table.all(Context) if c.id != context.id))
    draft.put(context)
    return context
