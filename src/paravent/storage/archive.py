"""A whole table as one JSON document: its name, system, journal and images. No seat is in it.

It is written an entry at a time, and read a change at a time: one load of sheets can weigh 12 MB,
and ten times that as Python's dictionaries.
"""

import hashlib
import json
import os
from base64 import b64decode, b64encode
from codecs import BOM_UTF8
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, BinaryIO

from pydantic import ValidationError
from pydantic_core import from_json, to_json

from paravent.core import limits
from paravent.core.names import check_name
from paravent.core.page_drafts import image_id
from paravent.core.refusal import Refusal
from paravent.core.sheets import SYSTEMS, System
from paravent.storage import codec
from paravent.systems.import_checks import Broken, checked
from paravent.table.entries import SceneEntry
from paravent.table.journal import Entry

FORMAT = "paravent-table"
VERSION = 3
_FIELDS = ("format", "version", "name", "system", "entries", "sha256")
_PIECE_BYTES = 250_000

_Events = Iterator[tuple[str, Any]]

Progress = Callable[[int, int], None]
"""Told how many entries are done, and how many there are."""


@dataclass(frozen=True)
class Archive:
    """`entries` are checked as they are read: the archive is sound only once they have ended."""

    name: str
    system: System
    entries: Iterator[Entry]
    images: Iterator[tuple[str, bytes]]


class Checksum:
    """Of the content and not the bytes, so that indenting an archive does it no harm."""

    def __init__(self, name: str, system: str) -> None:
        self._hash = hashlib.sha256()
        self.add([name, system])

    def add(self, value: object) -> None:
        self._hash.update(_canonical(value))

    def add_entry(self, outline: object, changes: Iterable[bytes]) -> None:
        """As `add`, for an entry whose changes were taken out and are each `_canonical`."""
        start, opening, end = _canonical(outline).partition(b'"changes": [')
        self._hash.update(start + opening)
        for position, change in enumerate(changes):
            self._hash.update(b", " + change if position else change)
        self._hash.update(end)

    @property
    def value(self) -> str:
        return self._hash.hexdigest()


def _canonical(value: object) -> bytes:
    return json.dumps(value, sort_keys=True).encode()


def write_archive(
    name: str,
    system: System,
    entries: Iterable[bytes],
    images: Iterable[tuple[str, bytes]],
    checksum: str | None = None,
) -> Iterator[bytes]:
    """The archive in pieces, an entry a line. Given its `checksum`, this parses nothing."""
    heading = {"format": FORMAT, "version": VERSION, "name": name, "system": system}
    piece, computed = bytearray(to_json(heading)[:-1] + b',"entries":['), Checksum(name, system)
    for position, entry in enumerate(entries):
        if checksum is None:
            computed.add(from_json(entry))
        piece += b",\n" if position else b"\n"
        piece += entry
        if len(piece) >= _PIECE_BYTES:
            yield bytes(piece)
            piece.clear()
    yield bytes(piece) + b'\n],"images":{'
    for position, (id, content) in enumerate(images):
        computed.add(id)
        yield b'%b\n"%b":"%b"' % (b"," * bool(position), id.encode(), b64encode(content))
    yield f'\n}},"sha256":"{checksum or computed.value}"}}\n'.encode()


def read_archive(file: BinaryIO, progress: Progress) -> Archive:
    if file.seek(0, os.SEEK_END) > limits.ARCHIVE_BYTES:
        raise Refusal(
            "too_large",
            "An archive may weigh {limit} MB at most.",
            limit=limits.ARCHIVE_BYTES // limits.MEGABYTE,
        )
    survey = _survey(file)
    match survey.fields:
        case {"format": "paravent-table", "version": int(version)} if version > VERSION:
            raise _newer()
        case {
            "format": "paravent-table",
            "version": 1 | 2 | 3,
            "name": str(name),
            "system": system,
            "entries": [],
            "sha256": str(expected),
        } if system in SYSTEMS and _is_name(name):
            read = _entries(file, survey, Checksum(name, system), expected, progress)
            return Archive(name, system, _sound(system, read), _images(file, survey))
        case {"format": "paravent-table"}:
            raise _altered()
    raise _not_an_archive()


@dataclass
class _Survey:
    """What a first reading finds: the document's fields come in any order."""

    fields: dict[str, object] = field(default_factory=dict)
    count: int = 0  # of entries
    start: int = 0  # how many of the parser's events come before the first entry
    images: list[str] = field(default_factory=list)  # their ids
    images_start: int = 0


def _events(file: BinaryIO) -> _Events:
    import ijson

    file.seek(0)
    if file.read(len(BOM_UTF8)) != BOM_UTF8:
        file.seek(0)
    events: _Events = ijson.basic_parse(file, use_float=True)
    return events


def _survey(file: BinaryIO) -> _Survey:
    from ijson import JSONError

    survey, key, depth = _Survey(), "", 0
    try:
        for position, (event, value) in enumerate(_events(file), 1):
            if depth == 1:
                if event == "map_key":
                    key = value
                elif key in _FIELDS and event != "end_map":
                    survey.fields[key] = [] if event == "start_array" else value
                    if key == "entries":
                        survey.start = position
                elif key == "images" and event == "start_map":
                    survey.images_start = position
            elif depth == 2 and key == "images" and event == "map_key":
                survey.images.append(value)
            if event in ("start_map", "start_array"):
                survey.count += depth == 2 and key == "entries"
                depth += 1
                if depth > limits.NESTING:
                    raise ValueError
            elif event in ("end_map", "end_array"):
                depth -= 1
    except (JSONError, ValueError):
        file.seek(0)
        if FORMAT.encode() not in file.read(200):
            raise _not_an_archive() from None
        raise Refusal(
            "bad_archive", "This archive is cut short or damaged: export the table again."
        ) from None
    return survey


def _entries(
    file: BinaryIO, survey: _Survey, checksum: Checksum, expected: str, progress: Progress
) -> Iterator[Entry]:
    events = islice(_events(file), survey.start, None)
    for done, (event, _) in enumerate(_items(events), 1):
        if event != "start_map":
            raise _altered()
        yield _entry(events, checksum)
        progress(done, survey.count)
    for id in sorted(survey.images):
        checksum.add(id)
    if checksum.value != expected:
        raise _altered()


def _images(file: BinaryIO, survey: _Survey) -> Iterator[tuple[str, bytes]]:
    """Each id is a digest of its image, so the checksum needs only the ids."""
    events = islice(_events(file), survey.images_start, None)
    for _, id in _keys(events) if survey.images else ():
        try:
            content = b64decode(next(events)[1])
        except (TypeError, ValueError):
            raise _altered() from None
        if image_id(content) != id:
            raise _altered()
        yield id, content


def _entry(events: _Events, checksum: Checksum) -> Entry:
    outline: dict[str, object] = {}
    changes: list[bytes] = []
    for _, key in _keys(events):
        first = next(events)
        if key == "changes" and first[0] == "start_array":
            outline[key] = []
            changes = [_canonical(_value(events, *item)) for item in _items(events)]
        else:
            outline[key] = _value(events, *first)
    checksum.add_entry(outline, changes)
    try:
        entry = codec.entry_from(_canonical(outline), changes)
    except ValidationError as error:
        raise (_newer() if codec.is_newer(error) else _altered()) from None
    if isinstance(entry.told, SceneEntry) and not _is_name(entry.told.title):
        raise _altered()
    return entry


def _value(events: _Events, event: str, scalar: object) -> object:
    """The value that begins with this event."""
    if event == "start_map":
        return {key: _value(events, *next(events)) for _, key in _keys(events)}
    if event == "start_array":
        return [_value(events, *item) for item in _items(events)]
    return scalar


def _keys(events: _Events) -> _Events:
    return iter(events.__next__, ("end_map", None))


def _items(events: _Events) -> _Events:
    return iter(events.__next__, ("end_array", None))


def _is_name(name: str) -> bool:
    try:
        return check_name(name) == name
    except Refusal:
        return False


def _sound(system: System, entries: Iterator[Entry]) -> Iterator[Entry]:
    try:
        yield from checked(system, entries)
    except Broken:
        raise _altered() from None


def _not_an_archive() -> Refusal:
    return Refusal("bad_archive", "This is not a table archive: choose a file made by an export.")


def _altered() -> Refusal:
    return Refusal(
        "bad_archive", "This archive was altered since its export: use the original file."
    )


def _newer() -> Refusal:
    return Refusal("bad_archive", "This archive was made by a newer Paravent: upgrade this one.")
