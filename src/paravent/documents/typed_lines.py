"""One line of typed text, stripped of its Markdown and read without regard to its neighbours."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from paravent.core import limits
from paravent.core.names import fold
from paravent.documents import vocabulary as words
from paravent.documents.lists import ListedScore, has_score, read_list, split_asides, unquote
from paravent.documents.places import Place
from paravent.documents.values import MINUS, is_signed, whole_number
from paravent.documents.vocabulary import LISTS, Key, is_no_score, key_of, label_of

BOLD = 7  # a line all in bold ranks below the six levels of heading

_BULLET = re.compile(
    rf"(?:> ?)*+(?P<bullet>[*+{MINUS}] (?!\d++$)|[•·◦▪‣] ?|\d\d?[.)] |-(?=[^\W\d]))?"
)
_HEADING = re.compile(r"(#{1,6}+) ?(.*)")
_ALL_BOLD = re.compile(r"\*\*[^*]++\*\*|\*\*\*[^*]++\*\*\*|__[^_]++__|\[b\][^\[]++\[/b\]", re.I)
_EMPHASIS = re.compile(r"\[/?[biu]\]|(?<!\\)(?:`++|\*++|(?<!\w)_++|(?<!_)_++(?!\w))", re.I)
_LABEL = re.compile(rf"(?P<label>[^:=]{{1,40}}?) ?(?:[:=：]| [{MINUS}] |$) ?(?P<rest>.*)")
_COMPLEMENT = re.compile(r"(?:de|du|des|of) |d['’]|\W?\d", re.I)  # "Outils de voleur 2"
_ARDEUR = re.compile(
    r"(?P<label>\D{5,30}?) (?P<rest>\(?\d.*|(?:\?|inconnue|variable|infinie|selon|unknown).*)"
    r"|(?P<points>\d++) (?P<after>\D{5,20})"
)
_POINTS = re.compile(r"(?<=ardeur)(\W++\d++) ?p(?:oin)?ts?(?= ?[,;]\D*\d|\.?$)", re.I)
_MAY_SCORE = re.compile(
    rf"\d\D{{0,12}}$|[(\[+{MINUS}] ?\d|\d ?[(\[]"
)  # spares most prose a reading
_SIGNED_END = re.compile(rf"(?P<name>[^:]*?) \(?(?P<score>[+{MINUS}]\d\d?)\)?\.?")
_PARTICLES = re.compile(r"\b(?:de|du|des|la|le|les|of|the|von|van|dit|dite) |\b[dl]['’]")
_MOST_ENTRIES = 2 * limits.ITEMS
_LONGEST_ITEM = 6  # words; past that, a line that ends on a number is a sentence
_LONGEST_NAME = 8  # words


@dataclass(frozen=True)
class TextLine:
    place: Place
    text: str
    rank: int | None  # of a heading, from 1 to BOLD
    bulleted: bool
    opens_paragraph: bool
    key: Key | None  # its label
    rest: str  # what follows the label
    items: tuple[ListedScore, ...]  # if the line is a list, labelled or not

    @property
    def is_list(self) -> bool:
        """Whether this gives scores to the character above it."""
        opens_list = self.key in LISTS and self.key is not Key.SCORES
        return (
            bool(self.items) or opens_list or self.key is Key.ARDEUR
        ) and self.key is not Key.CONTEXTS

    @property
    def is_signed(self) -> bool:
        return not self.key and any(is_signed(item.score) for item in self.items)

    @property
    def gives_ardeur(self) -> bool:
        return self.key is Key.ARDEUR or any(key_of(i.name) is Key.ARDEUR for i in self.items)

    @cached_property
    def name(self) -> str:
        """Without its brackets, were this line a name."""
        return split_name(words.role_in_name(self.text.rstrip(" :"))[0])[0]

    @property
    def marks_npc(self) -> bool:
        return words.role_in_name(self.text.rstrip(" :"))[1] is True

    @property
    def could_be_name(self) -> bool:
        name = self.name
        return (
            len(name) <= limits.NAME_LENGTH
            and len(name.split()) <= _LONGEST_NAME
            and any(map(str.isalnum, name))
            and not re.search(r"(?<!\b[A-Z])\.$|[!?…,]$|:|\d ?[,;]", name)
        )

    @property
    def could_be_numbered(self) -> bool:
        """Like "Garde 2", which is a name or a score."""
        alone = len(self.items) == 1 and not (self.bulleted or self.key)
        return alone and bool(re.search(r"[^\s:=] \d+$", self.text))

    @property
    def is_proper_name(self) -> bool:
        """Like "Odon l'Ancien", and unlike "Un vieux soldat"."""
        parts = _PARTICLES.sub("", self.name).split()
        return self.could_be_name and not any(part[0].islower() for part in parts)


def read_line(
    written: str, place: Place, *, opens_paragraph: bool, underlined: int | None
) -> TextLine:
    text = " ".join(written.split())
    marks = _BULLET.match(text)
    assert marks  # every part of it is optional
    text, rank = text[marks.end() :], underlined
    if heading := _HEADING.fullmatch(text):
        text, rank = heading[2].rstrip("# "), len(heading[1])
    elif _ALL_BOLD.fullmatch(split_asides(text)[0].rstrip(" :")) or _ALL_BOLD.fullmatch(text):
        rank = rank or BOLD
    text = re.sub(r"\\([!-/:-@\[-`{-~])", r"\1", _EMPHASIS.sub("", text)).strip()
    key, rest = split_label(text)
    items: tuple[ListedScore, ...] = ()
    if key in LISTS:
        items = _items(_POINTS.sub(r"\1", rest))
    elif not key and rank in (None, BOLD):
        items = _unlabelled_items(text)
        ardeur = None if items else _ARDEUR.fullmatch(text)
        if ardeur and label_of(ardeur["label"] or ardeur["after"].rstrip(".")) is Key.ARDEUR:
            key, rest = Key.ARDEUR, ardeur["rest"] or ardeur["points"]
    if len(items) > _MOST_ENTRIES:
        place.check(limits.check_item_count, len(items))
    return TextLine(place, text, rank, bool(marks["bullet"]), opens_paragraph, key, rest, items)


def split_label(text: str) -> tuple[Key | None, str]:
    """The label's key, if there is one, and what follows it."""
    if match := _LABEL.match(text):
        label, rest = match["label"], match["rest"]
        key = label_of(label)
        if key_of(label) or key is Key.ARDEUR:
            return key, rest
        if key and _is_loose_label(key, label, rest, alone=label == text):
            return key, rest
        if words.role_of(rest) is not None and words.is_role_label(label):
            return Key.NPC, rest
        if words.is_prose_label(label) and not rest:
            return Key.NOTES, rest
        if fold(label) in ("pj", "pjs", "pc", "pcs"):
            return Key.CHARACTERS, rest
    first, _space, rest = text.partition(" ")
    key = key_of(first)
    if key is Key.ARDEUR and whole_number(rest) is not None:
        return key, rest
    if key in LISTS and not _COMPLEMENT.match(rest) and all(i.score for i in _items(rest)):
        return key, rest
    return None, text


def _is_loose_label(key: Key, label: str, rest: str, *, alone: bool) -> bool:
    """It may instead be the name of a score, as in "Outils de voleur : 2", or of a person."""
    if re.match(rf"[+{MINUS}]?\d++ ?(?:[,;(]|$)", rest):
        return False
    if alone and key is not Key.SECRET_NOTES:
        return len(label.split()) < 3 and not re.search(r"[\d(]", label)
    return key is Key.SECRET_NOTES or not rest or has_score(rest)


def split_name(text: str) -> tuple[str, list[str]]:
    """The name in `Espion (borgne)`, and the other words."""
    name, asides = split_asides(text) if unquote(text) == text else (text, [])
    return unquote(name), asides


def _unlabelled_items(text: str) -> tuple[ListedScore, ...]:
    if not _MAY_SCORE.search(text) or words.role_in_name(text.rstrip(" :"))[1] is not None:
        return ()
    items = _items(_POINTS.sub(r"\1", text))
    if all(map(_is_plain_score, items)):
        return items
    if ":" not in text and all(is_signed(item.score) and item.name for item in items):
        return tuple(item._replace(guess="long") for item in items)
    signed = not any(item.score for item in items[:-1]) and _SIGNED_END.fullmatch(text)
    return (ListedScore(signed["name"], signed["score"], (), "long", text),) if signed else ()


def _items(text: str) -> tuple[ListedScore, ...]:
    return tuple(islice(read_list(text), _MOST_ENTRIES + 1))


def _is_plain_score(item: ListedScore) -> bool:
    """Whether, with no label to vouch for it, this is a score and not "Né en 1985"."""
    name = (":" in item.name and split_label(item.name)[1]) or item.name
    return (
        item.score is not None
        and any(map(str.isalpha, name))
        and ":" not in name
        and len(name.split()) <= _LONGEST_ITEM
        and (not re.search(r"\d{3}", item.score) or key_of(name) is Key.ARDEUR or is_no_score(name))
    )
