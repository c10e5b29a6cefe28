"""The chronicle's Markdown as Discord messages. What is too long is spread out, never cut."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from paravent.core.i18n import _
from paravent.table.entries import (
    CancelEntry,
    HandoutEntry,
    LogEntry,
    RecallEntry,
    ResultEntry,
    RevealEntry,
    SceneEntry,
)
from paravent.table.entry_words import headline
from paravent.table.handouts import IMAGE
from paravent.table.moves import Wait
from paravent.table.story.chronicle import chapter_markdown, chapters
from paravent.table.story.escaping import escaped
from paravent.table.turns import turn_words

LENGTH = 2000  # of a message's content

# A line of the chronicle may be quoted or a heading, and may be all in bold or in italics.
_START = re.compile(r"^(?:> |#+ )")
_STARRED = re.compile(r"(\*{1,3})((?:\\.|[^\\*])+)\1")
# A word with its space, or as much of a long one as leaves each escape whole.
_WORD = re.compile(r"(?:\\.|[^ ]){1,200} *| +")


@dataclass(frozen=True, slots=True)
class Message:
    """`mentions` holds the ids of the only users that it may notify, and `image` is an id too.

    It may call for the steps that are `awaited`. One that `invites` is a good place to act from.
    """

    content: str
    mentions: tuple[str, ...] = ()
    image: str | None = None
    awaited: tuple[Wait, ...] = ()
    invites: bool = False


def entry_messages(entry: LogEntry) -> list[Message]:
    """What the chronicle tells of this entry.

    The channel also hears of a result that is undone, and of a call that no longer stands.
    """
    if isinstance(entry, CancelEntry):
        return _messages([f"*{escaped(headline(entry))}*"])
    if not isinstance(entry, RecallEntry | RevealEntry):
        told = _messages(_story(entry))
        if isinstance(entry, HandoutEntry):
            return told + [Message("", image=id) for id in IMAGE.findall(entry.handout)]
        invites = isinstance(entry, ResultEntry | SceneEntry)
        return told[:-1] + [replace(last, invites=invites) for last in told[-1:]]
    story = _story(replace(entry.target, undone=False))
    if story and entry.kind == "reveal":
        return _messages(["*" + _("Revealed") + "*", *story])
    return _messages([f"*{escaped(headline(entry))}*"] if story else [])


def note_messages(result: LogEntry, note: str) -> list[Message]:
    """A note was written on a result that the channel already has."""
    lines = (note or _("Note erased")).splitlines()
    return _messages([f"*{escaped(headline(result))}*", *map(escaped, lines)])


def turn_message(alike: Sequence[Wait], mentions: Sequence[str]) -> Message:
    """Who is awaited. This alone may be shortened: its intent comes again with the result."""
    start = "".join(["⏳ ", *(f"<@{id}> " for id in mentions)])
    first, *rest = _wrapped(escaped(turn_words(alike)), LENGTH - _size(start) - 1)
    players = tuple(wait for wait in alike if wait.character_id)
    return Message(start + first + ("…" if rest else ""), tuple(mentions), awaited=players)


def in_parts(lines: Iterable[str]) -> list[str]:
    """Lines of Markdown, in as few texts as hold them."""
    return [each.content for each in _messages(lines)]


def _story(entry: LogEntry) -> list[str]:
    return [line for each in chapters([entry]) for line in chapter_markdown(each).splitlines()]


def _messages(lines: Iterable[str]) -> list[Message]:
    pieces = (piece for line in lines if line.strip() for piece in _pieces(line.rstrip()))
    return [Message(each.rstrip()) for each in _packed((f"{p}\n" for p in pieces), LENGTH + 1)]


def _pieces(line: str) -> Iterator[str]:
    """Markdown does not carry over from one message to the next, so each piece has its own."""
    if _size(line) <= LENGTH:
        yield line
        return
    text = _START.sub("", line, count=1)
    start = line.removesuffix(text)
    stars, text = starred.groups() if (starred := _STARRED.fullmatch(text)) else ("", text)
    for piece in _wrapped(text, LENGTH - len(start) - 2 * len(stars)):
        yield f"{start}{stars}{piece}{stars}"


def _wrapped(text: str, room: int) -> list[str]:
    """A piece opens a line, where a dash or a number would start a list: "…" comes first."""
    first, *rest = (each.strip() for each in _packed(_WORD.findall(text), room - 1))
    return [first, *(f"…{each}" for each in rest)]


def _packed(parts: Iterable[str], room: int) -> Iterator[str]:
    pack, size = "", 0
    for part in parts:
        if pack and size + _size(part) > room:
            yield pack
            pack, size = "", 0
        pack, size = pack + part, size + _size(part)
    if pack:
        yield pack


def _size(text: str) -> int:
    """Discord does not say what it counts as a character: UTF-16 units are the cautious count."""
    return len(text.encode("utf-16-le", "replace")) // 2
