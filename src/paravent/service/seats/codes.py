"""Invitation codes, and what becomes of wrong guesses.

A whole room may share one address, so the right code must work whatever else was tried from there.
No count can then slow a guesser, and the code's length has to. Nine syllables make 75 ** 9, or
7.5e16 codes. At 2,000 guesses a second for a year (6.3e10 guesses), the chance of finding a given
table is 1 in 1,200,000, and that of finding any of a club's 200 tables 1 in 6,000.
"""

import re
import secrets

from paravent.core.refusal import Refusal
from paravent.storage import attempts, invitation_rows, table_rows
from paravent.storage.database import Database

WRONG_GUESSES, GUESS_WINDOW = 10, 600  # from one address, within so many seconds
_CONSONANTS, _VOWELS = "bdfgjklmnprstvz", "aeiou"


def new_invitation() -> str:
    """Three words that can be read aloud."""
    syllables = (secrets.choice(_CONSONANTS) + secrets.choice(_VOWELS) for _ in range(9))
    return _in_words("".join(syllables))


def invited_to(database: Database, typed: str, address: str) -> str:
    """The id of the table that this code is to, whatever its case and punctuation."""
    code = _in_words(re.sub("[^a-z]", "", typed.lower()))
    with database.reading() as connection:
        table = table_rows.invited_to(connection, code)
        former = None if table else invitation_rows.former(connection, code)
    if former:
        raise _renewed() if former.table_exists else _deleted()
    if table:
        return table
    source = f"guess {address}"
    with database.writing() as connection:
        attempts.hold(connection, source)
        if seconds := attempts.wait(connection, source, WRONG_GUESSES):
            raise _too_many(seconds)
        attempts.record(connection, source, GUESS_WINDOW)
    raise Refusal("not_found", "No table has this invitation: check each letter with the GM.")


def _in_words(letters: str) -> str:
    return "-".join(re.findall(".{1,6}", letters))


def _renewed() -> Refusal:
    return Refusal("not_found", "This invitation has been renewed: ask the GM for the new one.")


def _deleted() -> Refusal:
    return Refusal("not_found", "The table of this invitation has been deleted.")


def _too_many(seconds: int) -> Refusal:
    return Refusal(
        "too_many_requests",
        "Too many wrong invitations came from this address: "
        "ask the GM for a new one, or try again in {minutes} min.",
        minutes=-(-seconds // 60),
        retry_after=seconds,
    )
