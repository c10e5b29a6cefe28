"""What can be tapped in a page: difficulties, attributes, throws, and names."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from urllib.parse import urlencode

from paravent.core import limits
from paravent.table.counters import THROWN
from paravent.web.screens.markdown import FindLinks, Link

_DIFFICULTY = r"(?i:(?:difficult[éey]|diff\.)(?:\s*+(?:est|de|is|of|:|=))*+\s*+(?P<n>\d\d?))"
_THROW = r"(?P<dice>\d\d?)?[dD]6"
_ROLL = re.compile(r"(?i)\b(?:jets?|tests?|roll)\s(?:de\s|d['’]|en\s|sous\s)?$")
_ARTICLE = re.compile(r"(?i)^(?:(?:les?|la|une?|des|the|an?)\s+|l['’])")
_SHORTEST = 4  # letters, in a word that may stand for a name


def short_forms(name: str) -> list[str]:
    """How a text may call someone: "Mahaut de Brézé" is also "Mahaut", or "Brézé"."""
    bare = _ARTICLE.sub("", name)
    words = [word for word in re.findall(r"[\w-]+", bare) if word[0].isupper()]
    return [name, *(each for each in dict.fromkeys([bare, *words]) if len(each) >= _SHORTEST)]


def finder(
    text: str,
    npcs: Iterable[tuple[str, str]],
    pages: Mapping[str, str],
    attributes: Iterable[str] | None,
) -> FindLinks:
    """`npcs` are ids with names, and `pages` titles by id. An Ardeur table has no `attributes`."""
    forms = {(form, id) for id, name in npcs for form in short_forms(name)}
    uses = Counter(_key(form) for form, _id in {(_key(form), id) for form, id in forms})
    named = [(title, "page-link", {"page": id}) for id, title in pages.items() if title[3:]]
    named += [(f, "npc-link", {"character": id}) for f, id in forms if uses[_key(f)] == 1]
    named += [(name, "use", {"panel": f"attribute:{name}"}) for name in attributes or ()]
    said = _key(text)
    known = {_key(each[0]): each for each in named if _key(each[0]) in said}
    names = (re.escape(key).replace("'", "['’]") for key in sorted(known, key=len, reverse=True))
    choices = [_THROW, *[_DIFFICULTY] * (attributes is None), *(f"(?i:{each})" for each in names)]
    pattern = re.compile(rf"(?<![\w-])(?:{'|'.join(choices)})(?![\w-])")

    def find(paragraph: str) -> Iterator[Link]:
        for found in pattern.finditer(paragraph):
            if _key(found[0]) in known:
                name, kind, query = known[_key(found[0])]
                if _is_meant(name, kind, found):
                    yield Link(*found.span(), kind, f"?{urlencode(query)}")
            elif panel := _number(found):
                yield Link(*found.span(), "use", f"?panel={panel}")

    return find


def _key(name: str) -> str:
    return name.lower().replace("’", "'")


def _is_meant(name: str, kind: str, found: re.Match[str]) -> bool:
    """A single word must have its capital: "Gros" and "FOR" are names, "gros" and "for" are not."""
    if kind == "use":
        return found[0] == name or bool(_ROLL.search(found.string[: found.start()][-12:]))
    return " " in name or "'" in _key(name) or name.islower() or found[0][0].isupper()


def _number(found: re.Match[str]) -> str | None:
    if n := found.groupdict().get("n"):
        span, kind, value = limits.DIFFICULTY, "difficulty", int(n)
    elif found[0].lower().endswith("d6"):
        span, kind, value = THROWN, "throw", int(found["dice"] or 1)
    else:
        return None
    return f"{kind}:{value}" if span.lowest <= value <= span.highest else None
