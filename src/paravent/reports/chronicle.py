"""The log as a story, scene by scene. It holds the secrets that its entries hold, and no other."""

import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from paravent.core.i18n import _
from paravent.play.ardeur import log as ardeur
from paravent.play.journal import LogEntry
from paravent.play.log import SceneEntry, SheetEdit, SheetEntry
from paravent.play.roll_under.log import RollEntry
from paravent.reports import telling
from paravent.reports.words import mode_word
from paravent.roll_under import Mode

_BREAK = "  \n"
_CONTROL = re.compile("[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
# What marks text up anywhere in a line, then what opens a list or underlines a heading.
_MARKUP = re.compile(r"[\\`*_\[\]{}#|~$^]|^[-+=:]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")


@dataclass(frozen=True, slots=True)
class Chapter:
    """What comes before the first scene has no title."""

    title: str | None
    entries: tuple[LogEntry, ...]


def chapters(entries: Iterable[LogEntry]) -> list[Chapter]:
    """Each scene with what happened in it, less what was undone and the bookkeeping."""
    scenes: list[tuple[str | None, list[LogEntry]]] = [(None, [])]
    for entry in entries:
        if entry.undone:
            continue
        if isinstance(entry, SceneEntry):
            scenes.append((entry.title, []))
        elif told := _story_of(entry):
            scenes[-1][1].append(told)
    return [Chapter(title, tuple(told)) for title, told in scenes if title or told]


def chronicle_markdown(table_name: str, entries: Iterable[LogEntry]) -> str:
    blocks = [f"# {_escaped(table_name)}"]
    for chapter in chapters(entries):
        if chapter.title:
            blocks.append(f"## {_escaped(chapter.title)}")
        blocks += map(entry_markdown, chapter.entries)
    return "\n\n".join(blocks) + "\n"


def entry_markdown(entry: LogEntry) -> str:
    """One entry, to paste in a forum: what was said, how it came out, and what followed."""
    return "\n\n".join(filter(None, _blocks(entry)))


def _story_of(entry: LogEntry) -> LogEntry | None:
    match entry:
        case RollEntry() | ardeur.ActionEntry() | ardeur.TroubleEntry() | ardeur.ConcedeEntry():
            return entry
        case ardeur.MarginEntry() if entry.choice != "skip":
            return entry
        case ardeur.ContextEntry(before=None):
            return entry
        case ardeur.AdjustEntry() if entry.note or entry.out is not None:
            return entry
        case SheetEntry() if edits := tuple(filter(_is_news, entry.edits)):
            return replace(entry, edits=edits, contexts=())
    return None


def _is_news(edit: SheetEdit) -> bool:
    """Whether the characters themselves would notice: an arrival, a wound, a flaw found out."""
    old, new = edit.before, edit.after
    if new and new.known and not (old and old.known):
        return True
    came_or_went = None if old and new else old or new
    if came_or_went:
        return came_or_went.kind == "consequence"
    return edit.change in ("joined", "left", "renamed")


def _blocks(entry: LogEntry) -> Iterator[str]:
    details = telling.details(entry)
    note = _lines(entry.note) if entry.kind != "note" else []  # whose headline is the note
    match entry:
        case RollEntry():
            yield _quote(_lines(entry.reason))
            yield _result(entry, dice_words(entry))
        case ardeur.ActionEntry():
            yield from map(_speech, filter(None, (entry.actor, entry.opponent)))
            yield _result(entry, _sums(entry))
        case SheetEntry() if details:
            yield _sentences(details) + _secrecy(entry)
            return
        case _:
            told = _sentences([telling.headline(entry), *details]) + _secrecy(entry)
            yield _BREAK.join([told, *note])
            return
    yield _sentences(details)
    if note:
        yield _("Consequence: {note}", note=_BREAK.join(note))


def _sentences(lines: Iterable[str]) -> str:
    return " ".join(f"{_escaped(line)}." for line in lines)


def _result(entry: LogEntry, figures: str) -> str:
    return f"**{_escaped(telling.headline(entry))}**{_secrecy(entry)}{_BREAK}*{_escaped(figures)}*"


def _secrecy(entry: LogEntry) -> str:
    word = {"secret": _("secret"), "private": _("private")}.get(entry.visibility)
    return f" ({word})" if word else ""


def dice_words(roll: RollEntry) -> str:
    dice = _("Dice: {faces}", faces=", ".join(map(str, roll.dice)))
    return dice if roll.mode is Mode.NORMAL else f"{dice} ({mode_word(roll.mode)})"


def _sums(action: ardeur.ActionEntry) -> str:
    if action.opponent is None:
        other = telling.target_words(action.target_kind, action.target)
        return _("{one} against {other}", one=score_words(action.actor), other=other)
    one, other = (
        _("{subject}: {what}", subject=side.name, what=score_words(side))
        for side in (action.actor, action.opponent)
    )
    return f"{one} · {other}"


def score_words(side: ardeur.SideResult) -> str:
    terms = telling.sum_words(side.lines)
    return f"{terms} = {str(side.score).replace('-', '−')}" if len(side.lines) > 1 else terms


def _speech(side: ardeur.SideResult) -> str:
    first, *rest = _lines(side.description) or [""]
    return _quote([f"**{_escaped(side.name)}** — {first}", *rest]) if first else ""


def _quote(lines: list[str]) -> str:
    return _BREAK.join(f"> {line}" for line in lines)


def _lines(text: str) -> list[str]:
    return list(filter(None, map(_escaped, text.splitlines())))


def _escaped(line: str) -> str:
    """One line that Markdown, and the HTML made from it, show just as it was typed."""
    plain = _CONTROL.sub(lambda found: " " if found[0].isspace() else "�", line).strip()
    marked = _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", plain))
    return html.escape(marked, quote=False)
