"""Word and LibreOffice documents, by way of HTML, to Markdown and their pictures."""

import io
import re
import zipfile
from html import escape
from typing import Any
from xml.etree.ElementTree import Element, fromstring

import mammoth
from markdownify import markdownify

# Word's own styles have English names in a file, whatever the language of the program.
_WORD_STYLES = "p[style-name='Title'] => h1.title:fresh\np[style-name^='Quote'] => blockquote > p"
_ODT_TAGS = {
    "p": "p",
    "list": "ul",
    "list-item": "li",
    "table": "table",
    "table-row": "tr",
    "table-cell": "td",
}
_ODT_SPACES = {"s": " ", "tab": "\t", "line-break": "<br>"}
_ODT_UNREAD = ("tracked-changes", "annotation", "table-of-content", "title", "desc")


def html_markdown(html: str) -> str:
    if 'h1 class="title"' in html:  # the document's title stands over its first-level headings
        html = re.sub(r"<h([1-5])>(.*?)</h\1>", _one_level_down, html, flags=re.S)
    # Markdown's own marks are left as typed: people write their bullets by hand in Word too.
    text: str = markdownify(
        html, heading_style="ATX", bullets="-", table_infer_header=True, escape_asterisks=False
    )
    return text


def from_docx(content: bytes) -> tuple[str, list[bytes]]:
    images: list[bytes] = []

    def kept(image: Any) -> dict[str, str]:
        with image.open() as file:
            images.append(file.read())
        return {"src": f"image:{len(images) - 1}"}

    converted = mammoth.convert_to_html(
        io.BytesIO(content), style_map=_WORD_STYLES, convert_image=mammoth.images.img_element(kept)
    )
    return html_markdown(converted.value), images


def from_odt(content: bytes) -> tuple[str, list[bytes]]:
    """odfdo's own Markdown loses the space between two styled words, and the pictures."""
    with zipfile.ZipFile(io.BytesIO(content)) as package:
        root = fromstring(package.read("content.xml"))
        reader = _Odt(package, root)
        return html_markdown("".join(map(reader.html, root.iterfind("{*}body")))), reader.images


class _Odt:
    def __init__(self, package: zipfile.ZipFile, root: Element) -> None:
        self._package = package
        self.images: list[bytes] = []
        self._styles = {
            _attributes(style).get("name"): {
                key: value for part in style.iter() for key, value in _attributes(part).items()
            }
            for style in root.iterfind(".//{*}style")
        }

    def html(self, element: Element) -> str:
        name, attributes = element.tag.rpartition("}")[2], _attributes(element)
        if name in _ODT_UNREAD or name in _ODT_SPACES:
            return _ODT_SPACES.get(name, "")
        if name == "image" and attributes.get("href") in self._package.namelist():
            self.images.append(self._package.read(attributes["href"]))
            return f'<img src="image:{len(self.images) - 1}">'
        inner = escape(element.text or "")
        inner += "".join(self.html(child) + escape(child.tail or "") for child in element)
        style = self._styles.get(attributes.get("style-name"), {})
        named = style.get("parent-style-name", attributes.get("style-name"))
        if named == "Title":
            return f'<h1 class="title">{inner}</h1>'
        if name == "h":
            level = min(int(attributes.get("outline-level", 1)), 6)
            return f"<h{level}>{inner}</h{level}>"
        tags = [
            style.get("font-style") == "italic" and "i",
            (style.get("font-weight") == "bold" or named == "Strong_20_Emphasis") and "b",
            _ODT_TAGS.get(name),
            named == "Quotations" and "blockquote",
        ]
        for tag in filter(None, tags):
            inner = f"<{tag}>{inner}</{tag}>"
        return inner


def _attributes(element: Element) -> dict[str, str]:
    return {key.rpartition("}")[2]: value for key, value in element.attrib.items()}


def _one_level_down(heading: re.Match[str]) -> str:
    level = int(heading[1]) + 1
    return f"<h{level}>{heading[2]}</h{level}>"
