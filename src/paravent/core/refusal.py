"""The one exception that Paravent raises on purpose."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Literal

from paravent.core.i18n import Language, Phrase, speaking

Code = Literal[
    # What was asked
    "ambiguous_name",
    "bad_bid",
    "bad_request",
    "bad_usage",
    "bad_value",
    "duplicate_name",
    "out_of_range",
    "too_large",
    "unknown_name",
    "wrong_dice",
    "wrong_system",
    # The rules, and the moment
    "description_required",
    "not_allowed",
    "not_enough_ardeur",
    "not_enough_experience",
    "not_ready",
    "nothing_to_do",
    "out_of_date",
    "too_many_bonuses",
    # Files
    "bad_archive",
    "bad_file",
    "bad_sheet",
    # The server
    "cannot_serve",
    "not_found",
    "too_many_requests",
    "unauthorized",
    # The database
    "database_corrupt",
    "database_full",
    "database_locked",
    "database_read_only",
    "database_too_new",
    "database_unreachable",
]


class Refusal(ValueError):
    """Paravent will not do what was asked, and nothing has changed.

    `code` is stable and the same in every language. `parameters` holds what the message is
    about. `str()` gives the message in English and `message()` in either language.
    """

    def __init__(self, code: Code, template: str, /, **parameters: object) -> None:
        super().__init__(code, template)
        self.code = code
        self.phrase = Phrase(template, **parameters)

    @property
    def parameters(self) -> Mapping[str, Any]:
        return MappingProxyType(self.phrase.values)

    def message(self, language: Language = "en") -> str:
        """One sentence that names the cause and the remedy."""
        with speaking(language):
            return str(self)

    def __reduce__(self) -> tuple[Any, ...]:
        """A child process sends it back. By default pickle would pass the wrong arguments."""
        return ValueError.__new__, (type(self), *self.args), vars(self)

    def __str__(self) -> str:
        sentence = str(self.phrase)
        # Only our own words take a capital: a name stays as its sheet spells it.
        opener = self.phrase.template[1:].partition("}")[0]
        if isinstance(self.phrase.values.get(opener), Phrase):
            return sentence[0].upper() + sentence[1:]
        return sentence


class Forbidden(Refusal):
    """This seat may not do that, whatever the state of the table."""

    def __init__(self, template: str, /, **parameters: object) -> None:
        super().__init__("not_allowed", template, **parameters)


def excerpt(value: object, length: int = 60) -> str:
    """A user's value, short and printable enough to be quoted back in a message."""
    if isinstance(value, int) and abs(value) > 10**length:
        return "…"  # Python will not even spell the largest integers
    text = value if isinstance(value, str) else repr(value)
    shown = "".join(c if c.isprintable() else " " if c.isspace() else "�" for c in text[:length])
    return shown + ("…" if len(text) > length else "")
