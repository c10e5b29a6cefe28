"""Turns of phrase, rewritten as the plain lines that the reader of a text knows."""

import re
from collections.abc import Iterable, Iterator

from paravent.documents import vocabulary as words
from paravent.documents.outline import Line
from paravent.documents.vocabulary import Key, key_of

_LONGEST_LINE = 300  # past this, a line is a list or a paragraph, and is left as it is
_SPEAKER = re.compile(r"^\[[\d/., ]*\d:\d\d[\d/.,: ]*+\] ?[^:]{1,40}: ")  # "[20:31] Léa: "
_NEXT_FIELD = re.compile(r"(?: {3,}+|\t++| \| )(?=[^\W\d][^:|\t\d]{0,25}(?::| \d))")
_NAME_AND_FIELD = re.compile(r"((?:nom|name|personnage)\s?:[^:]+?\w) (\w++\s?:.*)", re.I)
_NAMED = re.compile(
    r"(?i:(?:.*[.!,:] )?(?:(?:mon|my) (?:perso|personnage|PJ|character)"
    r"(?: ?:| s['’]appelle| se nomme|,? c['’]est| est| sera| is called| is)|(?:moi,? )?je joue) "
    r"|(?:(?:fiche|feuille)(?: d[eu] perso(?:nnage)?)?|character sheet)(?: ?[:–—-] | de | d['’]))"
    r"(?!PERSO|Perso)([A-ZÀ-Ý][^,.!:(]{1,60})(?:[,.!:]\s?|$|(?=\())(.*)"
)
_ARDEUR_BESIDE_NAME = re.compile(
    r"([^\d:(]{1,120}?)(?:, | [-–—] | \()(ardeur\W{1,3}\d++(?: p\w++)?|\d++ p\w++ d['’]ardeur)\)?",
    re.I,
)
_SCORES_BESIDE_NAME = re.compile(
    r"([A-ZÀ-Ý][^\d:]{0,80}?)(?:, | [-–—] | \()((\w++) ?:? ?\d\W[^()]*\d)\)?\.?"
)
_FIGURE_FIRST = re.compile(
    r"(?:^|(?<=[,:] )|(?<= et ))(\d) (?:points? )?(en )?([^\W\d][\w-]++)(?! ?[:=(\d+])"
)
_LIST_OPENING = re.compile(r"^([^\W\d][\w ]{3,20}?)(?: ?(?:→|->|=>)| sont| \([^()]*+\) ?:)(?= |$)")
_SUPPLY_AFTER_DASH = re.compile(r"(?<=\d) [-–—] (?=\d++ \w++$)")  # "Ruse 3 - 9 PV"
_CALLOUT = re.compile(r"</?aside>|^\[!(?:quote|note|info|tip)\] ?")  # of Notion and Obsidian
_SPOILER = re.compile(r"\[/?spoiler(?:=[^\]]*+)?\]|\|\|(?=\w)|(?<=\S)\|\|", re.I)
_FIGURES = re.compile(r"([+−–-]?\d\d?(?: ++[+−–-]?\d\d?)*+)(?: points?)?")


def plainly(lines: Iterable[Line]) -> Iterator[Line]:
    """One thing a line: a name, or a label and its list."""
    for line in _with_figures_beside(lines):
        told, spoilers = _SPOILER.subn("", line.text)
        if spoilers or len(told) > _LONGEST_LINE:
            yield line._replace(text=f"Secret : {told}") if spoilers else line
            continue
        first, *others = (p for text in _fields(line.text) for p in _parted(_reworded(text), line))
        yield line._replace(text=first)
        yield from (Line(line.number, text) for text in others)


def _with_figures_beside(lines: Iterable[Line]) -> Iterator[Line]:
    """Pairs "FOR DEX" with the "4 3" under it, and "Force" with its "4"."""
    above: Line | None = None
    for line in lines:
        if above and (found := _FIGURES.fullmatch(line.text)):
            figures = found[1].split()
            titles = above.text.split() if figures[1:] else [above.text.rstrip(" :")]
            if len(titles) == len(figures) and (figures[1:] or _awaits_a_figure(above)):
                text = ", ".join(map("{} {}".format, titles, figures))
                above = above._replace(text=text, bold=False, heading=0)
                continue
        if above:
            yield above
        above = line
    if above:
        yield above


def _awaits_a_figure(line: Line) -> bool:
    title = line.text.rstrip(" :")
    known = key_of(title) is Key.ARDEUR or words.is_usual_score(title) or words.is_supply(title)
    return known or (title.isalpha() and not (line.heading or line.opens or key_of(title)))


def _fields(text: str) -> list[str]:
    """Those of "Nom : Aude    Joueuse : Léa"."""
    fields = _NEXT_FIELD.split(_SPEAKER.sub("", text))
    if (two := _NAME_AND_FIELD.fullmatch(fields[0])) and words.is_field(two[2].partition(":")[0]):
        fields[:1] = two.groups()  # a word processor's tabs come as one space
    return [text] if fields[0].rstrip().endswith(":") else fields


def _reworded(text: str) -> str:
    """ "4 en Force" is "Force 4", and "Thèmes (12 points) :" is "Thèmes :"."""

    def name_first(found: re.Match[str]) -> str:
        score = words.is_usual_score(found[3]) or (found[2] and found[3][0].isupper())
        return f"{found[3]} {found[1]}" if score else found[0]

    if (opening := _LIST_OPENING.match(text)) and words.label_of(opening[1]) in words.LISTS:
        text = f"{opening[1]} :{text[opening.end() :]}"
    text = _SUPPLY_AFTER_DASH.sub(", ", re.sub(r"(?<=\d) / (?=\d++$)", "/", text))
    return _FIGURE_FIRST.sub(name_first, _CALLOUT.sub("", text))


def _parted(text: str, line: Line) -> list[str]:
    """A name, then what stood beside it."""
    if named := _NAMED.fullmatch(text):
        return [named[1] if line.heading else f"Nom : {named[1]}", named[2]]
    if not line.bullet and (beside := _ARDEUR_BESIDE_NAME.fullmatch(text)):
        return [beside[1], beside[2]]
    beside = _SCORES_BESIDE_NAME.fullmatch(text)
    if beside and words.is_usual_score(beside[3]) and not words.is_field(beside[1].split()[0]):
        return [f"{beside[1]} : {beside[2]}"]
    return [text]
