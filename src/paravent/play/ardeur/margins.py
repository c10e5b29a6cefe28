"""Rules A16 to A19: spending the margin of an action between two characters."""

from dataclasses import replace

from paravent.core import limits
from paravent.core.i18n import Phrase
from paravent.core.refusal import Forbidden, Refusal
from paravent.play.ardeur import commands, contexts, purses
from paravent.play.ardeur.log import MarginEntry
from paravent.play.ardeur.state import Drain, Margin, Purse
from paravent.play.draft import Draft
from paravent.play.sheets import write_item
from paravent.play.state import Character
from paravent.play.table import find


def spend_margin(draft: Draft, command: commands.SpendMargin) -> None:
    margins = [each for each in draft.table.all(Margin) if command.action in (None, each.id)]
    margin = _last_of_mine(draft, [(each, each.winner) for each in margins])
    if draft.table.get(Drain, margin.id) and not draft.seat.is_gm:
        raise Refusal("not_allowed", "That margin is already being drained.")
    spent = _spent(draft, margin)
    match command.choice:
        case "drain":
            victim = _victim(draft, margin, command.character)
            if victim.npc:
                _drain(draft, margin, victim)
            else:
                draft.put(Drain(id=margin.id, character=victim.id))
                draft.waiting = margin.id
            return
        case "context":
            _check_worth_something(margin)
            value = min(margin.value, limits.CONTEXT.highest)
            made = contexts.create(draft, command.name or "", value)
            spent = replace(spent, name=made.name, value=value, capped=value < margin.value)
        case "boost":
            context = contexts.named(draft.table, command.name or "")
            value = min(context.value + 1, limits.CONTEXT.highest)
            draft.put(replace(context, value=value))
            spent = replace(spent, name=context.name, value=value, capped=value == context.value)
    draft.drop(margin)
    draft.settle(replace(spent, choice=command.choice))


def take_drain(draft: Draft, command: commands.TakeDrain) -> None:
    _drain(draft, *_being_drained(draft, command))


def take_weakness(draft: Draft, command: commands.TakeWeakness) -> None:
    margin, victim = _being_drained(draft, command)
    if victim.npc:
        raise Refusal("not_allowed", "Only a PC can take a weakness in place of a drain.")
    value = max(-margin.value, limits.WEAKNESS.lowest)
    weakness = write_item(draft, victim, "weakness", command.name, value)
    draft.drop(margin)
    draft.settle(
        replace(
            _spent(draft, margin),
            choice="weakness",
            character=victim.name,
            name=weakness.name,
            value=value,
            capped=-value < margin.value,
        )
    )


def _drain(draft: Draft, margin: Margin, victim: Character) -> None:
    balance = draft.table.one(Purse, victim.id).ardeur
    purses.move(draft, victim, -min(margin.value, balance), "drain")
    out = margin.value >= balance if victim.npc else margin.value > balance  # A18
    if out:
        purses.put_out(draft, victim)
    draft.drop(margin)
    told = replace(_spent(draft, margin), choice="drain", character=victim.name, out=out)
    draft.settle(told, public=replace(told, out=out and not victim.npc))


def _spent(draft: Draft, margin: Margin) -> MarginEntry:
    winner = draft.table.one(Character, margin.winner).name if margin.winner else None
    return MarginEntry(action=margin.id, choice="skip", margin=margin.value, winner=winner)


def _last_of_mine(draft: Draft, choices: list[tuple[Margin, str | None]]) -> Margin:
    """Each margin comes with the character whose player may choose, if there is one."""
    if not choices:
        raise Refusal(
            "nothing_to_do",
            "There is no such margin to spend: only an action between two characters leaves one, "
            "until the scene ends.",
        )
    for margin, id in reversed(choices):
        if draft.seat.is_gm or (id and draft.seat.plays(draft.table.one(Character, id))):
            return margin
    raise Forbidden("That choice is not yours to make.")


def _being_drained(
    draft: Draft, command: commands.TakeDrain | commands.TakeWeakness
) -> tuple[Margin, Character]:
    table, seat = draft.table, draft.seat
    drained = {drain.id: drain.character for drain in table.all(Drain)}
    margins = [each for each in table.all(Margin) if command.action in (None, each.id)]
    named = None if command.character is None else seat.acts_as(table, command.character).id
    if named:
        margins = [each for each in margins if named in each.losers]
        drained = {id: victim for id, victim in drained.items() if victim == named}
    margins.sort(key=lambda each: each.id in drained)  # a drain that waits is answered first
    margin = _last_of_mine(draft, [(each, drained.get(each.id)) for each in margins])
    return margin, _victim(draft, margin, named or drained.get(margin.id))


def _victim(draft: Draft, margin: Margin, reference: str | None) -> Character:
    _check_worth_something(margin)
    losers = [draft.table.one(Character, id) for id in margin.losers]
    if reference is not None:
        return find(reference, losers, Phrase("those who lost that action"))
    if len(losers) > 1:
        raise Refusal(
            "ambiguous_name",
            "After a tie, say who is drained: choose among {candidates}.",
            candidates=tuple(loser.name for loser in losers),
        )
    return losers[0]


def _check_worth_something(margin: Margin) -> None:
    if margin.value == 0:
        raise Refusal("not_allowed", "A margin of 0 can only boost a context.")
