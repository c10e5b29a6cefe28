"""Markdown as lines of plain text, each with its place in the outline. No markup is left."""

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_MARKUP = re.compile(r"[\\`*_\[&~]")
_WIKI_LINK = re.compile(r"!\[\[[^\[\]\n]*+\]\]|\[\[(?:[^\[\]|\n]*+\|)?([^\[\]\n]*+)\]\]")
_FORUM_BOLD = re.compile(r"\[/?b\]", re.I)
_FORUM_TAG = re.compile(
    r"\[/?(?:[iu*]|list|quote|center|(?:color|size)(?:=[^\]\n]{1,20})?)\]", re.I
)
_ALL_BOLD = re.compile(r"(?:\*{2,3}[^*]++\*{2,3}|__[^_]++__)(?: ?\([^()]*+\))?[ :]*+")
_OTHER_BULLET = re.compile(r"[•·◦▪‣●○■□➢►\uf0b7] ?|[-*]\xa0|[–—] (?!\d++$)|[-*](?=[^\W\d])(?!.*\*)")
_ANCHOR = re.compile(r" [#¶]$")  # what a copied web page leaves after a heading
_FRAMED = re.compile(r"[=━═─-]{2,}+ ?(\w.{0,120}?) ?[=━═─-]{2,}+")  # "=== Gauvain ==="
# "#Isaure" is a heading, but "#pj" and "#Ardeur #PJ" are tags.
_CLOSE_HEADING = re.compile(
    r"^(?!#[a-zà-ÿ][\w/-]*+ *+$|#\S++ #\w)(#{1,6}+)(?:[\xa0\u202f]|(?=[^\W\d]))", re.M
)
_LONGEST_MARKED_LINE = 5_000  # past this, a line is not worth the parser's time


class Line(NamedTuple):
    """`heading` is its level, or 0. A line `opens` a paragraph if a blank one comes before."""

    number: int
    text: str
    heading: int = 0
    bold: bool = False
    bullet: bool = False
    opens: bool = False
    quoted: bool = False


@cache
def markdown() -> "MarkdownIt":
    """Users' text stays text: no HTML. Indented lines and `[MJ]: …` are words like any other."""
    from markdown_it import MarkdownIt  # slow to import

    parser = MarkdownIt("commonmark", {"html": False}).enable("strikethrough")
    return parser.disable(["code", "fence", "reference"])


def outline(text: str, *, words: bool = True) -> Iterator[Line]:
    """The lines that hold words. The rows of a table keep their bars.

    Without `words`, only what may be a heading loses its markup, which is many times quicker.
    """
    parser, written = markdown(), _CLOSE_HEADING.sub(r"\1 ", text)
    tokens: list[Token] = []
    parser.block.parse(written, parser, {}, tokens)
    heading, bullet, quotes, previous = 0, False, 0, -1
    for token in tokens:
        match token.type:
            case "heading_open":
                heading = int(token.tag[1])
            case "list_item_open":
                bullet = True
            case "blockquote_open" | "blockquote_close":
                quotes += token.nesting
            case "inline" if token.map:
                lines = token.content.split("\n")
                for number, each in enumerate(lines, token.map[0] + 1):
                    # Dashes under several lines are a rule, and make no heading of them.
                    level = heading if len(lines) == 1 else 0
                    line = Line(number, each.strip(), level, bullet=bullet)
                    if words or level or line.text.endswith(("**", "#", "¶", "==", "--")):
                        line = _line(line)
                    if line.text:
                        yield line._replace(opens=number > previous + 1, quoted=quotes > 0)
                        previous = number
                    bullet = False
                heading = 0


def plain(text: str) -> str:
    """One line of Markdown, as it reads."""
    if not _MARKUP.search(text) or len(text) > _LONGEST_MARKED_LINE:
        return text
    text = _FORUM_TAG.sub("", _WIKI_LINK.sub(r"\1", text.removesuffix("\\")))
    [parsed] = markdown().parseInline(text)
    kept = ("text", "text_special", "code_inline")
    words = "".join(each.content for each in parsed.children or () if each.type in kept)
    return words.replace("**", "").strip()  # bold that ends on a colon is not always closed


def _line(line: Line) -> Line:
    text = _FORUM_BOLD.sub("**", line.text)
    if text.startswith("```"):
        return line._replace(text="")
    if bullet := _OTHER_BULLET.match(text):
        line, text = line._replace(bullet=True), text[bullet.end() :]
    if framed := _FRAMED.fullmatch(text):
        line, text = line._replace(heading=line.heading or 2), framed[1]
    if anchor := _ANCHOR.search(text):
        line, text = line._replace(heading=line.heading or 3), text[: anchor.start()]
    return line._replace(text=plain(text), bold=bool(_ALL_BOLD.fullmatch(text)))
