"""Every movement of ardeur, as rows for a spreadsheet."""

from collections import Counter
from collections.abc import Iterable, Iterator

from paravent.core.i18n import _
from paravent.core.limits import TEXT_LENGTH
from paravent.core.refusal import excerpt
from paravent.table.entries import LogEntry, RecallEntry, SceneEntry, SheetEntry
from paravent.table.entry_words import cause_word, headline

Row = list[str | int]


def ledger_rows(entries: Iterable[LogEntry], *, gm: bool = True) -> Iterator[Row]:
    """The header, then a row for each movement, from the whole log.

    What was undone keeps its rows and the undo has its own, so that every balance is true of
    its moment. Only the `gm` has the movements of NPCs: others get no balance for a former NPC.
    """
    yield [
        _("Time"),
        _("Scene"),
        _("Character"),
        _("Movement"),
        _("Balance"),
        _("Cause"),
        _("Detail"),
        _("Event"),
    ]
    balances: Counter[str] = Counter()
    unknown: set[str] = set()
    scenes = [""]
    for entry in entries:
        match entry:
            case SceneEntry(title=title) | RecallEntry(kind="redo", target=SceneEntry(title=title)):
                scenes.append(title)
            case RecallEntry(kind="undo", target=SceneEntry()):
                scenes.pop()
            case SheetEntry(edits=edits) if not gm:
                funded = {moved.character_id for moved in entry.movements}
                changes = ("joined", "became_npc", "became_pc")
                unknown |= {e.character_id for e in edits if e.change in changes} - funded
        for moved in entry.movements:
            balances[moved.character_id] += moved.amount
            yield [
                f"{entry.at.astimezone():%Y-%m-%d %H:%M:%S}",
                scenes[-1],
                moved.character,
                moved.amount,
                "" if moved.character_id in unknown else balances[moved.character_id],
                cause_word(moved.cause),
                moved.item or excerpt(entry.note, TEXT_LENGTH),  # on one line, and printable
                headline(entry),
            ]
