"""What is told and noted beside the rules: narration, the notepad and the end of a session."""

from paravent.core.limits import check_text
from paravent.core.refusal import Forbidden, Refusal
from paravent.roll_under import Outcome
from paravent.systems.ardeur.entries import ActionEntry
from paravent.systems.roll_under.entries import RollEntry
from paravent.table import commands
from paravent.table.annotations import standing_result
from paravent.table.characters import CharacterRecord
from paravent.table.entries import NarrationEntry, SessionEntry
from paravent.table.seat import EVERYONE
from paravent.table.transaction import Transaction

_FAILURES = (Outcome.FAILURE, Outcome.CRITICAL_FAILURE)


def check_intent(intent: str) -> str:
    """It heads an entry, so it holds on one line."""
    return " ".join(check_text(intent).split())


def narrate(tx: Transaction, command: commands.Narrate) -> None:
    story = check_text(command.text).strip()
    if not story:
        raise Refusal("bad_value", "There is nothing to tell: type a few words.")
    if command.entry is None:
        tx.seat.must_be_gm()
        tx.log_act(NarrationEntry(story=story))
        return
    logged, result = standing_result(tx, command.entry)
    if logged.marks.audience != EVERYONE:
        raise Refusal(
            "not_allowed", "Everyone reads the story: that result must be revealed first."
        )
    winner = tx.table.get(CharacterRecord, winner_of(result) or "")
    if not (tx.seat.is_gm or (winner and tx.seat.plays(winner))):
        raise Forbidden("Only the winner, or the game master, tells how it went.")
    teller = None if tx.seat.is_gm else winner
    tx.log_act(
        NarrationEntry(
            story=story,
            character=teller.name if teller else None,
            character_id=teller.id if teller else None,
            about=result.id,
        ),
    )


def winner_of(result: RollEntry | ActionEntry) -> str | None:
    """The id of the character who succeeded, even partly."""
    if isinstance(result, RollEntry):
        return None if result.outcome in _FAILURES else result.character_id
    side = result.actor if result.winner == "actor" else result.opponent
    return side.character_id if side and result.winner != "gm" else None


def end_session(tx: Transaction, _command: commands.EndSession) -> None:
    tx.log_act(SessionEntry())
