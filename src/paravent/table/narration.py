"""What is told and noted beside the rules: narration, and the end of a session."""

from datetime import timedelta

from paravent.core.limits import check_text
from paravent.core.refusal import Forbidden, Refusal
from paravent.table import commands
from paravent.table.afterthoughts import standing_result
from paravent.table.characters import CharacterRecord
from paravent.table.entries import NarrationEntry, SessionEntry
from paravent.table.seat import EVERYONE
from paravent.table.transaction import Transaction

BREAK = timedelta(hours=6)  # without play, after which a new session begins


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
    winner = tx.table.get(CharacterRecord, result.winner_id or "")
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


def end_session(tx: Transaction, _command: commands.EndSession) -> None:
    tx.log_act(SessionEntry())
