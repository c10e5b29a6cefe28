"""What play adds to a sheet, as saved files hold it: each field's title, and its text both ways."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple

from paravent.core import limits
from paravent.core.effects import Effect
from paravent.core.i18n import LANGUAGES, N_, _, speaking
from paravent.core.names import check_name, fold
from paravent.documents.lists import quoted_name, read_list, write_list
from paravent.documents.places import Place
from paravent.documents.values import read_flag, read_score


class Field(NamedTuple):
    title: str  # of its column
    shape: Literal["number", "flag", "names", "scores", "effects"]
    span: limits.Span = limits.EXPERIENCE_HELD


FIELDS = {
    "counter_maximums": Field(N_("Counter maximums"), "scores", limits.COUNTER),
    "secret_counters": Field(N_("Secret counters"), "names"),
    "consequences": Field(N_("Pinned consequences"), "names"),
    "conditions": Field(N_("Lasting conditions"), "effects"),
    "full_ardeur": Field(N_("Full ardeur"), "number", limits.ARDEUR),
    "known_weaknesses": Field(N_("Known weaknesses"), "names"),
    "xp": Field(N_("Xp to spend"), "number"),
    "saved_xp": Field(N_("Xp saved"), "scores"),
    "away": Field(N_("Player away"), "flag"),
}
_MODES = ("advantage", "disadvantage")


def field_titled(title: str) -> str | None:
    for language in LANGUAGES:
        with speaking(language):
            for name, field in FIELDS.items():
                if fold(_(field.title)) == fold(title):
                    return name
    return None


def written(name: str, value: Any) -> str | int | None:
    """As one cell."""
    match FIELDS[name].shape:
        case "names":
            return ", ".join(map(quoted_name, value))
        case "scores":
            return write_list(value)
        case "effects":
            return ", ".join(_condition(each, effect) for each, effect in value.items())
        case "flag":
            return _("yes") if value else None
    return value if value or name == "full_ardeur" else None


def read(name: str, text: str, place: Place) -> Any:
    shape, span = FIELDS[name][1:]
    if shape == "number":
        return read_score(text, span, place)
    if shape == "flag":
        return read_flag(text, place)
    items = {place.check(check_name, item.name): item for item in read_list(text)}
    if shape == "names":
        return tuple(items)
    if shape == "scores":
        return {each: read_score(item.score or "", span, place) for each, item in items.items()}
    return {each: _effect(item.score, item.asides, place) for each, item in items.items()}


def _condition(name: str, effect: Effect) -> str:
    """Such as `blessé -1 (on Force) (disadvantage)`."""
    asides = [f"on {effect.attribute}"] * bool(effect.attribute)
    asides += [mode for mode in _MODES if getattr(effect, mode)]
    return " ".join([quoted_name(name), f"{effect.modifier:+}", *(f"({each})" for each in asides)])


def _effect(modifier: str | None, asides: Iterable[str], place: Place) -> Effect:
    modes: Mapping[str, Any] = {mode: mode in asides for mode in _MODES}
    attribute = next((each[3:] for each in asides if each.startswith("on ")), None)
    value = read_score(modifier or "0", limits.MODIFIER, place)
    return Effect(modifier=value, attribute=attribute, **modes)
