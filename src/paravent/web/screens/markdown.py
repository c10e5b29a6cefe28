"""Pages and handouts as HTML. Their own HTML and links stay text, and no remote image is loaded."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from markupsafe import Markup, escape

from paravent.core.i18n import _
from paravent.web.screens.image_urls import image_url

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_OWN_IMAGE = re.compile(r"image:([a-zA-Z0-9]+)")
_WRAPPED = 50  # a shorter line was ended on purpose


class Link(NamedTuple):
    """The characters from `start` to `end` of a paragraph lead to `address`."""

    start: int
    end: int
    kind: str
    address: str


class Block(NamedTuple):
    """`source` is its Markdown. A quotation and an image are usually `meant_for_players`."""

    html: Markup
    source: str
    meant_for_players: bool


FindLinks = Callable[[str], Iterable[Link]]


def drawn(text: str) -> Markup:
    return Markup("").join(block.html for block in blocks(text))


def blocks(text: str, find_links: FindLinks = lambda _text: ()) -> Iterator[Block]:
    """Each paragraph, list, quotation or table."""
    lines, parser = re.split(r"\r\n?|\n", text), _parser()
    tokens: list[Token] = []
    for token in parser.parse(text):
        tokens.append(_plain(token, find_links))
        if token.level == 0 and token.nesting <= 0:
            start, end = tokens[0].map or (0, 0)
            source, quoted = "\n".join(lines[start:end]).strip(), tokens[0].tag == "blockquote"
            html = parser.renderer.render(tokens, parser.options, {})
            source = re.sub(r"(?m)^ *> ?", "", source) if quoted else source
            yield Block(Markup(html), source, quoted or "<img" in html)
            tokens = []


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # most tables never need it

    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    return parser.disable(["reference", "autolink", "code"])


def _plain(token: "Token", find_links: FindLinks) -> "Token":
    if token.type.startswith("heading"):
        token.tag = "h3"
    elif token.tag in ("th", "td"):
        token.attrs = {}  # a page may have no inline style
    elif token.children:
        _draw_inline(token.children, token.content.split("\n"), find_links)
    return token


def _draw_inline(tokens: list["Token"], lines: list[str], find_links: FindLinks) -> None:
    """Links are looked for across bold and italics, as in "difficulty **3**"."""
    texts = [t.content if t.type == "text" else " " * t.type.endswith("break") for t in tokens]
    links, line, address = list(find_links("".join(texts))), 0, ""
    for token, start in zip(tokens, accumulate(map(len, texts), initial=0), strict=False):
        match token.type:
            case "text":
                html = _linked(token.content, start, links)
            case "softbreak" | "hardbreak":
                before, after = [*lines[line : line + 2], "", ""][:2]
                wrapped = len(before) > _WRAPPED and not before.endswith((".", "!", "?", "\\"))
                html, line = " " if wrapped and ":" not in after[:20] else "<br>", line + 1
            case "image":
                html = _image(str(token.attrs["src"]), token.content)
            case "link_open":
                html, address = "", str(token.attrs["href"])
            case "link_close":
                html = escape(f" ({address})") if "://" in address else ""
            case _:
                continue
        token.type, token.content = "html_inline", str(html)


def _linked(text: str, offset: int, links: list[Link]) -> str:
    html, done = Markup(""), 0
    for link in links:
        start, end = max(link.start - offset, 0), min(link.end - offset, len(text))
        if start < end:
            html += text[done:start]
            html += Markup('<a class="{}" data-swap href="{}">{}</a>').format(
                link.kind, link.address, text[start:end]
            )
            done = end
    return html + text[done:]


def _image(address: str, words: str) -> str:
    if own := _OWN_IMAGE.fullmatch(address):
        return Markup('<img src="{}" alt="{}">').format(image_url(own[1]), words or _("Image"))
    return escape(f"{words} ({address[:200]})")
