"""Whether entries that come from outside make a journal that we could have written."""

from collections.abc import Iterable, Iterator
from typing import Literal

from paravent.core.limits import check_text
from paravent.core.refusal import Refusal
from paravent.core.sheets import System
from paravent.systems import referee
from paravent.table.characters import Overwritten
from paravent.table.entries import Act
from paravent.table.journal import Entry, replay
from paravent.table.seat import NOBODY, Seat
from paravent.table.state import Table, is_id

_Kind = Literal["act", "undo", "other"]


class Broken(Exception):
    pass


def checked(system: System, entries: Iterable[Entry]) -> Iterator[Entry]:
    """The entries one by one, each once it is known to follow from those before."""
    table = Table(system=system)
    kinds: dict[str, _Kind] = {}
    try:
        for entry in entries:
            _require(is_id(entry.id) and _is_audience(entry.audience) and entry.id not in kinds)
            kinds[entry.id] = _kind(entry)
            _check_links(entry, kinds)
            _check_changes(entry, table)
            table = replay(table, entry)
            yield entry
        referee.view(table, "", Seat(table="", id="", role="gm"), lambda _id: None)
    except Refusal as refusal:
        raise refusal if refusal.code == "bad_archive" else Broken from None
    except (LookupError, StopIteration, ValueError):
        raise Broken from None


def _kind(entry: Entry) -> _Kind:
    if isinstance(entry.told, Act):
        return "act"
    return "undo" if entry.told and entry.told.kind == "undo" else "other"


def _check_links(entry: Entry, kinds: dict[str, _Kind]) -> None:
    kind, history = kinds[entry.id], entry.history
    _require(entry.told is not None or entry.audience == NOBODY)
    _require(entry.public is None or type(entry.public) is type(entry.told))
    _require(history.undo is None or kinds[history.undo] == "act")
    _require(history.redo is None or kinds[history.redo] == "undo")
    _require(entry.below is None or kinds[entry.below] == kind)
    _require(kind != "undo" or bool(entry.amendments))
    check_text(entry.first_marks.note)
    for amendment in entry.amendments:
        _require(kinds[amendment.entry] == "act" and _is_audience(amendment.after.audience))
        check_text(amendment.before.note)
        check_text(amendment.after.note)


def _check_changes(entry: Entry, table: Table) -> None:
    for change in entry.changes:
        record = change.after or change.before
        if record is None:
            raise Broken
        _require(isinstance(record, Overwritten) or is_id(record.id))
        _require(table.get(type(record), record.id) == change.before)
        if change.after:
            change.after.check(table.system)


def _is_audience(audience: str) -> bool:
    return all(map(is_id, audience.split(" ")))


def _require(holds: bool) -> None:
    if not holds:
        raise Broken
