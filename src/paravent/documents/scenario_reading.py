"""An adventure from a document: a page for each heading, with every word kept.

A stat block stays in the text of its page, and also gives that page an NPC.
"""

import re
from base64 import b64decode
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import Any

from paravent.core import limits
from paravent.core.i18n import Phrase, _
from paravent.core.names import fold
from paravent.core.page_drafts import PageDraft, Scenario, image_id
from paravent.core.refusal import Refusal, excerpt
from paravent.core.sheets import Sheets, System, no_sheets
from paravent.documents import images
from paravent.documents.drafts import Corrections, Draft, Question
from paravent.documents.formats import read_document
from paravent.documents.outline import Line, outline
from paravent.documents.places import Place
from paravent.documents.stat_blocks import Found, find_in
from paravent.documents.vocabulary import is_prose_label, label_of, role_of_group

_UNPACKED_TEXT = 30 * limits.MEGABYTE
_MOST_LINES = 300_000
_IMAGE = re.compile(r"!\[([^\]\n]*+)\]\(image:(\d{1,6}+)\)")
_EMBEDDED = re.compile(r"\]\(data:image/\w++;base64,([\da-zA-Z+/]++)=*+\)")
_NUMBERED_PART = re.compile(r"(?i)(?:sc[eè]ne|acte?|chapitre|chapter|partie|part) (?:\d+|[ivx]+)\b")
_UNDERLINE = re.compile(r"\s*+(?:=++|-++)\s*+")
_TITLE_LENGTH = 60  # of one taken from a first line


@dataclass(frozen=True)
class ScenarioReading:
    """`drafts` are its NPCs. `remarks` are the warnings that are no `questions`."""

    scenario: Scenario
    drafts: list[Draft]
    questions: list[Question]
    remarks: list[Phrase]

    @property
    def warnings(self) -> list[Phrase]:
        return [*(each.doubt for each in self.questions), *self.remarks]


@dataclass
class _Section:
    """A heading and what follows it. Its text runs from the line `start` to just before `end`."""

    heading: Line
    start: int
    end: int = 0
    found: list[Found] = field(default_factory=list)


def read_scenario(
    content: bytes,
    *,
    system: System,
    name: str = "",
    known: Iterable[str] = (),
    corrections: Corrections | None = None,
) -> ScenarioReading:
    """`name` is the file's, and `known` holds the attributes or the themes of the table."""
    if len(content) > limits.SCENARIO_BYTES:
        raise Refusal(
            "too_large",
            "A scenario weighs {limit} MB at most: reduce its pictures, or split it.",
            limit=limits.SCENARIO_BYTES // limits.MEGABYTE,
        )
    origin, document = Place(file=name), read_document(content, _UNPACKED_TEXT)
    remarks = [origin.remark(document.doubt)] if document.doubt else []
    text = _EMBEDDED.sub(lambda found: _taken_out(found, document.images), document.markdown)
    _check_size(text)
    text, kept = _with_images(text, document.images, remarks)
    written = text.split("\n")
    sections = _sections(written, PurePath(name).stem)
    pages: list[_Section] = []
    npc_level = pcs_level = None  # of the heading over an NPC's block, and over ready-made PCs
    known = list(known)
    for section in sections:
        level, title = section.heading.heading, section.heading.text
        npc_level = npc_level if npc_level and level > npc_level else None
        pcs_level = pcs_level if pcs_level and level > pcs_level else None
        if role_of_group(title) is False and not pcs_level:
            pcs_level = level
        lines = written[
            section.heading.number - 1 if section.heading.number else 0 : section.end - 1
        ]
        place = origin.at(section.heading.number or 1)
        found = find_in("\n".join(lines), place, system, known, corrections, npcs=not pcs_level)
        heads_npc = any(draft.place.line == section.heading.number for draft in found.kept)
        if pages and (heads_npc or npc_level):
            npc_level = npc_level or level
            pages[-1].end = section.end
        else:
            pages.append(section)
        pages[-1].found.append(found)
    limits.check_count(len(pages), limits.PAGES, Phrase("pages"))
    every = [found for page in pages for found in page.found]
    return ScenarioReading(
        Scenario(pages=tuple(_draft(page, written, system) for page in pages), images=kept),
        drafts=[draft for found in every for draft in found.drafts],
        questions=[question for found in every for question in found.questions],
        remarks=remarks + [remark for found in every for remark in found.remarks],
    )


def described_in(title: str, text: str, system: System, known: Iterable[str]) -> Sheets:
    """The NPCs, the contexts and the counters of one page."""
    try:
        reading = read_scenario(f"# {title}\n\n{text}".encode(), system=system, known=known)
    except Refusal:
        return no_sheets(system)
    return _together((page.sheets for page in reading.scenario.pages), system)


def _check_size(text: str) -> None:
    """Before the parser spends time on it."""
    if not text.strip():
        raise Refusal("bad_sheet", "There is no text here: paste an adventure, or choose its file.")
    headings = len(re.findall(r"(?m)^#{1,6} ", text))
    limits.check_count(headings // 2, limits.PAGES, Phrase("pages"))
    if text.count("\n") > _MOST_LINES or len(text) > max(headings, 1) * 2 * limits.PAGE_LENGTH:
        raise _too_long(text.lstrip("#\n ").partition("\n")[0])


def _too_long(title: str) -> Refusal:
    return Refusal(
        "too_large",
        "The text under “{title}” is over {limit} characters: cut it with headings.",
        title=excerpt(title),
        limit=limits.PAGE_LENGTH,
    )


def _taken_out(embedded: re.Match[str], sent: list[bytes]) -> str:
    """An image that the text itself holds joins the others."""
    try:
        sent.append(b64decode(embedded[1] + "=="))
    except ValueError:
        sent.append(b"")  # which is then left out, like any damaged picture
    return f"](image:{len(sent) - 1})"


def _with_images(
    text: str, sent: list[bytes], remarks: list[Phrase]
) -> tuple[str, dict[str, bytes]]:
    kept: dict[str, bytes] = {}
    ids: dict[bytes, str] = {}

    def named(found: re.Match[str]) -> str:
        content = sent[int(found[2])]
        try:
            if content not in ids:
                image = images.reduced(content)
                ids[content] = image_id(image)
                kept[ids[content]] = image
        except Refusal as refusal:
            remarks.append(Phrase("A picture was left out. {cause}", cause=refusal))
            return found[1]
        return f"![{found[1]}](image:{ids[content]})"

    text = _IMAGE.sub(lambda m: named(m) if int(m[2]) < len(sent) else m[0], text)
    return text, kept


def _sections(written: Sequence[str], file: str) -> list[_Section]:
    """A heading such as "Traits" stays in the section above it, whose stat block it continues."""
    lines = list(outline("\n".join(written), words=False))
    sections: list[_Section] = []
    for line in _headings(lines):
        underlined = not written[line.number - 1].lstrip().startswith("#") and any(
            map(_UNDERLINE.fullmatch, written[line.number : line.number + 1])
        )
        sections.append(_Section(line, line.number + 1 + underlined))
    first = sections[0].heading.number if sections else len(written) + 1
    if above := next((line for line in outline("\n".join(written[: first - 1]))), None):
        # What stands above every heading is the adventure's own page.
        title = file or excerpt(above.text, _TITLE_LENGTH)
        sections.insert(0, _Section(Line(0, title), 1))
    elif any(each.strip() for each in written[: first - 1]):
        sections.insert(0, _Section(Line(0, file or _("Scenario")), 1))
    ends = [*(each.heading.number for each in sections[1:]), len(written) + 1]
    return [replace(each, end=end) for each, end in zip(sections, ends, strict=True)]


def _headings(lines: Sequence[Line]) -> Iterator[Line]:
    """Where a document has none, its short lines in bold serve, and those such as "Scène 2"."""
    marked = [line for line in lines if line.heading and not line.quoted]
    plain = (line for line in lines if not (line.bullet or line.quoted))
    bold = (line for line in plain if (line.bold and line.opens) or _NUMBERED_PART.match(line.text))
    level = 0
    for line in marked or [each._replace(heading=2) for each in bold if each.text[-1] not in ".:!"]:
        continues = label_of(line.text) or is_prose_label(line.text)
        listed = role_of_group(line.text) is not None
        in_a_block = continues and not listed and 1 < level < line.heading
        if len(line.text) <= limits.NAME_LENGTH and fold(line.text) and not in_a_block:
            level = line.heading
            yield line


def _draft(page: _Section, written: Sequence[str], system: System) -> PageDraft:
    text = "\n".join(written[page.start - 1 : page.end - 1]).strip("\n").rstrip()
    if len(text) > limits.PAGE_LENGTH:
        raise _too_long(page.heading.text)
    sheets = _together((found.sheets for found in page.found), system)
    return PageDraft(title=page.heading.text, level=page.heading.heading, text=text, sheets=sheets)


def _together(parts: Iterable[Sheets], system: System) -> Sheets:
    sheets = no_sheets(system)
    for part in parts:
        held, more = vars(sheets), vars(part)
        lists: dict[str, Any] = {
            key: held[key] + more[key] if isinstance(more[key], tuple) else held[key] | more[key]
            for key in more.keys() - {"system"}
        }
        sheets = replace(sheets, **lists)
    return sheets
