"""Earlier versions of the texts that people write at length, such as the notepad.

The journal holds every version already. To find them without reading it all, each text that has
lost words has an `Overwritten` record, which names the entry of that edit. That entry holds the
text as it was, and the previous `Overwritten` record, and so on back to the first.

A record gets versions by listing its fields in `TEXTS`. A text is named "RECORD-ID.FIELD".
"""

from collections.abc import Iterator
from datetime import UTC, datetime

from paravent.core.frozen import frozen
from paravent.table.characters import Overwritten
from paravent.table.state import Record, Table
from paravent.table.transaction import FindEntry, Transaction

_PAGE = 10


@frozen
class Version:
    """What a text read until `replaced_at`."""

    text: str
    replaced_at: datetime


@frozen
class Versions:
    """The latest first. `older`, if there are more, is the `start` of the next page."""

    versions: tuple[Version, ...]
    older: str | None


def note_overwritten(tx: Transaction) -> None:
    """Runs after every command, since an undo or an import can overwrite a text too."""
    now = datetime.now(UTC).replace(microsecond=0)
    for change in tx.entry().changes:
        if change.before and change.after:
            new = dict(_texts(change.after))
            for name, old in _texts(change.before):
                if _loses_words(old, new[name]):
                    tx.put(Overwritten(id=name, entry=tx.id, at=now))


def versions_of(table: Table, find_entry: FindEntry, name: str, start: str | None) -> Versions:
    latest = table.get(Overwritten, name)
    found: list[Version] = []
    next_id = start or (latest.entry if latest else None)
    while next_id and len(found) < _PAGE:
        logged, next_id = find_entry(next_id), None
        changes = logged.entry.changes if logged else ()
        texts = dict(text for change in changes if change.before for text in _texts(change.before))
        for change in changes if name in texts else ():
            if isinstance(change.after, Overwritten) and change.after.id == name:
                found.append(Version(text=texts[name], replaced_at=change.after.at))
                next_id = change.before.entry if isinstance(change.before, Overwritten) else None
    return Versions(versions=tuple(found), older=next_id)


def _texts(record: Record) -> Iterator[tuple[str, str]]:
    return ((f"{record.id}.{field}", getattr(record, field)) for field in record.TEXTS)


def _loses_words(old: str, new: str) -> bool:
    """False if every old word is still there, in order: adding to a text makes no version."""
    remaining = iter(new.split())
    return not all(word in remaining for word in old.split())
