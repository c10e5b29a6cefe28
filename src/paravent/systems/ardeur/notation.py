"""The syntax of a bid, `CHARACTER: NAME + NAME - NAME`, read in one pass and with no sheet."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from paravent.ardeur import LineKind
from paravent.core.names import fold
from paravent.core.refusal import Refusal, excerpt

_SIGN = r"[+:]|(?<=[\s:])[-−](?=\s|\Z)"
_NEXT_SIGN = re.compile(rf"{_SIGN}|\Z")
_OPENING_QUOTE = re.compile(r'\s*+"')
# A quote closes a name only where a name can end, so a quoted name may itself hold quotes.
_CLOSING_QUOTE = re.compile(rf'"\s*+({_SIGN}|\Z)')

_KINDS = {
    "theme": LineKind.THEME,
    "trait": LineKind.TRAIT,
    "tool": LineKind.TOOL,
    "outil": LineKind.TOOL,
    "context": LineKind.CONTEXT,
    "contexte": LineKind.CONTEXT,
    "weakness": LineKind.EXPLOIT,
    "faiblesse": LineKind.EXPLOIT,
}
_DIE = ("die", "de")  # "dé", folded


class Term(NamedTuple):
    """A name as it was typed, with its kind where a prefix or a minus sign says it.

    Whatever follows a minus has the kind of a suffered weakness, though it may be a `die`.
    """

    name: str
    kind: LineKind | None = None
    die: bool = False


class WrittenBid(NamedTuple):
    character: str
    terms: tuple[Term, ...]


def parse_bid(text: str) -> WrittenBid:
    """Raises a `Refusal`, `bad_bid`, for a missing name, a stray colon or an open quote."""
    pieces = _pieces(text)
    character, sign = next(pieces)
    if not character:
        raise _missing_name(text)
    terms = []
    while sign:
        name, following = next(pieces)
        if name or sign != ":" or following == ":":  # a bid may go without a theme
            kind, die = None, following == ":" and fold(name) in _DIE
            if following == ":":
                kind = None if die else _kind(name, sign)
                name, following = next(pieces, ("", ""))
            if not name or following == ":":
                raise _stray_colon(name) if name else _missing_name(text)
            terms.append(Term(name, LineKind.SUFFER if sign == "-" else kind, die))
        sign = following
    return WrittenBid(character, tuple(terms))


def parse_term(text: str) -> Term:
    """One name on its own, perhaps with its kind. Having no neighbours, it needs no quotes."""
    prefix, colon, rest = text.partition(":")
    kind = _KINDS.get(fold(prefix)) if colon else None
    name = (rest if kind else text).strip()
    return Term(name[1:-1] if len(name) > 2 and name[0] == name[-1] == '"' else name, kind)


def _pieces(text: str) -> Iterator[tuple[str, str]]:
    """Each name, with the sign that follows it. The last sign is empty."""
    position, sign = 0, "start"
    while sign:
        if opening := _OPENING_QUOTE.match(text, position):
            position = opening.end()
            end = _CLOSING_QUOTE.search(text, position)
        else:
            end = _NEXT_SIGN.search(text, position)
        if end is None:
            raise Refusal(
                "bad_bid",
                "A quote is left open in “{bid}”: close it at the end of the name.",
                bid=excerpt(text),
            )
        sign = end[1 if opening else 0].replace("−", "-")
        yield text[position : end.start()].strip(), sign
        position = end.end()


def _kind(word: str, sign: str) -> LineKind:
    kind = _KINDS.get(fold(word))
    if kind is None or (sign == "-" and kind is not LineKind.EXPLOIT):
        raise _stray_colon(word)
    return kind


def _missing_name(text: str) -> Refusal:
    return Refusal(
        "bad_bid",
        "A name is missing in “{bid}”: write “Character: Theme + bonus - weakness”.",
        bid=excerpt(text),
    )


def _stray_colon(name: str) -> Refusal:
    return Refusal(
        "bad_bid",
        "The colon after “{name}” is out of place: "
        "join bonuses with +, and put a name that holds a colon in double quotes.",
        name=excerpt(name),
    )
