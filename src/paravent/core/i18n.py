"""French and English. Messages are written in English and looked up in `locale/fr`."""

import gettext
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from fractions import Fraction

Language = Literal["fr", "en"]
LANGUAGES: tuple[Language, ...] = ("fr", "en")
DOMAIN = "paravent"
LOCALE_FOLDER = Path(__file__).parent.parent / "locale"

_language: ContextVar[Language] = ContextVar("language", default="en")
current_language = _language.get


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """Word everything in `language`, in this thread or task, for the length of the block."""
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


@cache
def _catalogue(language: Language) -> gettext.NullTranslations:
    return gettext.translation(DOMAIN, LOCALE_FOLDER, [language], fallback=True)


def _(message: str, /, **values: object) -> str:
    """Translate `message` and fill its `{placeholders}`."""
    translated = _catalogue(_language.get()).gettext(message)
    return _fill(translated, values) if "{" in translated else translated


def ngettext(singular: str, plural: str, n: int, /, **values: object) -> str:
    """Translate a message that counts `{n}` things."""
    return _fill(_catalogue(_language.get()).ngettext(singular, plural, n), {"n": n, **values})


class _Contracting(str):
    """Lets a French message write `{name:de}` or `{name:à}`: "d’Isaure", "au Masque".

    With `{name:gagne|gagnent}` the verb agrees: "Les gardes gagnent". `{name:mid}` is for the
    middle of a sentence: "contre un cavalier", but "contre Le Goff".
    """

    def __format__(self, word: str) -> str:
        article, _space, rest = self.partition(" ")
        if "|" in word:
            return f"{self} {word.split('|')[bool(rest) and article.lower() in _PLURAL]}"
        if word == "mid" and re.match(_COMMON_NOUN, self):
            return self[0].lower() + self[1:]
        if word not in _CONTRACTIONS:
            return str(self)
        if rest and (contracted := _CONTRACTIONS[word].get(article.lower())):
            return f"{contracted} {rest}"
        if rest and article in ("Un", "Une"):
            return f"{'d’' if word == 'de' else 'à '}{article.lower()} {rest}"
        elided = word == "de" and re.match("[aàâeéèêiîoôuœ]|y[^aeiou]", self, re.I)
        return f"d’{self}" if elided else f"{word} {self}"


_COMMON_NOUN = r"(?:(?:Une?|Des|Les?|La) |L['’])[a-zà-ÿœ]"
_PLURAL = {"les", "des", "deux", "trois", "quatre", "cinq", "six", "quelques", "plusieurs"}
_CONTRACTIONS = {"de": {"le": "du", "les": "des"}, "à": {"le": "au", "les": "aux"}}


def _fill(message: str, values: dict[str, object]) -> str:
    if ":de}" in message or ":à}" in message or ":mid}" in message or "|" in message:
        values = {key: _Contracting(value) for key, value in values.items()}
    return message.format_map(values)


def N_(message: str) -> str:
    """Mark a message that `_` will translate later, once the language is known."""
    return message


class Phrase:
    """Words that stay untranslated until they are shown."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def __str__(self) -> str:
        return _(self.template, **{key: _shown(value) for key, value in self.values.items()})

    def __repr__(self) -> str:
        return f"Phrase({self.template!r}, **{self.values!r})"


def _shown(value: object) -> object:
    return quoted(value) if isinstance(value, list | tuple) else value


def quoted(names: Iterable[object]) -> str:
    return ", ".join(_("“{name}”", name=name) for name in names)


def signed(number: int) -> str:
    """A number with its sign, as a sheet writes it."""
    return f"{number:+}".replace("-", "−")


def number(value: int) -> str:
    """With a true minus sign."""
    return str(value).replace("-", "−")


def whole_percent(chance: "Fraction") -> str:
    """Rounded, but never to 0 or 100 unless it is so."""
    rounded = round(chance * 100)
    if rounded == 0 and chance:
        return "<1"
    return ">99" if rounded == 100 and chance < 1 else str(rounded)
