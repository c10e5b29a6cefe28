"""Sheets in YAML or JSON."""

import re
from collections.abc import Iterator

from paravent.core.i18n import Phrase
from paravent.core.names import fold
from paravent.core.refusal import Refusal, excerpt
from paravent.documents import played
from paravent.documents.lists import ListedScore, quoted_name, read_list
from paravent.documents.places import Place
from paravent.documents.rows import Row, Rows
from paravent.documents.trees import Node, read_tree
from paravent.documents.values import flag_of, read_system, whole_number
from paravent.documents.vocabulary import (
    LISTS,
    TEXTS,
    Key,
    is_no_score,
    is_value_title,
    key_of,
    label_of,
    nearest_word,
    role_of_group,
    says_hidden,
)

_FILE_KEYS = frozenset({Key.SYSTEM, Key.CHARACTERS, Key.CONTEXTS, Key.COUNTERS, Key.FROM_PLAY})
_SHEET_KEYS = frozenset(Key) - {Key.SYSTEM, Key.CHARACTERS, Key.CONTEXTS}

_FIRST_LINE = re.compile(r"(?:\s++|(?:#|---).*+)*+(\S.*)")
_SAVED = re.compile(r"system: \w++\ncharacters:\n  - name: ")  # whose names are as they were meant
FRONT_MATTER = re.compile(r"\s*+---\n((?:\w++ ?:.*+\n|[ -] .*+\n){1,100}+)---\n\s*+(?=\S)")
_JSON_START = re.compile(r'\{|\[\s*+[\[{\]"]|%YAML')
_KEY_START = re.compile(r"""(-\s++)?\{?["']?\w++["']?\s?:|-$""")
_YAML_ONLY = re.compile(
    r"""^[^\S\n]*+["']?(?:character|personnage)s?["']?\s?:(?:\s++|\#.*+)*+"""
    r"""(?:\[|-\s*+(?:[{&]|["']?(?:\w++|<<)["']?\s?:))"""
    r"|^[^\S\n]*+(?:-\s)?\w++\s?:\s\{"
    r"|^-\s(?:\{|(?:name|nom)\s?:.*+\n(?:[\ \xa0]++\w++\s?:|-\s(?:name|nom)\s?:|\Z))"
    r"|^(?:attribut|th[eè]me|trait|tool|outil)\w*+:\n\ ++\w[^:\n]*+:",
    re.M | re.I | re.X,
)


def is_document(text: str) -> bool:
    """Whether text that came without a file name is YAML or JSON."""
    first = _FIRST_LINE.match(text)
    if not first or (
        (front := FRONT_MATTER.match(text)) and not _KEY_START.match(text, front.end())
    ):
        return False
    if _JSON_START.match(text, first.start(1)):
        return True
    return bool(_KEY_START.match(first[1]) and _YAML_ONLY.search(text))


def read_yaml(text: str, origin: Place, rows: Rows) -> None:
    _Document(origin, rows, saved=bool(_SAVED.match(text))).read(read_tree(text, origin))


class _Document:
    def __init__(self, origin: Place, rows: Rows, *, saved: bool) -> None:
        self._origin, self._rows, self._saved = origin, rows, saved

    def read(self, root: Node) -> None:
        if root.shape in ("nothing", "text"):
            raise self._at(root).fault(
                Phrase("no sheet was found: start with “characters:” and list them under it.")
            )
        root = self._as_list(root)
        if root.shape == "list" or any(key_of(k.text) is Key.NAME for k, _v in self._pairs(root)):
            self._read_characters(root)
            return
        # What `paravent sheets --json` prints is a sheet file too.
        pairs = [pair for pair in self._pairs(root) if pair[0].text != "warnings"]
        titles = [pair for pair in pairs if _is_title(*pair)]
        for title, said in titles if len(titles) < len(pairs) else ():
            self._rows.set_aside(None, f"{title.text}: {said.text}", self._at(title))
            pairs.remove((title, said))
        fields = self._fields(pairs, _FILE_KEYS)
        for key, node, word in sorted(fields, key=lambda field: field[0] is not Key.SYSTEM):
            if key is Key.SYSTEM:
                self._rows.settle(read_system(self._text(node), self._at(node)), self._at(node))
            elif key in (Key.CHARACTERS, Key.NPC):
                self._read_characters(node, npc=key is Key.NPC)
            else:
                self._read_field(None, key, node, word)

    def _as_list(self, node: Node) -> Node:
        """Sheets that each stand under their name, as a list of them."""
        pairs = self._pairs(node) if node.shape == "mapping" else []
        if not pairs or any(v.shape != "mapping" or label_of(k.text) for k, v in pairs):
            return node
        sheets = [
            Node(
                "mapping",
                name.line,
                children=[Node("text", name.line, "name"), name, *each.children],
            )
            for name, each in pairs
        ]
        return Node("list", node.line, children=sheets)

    def _read_characters(self, node: Node, *, npc: bool = False) -> None:
        node = self._as_list(node)
        for sheet in node.children if node.shape == "list" else [node]:
            fields = (
                self._fields(self._pairs(sheet), _SHEET_KEYS) if sheet.shape == "mapping" else []
            )
            given = {key: value for key, value, _word in fields}
            if not (name := given.get(Key.NAME)):
                raise self._nameless(sheet)
            literal = self._saved or Key.NPC in given
            place = self._at(name)
            character = self._rows.start(self._text(name), place, npc or None, literal=literal)
            for field in fields:
                self._read_field(character, *field)

    def _read_field(self, character: int | None, key: Key, node: Node, word: str) -> None:
        if key is Key.FROM_PLAY:
            self._rows.add(Row(character, key, word, self._played(node), self._at(node)))
        elif key is Key.SCORES and not label_of(word):
            self._read_other(character, node, word)
        elif key in LISTS:
            self._rows.notice(key, self._at(node))
            for item, place in self._items(node):
                self._rows.add_score(character, key, item, place)
        elif key is Key.ARDEUR and node.shape == "mapping":  # such as {actuelle: 4, max: 6}
            said = ", ".join(f"{self._text(v)} ({k.text})" for k, v in self._pairs(node))
            self._rows.add(Row(character, key, "", said, self._at(node)))
        elif key is not Key.NAME:
            for each in node.children if node.shape == "list" and key in TEXTS else [node]:
                self._rows.add(Row(character, key, "", self._text(each), self._at(each)))

    def _read_other(self, character: int | None, node: Node, word: str) -> None:
        """What stands under a key that is none of ours."""
        place, items = self._at(node), [item for item, _place in self._items(node)]
        if node.shape == "text" and whole_number(node.text) is not None and not is_no_score(word):
            self._rows.add_score(character, Key.SCORES, ListedScore(word, node.text), place)
        elif items and all(whole_number(item.score or "") is not None for item in items):
            for item in items:
                self._rows.add_score(character, Key.SCORES, item, place, word)
        else:
            listed = ", ".join(each.written or f"{each.name}: {each.score}" for each in items)
            self._rows.set_aside(character, f"{word}: {node.text or listed}", place, word)

    def _played(self, node: Node) -> str:
        """As a cell would hold it."""
        if node.shape == "list":
            return ", ".join(quoted_name(self._text(each)) for each in node.children)
        if node.shape == "mapping":
            return ", ".join(f"{quoted_name(k.text)} {self._text(v)}" for k, v in self._pairs(node))
        return node.text

    def _items(self, node: Node) -> Iterator[tuple[ListedScore, Place]]:
        if node.shape == "mapping" and (record := self._record(node)):
            yield record, self._at(node)
        elif node.shape == "mapping":
            for name, value in self._pairs(node):
                if value.shape == "mapping" and (record := self._record(value, name.text)):
                    yield record, self._at(name)
                elif value.shape == "mapping":  # a group of themes, such as "Combat"
                    yield from self._items(value)
                else:
                    score = None if value.shape == "nothing" else self._text(value)
                    yield ListedScore(name.text, score), self._at(name)
        elif node.shape == "list":
            for child in node.children:
                yield from self._items(child)
        elif node.shape == "text":
            yield from ((item, self._at(node)) for item in read_list(node.text))

    def _record(self, node: Node, name: str = "") -> ListedScore | None:
        """One line in several keys, such as `{nom: Arc, bonus: 2, effet: …}`."""
        said = {key.text: value.text for key, value in self._pairs(node) if value.shape == "text"}
        names = [said.pop(key) for key in list(said) if key_of(key) is Key.NAME]
        value = next(filter(is_value_title, said), None)
        if not (value and (names or (name and value.islower()))):
            return None
        return ListedScore((*names, name)[0], said.pop(value), tuple(said.values()))

    def _fields(
        self, pairs: list[tuple[Node, Node]], allowed: frozenset[Key]
    ) -> list[tuple[Key, Node, str]]:
        """The values that are not left blank, each with its key and how that is spelt."""
        fields: dict[object, tuple[Key, Node, str]] = {}
        for word, value in pairs:
            key = Key.FROM_PLAY if word.text in played.FIELDS else label_of(word.text)
            if value.shape == "text" and flag_of(value.text) is not None and says_hidden(word.text):
                key = Key.NPC
            if key is None and Key.NAME in allowed and not nearest_word(word.text, allowed):
                key = Key.SCORES  # such as "joueur": see `_read_other`
            if key is Key.CHARACTERS and Key.NAME in allowed:
                key = Key.NAME  # "personnage: Marcel"
            group = role_of_group(word.text) if value.shape == "list" else None
            if group is not None and Key.CHARACTERS in allowed:
                key = Key.NPC if group else Key.CHARACTERS  # "pnj:" over a list of them
            elif key is None or key not in allowed:
                raise self._unknown(word, allowed)
            meaning = (
                _meaning(word)
                if key in (*LISTS, Key.FROM_PLAY, Key.NPC) or group is not None
                else key
            )
            if meaning in fields:
                raise self._at(word).fault(
                    Phrase("“{key}” is given twice: keep only one.", key=excerpt(word.text))
                )
            fields[meaning] = key, value, word.text
        return [field for field in fields.values() if field[1].shape != "nothing"]

    def _pairs(self, mapping: Node) -> list[tuple[Node, Node]]:
        """Its keys and values, with those that `<<: *model` brings and it does not override."""
        own = list(zip(mapping.children[::2], mapping.children[1::2], strict=True))
        pairs: list[tuple[Node, Node]] = []
        models: list[Node] = []
        for key, value in own:
            if self._text(key) == "<<" and value.shape in ("list", "mapping"):
                models += value.children if value.shape == "list" else [value]
            else:
                pairs.append((key, value))
        taken = {_meaning(key) for key, _value in pairs} if models else set()
        for model in models:
            if model.shape != "mapping":
                raise self._nameless(model)
            brought = [pair for pair in self._pairs(model) if _meaning(pair[0]) not in taken]
            taken.update(_meaning(key) for key, _value in brought)
            pairs += brought
        return pairs

    def _text(self, node: Node) -> str:
        if node.shape in ("list", "mapping"):
            raise self._at(node).fault(
                Phrase("a single value goes here, not a list: if it is text, put it in quotes.")
            )
        return node.text

    def _unknown(self, word: Node, allowed: frozenset[Key]) -> Refusal:
        key = excerpt(word.text)
        if key_of(word.text):
            cause = Phrase("“{key}” does not go at this level: check its indentation.", key=key)
        elif nearest := nearest_word(word.text, allowed):
            cause = Phrase("“{key}” is not a key: did you mean “{word}”?", key=key, word=nearest)
        else:
            cause = Phrase("“{key}” is not a key: use system, characters or contexts.", key=key)
        return self._at(word).fault(cause)

    def _nameless(self, node: Node) -> Refusal:
        return self._at(node).fault(Phrase("a character needs a name: start it with “- name:”."))

    def _at(self, node: Node) -> Place:
        return self._origin.at(node.line)


def _is_title(key: Node, value: Node) -> bool:
    """Such as "campagne: Les Terres grises", which is no misspelt key of ours."""
    ours = label_of(key.text) or key.text in played.FIELDS or nearest_word(key.text, _FILE_KEYS)
    return value.shape == "text" and not (ours or says_hidden(key.text))


def _meaning(key: Node) -> Key | str:
    return key_of(key.text) or fold(key.text)
