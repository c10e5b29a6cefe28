"""A file's rows, character by character, and its lines beside what each became."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice

from paravent.core.limits import NAME_LENGTH
from paravent.core.names import fold
from paravent.documents.drafts import Draft, SourceLine
from paravent.documents.rows import Row, Rows
from paravent.documents.typed_lines import split_name
from paravent.documents.vocabulary import TEXTS, Key, is_supply

MOST_QUOTED = 5_000  # lines


@dataclass
class Block:
    """`rivals` holds the other lines that could be its name, by their `starts` id."""

    id: str
    head: Row
    rows: list[Row] = field(default_factory=list)
    rivals: dict[str, str] = field(default_factory=dict)

    @property
    def scoreless(self) -> bool:
        """Supplies alone make no character: a heading over them is likelier to be a label."""
        return all(
            row.kind in (*TEXTS, Key.NPC, Key.ALIAS) or row.guess == "long" or is_supply(row.name)
            for row in self.rows
        )


def blocks_of(rows: Rows, starts: Mapping[str, bool]) -> tuple[list[Row], list[Block]]:
    """The rows that are nobody's, and each character's, once cut where `starts` says."""
    nobodys: list[Row] = []
    blocks: list[Block] = []
    owners: dict[int | None, Block] = {}
    namesakes: Counter[str] = Counter()
    rivals: list[Row] = []
    for row in _with_specialities(rows):
        id = _start_id(row) if starts or row.kind is Key.NAME or row.guess == "rival" else None
        if row.kind is Key.NAME:
            owners.pop(None, None)
        if id is not None and starts.get(id, row.kind is Key.NAME):
            namesakes[id] += 1
            former = owners.get(row.character)
            block = _opened(id if namesakes[id] == 1 else f"{id} #{namesakes[id]}", row, former)
            if row.kind is not Key.NAME and rows.is_among_npcs(row.place):
                block.rows.append(block.head._replace(kind=Key.NPC, value="yes"))
            owners[row.character] = block
            blocks.append(block)
            block.rivals = {
                _start_id(each) or "": words_of(each) for each in rivals if _near(each, row)
            }
            continue
        if row.kind is Key.NAME:  # it was taken for a name, and is not
            owners |= {row.character: blocks[-1]} if blocks else {}
            row = row._replace(kind=Key.NOTES, name="", value=row.name, guess=None)
        owner = (
            None if row.guess == "margin" or row.kind is Key.CONTEXTS else owners.get(row.character)
        )
        if row.guess == "rival" and owner and _near(row, owner.head):
            owner.rivals[id or ""] = words_of(row)
        elif row.guess == "rival":
            rivals.append(row)
        if owner:
            owner.rows.append(row._replace(character=owner.head.character))
        elif row.kind is not Key.NPC:
            nobodys.append(row._replace(character=None))
    return nobodys, blocks


def line_id(character: str, row: Row) -> str:
    what = words_of(row) if row.kind in TEXTS else row.name
    return f"{character} / {row.kind} / {fold(what[:NAME_LENGTH])}"


def words_of(row: Row) -> str:
    if row.kind in TEXTS:
        return f"{row.name} ({row.value})" if row.guess == "brackets" else row.value or ""
    label = f"{row.under} : " if row.under.strip("?") else ""
    return f"{label}{row.name} {row.value or ''}".rstrip()


def source_of(rows: Rows, drafts: Iterable[Draft]) -> list[SourceLine]:
    became: dict[tuple[str, int], dict[Key, None]] = defaultdict(dict)
    for draft in drafts:
        if draft.id or draft.name:
            became[draft.place.tab, draft.place.line][Key.NAME] = None
        for line in draft.lines:
            if line.kind:
                became[line.place.tab, line.place.line][line.kind] = None
    starts: dict[tuple[str, int], str | None] = {}
    unused, shown = set(), dict(islice(rows.source.items(), MOST_QUOTED))
    for row in rows:
        at = row.place.tab, row.place.line
        if at not in starts and row.place.column is None and at in shown:
            starts[at] = _start_id(row)
        unused.add(at)
    return [
        # A line that gave no row is a label or a header: it told what the others are.
        SourceLine(
            at[1], text, tuple(became[at] or ([] if at in unused else [Key.SYSTEM])), starts.get(at)
        )
        for at, text in shown.items()
    ]


def _start_id(row: Row) -> str | None:
    """The id of the character that begins on this row, or that could."""
    if row.kind is Key.NAME:
        return fold(row.name) or "?"
    text = words_of(row) if row.kind in (*TEXTS, Key.SCORES) else ""
    return fold(split_name(text)[0]) if 0 < len(text) <= NAME_LENGTH else None


def _opened(id: str, row: Row, former: Block | None) -> Block:
    if row.kind is Key.NAME:
        return Block(id, row)
    name, _asides, npc = split_name(words_of(row))
    head = Row(row.character or 0, Key.NAME, name, None, row.place)
    # What is cut from an NPC stays hidden.
    marks = [each for each in (former.rows if former else ()) if each.kind is Key.NPC]
    return Block(id, head, marks + [head._replace(kind=Key.NPC, value="yes")] * bool(npc))


def _near(one: Row, other: Row) -> bool:
    return abs(one.place.line - other.place.line) < 5


def _with_specialities(rows: list[Row]) -> list[Row]:
    """Brackets are part of a name where they tell `Langue (latin)` from `Langue (occitan)`."""
    if not any(row.guess == "brackets" for row in rows):
        return rows
    uses = Counter((r.character, r.kind, fold(r.name)) for r in rows if r.kind not in TEXTS)
    shared = {name for (_character, _kind, name), count in uses.items() if count > 1}
    kept: list[Row] = []
    for row in rows:
        if row.guess == "brackets" and fold(row.name) in shared and kept[-1].kind not in TEXTS:
            kept[-1] = kept[-1]._replace(name=f"{kept[-1].name} ({row.value})")
        else:
            kept.append(row)
    return kept
