"""Whether entries that come from outside make a journal that we could have written."""

from collections.abc import Iterable, Iterator

from paravent.core.limits import ARDEUR, check_text
from paravent.core.refusal import Refusal
from paravent.core.sheets import System
from paravent.play import referee
from paravent.play.ardeur.state import Purse
from paravent.play.journal import Act, Entry, replay
from paravent.play.seats import NOBODY, Seat
from paravent.play.table import Table


class Broken(Exception):
    pass


def checked(system: System, entries: Iterable[Entry]) -> Iterator[Entry]:
    """The entries one by one, each once it is known to follow from those before."""
    table = Table(system=system)
    is_act: dict[str, bool] = {}
    try:
        for entry in entries:
            _require(_is_id(entry.id) and _is_id(entry.audience) and entry.id not in is_act)
            is_act[entry.id] = isinstance(entry.told, Act)
            _check_links(entry, is_act)
            _check_changes(entry, table)
            table = replay(table, entry)
            yield entry
        referee.view(table, "", Seat(table="", id="", role="gm"), past=lambda _id: None)
    except Refusal as refusal:
        raise refusal if refusal.code == "bad_archive" else Broken from None
    except (LookupError, StopIteration, ValueError):
        raise Broken from None


def _check_links(entry: Entry, is_act: dict[str, bool]) -> None:
    _require(entry.told is not None or entry.audience == NOBODY)
    _require(entry.history.undo is None or is_act[entry.history.undo])
    _require(all(id is None or id in is_act for id in (entry.history.redo, entry.below)))
    _require(entry.history.redo != entry.id or bool(entry.amendments))
    check_text(entry.first_marks.note)
    for amendment in entry.amendments:
        _require(is_act[amendment.entry] and _is_id(amendment.after.audience))
        check_text(amendment.after.note)


def _check_changes(entry: Entry, table: Table) -> None:
    for change in entry.changes:
        record = change.before or change.after
        _require(record is not None and table.get(type(record), record.id) == change.before)
        _require(record is not None and _is_id(record.id))
        if isinstance(change.after, Purse):
            ARDEUR.check(change.after.ardeur)


def _is_id(text: str) -> bool:
    return text.isascii() and text.isalnum() and len(text) <= 32


def _require(holds: bool) -> None:
    if not holds:
        raise Broken
