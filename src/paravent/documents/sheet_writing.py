"""Sheets out: as plain data, as YAML and as CSV."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from paravent.ardeur.characters import STARTING_ARDEUR
from paravent.core import limits
from paravent.core.i18n import N_, _
from paravent.core.names import fold
from paravent.core.sheets import ArdeurSheet, RollUnderSheet, RollUnderSheets, Sheet, Sheets
from paravent.documents import played
from paravent.documents.lists import write_list
from paravent.documents.spreadsheet_text import csv_bytes
from paravent.documents.vocabulary import is_no_score, is_supply, is_usual_score, label_of

_TITLES = {
    "name": N_("Name"),
    "npc": N_("NPC"),
    "attributes": N_("Attributes"),
    "ardeur": N_("Ardeur"),
    "themes": N_("Themes"),
    "traits": N_("Traits"),
    "tools": N_("Tools"),
    "weaknesses": N_("Weaknesses"),
    "patron": N_("Patron"),
    "notes": N_("Notes"),
    "secret_notes": N_("Secret notes"),
    "contexts": N_("Contexts"),
    "alias": N_("Alias"),
    "counters": N_("Counters"),
}
_PLAIN = re.compile(r"[^\W\d_](?:[\w'’.()-]| (?! |$))*+")
_RESERVED = {"y", "n", "yes", "no", "on", "off", "true", "false", "null"}  # in any YAML version


# The usual keys, in the order in which they are written.
_ORDER = ("system", "characters", *list(_TITLES)[:-2])


def sheet_shape(sheets: Sheets) -> dict[str, Any]:
    """The sheets as JSON data: every usual key of their system, and the others that are set."""
    shape = _fields(sheets) | {"characters": list(map(_fields, sheets.characters))}
    for character in shape["characters"]:
        if character.get("ardeur", 0) is None:
            character["ardeur"] = STARTING_ARDEUR
    return shape


def write_yaml(sheets: Sheets) -> str:
    """A file to edit by hand, which leaves out whatever is empty."""
    import yaml  # slow to import

    class Dumper(yaml.SafeDumper):  # type: ignore[misc]
        def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
            super().increase_indent(flow, indentless=False)

        def represent_str(self, text: str) -> Any:
            plain = (_PLAIN.fullmatch(text) and text.lower() not in _RESERVED) or text == "2d6"
            style = None if plain else "|" if "\n" in text and "\xa0" not in text else '"'
            return self.represent_scalar("tag:yaml.org,2002:str", text, style)

        def represent_sheet(self, sheet: Sheet) -> Any:
            fields = _not_empty(_fields(sheet))
            return self.represent_mapping("tag:yaml.org,2002:map", fields, flow_style=False)

    Dumper.add_representer(str, Dumper.represent_str)
    Dumper.add_multi_representer(Sheet, Dumper.represent_sheet)
    text: str = yaml.dump(
        _not_empty(_fields(sheets)) | {"characters": list(sheets.characters)},
        Dumper=Dumper,
        allow_unicode=True,
        default_flow_style=None,
        sort_keys=False,
        width=limits.SHEET_BYTES,  # no line is folded
    )
    # Bare, a non-breaking space would be read as a web page's indentation. All stand in quotes.
    return text.replace("\xa0", r"\_")


def write_csv(sheets: Sheets) -> bytes:
    """A character a row, under headers in the current language."""
    columns = _attribute_columns(sheets) if isinstance(sheets, RollUnderSheets) else None
    rows = [_cells(sheet, columns) for sheet in sheets.characters]
    # What is the table's has a row of its own, so that it outlives any character's.
    if any((table := _cells(sheets, None)).values()):
        rows.append(table)
    blank = ArdeurSheet(name="") if sheets.system == "ardeur" else RollUnderSheet(name="")
    always = set(_cells(blank, columns)) - {_("Patron"), _("Secret notes")}
    used = {title for row in rows for title, cell in row.items() if cell not in (None, "")}
    every = dict.fromkeys(title for row in (_cells(blank, columns), *rows) for title in row)
    titles = [title for title in every if title in always | used]
    return csv_bytes([titles, *(map(row.get, titles) for row in rows)])


def _fields(sheet: Sheet | Sheets) -> dict[str, Any]:
    given = vars(sheet)
    rest = {
        key: list(value) if isinstance(value, tuple) else value
        for key, value in given.items()
        if key not in _ORDER and (value or (key == "full_ardeur" and value == 0))
    }
    if "conditions" in rest:
        rest["conditions"] = played.written("conditions", rest["conditions"])
    return {key: given[key] for key in _ORDER if key in given} | rest


def _not_empty(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value or type(value) is int}


def _cells(sheet: Sheet | Sheets, columns: list[str] | None) -> dict[str, str | int | None]:
    """By title. With `columns`, each attribute has its own."""
    cells: dict[str, str | int | None] = {}
    for key, value in _fields(sheet).items():
        if key == "attributes" and columns is not None:
            cells |= {name: value.get(name) for name in columns}
        elif key in played.FIELDS:
            cells[_(played.FIELDS[key].title)] = played.written(key, getattr(sheet, key))
        elif isinstance(value, dict):
            signed = key in ("traits", "tools", "weaknesses", "contexts")
            cells[_(_TITLES[key])] = write_list(value, signed=signed)
        elif key in _TITLES:
            cells[_(_TITLES[key])] = _flag(value) if key == "npc" else value
    return cells


def _attribute_columns(sheets: RollUnderSheets) -> list[str] | None:
    """A column for each attribute, unless that would read back as something else."""
    names = list(dict.fromkeys(name for sheet in sheets.characters for name in sheet.attributes))
    if len(names) > limits.ITEMS or len(set(map(fold, names))) < len(names):
        return None
    odd = (label_of, is_no_score, is_supply, played.field_titled, re.compile(r"\[").search)
    held = Counter(name for sheet in sheets.characters for name in sheet.attributes)
    if not all(is_usual_score(name) or (held[name] > 1 and name.count(" ") < 2) for name in names):
        return None  # it would be asked about
    return None if any(test(name) for name in names for test in odd) else names


def _flag(npc: bool) -> str:
    return _("yes") if npc else _("no")
