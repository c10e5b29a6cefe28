"""The state of a table: immutable records, by type and id."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import field, replace
from typing import ClassVar, Protocol, TypeVar

from paravent.core.frozen import frozen
from paravent.core.i18n import Phrase
from paravent.core.names import look_up
from paravent.core.sheets import System


@frozen
class Record:
    """Something that a table holds. `rank` orders records of one type, and no seat sees it."""

    TEXTS: ClassVar[tuple[str, ...]] = ()  # the fields whose earlier versions can be read back

    id: str
    rank: int = 0

    def check(self, system: System) -> None:
        """Refuse values that no command could have stored. For records that come from a file."""

    def implied_in_format_1(self, table: "Table") -> Iterable["Record"]:
        """The records that come with this one today, and that the first format did not store."""
        return ()


@frozen
class Pending(Record):
    """A step that waits for someone. It changes between acts, which undo has to allow for."""

    def locks(self, character: str) -> bool:
        """Whether a player must leave that character's sheet alone meanwhile."""
        return False


@frozen
class Edited(Record):
    """It is edited between acts. Undo and redo leave alone one that has been edited since."""


R = TypeVar("R", bound=Record)


@frozen
class History:
    """The journal entries at the top of the undo and redo stacks, which link to those below."""

    undo: str | None = None
    redo: str | None = None


@frozen
class Table:
    system: System
    history: History = field(default_factory=History)
    records: Mapping[type[Record], Mapping[str, Record]] = field(default_factory=dict)

    def __iter__(self) -> Iterator[Record]:
        for records in self.records.values():
            yield from records.values()

    def all(self, kind: type[R]) -> Collection[R]:
        return self._of(kind).values()

    def get(self, kind: type[R], id: str) -> R | None:
        return self._of(kind).get(id)

    def single(self, kind: type[R]) -> R:
        """The table's only record of a kind whose fields all have defaults, or those defaults."""
        return next(iter(self.all(kind)), None) or kind()  # type: ignore[call-arg]

    def one(self, kind: type[R], id: str) -> R:
        return self._of(kind)[id]

    def next_rank(self, kind: type[Record]) -> int:
        return max((record.rank for record in self.all(kind)), default=0) + 1

    def holding(self, *added: Record) -> "Table":
        """This table with these records, in place of any of the same type and id."""
        changed = {kind: dict(self._of(kind)) for kind in {type(record) for record in added}}
        for record in added:
            changed[type(record)][record.id] = record
        ordered = {
            kind: dict(sorted(records.items(), key=lambda pair: pair[1].rank))
            for kind, records in changed.items()
        }
        return replace(self, records={**self.records, **ordered})

    def without(self, record: Record) -> "Table":
        kind = type(record)
        left = {id: other for id, other in self._of(kind).items() if id != record.id}
        records = {**self.records, kind: left}
        return replace(self, records={kind: each for kind, each in records.items() if each})

    def _of(self, kind: type[R]) -> Mapping[str, R]:
        return self.records.get(kind, {})  # type: ignore[return-value]  # cast() costs a call


@frozen
class Named(Record):
    name: str


class HasName(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=HasName)


def find(reference: str, candidates: Iterable[N], among: Phrase) -> N:
    """The candidate of that id, or else of that whole name."""
    named = [(candidate.name, candidate) for candidate in candidates]
    for _name, candidate in named:
        if candidate.id == reference:
            return candidate
    return look_up(reference, named, among)


def is_id(text: str) -> bool:
    return text.isascii() and text.isalnum() and len(text) <= 32
