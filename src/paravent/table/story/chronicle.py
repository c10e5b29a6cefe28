"""The log as a story, scene by scene. It holds the secrets that its entries hold, and no other."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from paravent.core.i18n import _
from paravent.table import entry_words
from paravent.table.entries import (
    HandoutEntry,
    LogEntry,
    NarrationEntry,
    ResultEntry,
    SceneEntry,
    SheetEdit,
    SheetEntry,
)
from paravent.table.entry_words import Speech, handout_words
from paravent.table.story.escaping import escaped

_BREAK = "  \n"


@dataclass(frozen=True, slots=True)
class Chapter:
    """What comes before the first scene has no title."""

    title: str | None
    cast: tuple[str, ...]  # who is on stage, who is away, and its contexts, in words
    entries: tuple[LogEntry, ...]
    id: str | None  # of the scene's entry


@dataclass(frozen=True, slots=True, kw_only=True)
class Passage:
    """An entry as the story tells it, in plain text. Only a roll or an action has a `result`."""

    intent: str = ""
    narration: str = ""
    handout: str = ""  # in Markdown
    speeches: tuple[Speech, ...] = ()
    result: str = ""
    figures: tuple[str, ...] = ()
    sentences: tuple[str, ...]
    note: str
    secrecy: str


def chapters(entries: Iterable[LogEntry]) -> list[Chapter]:
    """Each scene with what happened in it, less what was undone and the bookkeeping."""
    prologue: list[LogEntry] = []
    scenes: list[tuple[SceneEntry, list[LogEntry]]] = []
    for entry in (each for each in entries if not each.undone):
        if isinstance(entry, SceneEntry):
            scenes.append((entry, []))
        elif told := _story_of(entry):
            (scenes[-1][1] if scenes else prologue).append(told)
    return [Chapter(None, (), tuple(prologue), None)] * bool(prologue) + [
        Chapter(scene.title, tuple(entry_words.scene_setting(scene)), tuple(told), scene.id)
        for scene, told in scenes
    ]


def passage(entry: LogEntry) -> Passage:
    telling = entry_words.tell(entry)
    told = Passage(
        speeches=tuple(telling.speeches),
        sentences=tuple(telling.details),
        note=entry.note if entry.kind != "note" else "",  # whose headline is the note
        secrecy={"secret": _("secret"), "private": _("private")}.get(entry.visibility, ""),
    )
    match entry:
        case ResultEntry():
            figures = tuple(telling.figures)
            return replace(told, intent=entry.intent, result=telling.line, figures=figures)
        case NarrationEntry():
            return told if entry.character else replace(told, narration=entry.story)
        case HandoutEntry():
            return replace(told, handout=entry.handout, sentences=tuple(telling.remarks))
        case SheetEntry() if told.sentences:
            return told
    return replace(told, sentences=(telling.line, *told.sentences))


def chronicle_markdown(table_name: str, entries: Iterable[LogEntry]) -> str:
    blocks = [f"# {escaped(table_name)}", *map(chapter_markdown, chapters(entries))]
    return "\n\n".join(blocks) + "\n"


def chapter_markdown(chapter: Chapter) -> str:
    blocks = [f"## {escaped(chapter.title)}"] if chapter.title else []
    if chapter.cast:
        blocks.append(f"*{_sentences(chapter.cast)}*")
    return "\n\n".join([*blocks, *map(entry_markdown, chapter.entries)])


def entry_markdown(entry: LogEntry) -> str:
    """One entry, to paste in a forum: what was said, how it came out, and what followed."""
    return "\n\n".join(filter(None, _blocks(passage(entry))))


def _story_of(entry: LogEntry) -> LogEntry | None:
    if isinstance(entry, SheetEntry):
        edits = tuple(filter(_is_news, entry.edits))
        return replace(entry, edits=edits, contexts=()) if edits else None
    return entry if entry_words.tell(entry).in_story else None


def _is_news(edit: SheetEdit) -> bool:
    """Whether the characters themselves would notice: an arrival, a wound, a flaw found out."""
    old, new = edit.before, edit.after
    if new and new.known and not (old and old.known):
        return True
    came_or_went = None if old and new else old or new
    if came_or_went:
        return came_or_went.kind == "consequence"
    return edit.change in ("joined", "left", "renamed")


def _blocks(told: Passage) -> Iterator[str]:
    secrecy, note = f" ({told.secrecy})" if told.secrecy else "", _lines(told.note)
    if told.intent:
        yield f"***{escaped(told.intent)}***"
    yield from _lines(told.narration)
    if told.handout:
        yield _quote(Speech(speaker=_("Handout"), words=handout_words(told.handout)))
    yield from map(_quote, told.speeches)
    if not told.result:
        yield _BREAK.join([_sentences(told.sentences) + secrecy, *note])
        return
    figures = escaped(" · ".join(told.figures))
    yield f"**{escaped(told.result)}**{secrecy}{_BREAK}*{figures}*"
    yield _sentences(told.sentences)
    if note:
        yield _("Consequence: {note}", note=_BREAK.join(note))


def _sentences(lines: Iterable[str]) -> str:
    return " ".join(f"{escaped(line)}." for line in lines)


def _quote(speech: Speech) -> str:
    first, *rest = _lines(speech.words) or [""]
    opening = f"**{escaped(speech.speaker)}** — {first}" if speech.speaker else first
    return _BREAK.join(f"> {line}" for line in (opening, *rest))


def _lines(text: str) -> list[str]:
    return list(filter(None, map(escaped, text.splitlines())))
