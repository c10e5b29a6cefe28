"""What kind of file this is, and a document of any kind as Markdown."""

import io
import re
import zipfile
from typing import Literal, NamedTuple

from paravent.core import limits
from paravent.core.i18n import Phrase
from paravent.core.refusal import Refusal
from paravent.documents.decoding import decode, unknown_format

Form = Literal["text", "workbook", "docx", "odt", "pdf"]

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_MOST_PARTS = 2_000
_SMALL_TEXT = 16_000  # bytes that are read sooner than a child process starts
_MAIL = re.compile(rb"(?:(?:[\w-]++:|[ \t]).*+\n){0,300}?MIME-Version: 1", re.I)  # a saved .eml
_WEB_PAGE = re.compile(r"\s*+<(?:!doctype html|html|head|meta|body)\b", re.I)


class Document(NamedTuple):
    """The text names each of its `images` by its place in that list, as `![](image:0)`."""

    markdown: str
    images: list[bytes]
    doubt: Phrase | None = None
    converted: bool = True


def is_light(content: bytes) -> bool:
    return len(content) <= _SMALL_TEXT and not content.startswith((b"PK", b"%PDF-"))


def form_of(content: bytes) -> Form:
    """Refuses what cannot be read, with its true cause."""
    if content.startswith(_OLD_OFFICE):
        raise locked() if "EncryptedPackage".encode("utf-16-le") in content else _too_old()
    if content.startswith(b"{\\rtf"):
        raise _too_old()
    if content.startswith((b"\x89PNG", b"\xff\xd8\xff", b"GIF8")):
        raise no_text()
    if content.startswith(b"SQLite format") or b'"paravent-table"' in content[:100]:
        raise Refusal(
            "bad_sheet", "This file holds whole tables: bring it in from the home page instead."
        )
    if content.startswith(b"%PDF-"):
        return "pdf"
    if not content.startswith(b"PK\x03\x04"):
        return "text"
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as package:
            names = package.namelist()
            manifest = _start_of(package, "META-INF/manifest.xml")
    except Exception:  # a damaged zip raises many things
        raise unknown_format() from None
    if b"encryption-data" in manifest:
        raise locked()
    if "word/document.xml" in names:
        return "docx"
    return "odt" if b"opendocument.text" in manifest else "workbook"


def read_document(content: bytes, most_text: int) -> Document:
    """`most_text` bounds, in bytes, what a zipped file may unpack to besides its pictures."""
    form = form_of(content)
    try:
        if form == "text":
            return _from_text(content)
        if form == "pdf":
            from paravent.documents.formats.pdf import pdf_markdown

            return Document(pdf_markdown(content, most_text), [])
        if form == "workbook":
            raise Refusal("bad_sheet", "This is a spreadsheet: give a text document instead.")
        from paravent.documents.formats import office

        _check_unpacked(content, most_text)
        return Document(*(office.from_docx if form == "docx" else office.from_odt)(content))
    except Refusal:
        raise
    except Exception:  # on a damaged file, these libraries raise anything
        raise unknown_format() from None


def _from_text(content: bytes) -> Document:
    text, doubt = _from_mail(content) if _MAIL.match(content) else decode(content)
    if not _WEB_PAGE.match(text):
        return Document(text, [], doubt, converted=False)
    from paravent.documents.formats.office import html_markdown

    return Document(html_markdown(text), [], doubt)


def _from_mail(content: bytes) -> tuple[str, None]:
    from email import message_from_bytes, policy

    body = message_from_bytes(content, policy=policy.default).get_body(("plain", "html"))
    return body.get_content().replace("\r\n", "\n") if body else "", None


def _start_of(package: zipfile.ZipFile, name: str) -> bytes:
    if name not in package.namelist() or not _is_bounded(package.getinfo(name)):
        return b""
    with package.open(name) as file:
        return file.read(100_000)


def _is_bounded(part: zipfile.ZipInfo) -> bool:
    """Other methods are unpacked whole, whatever size the archive states."""
    return part.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


def _check_unpacked(content: bytes, most_text: int) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as package:
        parts = package.infolist()
        xml = [part for part in parts if part.filename.endswith((".xml", ".rels"))]
        if (
            len(parts) > _MOST_PARTS
            or sum(part.file_size for part in xml) > most_text
            or sum(part.file_size for part in parts) > 2 * limits.SCENARIO_BYTES
        ):
            raise too_much_text(most_text)
        entities = any(b"<!ENTITY" in _start_of(package, part.filename) for part in xml)
        if entities or not all(map(_is_bounded, parts)):
            raise unknown_format()


def too_much_text(limit: int) -> Refusal:
    return Refusal(
        "too_large",
        "Once unpacked, this document is over {size} MB: split it.",
        size=limit // limits.MEGABYTE,
    )


def locked() -> Refusal:
    return Refusal("bad_sheet", "This file is locked by a password: save a copy without one.")


def no_text() -> Refusal:
    return Refusal(
        "bad_sheet",
        "This file is a picture or a scan, with no text in it: "
        "use the document that it was made from, or paste its text.",
    )


def _too_old() -> Refusal:
    return Refusal(
        "bad_sheet",
        "This file is in an old format (doc, xls or rtf): open it, and save it as docx or xlsx.",
    )
