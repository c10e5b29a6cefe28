"""A command sent again under its key acts once, and gets its first answer."""

import json
from dataclasses import replace

from pydantic_core import to_jsonable_python

from paravent.core.refusal import Refusal
from paravent.service.state_cache import OpenTable
from paravent.storage import answer_rows
from paravent.storage.answer_rows import KeptAnswer
from paravent.storage.seat_rows import digest
from paravent.systems.referee import Answer, Command
from paravent.table.journal import Entry
from paravent.table.seat import Seat
from paravent.table.views import Step


class KeyedRequest:
    def __init__(self, key: str, command: Command) -> None:
        self._key = key
        self._digest = digest(json.dumps(to_jsonable_python(command), sort_keys=True))

    def first_answer(self, table: OpenTable, seat: Seat) -> Answer | None:
        """It is read again from the log, since the seat may have lost the right to read it."""
        kept = answer_rows.get(table.connection, seat, self._key)
        if kept is None:
            return None
        if kept.request not in (None, self._digest):
            raise Refusal(
                "bad_request",
                "This Idempotency-Key was used for another command: give each its own.",
            )
        logged = table.journal.outline(kept.id) if kept.id and kept.kind != Step.kind else None
        if logged and seat.may_read(logged.marks.audience):
            return replace(logged.read(table.state, gm=seat.is_gm), undone=False)
        return Step(id=kept.id)

    def keep(self, table: OpenTable, seat: Seat, entry: Entry, answer: Answer) -> None:
        kept = KeptAnswer(self._digest, answer.kind, answer.id)
        answer_rows.keep(table.connection, seat, self._key, kept, entry.id)
