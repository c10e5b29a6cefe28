"""Rolling at a table, and asking for rolls."""

from dataclasses import replace

from paravent import roll_under
from paravent.core.i18n import Phrase
from paravent.core.limits import check_text
from paravent.core.refusal import Refusal
from paravent.systems.roll_under.commands import AskRoll, Roll
from paravent.systems.roll_under.conditions import affected
from paravent.systems.roll_under.entries import RollEntry
from paravent.systems.roll_under.spelling import spelt
from paravent.systems.roll_under.state import Ask, OwedConsequence
from paravent.table import afterthoughts, pending
from paravent.table.characters import CharacterRecord, Item, check_present
from paravent.table.commands import Cancel, Note
from paravent.table.narration import check_intent
from paravent.table.seat import EVERYONE, GM_ONLY, Seat
from paravent.table.state import Table, find
from paravent.table.transaction import Transaction, new_id

OWED_CONSEQUENCES = 12  # older ones lapse, or they would pile up for a game master who notes none
_CALLS_FOR_A_CONSEQUENCE = (
    roll_under.Outcome.CRITICAL_FAILURE,
    roll_under.Outcome.PARTIAL_SUCCESS,
    roll_under.Outcome.CRITICAL_SUCCESS,
)


def asks_seen(table: Table, seat: Seat) -> list[Ask]:
    return [ask for ask in table.all(Ask) if seat.may_read(_audience_of(ask))]


def ask_roll(tx: Transaction, command: AskRoll) -> None:
    references = [*([] if command.character is None else [command.character]), *command.characters]
    asked = dict.fromkeys(tx.seat.names(tx.table, reference) for reference in references)
    if command.characters and not all(each.away for each in asked):
        asked = dict.fromkeys(each for each in asked if not each.away)
    if not asked:
        raise Refusal("bad_value", "Nobody is asked: name at least one character.")
    group = new_id() if command.characters else None
    ids = [_ask(tx, character, command, group) for character in asked]
    tx.pending_id = group or ids[0]


def _ask(tx: Transaction, character: CharacterRecord, command: AskRoll, group: str | None) -> str:
    if character.npc:
        raise Refusal(
            "not_allowed", "{character} has no player to ask: roll it.", character=character.name
        )
    check_present(character)
    pending.check_room(character, sum(ask.locks(character.id) for ask in tx.table.all(Ask)))
    ask = Ask(
        id=new_id(),
        rank=tx.table.next_rank(Ask),
        character=character.id,
        attribute=_attribute(character, command.attribute).id,
        advantage=command.advantage,
        disadvantage=command.disadvantage,
        private=command.visibility == "private",
        reason=check_text(command.reason),
        intent=check_intent(command.intent),
        group=group,
    )
    tx.put(ask)
    return ask.id


def roll(tx: Transaction, command: Roll) -> None:
    if command.visibility == "secret" or command.note or command.score is not None:
        tx.seat.must_be_gm()
    character, attribute, ask = _subject(tx, command)
    state = affected(attribute, check_present(character).items) if character and attribute else None
    sources = [each for each in (command, ask, state) if each]
    result = roll_under.roll(
        state.score if state else command.score or 0,
        advantage=any(each.advantage for each in sources),
        disadvantage=any(each.disadvantage for each in sources),
        dice=command.dice,
        source=tx.dice,
    )
    if ask:
        tx.drop(ask)
    audience = _audience_of(ask) if ask else _audience_for(command, character)
    if character and audience == EVERYONE:
        tx.show(character)
    told = RollEntry(
        character=character.name if character else None,
        character_id=character.id if character else None,
        attribute=spelt(tx.table, attribute) if attribute else None,
        outcome=result.outcome,
        score=result.score,
        mode=result.mode,
        dice=result.dice,
        kept=result.kept,
        entered=result.entered,
        asked=ask is not None,
        reason=check_text(command.reason) or (ask.reason if ask else ""),
        note=check_text(command.note),
        intent=(ask.intent if ask else "") or check_intent(command.intent),
        group=ask.group if ask else None,
        conditions=state.conditions if state else (),
    )
    if told.outcome in _CALLS_FOR_A_CONSEQUENCE and not told.note:
        _owe_consequence(tx, told)
    public = replace(told, conditions=()) if character and character.npc else told
    tx.log_act(told, public=public, audience=audience)


def _owe_consequence(tx: Transaction, roll: RollEntry) -> None:
    tx.put(
        OwedConsequence(
            id=tx.id,
            rank=tx.table.next_rank(OwedConsequence),
            character=roll.character,
            attribute=roll.attribute,
            outcome=roll.outcome,
            intent=roll.intent,
        )
    )
    pending.keep_latest(tx, OwedConsequence, OWED_CONSEQUENCES)


def note(tx: Transaction, command: Note) -> None:
    afterthoughts.note(tx, command)
    if command.text.strip() and (owed := tx.table.get(OwedConsequence, command.entry)):
        tx.drop(owed)


def cancel(tx: Transaction, command: Cancel) -> None:
    if owed := tx.table.get(OwedConsequence, command.action):
        tx.drop(owed)
        return
    asks = [ask for ask in tx.table.all(Ask) if command.action in (ask.id, ask.group)]
    if not asks:
        raise pending.no_longer_pending()
    for ask in asks:
        tx.drop(ask)
    # Those who were asked in private must not learn who else was.
    audiences = {_audience_of(ask) for ask in asks}
    audience = audiences.pop() if len(audiences) == 1 else GM_ONLY
    pending.log_cancelled(tx, [ask.character for ask in asks], audience)


def drop_orphan_asks(tx: Transaction) -> None:
    for ask in tx.table.all(Ask):
        character = tx.table.get(CharacterRecord, ask.character)
        there = character and not (character.npc or character.away)
        if not (character and there and any(item.id == ask.attribute for item in character.items)):
            tx.drop(ask)


def _subject(
    tx: Transaction, command: Roll
) -> tuple[CharacterRecord | None, Item | None, Ask | None]:
    asks = asks_seen(tx.table, tx.seat)
    match command:
        case Roll(ask=str(id), score=None):
            ask = next((each for each in asks if each.id == id), None)
            if ask is None:
                raise pending.no_longer_pending()
            character = tx.seat.acts_as(tx.table, ask.character)
            if not _answers(command, character, ask):
                raise Refusal(
                    "not_allowed", "An asked roll is seen by those who saw the request: cancel it."
                )
            return character, _attribute(character, ask.attribute), ask
        case Roll(character=str(who), attribute=str(what), score=None):
            character = tx.seat.acts_as(tx.table, who)
            attribute = _attribute(character, what)
            same = (ask for ask in asks if ask.attribute == attribute.id)
            answered = (ask for ask in same if _answers(command, character, ask))
            return character, attribute, next(answered, None)
        case Roll(score=int(), character=None, attribute=None, ask=None):
            return None, None, None
    raise Refusal(
        "bad_value", "A roll takes a character and an attribute, an asked roll, or a bare score."
    )


def _answers(command: Roll, character: CharacterRecord, ask: Ask) -> bool:
    """A hidden roll does not answer a request that others see, since they would see it go."""
    return _audience_for(command, character) in (EVERYONE, _audience_of(ask))


def _attribute(character: CharacterRecord, reference: str) -> Item:
    among = Phrase("the attributes of {character}", character=character.name)
    return find(reference, character.each("attribute"), among)


def _audience_of(ask: Ask) -> str:
    return ask.character if ask.private else EVERYONE


def _audience_for(command: Roll, character: CharacterRecord | None) -> str:
    if command.visibility == "public":
        return EVERYONE
    if command.visibility == "private" and character and not character.npc:
        return character.id
    return GM_ONLY
