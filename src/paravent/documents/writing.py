"""Sheets out: as plain data, as YAML and as CSV."""

import io
import re
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any

from paravent.ardeur.characters import STARTING_ARDEUR
from paravent.core import limits
from paravent.core.i18n import _
from paravent.core.names import fold
from paravent.core.sheets import ArdeurSheets, RollUnderSheets, Sheets
from paravent.documents.lists import write_list
from paravent.documents.spreadsheet_text import csv_bytes
from paravent.documents.vocabulary import is_no_score, label_of

Row = list[str | int | None]

_FROM_PLAY = ("consequences", "full_ardeur", "known_weaknesses", "xp", "saved_xp")
_WIDTH = 100
_PLAIN = re.compile(r"[^\W\d_](?:[\w'’.()-]| (?! |$))*+")
_RESERVED = {"y", "n", "yes", "no", "on", "off", "true", "false", "null"}  # in any YAML version
_MUST_ESCAPE = re.compile(r"[\0-\t\x0b-\x1f\x7f-\xa0\u2028\u2029\ufeff\ufffe\uffff]")


def sheet_shape(sheets: Sheets) -> dict[str, Any]:
    """The sheets as JSON data, with every key of their system."""
    shape = asdict(sheets)
    shape["characters"] = list(shape["characters"])
    for character in shape["characters"]:
        if character.get("ardeur", 0) is None:
            character["ardeur"] = STARTING_ARDEUR
        for key in _FROM_PLAY:
            if character.get(key) in (None, (), {}) or (key == "xp" and not character[key]):
                character.pop(key, None)
    return shape


def write_yaml(sheets: Sheets) -> str:
    """A file to edit by hand, which leaves out whatever is empty."""
    from ruamel.yaml import YAML  # slow to import

    characters = [_entries(vars(character), indent=4) for character in sheets.characters]
    contexts = _entries({"contexts": getattr(sheets, "contexts", {})}, indent=0)
    yaml, file = YAML(), io.StringIO()
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.width = limits.SHEET_BYTES  # no line is folded
    yaml.dump({"system": sheets.system, "characters": characters, **contexts}, file)
    # Bare, a non-breaking space would be read as a web page's indentation. All stand in quotes.
    return file.getvalue().replace("\xa0", r"\_")


def write_csv(sheets: Sheets) -> bytes:
    """A character a row, under headers in the current language."""
    if isinstance(sheets, ArdeurSheets):
        return csv_bytes(_ardeur_rows(sheets))
    return csv_bytes(_roll_under_rows(sheets))


def _entries(fields: Mapping[str, Any], indent: int) -> dict[str, object]:
    from ruamel.yaml.comments import CommentedMap

    entries: dict[str, object] = {}
    for key, value in fields.items():
        if value and isinstance(value, dict):
            entries[key] = scores = CommentedMap((_styled(name), n) for name, n in value.items())
            if indent + len(f"{key}: {value}") - 2 * len(value) <= _WIDTH:
                scores.fa.set_flow_style()
        elif value or (type(value) is int and key != "xp"):
            entries[key] = _styled(value) if isinstance(value, str) else value
    return entries


def _styled(text: str) -> object:
    from ruamel.yaml.scalarstring import DoubleQuotedScalarString, LiteralScalarString

    if "\n" in text and text == text.strip() and not _MUST_ESCAPE.search(text):
        return LiteralScalarString(text)
    plain = _PLAIN.fullmatch(text) and text.lower() not in _RESERVED
    return text if plain else DoubleQuotedScalarString(text)


def _ardeur_rows(sheets: ArdeurSheets) -> Iterator[Row]:
    patrons = any(sheet.patron for sheet in sheets.characters)
    lists = [_("Themes"), _("Traits"), _("Tools"), _("Weaknesses"), *[_("Patron")] * patrons]
    secrets = any(sheet.secret_notes for sheet in sheets.characters)
    header: Row = [_("Name"), _("NPC"), _("Ardeur"), *lists, _("Notes")]
    header += [_("Secret notes")] * secrets
    last: Row = [None] if sheets.contexts else []
    yield [*header, _("Contexts")] if sheets.contexts else header
    for sheet in sheets.characters:
        bonuses = (sheet.traits, sheet.tools, sheet.weaknesses)
        yield [
            sheet.name,
            _flag(sheet.npc),
            sheet.ardeur,
            write_list(sheet.themes),
            *(write_list(scores, signed=True) for scores in bonuses),
            *[write_list(sheet.patron)] * patrons,
            sheet.notes,
            *[sheet.secret_notes] * secrets,
            *last,
        ]
    if sheets.contexts:  # on a row of their own, so that they outlive any character's
        yield [*(None for _title in header), write_list(sheets.contexts, signed=True)]


def _roll_under_rows(sheets: RollUnderSheets) -> Iterator[Row]:
    columns = _attribute_columns(sheets)
    secrets = any(sheet.secret_notes for sheet in sheets.characters)
    titles = [_("Attributes")] if columns is None else columns
    yield [_("Name"), _("NPC"), *titles, _("Notes"), *[_("Secret notes")] * secrets]
    for sheet in sheets.characters:
        scores = sheet.attributes
        cells: Row = [write_list(scores)] if columns is None else list(map(scores.get, columns))
        yield [sheet.name, _flag(sheet.npc), *cells, sheet.notes, *[sheet.secret_notes] * secrets]


def _attribute_columns(sheets: RollUnderSheets) -> list[str] | None:
    """A column for each attribute, unless that would read back as something else."""
    names = list(dict.fromkeys(name for sheet in sheets.characters for name in sheet.attributes))
    if len(names) > limits.ITEMS or len(set(map(fold, names))) < len(names):
        return None
    return None if any(label_of(name) or is_no_score(name) for name in names) else names


def _flag(npc: bool) -> str:
    return _("yes") if npc else _("no")
