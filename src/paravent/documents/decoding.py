"""From a file's bytes to its text, whichever program saved it."""

import re

from paravent.core.i18n import Phrase
from paravent.core.limits import SHEET_BYTES
from paravent.core.refusal import Refusal
from paravent.documents.places import Place
from paravent.documents.rows import Rows

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_WINDOWS = ("cp1252", "iso-8859-1")  # without its subset, it loses more short files to the next
_OLD = ("mac-roman", "cp850")  # Excel's "CSV (Macintosh)" and "CSV (MS-DOS)"
_GARBLED = re.compile("Ã[\xa0-\xbf]|â€")  # "Ã©" for "é", in a file that mixes two encodings
_OTHER_FORMATS = (b"%PDF-", b"{\\rtf")  # made of text, and yet no plain text


def decode(content: bytes, origin: Place, rows: Rows) -> str:
    """The text, with plain line ends."""
    from chardet import detect  # slow to import

    found = detect(
        content,
        include_encodings=(*_UNICODE, *_WINDOWS, *_OLD),
        prefer_superset=True,
        max_bytes=SHEET_BYTES,
        compat_names=False,
    )
    encoding = found["encoding"] or "utf-8"  # a few control characters pass for binary
    try:
        text = content.decode(encoding).lstrip("\ufeff").rstrip("\0\x1a")
    except UnicodeDecodeError:
        raise unknown_format() from None
    if "\0" in text or content.startswith(_OTHER_FORMATS):
        raise unknown_format()
    if encoding in _OLD or (encoding in _WINDOWS and _GARBLED.search(text)):
        cause = Phrase("the encoding was guessed to be {name}: check the accents.", name=encoding)
        rows.remark(origin, cause)
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def unknown_format() -> Refusal:
    return Refusal(
        "bad_sheet",
        "This file is damaged, locked by a password or of a kind that Paravent does not read: "
        "save it as xlsx, ods, CSV, YAML or plain text.",
    )
