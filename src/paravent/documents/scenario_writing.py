"""A scenario as Markdown that reads back the same."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Protocol

from paravent.core.i18n import _
from paravent.core.names import fold, fold_text
from paravent.core.sheets import ArdeurSheet, Sheet
from paravent.documents.lists import write_list
from paravent.documents.outline import outline

_MARKUP = re.compile(r"[\\`*_\[\]<>#~]|&(?=\w++;)")
_DEEPEST = 6


class WrittenPage(Protocol):
    @property
    def title(self) -> str: ...
    @property
    def depth(self) -> int: ...
    @property
    def text(self) -> str: ...
    @property
    def cast(self) -> tuple[str, ...]: ...
    @property
    def contexts(self) -> Mapping[str, int]: ...


def scenario_markdown(pages: Iterable[WrittenPage], npcs: Mapping[str, Sheet]) -> str:
    """`npcs` go by id. What was added to a page by hand is written at its end."""
    return "\n\n".join(block for page in pages for block in _blocks(page, npcs) if block) + "\n"


def _blocks(page: WrittenPage, npcs: Mapping[str, Sheet]) -> Iterator[str]:
    level, said = min(page.depth + 1, _DEEPEST), fold_text(page.text)
    yield _heading(level, page.title)
    if contexts := {name: n for name, n in page.contexts.items() if fold(name) not in said}:
        yield f"{_('Contexts')} : {write_list(contexts, signed=True)}"
    yield page.text
    lines = [fold(line.text) for line in outline(page.text)] if page.cast else []
    for sheet in (npcs[id] for id in page.cast):
        # One that was numbered on arrival still has its first name in the text.
        name = re.sub(r" \d+$", "", fold(sheet.name))
        if not any(re.match(rf"{re.escape(name)}(?:$| ?[(,–—-])", line) for line in lines):
            yield _heading(min(level + 1, _DEEPEST), f"{sheet.name} ({_('NPC')})")
            yield "\n".join(f"- {label} : {text}" for label, text in _lines(sheet) if text)


def _heading(level: int, title: str) -> str:
    escaped = _MARKUP.sub(r"\\\g<0>", title)
    return f"{'#' * level} {escaped}"


def _lines(sheet: Sheet) -> Iterator[tuple[str, object]]:
    yield _("Alias"), sheet.alias
    if not isinstance(sheet, ArdeurSheet):
        yield _("Attributes"), write_list(getattr(sheet, "attributes", {}))
        return
    yield _("Ardeur"), str(sheet.ardeur if sheet.full_ardeur is None else sheet.full_ardeur)
    yield _("Themes"), write_list(sheet.themes)
    yield _("Traits"), write_list(sheet.traits, signed=True)
    yield _("Tools"), write_list(sheet.tools, signed=True)
    yield _("Weaknesses"), write_list(sheet.weaknesses, signed=True)
