"""Lists of scores on one line or in one cell, such as `Guerre 2, Château (+1)`."""

import re
from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from paravent.core.limits import TEXT_LENGTH
from paravent.documents.values import MINUS, MINUSES, means_nothing
from paravent.documents.vocabulary import is_supply


class ListedScore(NamedTuple):
    name: str
    score: str | None
    asides: tuple[str, ...] = ()  # what else stood in brackets
    guess: Literal["cut", "whole", "long", "column"] | None = None
    written: str = ""


# Possessive quantifiers, and nothing that scans past its own kind of mark, keep all this linear.
_NUMBER = rf"[+{MINUS}]?\d++(?:[.,]\d++|/\d++)?"
_QUOTED = r'"(?:[^"\n]|"")*+"|«[^«»\n]*+»|“[^“”\n]*+”'
_BRACKETS = r"\((?:[^()\n]|\([^()\n]*+\))*+\)|\[[^\[\]\n]*+\]"
_DECIMAL_COMMA = r"(?<=\d),(?=\d++ *+(?:[,;(\n]|$))"
_ENTRY = re.compile(
    rf"(?=[^\s,;])(?:{_QUOTED})?(?:{_BRACKETS}|{_DECIMAL_COMMA}|[^,;\n(\[]++|[(\[])*+"
)
# Between a score and the next entry, people also put these, or nothing at all.
_LOOSE_CUT = re.compile(
    rf"{_BRACKETS}|(?<=[\d)\]])"
    rf"(?P<cut> ?[/|·•] ?(?=[^\d ])|(?:\.| [{MINUS}&]| et| and) (?=[^\d ])| (?=[^\W\d]))"
)
_ENDS_ON_SCORE = re.compile(rf"(?:[ :=]|(?=[+{MINUS}])|(?=[(\[]))[(\[]?({_NUMBER})[)\]]?$")
_LAST_SCORE = re.compile(
    rf"(?: (?P<spaced>\+ \d++)|(?:[ :=]|(?<!\d)(?=[+{MINUS}]))(?P<score>{_NUMBER}))$"
)
_FIRST_SCORE = re.compile(rf"(?P<score>(?=\D){_NUMBER}) ")
_SO_MANY = re.compile(r"[x×]?(\d{1,3})(?: ?[x×])? (.{2,20})")  # "4 rations"
# "Flèches x12", or "Rations : 3 jours".
_SUPPLY_FIRST = re.compile(
    r"(?P<name>\D{2,20}?) ?:? \(?(?:[x×] ?)?(?P<score>\d{1,3})(?: ?[a-zà-ÿ]++| PO)?\)?\.?"
)
_DESCRIBED = re.compile(
    rf"(?P<name>[^\W\d][^:()\d]{{0,100}}?)(?: ?[:=] ?| [{MINUS}] | )"
    rf"\(?(?P<score>[+{MINUS}]?\d\d?)\)?"
    rf"(?:(?: ?[:,.]| [{MINUS}])(?: (?P<about>.++))?| \((?P<aside>.+)\))?"
)
_BRACKETED_SCORE = re.compile(rf"(?P<score>[+{MINUS}]? ?\d++(?:[.,]\d++)?)(?: ?[,;:] ?(.*))?")
# The dots of "Force ..... 4".
_LEADER = re.compile(
    rf" ?(?:(?<![._…·-])(?:[._…·-] ?){{3,}}+|(?<= )\.\.?|…++|→|=>) ?(?={_NUMBER}$)"
)
_INNER_NUMBER = re.compile(rf" {_NUMBER} \D")
_WORDS_AND_FIGURES = re.compile(r"(?:[^\W\d][^ ]++ \d\d? ?){2,}+")
_BULLET = re.compile(rf"^(?:[*•·{MINUS}] |•)")
_PLAIN_NAME = re.compile(r"[^\W\d_](?:[ '’-]?[^\W\d_])*+")
_USUAL_ENTRY = re.compile(rf"(?P<name>{_PLAIN_NAME.pattern}) (?P<score>{_NUMBER})")


def read_list(text: str) -> Iterator[ListedScore]:
    if means_nothing(text):
        return
    for match in _ENTRY.finditer(text):
        entry = _BULLET.sub("", " ".join(match[0].split()))
        if len(entry) > TEXT_LENGTH:
            yield ListedScore(entry, None, written=entry)
        elif usual := _USUAL_ENTRY.fullmatch(entry):
            yield ListedScore(usual["name"], usual["score"], written=entry)
        elif re.match(_QUOTED, entry):
            yield _item(entry)
        else:
            yield from _items_run_together(entry)


def read_entry(text: str) -> ListedScore | None:
    """A line that is known to be one entry, such as `Miraut, son limier (1) : il a du flair`."""
    if not (entry := _DESCRIBED.fullmatch(_LEADER.sub(" ", text))):
        return None
    about = (entry["about"] or entry["aside"] or "").strip()
    name = unquote(re.sub(r",? (?:bonus|malus|niveau)$|,$", "", entry["name"]))
    return ListedScore(name, entry["score"], (about,) * bool(about), None, text)


def has_score(text: str) -> bool:
    return any(item.score for item in read_list(text[:500]))


def write_list(scores: Mapping[str, int], *, signed: bool = False) -> str:
    """What `read_list` reads back the same, whatever the names."""
    return ", ".join(
        f"{quoted_name(name)} {value:{'+' if signed else ''}}" for name, value in scores.items()
    )


def split_asides(text: str) -> tuple[str, list[str]]:
    """The text without its brackets, and what each of them held."""
    asides = [found[1:-1].strip() for found in re.findall(_BRACKETS, text)]
    return " ".join(re.sub(_BRACKETS, " ", text).split()), list(filter(None, asides))


def unquote(text: str) -> str:
    if not re.fullmatch(_QUOTED, text):
        return text
    return text[1:-1].replace('""', '"') if text[0] == '"' else text[1:-1].strip()


def quoted_name(name: str) -> str:
    return name if _PLAIN_NAME.fullmatch(name) else '"' + name.replace('"', '""') + '"'


def _items_run_together(entry: str) -> Iterator[ListedScore]:
    """Cut `Force 4 / Esprit 2` or `Force 4 Esprit 2`, but not `bottes de 7 lieues +2`."""
    start = 0
    last = _item(entry)
    for match in _LOOSE_CUT.finditer(entry) if last.score else ():
        if not match["cut"]:
            continue
        score = _ENDS_ON_SCORE.search(entry[max(start, match.start() - 12) : match.start()])
        if not score or _FIRST_SCORE.fullmatch(entry, start, match.end()):  # "+2 épée"
            continue
        bare = match["cut"] == " " and score[0].strip().isdigit()
        capitals = entry[start].isupper() and entry[match.end()].isupper()
        if bare and not (capitals or _WORDS_AND_FIGURES.fullmatch(entry)):
            continue
        yield _item(entry[start : match.start()])._replace(guess="cut" if bare else None)
        start = match.end()
    yield _item(entry[start:]) if start else last


def _item(entry: str) -> ListedScore:
    quoted = re.match(_QUOTED, entry)
    if (supply := _SUPPLY_FIRST.fullmatch(entry)) and is_supply(supply["name"]):
        return ListedScore(supply["name"], supply["score"], written=entry)
    words, asides = split_asides(entry[quoted.end() :] if quoted else entry)
    words = " " * bool(quoted) + _LEADER.sub(" ", words.rstrip(". "))
    score = None
    for index, aside in enumerate(asides):
        if found := _BRACKETED_SCORE.fullmatch(aside):
            score = found["score"]
            asides[index : index + 1] = filter(None, [found[2]])
            break
    else:
        if found := _LAST_SCORE.search(words):
            score, words = found["score"] or found["spaced"], words[: found.start()]
        elif (found := _SO_MANY.fullmatch(words)) and is_supply(found[2]):
            score, words = found[1], found[2][0].upper() + found[2][1:]
        elif found := _FIRST_SCORE.match(words):
            score, words = found["score"], words[found.end() :]
    words = words.rstrip(f" :=…{MINUSES}")
    name = (quoted[0] + words if words else unquote(quoted[0])) if quoted else words
    return ListedScore(
        name, score, tuple(asides), "whole" if _INNER_NUMBER.search(words) else None, entry
    )
