"""Counters (D10), of a character or of the table, and plain throws (D12)."""

from collections.abc import Iterator
from dataclasses import replace

from paravent.core import limits
from paravent.core.dice import check_faces, throw_any
from paravent.core.i18n import Phrase
from paravent.core.names import check_name, check_unique, fold
from paravent.core.refusal import Refusal
from paravent.core.scores import Scores
from paravent.core.sheets import WithCounters
from paravent.table import scenario_commands as commands
from paravent.table.characters import THE_TABLE, CharacterRecord, Count, Counters, counts_of
from paravent.table.entries import CounterChange, CounterEntry, ThrowEntry
from paravent.table.seat import EVERYONE, GM_ONLY
from paravent.table.state import Table, find
from paravent.table.transaction import Transaction, new_id

THROWN = limits.Span(Phrase("the number of dice"), 1, 20)
_STEP = limits.Span(Phrase("a change"), -limits.COUNTER.highest, limits.COUNTER.highest)


def add_counter(tx: Transaction, command: commands.AddCounter) -> None:
    count = Count(
        id=new_id(),
        name=command.name,
        value=command.value,
        maximum=command.maximum,
        secret=command.secret,
    )
    _put(tx, _owner(tx, command.character), count)
    _log(tx)


def edit_counter(tx: Transaction, command: commands.EditCounter) -> None:
    if command.everyone:
        _edit_for_everyone(tx, command)
        return
    owner, count = _named(tx, command.counter, command.character)
    if (command.name, command.maximum, command.secret) != (None, None, None):
        tx.seat.must_be_gm()
    changed = replace(
        count,
        name=count.name if command.name is None else command.name,
        value=(count.value if command.value is None else command.value) + _STEP.check(command.by),
        maximum=count.maximum if command.maximum is None else command.maximum or None,
        secret=count.secret if command.secret is None else command.secret,
    )
    _put(tx, owner, changed)
    _log(tx)


def remove_counter(tx: Transaction, command: commands.RemoveCounter) -> None:
    owner, count = _named(tx, command.counter, command.character)
    tx.put(Counters(id=owner, counts=tuple(c for c in counts_of(tx.table, owner) if c != count)))
    _log(tx)


def load(tx: Transaction, owner: str, given: WithCounters) -> None:
    """A counter that exists keeps its value."""
    held = {fold(count.name) for count in counts_of(tx.table, owner)}
    secret = set(map(fold, given.secret_counters))
    for name, value in Scores("counters", given.counters, limits.COUNTER).items():
        if fold(name) not in held:
            maximum = given.counter_maximums.get(name)
            count = Count(id=new_id(), name=name, value=value, maximum=maximum)
            _put(tx, owner, replace(count, secret=fold(name) in secret))


def changes(tx: Transaction, owner: str, *, gm: bool) -> Iterator[CounterChange]:
    """What the command has done so far to that owner's counters, as the GM or a player sees it."""
    character = tx.table.get(CharacterRecord, owner)
    if character and character.npc and not gm:
        return
    before, after = (_by_id(table, owner, gm=gm) for table in (tx.before, tx.table))
    for id, count in (before | after).items():
        made_secret = id not in after and id in _by_id(tx.table, owner, gm=True)
        if before.get(id) != after.get(id) and not made_secret:
            yield CounterChange(
                character=character.name if character else None,
                name=count.name,
                before=before[id].value if id in before else None,
                after=after[id].value if id in after else None,
                maximum=count.maximum,
            )


def throw(tx: Transaction, command: commands.Throw) -> None:
    count = THROWN.check(command.count)
    dice = throw_any(count, tx.dice) if command.dice is None else check_faces(command.dice)
    if len(dice) != count:
        raise Refusal(
            "wrong_dice",
            "This throw takes {count} dice, not {given}.",
            count=count,
            given=len(dice),
        )
    told = ThrowEntry(dice=dice, total=sum(dice), entered=command.dice is not None)
    tx.log_act(told, audience=GM_ONLY if command.secret else EVERYONE)


def _edit_for_everyone(tx: Transaction, command: commands.EditCounter) -> None:
    """Those who have too little give what they have, and are named."""
    tx.seat.must_be_gm()
    party = [each for each in tx.table.all(CharacterRecord) if not (each.npc or each.away)]
    held = [(each, count) for each in party for count in counts_of(tx.table, each.id)]
    one_of_each = {fold(count.name): count for _owner, count in held}
    name = fold(find(command.counter, one_of_each.values(), Phrase("the counters")).name)
    short = []
    for character, count in (pair for pair in held if fold(pair[1].name) == name):
        value = count.value + _STEP.check(command.by)
        short += [character.name] * (value < 0 and not count.secret)
        highest = count.maximum or limits.COUNTER.highest
        _put(tx, character.id, replace(count, value=max(0, min(value, highest))))
    _log(tx, tuple(short))


def _owner(tx: Transaction, character: str | None) -> str:
    if character is None:
        tx.seat.must_be_gm()
    return THE_TABLE if character is None else tx.seat.acts_as(tx.table, character).id


def _named(tx: Transaction, reference: str, character: str | None) -> tuple[str, Count]:
    """Without a character, a name is the table's counter if it has one."""
    seat, table = tx.seat, tx.table
    if character is None:
        owners = [each.id for each in table.all(CharacterRecord) if seat.is_gm or not each.npc]
        owners.insert(0, THE_TABLE)
    else:
        owners = [_owner(tx, character)]
    seen = {c: owner for owner in owners for c in counts_of(table, owner, secret=seat.is_gm)}
    first = THE_TABLE if seat.is_gm else next(iter(seat.characters), None)
    likeliest = [
        c for c, owner in seen.items() if owner == first and fold(c.name) == fold(reference)
    ]
    count = find(reference, likeliest or seen, Phrase("the counters"))
    return _owner(tx, None if seen[count] == THE_TABLE else seen[count]), count


def _put(tx: Transaction, owner: str, count: Count) -> None:
    held = counts_of(tx.table, owner)
    count = replace(count, name=check_name(count.name))
    highest = (
        limits.COUNTER.highest if count.maximum is None else limits.COUNTER.check(count.maximum)
    )
    limits.Span(Phrase("“{name}”", name=count.name), 0, highest).check(count.value)
    if all(each.id != count.id for each in held):
        limits.check_count(len(held) + 1, limits.COUNTERS, Phrase("counters"))
        held = (*held, count)
    check_unique(count.name, (each.name for each in held if each.id != count.id))
    tx.put(Counters(id=owner, counts=tuple(count if c.id == count.id else c for c in held)))


def _by_id(table: Table, owner: str, *, gm: bool) -> dict[str, Count]:
    return {count.id: count for count in counts_of(table, owner, secret=gm)}


def _log(tx: Transaction, short: tuple[str, ...] = ()) -> None:
    owners = [each.id for each in tx.table.all(Counters) if each.id in tx.touched(Counters)]
    told, public = (
        CounterEntry(changes=tuple(c for o in owners for c in changes(tx, o, gm=gm)), short=short)
        for gm in (True, False)
    )
    if not (told.changes or short):
        raise Refusal("nothing_to_do", "That would change nothing.")
    tx.log_act(told, public=public, audience=EVERYONE if public.changes or short else GM_ONLY)
