"""Buttons, lists and forms, within Discord's limits."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from paravent.core.i18n import _
from paravent.discord import api
from paravent.discord.api import Json
from paravent.discord.taps import Tap
from paravent.table.story.messages import in_parts

MORE = "more"  # the value of the choice that turns a list's page
_ROW, _BUTTON, _SELECT, _TEXT, _LABEL = 1, 2, 3, 4, 18
_IN_A_ROW, _IN_A_LIST, _LONGEST_TEXT = 5, 25, 4000


class Choice(NamedTuple):
    value: str
    label: str
    detail: str = ""
    chosen: bool = False


@dataclass(frozen=True)
class Panel:
    """A message. Its `lines` are Markdown, and what does not fit in it is its `overflow`."""

    lines: Sequence[str]
    rows: Sequence[Json] = ()
    images: Sequence[bytes] = ()

    @property
    def body(self) -> Json:
        first, *_rest = in_parts(self.lines) or [""]
        return api.message(first, components=list(self.rows), attachments=[])

    @property
    def overflow(self) -> list[Json]:
        return list(map(api.message, in_parts(self.lines)[1:]))


def button(tap: Tap, label: str, *, main: bool = False, on: bool = False) -> Json:
    style = 3 if on else 1 if main else 2
    text = _cut(f"✓ {label}" if on else label, 80)
    return {"type": _BUTTON, "style": style, "label": text, "custom_id": str(tap)}


def rows(buttons: Sequence[Json]) -> list[Json]:
    starts = range(0, len(buttons), _IN_A_ROW)
    return [{"type": _ROW, "components": list(buttons[n : n + _IN_A_ROW])} for n in starts]


def chooser(tap: Tap, prompt: str, choices: Sequence[Choice], most: int = 1) -> list[Json]:
    """A row, unless there is nothing to choose. A long list goes by pages, under what is chosen."""
    shown = list(choices)
    if len(choices) > _IN_A_LIST:
        chosen, others = [c for c in choices if c.chosen], [c for c in choices if not c.chosen]
        room = _IN_A_LIST - len(chosen) - 1
        starts = range(0, len(others), room)
        start = starts[int(tap.page or 0) % len(starts)]
        shown = [*chosen, *others[start : start + room], Choice(MORE, _("More…"))]
    options = [
        {"value": each.value, "label": _cut(each.label, 100), "default": each.chosen}
        | ({"description": _cut(each.detail, 100)} if each.detail else {})
        for each in shown
    ]
    select = {"type": _SELECT, "custom_id": str(tap), "placeholder": _cut(prompt, 150)}
    limits = {"min_values": 0, "max_values": min(most, len(options)), "options": options}
    return rows([select | limits] if options else [])


def form(tap: Tap, title: str, fields: Sequence[tuple[str, str, bool]]) -> Json:
    """Each field has a name, a label, and whether it is required."""
    labelled = [
        {
            "type": _LABEL,
            "label": _cut(label, 45),
            "component": {
                "type": _TEXT,
                "custom_id": name,
                "style": 2 if name == "description" else 1,
                "required": required,
                "max_length": _LONGEST_TEXT,
            },
        }
        for name, label, required in fields
    ]
    return {"custom_id": str(tap), "title": _cut(title, 45), "components": labelled}


def typed_in(submitted: Json) -> dict[str, str]:
    """By the names of a form's fields."""
    fields = (each["component"] for each in submitted.get("components", ()))
    return {each["custom_id"]: each["value"] for each in fields if each.get("value")}


def _cut(text: str, room: int) -> str:
    """Counted in UTF-16, where an emoji takes two."""
    if len(text.encode("utf-16-le", "replace")) <= 2 * room:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * (room - 1)].decode("utf-16-le", "ignore") + "…"
