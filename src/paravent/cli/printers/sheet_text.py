"""Character sheets, from the sheet shape of either system."""

from collections.abc import Iterator, Mapping
from typing import Any

from paravent.cli.framework.terminal import Ink, Text
from paravent.cli.printers.layout import apart, character_heading, columns, hanging, unbroken
from paravent.core.i18n import N_, _, ngettext, number, signed

# The sheet shape is the readers', and its keys differ with the system.
SheetShape = Mapping[str, Any]

_LISTS = {
    "attributes": N_("Attributes"),
    "themes": N_("Themes"),
    "traits": N_("Traits"),
    "tools": N_("Tools"),
    "weaknesses": N_("Weaknesses"),
    "patron": N_("Patron"),
    "counters": N_("Counters"),
}
_SIGNED_LISTS = ("traits", "tools", "weaknesses")


def sheets_lines(shape: SheetShape) -> Iterator[Text]:
    count = ngettext("{n} character", "{n} characters", len(shape["characters"]))
    return apart(
        [
            [[Ink(system_word(shape["system"]), bold=True), f" · {count}"]],
            *map(character_lines, shape["characters"]),
            context_lines(shape.get("contexts", {})),
            counter_lines(shape.get("counters", {})),
            _warnings(shape.get("warnings", [])),
        ]
    )


def system_word(system: str) -> str:
    return "2d6" if system == "2d6" else "Ardeur"


def character_lines(sheet: SheetShape) -> Iterator[Text]:
    """From a file, or from a table, whose sheets have a few more keys."""
    heading = character_heading(sheet["name"], sheet["npc"])
    if not sheet.get("shown", True):
        heading = [heading, " · ", _("unknown to the players")]
    if alias := sheet.get("alias"):
        heading = [heading, " · ", _("known as “{alias}”", alias=alias)]
    if sheet.get("away"):
        heading = [heading, " · ", _("away")]
    ardeur = sheet.get("ardeur")
    yield heading if ardeur is None else [heading, " · ", _("{n} ardeur", n=ardeur)]
    rows = [
        (_(label), _listed(sheet.get(key, {}), with_sign=key in _SIGNED_LISTS))
        for key, label in _LISTS.items()
    ]
    if "consequences" in sheet:
        rows.append((_("Consequences"), ", ".join(sheet["consequences"])))
    if sheet["npc"] and ardeur is not None:  # players see no balance, and only what is found out
        known = (item["name"] for item in sheet.get("items", ()) if item["known"])
        rows.append((_("Found out"), ", ".join(known)))
    if saved := [f"{item['name']} {item['xp']}" for item in sheet.get("items", ()) if item["xp"]]:
        rows.append((_("Xp saved"), ", ".join(saved)))
    if unspent := sheet.get("xp"):
        rows.append((_("Xp to spend"), str(unspent)))
    rows.append((_("Notes"), sheet.get("notes", "")))
    if secret := sheet.get("secret_notes"):
        rows.append((_("Secret"), secret))
    room = max(len(label) for label, _text in rows)  # the same for every sheet, so they line up
    yield from columns([[Ink(label.ljust(room), dim=True), t] for label, t in rows if t], "<~")


def context_lines(contexts: Mapping[str, int]) -> Iterator[Text]:
    if contexts:
        yield Ink(_("Contexts"), bold=True)
        yield from columns([[_listed(contexts, with_sign=True)]], "~")


def counter_lines(counters: Mapping[str, int]) -> Iterator[Text]:
    if counters:
        yield Ink(_("Counters"), bold=True)
        yield from columns([[_listed(counters, with_sign=False)]], "~")


def _warnings(warnings: list[str]) -> Iterator[Text]:
    if warnings:
        yield Ink(_("To check"), "yellow", bold=True)
    for warning in warnings:
        yield from hanging(Ink("  ! ", "yellow"), warning)


def _listed(scores: Mapping[str, int], *, with_sign: bool) -> str:
    written = signed if with_sign else number
    return ", ".join(unbroken(f"{name} {written(value)}") for name, value in scores.items())
