"""YAML and JSON as a tree of text that remembers its lines.

A loader would turn `no` into false and `007` into 7, hide a key given twice and expand aliases
without end, so the tree is built here from the parser's events.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Literal

from paravent.core import limits
from paravent.core.i18n import Phrase
from paravent.core.refusal import Refusal, excerpt
from paravent.documents.places import Place

Shape = Literal["nothing", "text", "list", "mapping"]

# A little above what the largest table needs, so that a file far beyond it is refused early.
_MOST_CHILDREN = 4 * limits.CHARACTERS
_MOST_NODES = limits.CHARACTERS * (2 * limits.ITEMS + 100)


_ODD_SPACING = re.compile(r"^(?=.*\xa0)[ \xa0-]*+(?:\w[\w'’ ]*+\xa0?:\xa0)?|:\xa0(?=[+-]?\d)", re.M)
_ESCAPED_EMOJI = re.compile(r"\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w", re.I)
_YAML_NULLS = ("", "~", "null", "Null", "NULL")
_YAML_TAGS = re.compile(r"tag:yaml\.org,2002:(str|int|float|bool|null|seq|map|merge)")


@dataclass(slots=True)
class Node:
    shape: Shape
    line: int
    text: str = ""
    children: list["Node"] = field(default_factory=list)  # of a mapping: key, value, key, value…
    # With every alias expanded:
    depth: int = 0
    count: int = 1
    size: int = 0


def read_tree(text: str, origin: Place) -> Node:
    from yaml import CBaseLoader, parse  # slow to import

    text = _json_as_yaml(text) if _is_json(text) else _with_plain_anchors(_with_plain_spacing(text))
    tree = _grown_from_yaml(parse(text, CBaseLoader), text, origin)
    roots = [root for root in tree.roots if root.shape != "nothing"]
    if len(roots) > 1:
        raise origin.at(roots[1].line).fault(
            Phrase("a second document starts here: put every character in a single list.")
        )
    return roots[0] if roots else Node("nothing", 1)


class _Tree:
    def __init__(self, origin: Place) -> None:
        self.origin = origin
        self.roots: list[Node] = []
        self._open: list[Node] = []
        self._count = self._size = 0

    def open(self, node: Node) -> None:
        node.depth = 1
        self.add(node)
        self._open.append(node)

    def close(self) -> None:
        node = self._open.pop()
        node.depth += max((child.depth for child in node.children), default=0)
        node.count += sum(child.count for child in node.children)
        node.size += sum(child.size for child in node.children)

    def add(self, node: Node) -> None:
        siblings = self._open[-1].children if self._open else self.roots
        siblings.append(node)
        self._count += node.count
        self._size += node.size
        if len(self._open) + node.depth > limits.NESTING:
            raise self.too_deep(node.line)
        if self._count > _MOST_NODES or self._size > limits.UNPACKED_SHEET_BYTES:
            raise self.origin.at(node.line).fault(
                Phrase("this is more than a table holds, once any alias is expanded: shorten it."),
                "too_large",
            )
        if len(siblings) > _MOST_CHILDREN:
            raise self.origin.at(node.line).fault(
                Phrase(
                    "this list is too long: keep to {characters} characters of {items} lines.",
                    characters=limits.CHARACTERS,
                    items=limits.ITEMS,
                )
            )

    def add_alias(self, node: Node, line: int) -> None:
        if any(node is parent for parent in self._open):
            raise self.too_deep(line)  # it holds itself
        self.add(
            Node(node.shape, line, node.text, node.children, node.depth, node.count, node.size)
        )

    def too_deep(self, line: int) -> Refusal:
        return self.origin.at(line).fault(
            Phrase(
                "this is nested more than {limit} levels deep: flatten it.", limit=limits.NESTING
            ),
            "too_large",
        )


def _is_json(text: str) -> bool:
    try:
        json.loads(text, parse_int=str, parse_float=str)
    except (ValueError, RecursionError):
        return False
    return True


def _json_as_yaml(text: str) -> str:
    """JSON is YAML, but for its tabs, its emoji in two halves, and some raw control characters."""
    text = _ESCAPED_EMOJI.sub(lambda m: m[0] if m[0] == "\\\\" else json.loads(f'"{m[0]}"'), text)
    text = re.sub("[\x7f-\x9f\u2028\u2029\ufffe\uffff]", lambda m: rf"\u{ord(m[0]):04x}", text)
    return text.replace("\t", " ")


def _with_plain_anchors(text: str) -> str:
    """libyaml takes no accent in an anchor, such as `&modèle`."""
    accented = (name for name in re.findall(r"[:-] &(\w++)", text) if not name.isascii())
    for name in islice(dict.fromkeys(accented), 20):
        text = re.sub(rf"(?<=[ \[,][&*]){name}\b", name.encode("punycode").decode(), text)
    return text


def _grown_from_yaml(events: Iterator[Any], text: str, origin: Place) -> _Tree:
    tree, line = _Tree(origin), 1
    anchors: dict[str, Node] = {}
    while True:
        try:
            event = next(events, None)
        except Exception as error:  # on odd escapes and directives, a parser raises anything
            if "nesting depth" in str(error):  # libyaml looks ahead, and has its own limit
                raise tree.too_deep(line) from None
            raise origin.at(_line_of(error, text) or line).fault(
                Phrase(
                    "this is not valid YAML or JSON: "
                    "check the indentation (spaces, no tabs), colons, commas and brackets, "
                    "and put any text with signs in quotes."
                )
            ) from None
        if event is None:
            return tree
        kind, line = type(event).__name__, event.start_mark.line + 1
        if kind == "ScalarEvent":
            null = event.value in _YAML_NULLS and not event.style and not event.tag
            words = event.value
            tree.add(node := Node("nothing" if null else "text", line, words, size=len(words)))
        elif kind in ("SequenceStartEvent", "MappingStartEvent"):
            tree.open(node := Node("list" if kind[0] == "S" else "mapping", line))
        elif kind == "AliasEvent":
            if event.anchor not in anchors:
                raise _needs_quotes(f"*{event.anchor}", origin.at(line))
            tree.add_alias(anchors[event.anchor], line)
            continue
        else:
            if kind in ("SequenceEndEvent", "MappingEndEvent"):
                tree.close()
            continue
        if event.tag and not _YAML_TAGS.fullmatch(event.tag):
            raise _needs_quotes(event.tag, origin.at(line))
        if event.anchor:
            anchors[event.anchor] = node


def _with_plain_spacing(text: str) -> str:
    """Editors indent with tabs, and web pages with non-breaking spaces; YAML takes neither."""
    if "\t" in text and not re.search(r"\n ++[^\s#]", text):  # next to spaces, a tab is unclear
        text = re.sub(r"(?m)^\t++(?=\S)", lambda tabs: "  " * len(tabs[0]), text)
        text = re.sub(r"\n\t++(?=\n|\Z)", "\n", text)
    if "\xa0" in text:
        text = re.sub(r"(?m)^[ \xa0]++$", "", text)
        text = _ODD_SPACING.sub(lambda spacing: spacing[0].replace("\xa0", " "), text)
    return text


def _line_of(error: Exception, text: str) -> int | None:
    if isinstance(character := getattr(error, "character", None), int):  # one that YAML forbids
        return text.count("\n", 0, text.find(chr(character))) + 1
    # A quote, a bracket or a key left open is only noticed further down.
    left_open = re.search("quoted|flow (map|seq)|simple key", getattr(error, "context", "") or "")
    mark = getattr(error, "context_mark" if left_open else "problem_mark", None)
    return int(mark.line) + 1 if mark else None


def _needs_quotes(words: str, place: Place) -> Refusal:
    return place.fault(
        Phrase("“{text}” has a special meaning in YAML: put it in quotes.", text=excerpt(words))
    )
