"""One line of an outline, read without regard to its neighbours: a label, scores, or words."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from paravent.core import limits
from paravent.core.names import fold
from paravent.documents import vocabulary as words
from paravent.documents.lists import (
    ListedScore,
    has_score,
    read_entry,
    read_list,
    split_asides,
    unquote,
)
from paravent.documents.outline import Line
from paravent.documents.places import Place
from paravent.documents.values import MINUS, is_signed, whole_number
from paravent.documents.vocabulary import LISTS, Key, is_no_score, key_of, label_of

_LABEL = re.compile(rf"(?P<label>[^:=]{{1,40}}?) ?(?:[:=：]| [{MINUS}] |$) ?(?P<rest>.*)")
_COMPLEMENT = re.compile(r"(?:de|du|des|of) |d['’]|\W?\d", re.I)  # "Outils de voleur 2"
_ARDEUR = re.compile(
    r"(?:\D{0,16}\b(?:reste|a|ai|et|possède|has) )?(?P<points>\d++) (?:en )?(?P<after>\D{5,20})"
    r"|(?P<label>\D{5,30}?) (?P<rest>\(?\d.*|(?:\?|inconnue|variable|infinie|selon|unknown).*)"
)
_POINTS = re.compile(r"(?<=ardeur)(\W++\d++) ?p(?:oin)?ts?(?= ?[,;]\D*\d|\.?$)", re.I)
_MAY_SCORE = re.compile(rf"\d\D{{0,12}}$|[(\[+{MINUS}] ?\d|\d ?[(\[]")  # spares most prose
_SIGNED_END = re.compile(rf"(?P<name>[^:]*?) \(?(?P<score>[+{MINUS}]\d\d?)\)?\.?")
_PARTICLES = re.compile(r"\b(?:de|du|des|la|le|les|of|the|von|van|dit|dite) |\b[dl]['’]")
_TRADE = re.compile(r"(?P<name>[A-ZÀ-Ý][^,]*?)(?:, (?=[a-zà-ÿ\d])| [-–—] )(?P<trade>.+)")
_MARGIN = re.compile(
    r"(?:.*\W)?(?:page|p\.) ?\d++(?: ?(?:/|sur|of) ?\d++)?\W*+|[-– ]++\d++[-– ]++"
    r"|.{0,40}(?:[—–-]|^\[).{0,30}\b\d\d?:\d\d(?: ?[AP]M)?(?:\].{0,40})?"
    r"|.{0,60}\d{4},? (?:à |at )?\d\d?:\d\d(?::\d\d)?\b.{0,60}",
    re.I,
)
_PIPS = re.compile(r"(\D{1,120}?) ?((?:[●■★◆] ?)++)(?:[○◯□☆◇] ?)*+")  # "Corps ●●●○○○"
_TAGS = re.compile(r"(?:#[^\W\d][\w/-]*+ ?)++")  # as in Obsidian
_EDITED = re.compile(r" ?\((?:modifié|edited)\)$")
_MOST_ENTRIES = 2 * limits.ITEMS
_LONGEST_ITEM = 6  # words; past that, a line that ends on a number is a sentence
_LONGEST_NAME = 8  # words


@dataclass(frozen=True)
class TextLine:
    place: Place
    text: str
    heading: int = 0
    bold: bool = False
    bullet: bool = False
    opens: bool = False
    key: Key | None = None  # its label, if that is one of ours
    label: str = ""  # as it is written, ours or not
    rest: str = ""  # what follows the label
    items: tuple[ListedScore, ...] = ()  # if the line is a list, labelled or not
    margin: bool = False  # a page's footer, or the author and the time of a message

    @property
    def is_stat(self) -> bool:
        """Whether this gives a character a score."""
        scored = any(item.score for item in self.items)
        return (scored and self.key is not Key.CONTEXTS) or self.key is Key.ARDEUR

    @cached_property
    def as_name(self) -> tuple[str, list[str], bool | None]:
        """Were this line a name: that name, the words beside it, and whether it says NPC."""
        return split_name(self.text)

    @cached_property
    def could_be_name(self) -> bool:
        if self.key or self.items or self.margin:
            return False
        if not any(map(str.isalnum, name := self.as_name[0])):
            return False
        if words.is_field(name) or words.is_prose_label(name) or words.label_meant(name):
            return False
        if self.heading:
            return len(name) <= limits.NAME_LENGTH
        short = len(name) <= limits.NAME_LENGTH and len(name.split()) <= _LONGEST_NAME
        sentence = re.search(r"(?:(?<!\b[A-Z])\.|[!?…,])(?: ?[»”\"])?$", self.text)
        return short and not sentence and not re.search(r":|\d ?[,;]", name)

    @property
    def is_proper_name(self) -> bool:
        """Like "Odon l'Ancien", and unlike "Un vieux soldat"."""
        parts = _PARTICLES.sub("", self.as_name[0]).split()
        return self.could_be_name and not any(part[0].islower() for part in parts)


def read_line(line: Line, origin: Place) -> TextLine:
    text = _EDITED.sub("", words.without_pictograms(" ".join(line.text.split())))
    if pips := _PIPS.fullmatch(text):
        text = f"{pips[1]} {len(pips[2].replace(' ', ''))}"
    place, form = origin.at(line.number), line[2:6]
    tags = _TAGS.fullmatch(text)
    if tags and any(map(words.says_hidden, re.findall(r"\w+", text))):
        return TextLine(place, text, *form, key=Key.NPC, label=text, rest="oui")
    if tags or _MARGIN.fullmatch(text):
        return TextLine(place, text, *form, margin=True)
    key, label, rest = split_label(text)
    if not key and (line.heading or line.bold) and label_of(text) in LISTS and text[-1].isalpha():
        key, label, rest = label_of(text), text, ""  # "## Traits de caractère"
    if fold(text) == "patron" and line.heading < 2:
        key = None  # somebody, unless it heads a section of a sheet
    items: tuple[ListedScore, ...] = ()
    if key in LISTS:
        items = _items(rest)
    elif not key and not line.heading:
        items = _unlabelled_items(text)
        entry = None if items or re.search(r"\d,", text) else read_entry(text)
        if entry and words.is_usual_score(entry.name):
            items = (entry,)  # "Force 4 – elle soulève une charrette"
        if items:
            label = ""
        elif label and rest and (described := _SIGNED_END.fullmatch(label)):
            items = (ListedScore(described["name"], described["score"], (rest,), None, text),)
            label = ""
        elif label and rest:
            vouched = words.label_meant(label) and has_score(rest)  # "Sac : corde, 2 torches"
            items = _items(rest) if vouched else _unlabelled_items(rest)
        ardeur = None if items else _ARDEUR.fullmatch(text)
        if ardeur and label_of(ardeur["label"] or ardeur["after"].rstrip(".")) is Key.ARDEUR:
            key, rest = Key.ARDEUR, ardeur["rest"] or ardeur["points"]
    if len(items) > _MOST_ENTRIES:
        place.check(limits.check_item_count, len(items))
    return TextLine(place, text, *form, key, label, rest, items)


def split_label(text: str) -> tuple[Key | None, str, str]:
    """The key of its label if that is one of ours, the label if there is one, and the rest."""
    label, rest = match.groups() if (match := _LABEL.match(text)) else ("", text)
    key = label_of(label)
    if key_of(label) or key is Key.ARDEUR:
        return key, label, rest
    if key and _is_loose_label(key, label, rest, alone=label == text):
        return key, label, rest
    if words.role_of(rest) is not None and words.is_role_label(label):
        return Key.NPC, label, rest
    if words.is_prose_label(label) and not rest:
        return Key.NOTES, label, rest
    if fold(label) in ("pj", "pjs", "pc", "pcs"):
        return Key.CHARACTERS, label, rest
    first, _space, after = text.partition(" ")
    key = key_of(first)
    if key is Key.ARDEUR and whole_number(after) is not None:
        return key, first, after
    if key in LISTS and not _COMPLEMENT.match(after) and all(i.score for i in _items(after)):
        return key, first, after
    return (None, "", text) if label == text else (None, label, rest)


def _is_loose_label(key: Key, label: str, rest: str, *, alone: bool) -> bool:
    """It may instead be the name of a score, as in "Outils de voleur : 2", or of a person."""
    if re.match(rf"[+{MINUS}]?\d++ ?(?:[,;(]|$)", rest):
        return False
    if alone and key is not Key.SECRET_NOTES:
        return (len(label.split()) < 3 or " et " in label) and not re.search(r"[\d(]", label)
    return key in (Key.SECRET_NOTES, Key.PATRON) or not rest or has_score(rest)


def split_name(written: str) -> tuple[str, list[str], bool | None]:
    """The name in `Espion (PNJ, borgne)` or `Lucien, photographe`, the rest, and its role."""
    written = written.rstrip(" :")
    if unquote(written) != written:
        return unquote(written), [], None
    text, npc = words.role_in_name(written)
    name, asides = split_asides(text)
    if trade := _TRADE.fullmatch(name):
        name, asides = trade["name"], [trade["trade"], *asides]
    return unquote(name), asides, True if npc is None and words.says_npc(written) else npc


def _unlabelled_items(text: str) -> tuple[ListedScore, ...]:
    if not _MAY_SCORE.search(text) or words.role_in_name(text.rstrip(" :"))[1] is not None:
        return ()
    items = _items(text)
    if all(map(_is_plain_score, items)):
        return items
    if ":" not in text and all(is_signed(item.score) and item.name for item in items):
        return tuple(item._replace(guess="long") for item in items)
    signed = not any(item.score for item in items[:-1]) and _SIGNED_END.fullmatch(text)
    return (ListedScore(signed["name"], signed["score"], (), "long", text),) if signed else ()


def _items(text: str) -> tuple[ListedScore, ...]:
    return tuple(islice(read_list(_POINTS.sub(r"\1", text)), _MOST_ENTRIES + 1))


def _is_plain_score(item: ListedScore) -> bool:
    """Whether, with no label to vouch for it, this is a score and not "Né en 1985" or a date."""
    key, _label, rest = split_label(item.name) if ":" in item.name else (None, "", "")
    name = rest if key else item.name
    large = key_of(name) is Key.ARDEUR or is_no_score(name) or words.is_supply(name)
    return (
        item.score is not None
        and any(map(str.isalpha, name))
        and ":" not in name
        and len(name.split()) <= _LONGEST_ITEM
        and (large or not re.search(r"\d{3}|\d\d/|/\d\d", item.score))
    )
